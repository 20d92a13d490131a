import { add, type Exact, order } from "../../core/exact.js";
import { numberIn } from "../items.js";
import { matchingSets } from "./hand.js";
import { type Give, type HandFunction, ONE_POOL, type Tracker } from "./row.js";

const NO_RUN = [0, 0];

/** Follows the unbroken runs of a pool. Its state is the length of the run so far, and its lowest value. */
export function runTracker(ended: (length: number, lowest: Exact, give: Give) => void): Tracker {
  function finish([length = 0, lowest = 0]: readonly Exact[], give: Give): void {
    if (length !== 0) ended(Number(length), lowest, give);
  }
  return {
    start: NO_RUN,
    finish,
    next(run, value, ours, _, give) {
      const [length = 0, lowest = 0] = run;
      const reach = order(add(value, 1), lowest);
      if (ours > 0 && reach === 0) return [Number(length) + 1, value];
      // A fraction that no die shows may lie between two values of a run.
      if (ours === 0 && reach > 0) return run;
      finish(run, give);
      return ours > 0 ? [1, value] : NO_RUN;
    },
  };
}

export const runs: HandFunction = {
  ...ONE_POOL,
  gives: "pool",
  matches: "numbers",
  takesWords: false,
  holds: "numbers",
  ignoresCopiesIn: [0],
  words: { noun: (p) => `the lengths of the unbroken runs in ${p}` },
  apply(hand) {
    const lengths: number[] = [];
    let next: Exact | undefined;
    for (const [first] of matchingSets(hand)) {
      const goesOn = next !== undefined && order(numberIn(first), next) === 0;
      lengths.push(goesOn ? (lengths.pop() ?? 0) + 1 : 1);
      next = add(numberIn(first), 1);
    }
    return lengths;
  },
  fold: runTracker((length, _, give) => give(length, 1)),
};
