import type { Budget } from "./budget.js";
import type { Tally } from "./distribution.js";
import { coefficientWork, WORK } from "./work.js";

/** Adds the weight of each state, times `ways`, to that of the state which follows it. */
export type Spread<State> = (
  from: Tally<State>,
  next: (state: State) => State,
  ways: bigint,
  into: Tally<State>,
) => void;

/** For weights of up to so many words. */
export function spreader<State>(words: number, budget: Budget): Spread<State> {
  const work = WORK.step / 2 + coefficientWork(words / 2, words / 2);
  return (from, next, ways, into) => {
    budget.spend(3 * WORK.step + from.weights.size * work);
    const before = into.weights.size;
    from.weights.forEach((weight, state) => {
      into.add(next(state), ways === 1n ? weight : weight * ways);
    });
    if (into.weights.size > before) budget.holdValues((into.weights.size - before) / 2, words);
  };
}
