// For several dice with no keep, of which some explode without end and each has a series: the total's series
// is their product, so there is one cut, on the total, in place of one on each chain.
import { ratio } from "../../core/fraction.js";
import { constant, multiplied } from "../distribution/algebra.js";
import type { Share } from "../distribution/distribution.js";
import { constantOf, expanded, isPolynomial, raisedSeries, type Series } from "../distribution/series.js";
import { cumulantOf, tailStart } from "../distribution/tail.js";
import { dieOf } from "./die.js";
import { worthSeries } from "./die-series.js";
import { diceIn, type Handful, isEndlessChain, leavesOf, type Setting } from "./pool.js";

// A series needs far fewer steps, so it may have weights this many times as long.
const LONGER_WEIGHTS = 4;
// Up to here a product and a division for each die are quicker than the recurrence for a power.
const FEW_DICE = 4;

export interface LikeSeries extends Series {
  readonly count: number;
}

export function explodingSum(handful: Handful, setting: Setting): Share | undefined {
  const { budget, slack } = setting;
  const leaves = leavesOf(handful);
  if (!leaves?.some(({ stages }) => stages.some(isEndlessChain)) || diceIn(handful) < 2) return undefined;
  const dice: LikeSeries[] = [];
  for (const leaf of leaves) {
    const series = worthSeries(dieOf(leaf, setting), leaf.faces, leaf.stages, setting);
    if (!series) return undefined;
    dice.push({ ...series, count: leaf.count });
  }
  if (dice.every(isPolynomial)) return undefined;
  const highest = highestTotal(dice, setting);
  if (!suitsSeries(dice, highest, slack)) return undefined;
  const [only, other] = dice;
  if (only && !other && only.count > FEW_DICE)
    return raisedSeries(only, only.count, highest, slack / 2, budget);
  // Dice still to come may lower the total.
  let toCome = dice.reduce((sum, { top, count }) => sum + top.low * count, 0);
  let product = constant(1n);
  for (const { top, count } of dice)
    for (let each = 0; each < count; each++) {
      toCome -= top.low;
      product = multiplied(product, top, budget, highest - toCome);
    }
  const divisors = dice.map(({ bottom, count }) => [bottom, count] as const);
  return expanded([{ top: product, divisors }], highest, slack / 2, budget);
}

/** A total that all these dice together pass with at most half the slack. */
export function highestTotal(dice: readonly LikeSeries[], { budget, slack }: Setting): number {
  const cumulants = dice.map((each) => [cumulantOf(each, budget), each.count] as const);
  return tailStart(
    (t) => cumulants.reduce((sum, [cumulant, count]) => sum + count * cumulant(t), 0),
    slack / 2,
  );
}

/**
 * Weights are as long as the most extra dice that they allow for. Where a low face explodes, as in `4d100!1`,
 * a total can hold far more of them than the cuts of the chains do.
 */
export function suitsSeries(dice: readonly LikeSeries[], highest: number, slack: number): boolean {
  const span = dice.reduce((so, { top, count }) => so - top.low * count, highest);
  let [inTotal, inChains] = [0, 0];
  for (const { bottom, count } of dice.filter((each) => !isPolynomial(each))) {
    const goesOn =
      1 -
      ratio(
        bottom.weights.reduce((a, b) => a + b),
        constantOf(bottom),
      );
    const step = bottom.weights.findIndex((weight, index) => index > 0 && weight !== 0n);
    inTotal = Math.max(inTotal, span / step);
    inChains += (count * Math.log(slack)) / Math.log(goesOn);
  }
  return inTotal <= LONGER_WEIGHTS * inChains;
}
