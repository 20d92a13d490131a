// For the plain sum of the best few of like dice, whose values are whole and close together:
// fix the worst value kept, and the number of dice that beat it.
import type { Keep } from "../../rules/stages.js";
import type { Term } from "../distribution/algebra.js";
import type { Budget } from "../distribution/budget.js";
import { type Distribution, massOf } from "../distribution/distribution.js";
import { ONE, Packing, ZERO } from "../distribution/packed.js";
import { differences, distributionOf, polynomialOf } from "../distribution/polynomial.js";
import { power } from "../distribution/weights.js";
import { keepFair } from "./keep-fair.js";
import { type DieStage, dieOf, type Plan, type Setting } from "./plan.js";
import { waysByNumberAbove } from "./ways-above.js";
import { type Window, windowOf } from "./window.js";

// With so few kept from so many values, walking the values is quicker.
const MOST_VALUES_PER_KEPT_DIE = 8;

/** Where keeps are the only stages. */
export function bestOfLikeDice(
  plan: Plan,
  later: readonly DieStage[],
  setting: Setting,
): Distribution | undefined {
  const { budget, scoring } = setting;
  if ("parts" in plan || later.length > 0 || scoring.success) return undefined;
  if (plan.stages.some(({ type }) => type !== "keep")) return undefined;
  return keepBest(
    dieOf(plan, setting),
    plan.count,
    windowOf(plan.stages as Keep[], plan.count, false),
    budget,
  );
}

export function keepBest(
  die: Distribution,
  count: number,
  { highest, from, to: kept }: Window,
  budget: Budget,
): Distribution | undefined {
  const polynomial = from === 0 && polynomialOf(die);
  if (!polynomial || kept === 0) return undefined;
  const weights = highest ? polynomial.weights : polynomial.weights.toReversed();
  const largest = power(massOf(die), count, budget);
  const sums =
    keepFair(weights, count, kept, largest, budget) ?? byHorner(weights, count, kept, largest, budget);
  return (
    sums &&
    distributionOf(
      { low: polynomial.low * kept, weights: highest ? sums : sums.toReversed() },
      power(die.denominator, count, budget),
    )
  );
}

/** The weights of the totals, from those of the values. Both run from the worst to the best. */
function byHorner(
  weights: readonly bigint[],
  count: number,
  kept: number,
  largest: bigint,
  budget: Budget,
): readonly bigint[] | undefined {
  if (weights.length > MOST_VALUES_PER_KEPT_DIE * kept) return undefined;
  const length = kept * (weights.length - 1) + 1;
  const packing = new Packing(largest, budget);
  packing.reserve(length + kept ** 2 / 4);

  // Times (x - 1), a run of equal weights is just two terms, so every sum is held times a power of (x - 1),
  // which one division takes out at the end.
  let scale = ONE;
  const scales = [scale];
  while (scales.length < kept) {
    scale = packing.add(packing.add(ZERO, scale, 1n, 1), scale, -1n);
    scales.push(scale);
  }
  let totals = ZERO;
  let worse = 0n;
  for (const [edge, tie] of weights.entries()) {
    if (tie === 0n) continue;
    budget.step(weights.length - edge);
    const better = differences([0n, ...weights.slice(edge + 1)]).flatMap((step, place): Term[] =>
      step === 0n ? [] : [[place, -step]],
    );
    const ways = budget.briefly(() => waysByNumberAbove(count, kept, tie, worse, budget));
    // Horner's rule, in the polynomial of the values that beat the edge.
    const gains = scales.reduce(
      (so, each, place) => packing.addTimes(packing.add(ZERO, each, ways[place]), so, better),
      ZERO,
    );
    totals = packing.add(totals, gains, 1n, kept * edge);
    worse += tie;
  }
  return packing.unpack(packing.quotient(totals, scale)).weights;
}
