// Like dice whose number is itself rolled.
import { constant, multiplied, NOTHING, plus } from "../distribution/algebra.js";
import { isCut, reduced, type Share, trimmed } from "../distribution/distribution.js";
import { polynomialOf } from "../distribution/polynomial.js";
import {
  constantOf,
  isPolynomial,
  listed,
  overBottom,
  type Series,
  wholeFactor,
} from "../distribution/series.js";
import { type Cumulant, cumulantOf, tailStart } from "../distribution/tail.js";
import { chance, times } from "../distribution/weights.js";
import { dieOf } from "./die.js";
import { worthSeries } from "./die-series.js";
import { suitsSeries } from "./exploding-sum.js";
import { worth } from "./one-die.js";
import { type Handful, leavesOf, perDie, type Setting } from "./pool.js";

// However rare a count is, most of its odds are kept.
export const MOST_SLACK = 1e-4;
// With so few counts, a power for each is quicker than a product for every die.
const MOST_DICE_PER_COUNT = 8;

/**
 * For like dice with no keep, whose values are whole and close: the total is a polynomial in one die, so
 * Horner's rule takes one product for each die, and the totals share one cut. `handful` has the most dice.
 */
export function byHorner(
  { weights: counts, denominator: over }: Share<number>,
  handful: Handful,
  setting: Setting,
): Share | undefined {
  const { budget, slack } = setting;
  const most = [...counts.keys()].reduce((a, b) => Math.max(a, b), 0);
  const [leaf, other] = leavesOf(handful) ?? [];
  if (!leaf || other || leaf.count !== most || most > MOST_DICE_PER_COUNT * counts.size) return undefined;
  const chances = new Map([...counts].map(([count, weight]) => [count, chance(weight, over, budget)]));
  const cutOf = (each: Series): number =>
    tailStart(overCounts(cumulantOf(each, budget), [...chances]), slack / 4);
  const die = dieOf(leaf, setting);
  const series = worthSeries(die, leaf.faces, leaf.stages, setting);
  // A total past the cut must not be able to come back.
  const uncut =
    series &&
    !isPolynomial(series) &&
    series.top.low >= 0 &&
    suitsSeries([{ ...series, count: most }], cutOf(series), slack);
  const values = uncut ? undefined : worth(die, leaf.faces, leaf.stages, perDie(setting, handful));
  const each = values ? asSeries(values) : series;
  if (!each) return undefined;
  const endless = !values || isCut(values);
  const highest = endless && each.top.low >= 0 ? cutOf(each) : Infinity;

  let scale = wholeFactor([each.bottom], highest, budget);
  let [totals, rolled] = [NOTHING, 0];
  for (let count = most; count >= 0; count--) {
    if (count < most) {
      // A die that is seldom rolled can spare more of its tail, which makes its weights shorter.
      const spare = Math.min(slack / (4 * most * rolled), MOST_SLACK);
      const shorter =
        values && endless ? asSeries(reduced(trimmed(values, spare, budget), budget)) : undefined;
      const { top, bottom } = shorter ?? each;
      const room = highest === Infinity ? highest : highest - count * top.low;
      totals = overBottom(multiplied(totals, top, budget, room), bottom, room, budget);
      scale = times(scale, constantOf(bottom), budget);
    }
    totals = plus(totals, constant(times(scale, counts.get(count) ?? 0n, budget)), budget);
    rolled += chances.get(count) ?? 0;
  }
  return listed(totals, times(scale, over, budget), endless ? slack / 2 : 0, budget);
}

function asSeries(die: Share): Series | undefined {
  const top = polynomialOf(die);
  return top && { top, bottom: constant(die.denominator) };
}

function overCounts(die: Cumulant, chances: readonly (readonly [count: number, chance: number])[]): Cumulant {
  return (t) => {
    const each = die(t);
    const logs = chances.map(([count, share]) => count * each + Math.log(share));
    const top = logs.reduce((a, b) => Math.max(a, b));
    return top + Math.log(logs.reduce((sum, log) => sum + Math.exp(log - top), 0));
  };
}
