// A term whose number of dice is itself rolled.
import { MAX_DICE, tooManyDice } from "../../core/limits.js";
import { howMany } from "../../rules/faces.js";
import { constant, multiplied, NOTHING, plus } from "../distribution/algebra.js";
import {
  type Distribution,
  isEndless,
  keepingOnly,
  Mixture,
  reduced,
  trimmed,
} from "../distribution/distribution.js";
import { polynomialOf } from "../distribution/polynomial.js";
import {
  type Cumulant,
  constantOf,
  cumulantOf,
  isPolynomial,
  listed,
  overBottom,
  type Series,
  tailStart,
  wholeFactor,
} from "../distribution/series.js";
import { chance, times } from "../distribution/weights.js";
import { worthSeries } from "./die-series.js";
import { suitsSeries } from "./exploding-sum.js";
import { worth } from "./one-die.js";
import { diceIn, dieOf, leavesOf, type Plan, perDie, type Setting } from "./plan.js";
import { withRanges } from "./ranges.js";
import { termOdds } from "./term.js";

// However rare a count is, most of its odds are kept.
const MOST_SLACK = 1e-4;
// With so few counts, a power for each is quicker than a product for every die.
const MOST_DICE_PER_COUNT = 8;

type Counts = ReadonlyMap<number, bigint>;

/** The plans must differ only in their count. A count that is negative, not whole or too large is refused. */
export function oddsOverCounts(
  counts: Distribution,
  planOf: (count: number) => Plan,
  setting: Setting,
): Distribution {
  const { budget, span } = setting;
  budget.step(counts.weights.size);
  const weights = new Map([...counts.weights].map(([count, weight]) => [howMany(count, span), weight]));
  const most = [...weights.keys()].reduce((a, b) => Math.max(a, b), 0);
  const largest = most > MAX_DICE ? undefined : planOf(most);
  if (!largest || diceIn(largest) > MAX_DICE) throw tooManyDice(MAX_DICE, span);
  return keepingOnly(
    budget,
    () =>
      byHorner(weights, counts.denominator, largest, most, withRanges(largest, setting)) ??
      mixed(weights, counts.denominator, planOf, setting),
  );
}

function mixed(
  counts: Counts,
  over: bigint,
  planOf: (count: number) => Plan,
  setting: Setting,
): Distribution {
  const { budget } = setting;
  const cases = new Mixture(budget);
  for (const [count, weight] of counts) {
    budget.addCase();
    // A rare count can spare more of its own tail.
    const spare = setting.slack / (counts.size * chance(weight, over, budget));
    const slack = Math.max(Math.min(spare, MOST_SLACK), setting.slack);
    cases.add(
      budget.briefly(() => termOdds(planOf(count), { ...setting, slack })),
      weight,
      over,
    );
  }
  return cases.total();
}

/**
 * For like dice with no keep, whose values are whole and close: the total is a polynomial in one die, so
 * Horner's rule takes one product for each die, and the totals share one cut.
 */
function byHorner(
  counts: Counts,
  over: bigint,
  plan: Plan,
  most: number,
  setting: Setting,
): Distribution | undefined {
  const { budget, slack } = setting;
  const [leaf, other] = leavesOf(plan, []) ?? [];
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
  const values = uncut ? undefined : worth(die, leaf.faces, leaf.stages, perDie(setting, plan));
  const each = values ? asSeries(values) : series;
  if (!each) return undefined;
  const endless = !values || isEndless(values);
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

function asSeries(die: Distribution): Series | undefined {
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
