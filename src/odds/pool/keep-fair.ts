// For the best few of like dice whose values run without a gap, and are all as likely but perhaps the worst.
// The values that beat an edge are then (x - x^(r+1)) / (1 - x), whose powers have few terms by the binomial
// theorem, and each division by (1 - x) is a running sum.
import type { Budget } from "../distribution/budget.js";
import { RunningSums } from "../distribution/running-sums.js";
import { power } from "../distribution/weights.js";
import { waysByNumberAbove } from "./ways-above.js";

/** The weights of the totals, from those of the values. Both run from the worst to the best. */
export function keepFair(
  weights: readonly bigint[],
  count: number,
  kept: number,
  largest: bigint,
  budget: Budget,
): readonly bigint[] | undefined {
  const each = weights.at(-1) as bigint;
  if (weights.some((weight, place) => place > 0 && weight !== each)) return undefined;
  const best = weights.length - 1;
  const totals = new RunningSums(kept * best + 1, kept, largest, budget);
  let worse = 0n;
  const ways = weights.map((tie) => {
    worse += tie;
    return waysByNumberAbove(count, kept, tie, worse - tie, budget);
  });
  for (let above = kept - 1; above >= 0; above--) {
    const scale = power(each, above, budget);
    const terms = ways.map((byAbove, edge) => ({
      factor: (byAbove[kept - 1 - above] as bigint) * scale,
      start: kept * edge + above,
      stride: best - edge,
    }));
    // Nothing beats the best value.
    totals.addBinomials(above, above === 0 ? terms : terms.slice(0, -1));
    if (above > 0) totals.accumulate();
  }
  return totals.weights;
}
