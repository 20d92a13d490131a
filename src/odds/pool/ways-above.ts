import type { Budget } from "../distribution/budget.js";
import { choose, power, WeightsUpTo } from "../distribution/weights.js";

/**
 * For `kept - 1` of `count` like dice above an edge, down to none: the ways to pick them, with at most the
 * dropped dice below it. `tie` is the weight of the edge, and `worse` of all that is below.
 */
export function waysByNumberAbove(
  count: number,
  kept: number,
  tie: bigint,
  worse: bigint,
  budget: Budget,
): bigint[] {
  const dropped = count - kept;
  const sized = new WeightsUpTo(power(tie + worse + 1n, count, budget), budget);
  const all = sized.list(kept);
  let rest = power(tie + worse, dropped, budget);
  let tooManyBelow = power(worse, dropped + 1, budget);
  let picks = choose(count, kept, budget);
  for (let others = dropped + 1; others <= count; others++) {
    rest = rest * (tie + worse) - tooManyBelow;
    tooManyBelow = sized.rescaled(tooManyBelow * tie, others, others - dropped);
    picks = sized.rescaled(picks, count - others + 1, others);
    all.push(sized.times(picks, rest));
  }
  return all;
}
