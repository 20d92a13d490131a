// Functions and eaches as streams. Where their pools come in order they are folds; else they hold whole hands.
import { add } from "../../core/exact.js";
import type { HandFunction, Tracker } from "../../rules/functions/row.js";
import { runTracker } from "../../rules/functions/runs.js";
import { hasNumber, type Item, isCard, numberIn } from "../../rules/items.js";
import { givenFor } from "../pool/build.js";
import type { Each } from "../pool/pool.js";
import {
  changed,
  collected,
  type InOrder,
  isInOrder,
  type Layout,
  type Loose,
  type Stream,
} from "./streams.js";

const NO_DICE: InOrder = { count: () => 0 };

/** A function that gives a number is a stream of that number's parts. */
export function functionStream(row: HandFunction, parts: readonly Stream[], layout: Layout): Stream {
  const { fold } = row;
  const byNumbers = layout.hasNumberedCards && row.matches !== "faces";
  // A tracker sees only numbers, and a sieve that goes by number gives only numbers.
  const needsSymbols = row.matches === "faces" || (row.gives === "pool" && row.holds === "faces");
  const losesSymbols =
    fold && "next" in fold
      ? layout.hasCards && (needsSymbols || (row.takesWords && !fold.ignoresValues))
      : byNumbers && needsSymbols;
  if (!fold || losesSymbols || !parts.every(isInOrder))
    return onWholeHands(parts, (first, second) => [row.apply(first, second)].flat(), layout);
  const [ours = NO_DICE, theirs = NO_DICE] = byNumbers ? parts.map((part) => byNumber(part, layout)) : parts;
  if ("next" in fold) return tracked(fold, ours, theirs, layout);
  return { count: (state, showing) => fold.stays(ours.count(state, showing), theirs.count(state, showing)) };
}

export function eachStream(each: Each, from: Stream, layout: Layout): Stream {
  if (each.takes === "dice") return changed(from, (item) => each.give([item]), layout);
  if (!isInOrder(from)) return onWholeHands([from], (items) => givenFor(each, items), layout);
  if (each.takes === "sets") return eachSet(each, from, layout);
  const tracker = runTracker((length, lowest, give) => {
    const item = each.give(Array.from({ length }, (_, index) => add(lowest, length - 1 - index)));
    if (item !== undefined) give(item, 1);
  });
  return tracked(tracker, layout.hasNumberedCards ? byNumber(from, layout) : from, NO_DICE, layout);
}

function eachSet(each: Each, from: InOrder, layout: Layout): Loose {
  const held = layout.slot<readonly Item[]>([]);
  layout.readsValues = true;
  return {
    read(state, showing, give) {
      if (!showing) return;
      const { value } = showing;
      const count = from.count(state, showing);
      if (count === 0 && isCard(value)) return;
      const set = held.get(state).concat(Array<Item>(count).fill(value));
      const goesOn = isCard(value) && hasNumber(value);
      held.set(state, goesOn ? set : []);
      const item = goesOn || set.length === 0 ? undefined : each.give(set);
      if (item !== undefined) give(item, 1);
    },
  };
}

/** Holds back the cards of a number, and counts them all at the bare number's turn. */
function byNumber(stream: InOrder, layout: Layout): InOrder {
  const held = layout.slot<number>(0);
  return {
    count(state, showing) {
      const count = stream.count(state, showing);
      if (!hasNumber(showing.value)) return count;
      const all = held.get(state) + count;
      held.set(state, isCard(showing.value) ? all : 0);
      return isCard(showing.value) ? 0 : all;
    },
  };
}

function tracked(tracker: Tracker, ours: InOrder, theirs: InOrder, layout: Layout): Loose {
  const held = layout.slot(tracker.start);
  if (!tracker.ignoresValues) layout.readsValues = true;
  return {
    read(state, showing, give) {
      const giveAny = (item: Item, copies: number): void => {
        if (copies > 0) give(item, copies);
      };
      if (!showing) return tracker.finish?.(held.get(state), giveAny);
      const [first, second] = [ours.count(state, showing), theirs.count(state, showing)];
      if (first + second === 0 && isCard(showing.value)) return;
      held.set(state, tracker.next(held.get(state), numberIn(showing.value), first, second, giveAny));
    },
  };
}

function onWholeHands(
  parts: readonly Stream[],
  apply: (first: readonly Item[], second: readonly Item[]) => readonly Item[],
  layout: Layout,
): Loose {
  const hands = parts.map((part) => collected(part, layout));
  return {
    read(state, showing, give) {
      const [first = [], second = []] = hands.map((hand) => hand(state, showing));
      if (!showing) for (const item of apply(first, second)) give(item, 1);
    },
  };
}
