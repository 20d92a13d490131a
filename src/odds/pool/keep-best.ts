// For the best few of like dice whose values run without a gap, and are all as likely but perhaps the worst.
//
// Fix the worst value kept, the edge, and the number of dice that beat it. The values that beat an edge are
// (x - x^(r+1)) / (1 - x), whose powers have few terms by the binomial theorem, and each division by (1 - x) is a
// running sum.
import type { Budget } from "../distribution/budget.js";
import { massOf, type Share } from "../distribution/distribution.js";
import { distributionOf, polynomialOf } from "../distribution/polynomial.js";
import { RunningSums } from "../distribution/running-sums.js";
import { power, waysByNumberAbove } from "../distribution/weights.js";
import type { Window } from "./window.js";

export function keepBest(
  die: Share,
  count: number,
  { highest, from, to: kept }: Window,
  budget: Budget,
): Share | undefined {
  const polynomial = from === 0 && kept > 0 && polynomialOf(die);
  if (!polynomial) return undefined;
  // From the worst value to the best.
  const weights = highest ? polynomial.weights : polynomial.weights.toReversed();
  const each = weights.at(-1) ?? 0n;
  if (weights.some((weight, index) => index > 0 && weight !== each)) return undefined;
  const best = weights.length - 1;
  const totals = new RunningSums(
    kept * best + 1,
    kept,
    weights.length,
    power(massOf(die), count, budget),
    budget,
  );
  let worse = 0n;
  const ways = weights.map((tie) => {
    worse += tie;
    return waysByNumberAbove(count, kept, tie, worse - tie, budget);
  });
  for (let above = kept - 1; above >= 0; above--) {
    const scale = power(each, above, budget);
    const terms = ways.map((byAbove, edge) => ({
      factor: (byAbove[kept - 1 - above] ?? 0n) * scale,
      start: kept * edge + above,
      stride: best - edge,
    }));
    // Nothing beats the best value.
    totals.addBinomials(above, above === 0 ? terms : terms.slice(0, -1));
    if (above > 0) totals.accumulate();
  }
  return distributionOf(
    { low: polynomial.low * kept, weights: highest ? totals.weights : totals.weights.toReversed() },
    power(die.denominator, count, budget),
  );
}
