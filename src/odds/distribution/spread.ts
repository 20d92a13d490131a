import type { Budget } from "./budget.js";
import { coefficientWork, WORK } from "./work.js";

/** The weight of each state of a walk, by its number. */
export type StateWeights = Map<number, bigint>;

/** Adds each weight, times `ways`, to the state that follows it. No weight has more than `words` words. */
export function spread(
  from: StateWeights,
  next: (state: number) => number,
  ways: bigint,
  into: StateWeights,
  words: number,
  budget: Budget,
): void {
  budget.spend(WORK.step + from.size * (WORK.step + coefficientWork(words / 2, words / 2)));
  const before = into.size;
  from.forEach((weight, state) => {
    const target = next(state);
    const earlier = into.get(target);
    into.set(target, earlier === undefined ? weight * ways : earlier + weight * ways);
  });
  budget.holdValues((into.size - before) / 2, words);
}
