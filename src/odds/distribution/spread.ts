import type { Budget } from "./budget.js";
import { coefficientWork, WORK } from "./work.js";

/** The weight of each state of a walk, by its number. */
export type StateWeights = Map<number, bigint>;

/** What one step makes of each state. `known` may hold what `find` has given so far. */
export interface Transition {
  readonly known: (number | undefined)[];
  find(state: number): number;
}

/** Adds each weight, times `ways`, to the state that follows it. */
export type Spread = (
  states: readonly number[],
  weights: readonly bigint[],
  transition: Transition,
  ways: bigint,
  into: StateWeights,
) => void;

/** For weights of up to so many words. */
export function spreader(words: number, budget: Budget): Spread {
  const work = WORK.step / 2 + coefficientWork(words / 2, words / 2);
  return (states, weights, transition, ways, into) => {
    budget.spend(2 * WORK.step + states.length * work);
    const before = into.size;
    const { known } = transition;
    for (let place = 0; place < states.length; place++) {
      const state = states[place] as number;
      const target = known[state] ?? transition.find(state);
      const added = (weights[place] as bigint) * ways;
      const earlier = into.get(target);
      into.set(target, earlier === undefined ? added : earlier + added);
    }
    if (into.size > before) budget.holdValues((into.size - before) / 2, words);
  };
}
