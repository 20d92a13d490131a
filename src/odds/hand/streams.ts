// A pool as a walk sees it: value by value from the highest, with a little state of its own.
import { add, type Exact, order } from "../../core/exact.js";
import { meets } from "../../rules/faces.js";
import { follows } from "../../rules/functions/runs.js";
import { bounded, type Keep, survivors } from "../../rules/stages.js";
import type { ReadingStage } from "./shape.js";

/** What a question remembers between values. Lists are never changed in place, as states share them. */
export type State = (Exact | readonly Exact[])[];

/** One value of the walk, with how many dice of each source show it. */
export interface Step {
  readonly value: Exact;
  readonly shown: readonly number[];
}

/** A pool whose dice still show the values that they were rolled as. Says how many show this one. */
export interface InStep {
  readonly size?: number | undefined;
  /** Whether it has no more dice to give. */
  isSpent?(state: State): boolean;
  count(state: State, step: Step): number;
}

export type Emit = (value: Exact, count: number) => void;

/** Any other pool. It gives its dice in no order, as soon as each is sure. The walk's end has no `step`. */
export interface Loose {
  give(state: State, step: Step | undefined, emit: Emit): void;
}

export type Stream = InStep | Loose;

/** Takes a place in the state, for one that starts with this value. */
export type Remember = (start: Exact | readonly Exact[]) => number;

export function isInStep(stream: Stream): stream is InStep {
  return "count" in stream;
}

export function loose(stream: Stream): Loose {
  if (!isInStep(stream)) return stream;
  return {
    give(state, step, emit) {
      const count = step ? stream.count(state, step) : 0;
      if (step && count > 0) emit(step.value, count);
    },
  };
}

export function joined(parts: readonly Stream[]): Stream {
  if (parts.length === 1) return parts[0] as Stream;
  if (parts.every(isInStep)) {
    const size = parts.reduce((sum, part) => sum + (part.size ?? Number.NaN), 0);
    return {
      size: Number.isNaN(size) ? undefined : size,
      count: (state, step) => parts.reduce((sum, part) => sum + part.count(state, step), 0),
    };
  }
  const all = parts.map(loose);
  return {
    give(state, step, emit) {
      for (const part of all) part.give(state, step, emit);
    },
  };
}

export function staged(stream: Stream, stage: ReadingStage, remember: Remember): Stream {
  if (stage.type === "keep")
    return (
      (isInStep(stream) && keptInStep(stream, stage, remember)) || keptLoose(loose(stream), stage, remember)
    );
  const from = loose(stream);
  if (stage.type === "bound")
    return {
      give: (state, step, emit) =>
        from.give(state, step, (value, count) => emit(bounded(value, stage), count)),
    };
  const stays = (value: Exact): boolean => meets(value, stage.test) !== stage.drop;
  if (isInStep(stream))
    return {
      isSpent: (state) => stream.isSpent?.(state) ?? false,
      count: (state, step) => stream.count(state, step) * Number(stays(step.value)),
    };
  return {
    give: (state, step, emit) => from.give(state, step, (value, count) => stays(value) && emit(value, count)),
  };
}

/** Where it is known how many of the highest stay or go, a count of them is all the state. */
function keptInStep(stream: InStep, keep: Keep, remember: Remember): InStep | undefined {
  const size = stream.size === undefined ? undefined : survivors(keep, stream.size);
  const fromTop = keep.highest !== keep.drop;
  if (size === undefined && !fromTop) return undefined;
  const left = remember(
    size === undefined ? keep.amount : keep.highest ? size : (stream.size as number) - size,
  );
  return {
    size,
    isSpent: (state) => keep.highest && state[left] === 0,
    count(state, step) {
      const count = stream.count(state, step);
      const top = Math.min(count, state[left] as number);
      state[left] = (state[left] as number) - top;
      return keep.highest ? top : count - top;
    },
  };
}

/** Holds the best few so far if they are kept, or the worst few if they are dropped. */
function keptLoose(stream: Loose, { drop, highest, amount }: Keep, remember: Remember): Loose {
  const held = remember([]);
  const sign = highest === drop ? 1 : -1;
  return {
    give(state, step, emit) {
      stream.give(state, step, (value, count) => {
        const all = inserted(state[held] as Exact[], value, Math.min(count, amount), sign);
        if (drop) for (const out of all.slice(amount)) emit(out, 1);
        all.length = Math.min(all.length, amount);
        if (drop && count > amount) emit(value, count - amount);
        state[held] = all;
      });
      if (!step && !drop) for (const value of state[held] as Exact[]) emit(value, 1);
    },
  };
}

/** `sign` is 1 where the values ascend, and -1 where they descend. */
function inserted(values: readonly Exact[], value: Exact, count: number, sign: number): Exact[] {
  let place = values.length;
  while (place > 0 && sign * order(values[place - 1] as Exact, value) > 0) place--;
  return values.slice(0, place).concat(Array<Exact>(count).fill(value), values.slice(place));
}

/** Holds a whole pool, highest first, and gives it at the end. */
export function collected(
  stream: Stream,
  remember: Remember,
): (state: State, step: Step | undefined) => readonly Exact[] {
  const [from, held] = [loose(stream), remember([])];
  return (state, step) => {
    from.give(state, step, (value, count) => {
      state[held] = inserted(state[held] as Exact[], value, count, -1);
    });
    return state[held] as Exact[];
  };
}

type Streamed = (first: InStep, second: InStep, remember: Remember) => Stream;

/** The functions on hands that need not hold the whole hand. Any other works too, more slowly. */
export const STREAMED: Readonly<Partial<Record<string, Streamed>>> = {
  unique: (pool) => ({ count: (state, step) => Math.min(pool.count(state, step), 1) }),

  cancel: (pool, others) => ({
    count: (state, step) => Math.max(pool.count(state, step) - others.count(state, step), 0),
  }),

  without: (pool, others) => ({
    count: (state, step) => pool.count(state, step) * Number(others.count(state, step) === 0),
  }),

  sets: (pool) => ({
    give(state, step, emit) {
      const count = step ? pool.count(state, step) : 0;
      if (count > 0) emit(count, 1);
    },
  }),

  runs(pool, _, remember) {
    const [length, last] = [remember(0), remember(0)];
    return {
      give(state, step, emit) {
        const shown = step ? pool.count(state, step) > 0 : false;
        const before = state[last] as Exact;
        const open = step && (shown ? follows(before, step.value) : order(add(step.value, 1), before) > 0);
        if (state[length] !== 0 && !open) {
          emit(state[length] as number, 1);
          state[length] = 0;
          state[last] = 0;
        }
        if (!step || !shown) return;
        state[length] = (state[length] as number) + 1;
        state[last] = step.value;
      },
    };
  },

  alike(pool, _, remember) {
    const [size, value] = [remember(0), remember(0)];
    return {
      give(state, step, emit) {
        const count = step ? pool.count(state, step) : 0;
        if (step && count > (state[size] as number)) [state[size], state[value]] = [count, step.value];
        if (!step && state[size] !== 0) emit(state[value] as Exact, state[size] as number);
      },
    };
  },
};
