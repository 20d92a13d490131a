// A pool as a walk sees it: value by value from the highest, with a little state of its own.
import { meets } from "../../rules/faces.js";
import type { Give } from "../../rules/functions/row.js";
import { type Item, orderItems } from "../../rules/items.js";
import { boundedItem, type Keep, survivors } from "../../rules/stages.js";
import type { ReadingStage } from "../pool/pool.js";

/** What a question remembers between values. Lists are never changed in place, as states share them. */
export type State = (Item | readonly Item[])[];

/** One entry of a state. */
export interface Slot<Value> {
  get(state: State): Value;
  set(state: State, value: Value): void;
}

/** What the streams of one question share while they are made. */
export class Layout {
  readonly start: State = [];
  readonly hasCards: boolean;
  /** Whether the walk has cards with numbers. The bare number then has a turn after the last of its cards. */
  readonly hasNumberedCards: boolean;
  /** Whether the values themselves play a part, and not only how many dice show each. */
  readsValues: boolean;

  constructor(hasCards: boolean, hasNumberedCards: boolean) {
    this.readsValues = hasCards;
    this.hasCards = hasCards;
    this.hasNumberedCards = hasNumberedCards;
  }

  slot<Value extends State[number]>(start: Value): Slot<Value> {
    const index = this.start.push(start) - 1;
    return {
      get: (state) => state[index] as Value,
      set(state, value) {
        state[index] = value;
      },
    };
  }
}

/** One value of the walk, with how many dice of each source show it. */
export interface Showing {
  readonly value: Item;
  readonly shown: readonly number[];
}

/** A pool whose dice still show the values that they were rolled as. Says how many show this one. */
export interface InOrder {
  readonly size?: number | undefined;
  /** Whether it has no more dice to give. */
  isSpent?(state: State): boolean;
  count(state: State, showing: Showing): number;
}

/** Any other pool. It gives its items in no order, as soon as each is sure. The walk's end has no `showing`. */
export interface Loose {
  read(state: State, showing: Showing | undefined, give: Give): void;
}

export type Stream = InOrder | Loose;

export function isInOrder(stream: Stream): stream is InOrder {
  return "count" in stream;
}

export function loose(stream: Stream, layout: Layout): Loose {
  if (!isInOrder(stream)) return stream;
  layout.readsValues = true;
  return {
    read(state, showing, give) {
      const count = showing ? stream.count(state, showing) : 0;
      if (showing && count > 0) give(showing.value, count);
    },
  };
}

export function joined(parts: readonly Stream[], layout: Layout): Stream {
  const [first, second] = parts;
  if (first && !second) return first;
  if (parts.every(isInOrder)) {
    const size = parts.reduce((sum, part) => sum + (part.size ?? Number.NaN), 0);
    return {
      size: Number.isNaN(size) ? undefined : size,
      count: (state, showing) => parts.reduce((sum, part) => sum + part.count(state, showing), 0),
    };
  }
  const all = parts.map((part) => loose(part, layout));
  return {
    read(state, showing, give) {
      for (const part of all) part.read(state, showing, give);
    },
  };
}

/** Each item as another, or as none. */
export function changed(stream: Stream, change: (item: Item) => Item | undefined, layout: Layout): Loose {
  const from = loose(stream, layout);
  return {
    read: (state, showing, give) =>
      from.read(state, showing, (item, copies) => {
        const other = change(item);
        if (other !== undefined) give(other, copies);
      }),
  };
}

export function staged(stream: Stream, stage: ReadingStage, layout: Layout): Stream {
  switch (stage.type) {
    case "keep":
      return (isInOrder(stream) && keptInOrder(stream, stage, layout)) || keptLoose(stream, stage, layout);
    case "bound":
      return changed(stream, (item) => boundedItem(item, stage), layout);
    case "filter": {
      const stays = (item: Item): boolean => meets(item, stage.test) !== stage.drop;
      if (!isInOrder(stream)) return changed(stream, (item) => (stays(item) ? item : undefined), layout);
      layout.readsValues = true;
      return {
        isSpent: (state) => stream.isSpent?.(state) ?? false,
        count: (state, showing) => stream.count(state, showing) * Number(stays(showing.value)),
      };
    }
  }
}

/** Where it is known how many of the highest stay or go, a count of them is all the state. */
function keptInOrder(stream: InOrder, keep: Keep, layout: Layout): InOrder | undefined {
  const all = stream.size;
  if (all === undefined && keep.highest === keep.drop) return undefined;
  const size = all === undefined ? undefined : survivors(keep, all);
  const left = layout.slot(
    all === undefined || size === undefined ? keep.amount : keep.highest ? size : all - size,
  );
  return {
    size,
    isSpent: (state) => keep.highest && left.get(state) === 0,
    count(state, showing) {
      const count = stream.count(state, showing);
      const top = Math.min(count, left.get(state));
      left.set(state, left.get(state) - top);
      return keep.highest ? top : count - top;
    },
  };
}

/** Holds the best few so far if they are kept, or the worst few if they are dropped. */
function keptLoose(stream: Stream, { drop, highest, amount }: Keep, layout: Layout): Loose {
  const [from, held] = [loose(stream, layout), layout.slot<readonly Item[]>([])];
  const sign = highest === drop ? 1 : -1;
  return {
    read(state, showing, give) {
      from.read(state, showing, (item, copies) => {
        const all = inserted(held.get(state), item, Math.min(copies, amount), sign);
        if (drop) for (const out of all.slice(amount)) give(out, 1);
        all.length = Math.min(all.length, amount);
        if (drop && copies > amount) give(item, copies - amount);
        held.set(state, all);
      });
      if (!showing && !drop) for (const item of held.get(state)) give(item, 1);
    },
  };
}

/** `sign` is 1 where the items ascend, and -1 where they descend. */
function inserted(items: readonly Item[], item: Item, copies: number, sign: number): Item[] {
  const index = items.findLastIndex((each) => sign * orderItems(each, item) <= 0) + 1;
  return items.slice(0, index).concat(Array<Item>(copies).fill(item), items.slice(index));
}

/** Holds a whole pool, highest first, and gives it at the end. */
export function collected(
  stream: Stream,
  layout: Layout,
): (state: State, showing: Showing | undefined) => readonly Item[] {
  const [from, held] = [loose(stream, layout), layout.slot<readonly Item[]>([])];
  return (state, showing) => {
    from.read(state, showing, (item, copies) => held.set(state, inserted(held.get(state), item, copies, -1)));
    return held.get(state);
  };
}
