// A term whose number of dice is itself rolled.
import { MAX_DICE, tooManyDice } from "../../core/limits.js";
import { howMany } from "../../rules/faces.js";
import { constant, multiplied, NOTHING, plus } from "../distribution/algebra.js";
import { type Distribution, isEndless, keepingOnly, Mixture } from "../distribution/distribution.js";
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
      byHorner(weights, counts, largest, most, withRanges(largest, setting)) ??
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
  all: Distribution,
  plan: Plan,
  most: number,
  setting: Setting,
): Distribution | undefined {
  const { budget, slack } = setting;
  const [leaf, other] = leavesOf(plan, []) ?? [];
  if (!leaf || other || leaf.count !== most || most > MOST_DICE_PER_COUNT * counts.size) return undefined;
  const die = dieOf(leaf, setting);
  const { stages } = leaf;
  const chances = [...counts].map(
    ([count, weight]) => [count, chance(weight, all.denominator, budget)] as const,
  );
  const cutOf = (each: Series): number => tailStart(overCounts(cumulantOf(each, budget), chances), slack / 2);

  let each = worthSeries(die, leaf.faces, stages, setting);
  let endless = isEndless(die) || (!!each && !isPolynomial(each));
  if (
    !each ||
    (!isPolynomial(each) &&
      (each.top.low < 0 || !suitsSeries([{ ...each, count: most }], cutOf(each), slack)))
  ) {
    const cut = worth(die, leaf.faces, stages, perDie(setting, plan));
    const top = polynomialOf(cut);
    if (!top) return undefined;
    [each, endless] = [{ top, bottom: constant(cut.denominator) }, isEndless(cut)];
  }
  const { top, bottom } = each;
  // A total past the cut must not be able to come back.
  const highest = endless && top.low >= 0 ? cutOf(each) : Infinity;
  let scale = wholeFactor([bottom], highest, budget);
  let totals = NOTHING;
  for (let count = most; count >= 0; count--) {
    if (count < most) {
      const room = highest === Infinity ? highest : highest - count * top.low;
      totals = overBottom(multiplied(totals, top, budget, room), bottom, room, budget);
      scale = times(scale, constantOf(bottom), budget);
    }
    totals = plus(totals, constant(times(scale, counts.get(count) ?? 0n, budget)), budget);
  }
  return listed(totals, times(scale, all.denominator, budget), endless ? slack / 2 : 0, budget);
}

function overCounts(die: Cumulant, chances: readonly (readonly [count: number, chance: number])[]): Cumulant {
  return (t) => {
    const each = die(t);
    const logs = chances.map(([count, share]) => count * each + Math.log(share));
    const top = logs.reduce((a, b) => Math.max(a, b));
    return top + Math.log(logs.reduce((sum, log) => sum + Math.exp(log - top), 0));
  };
}
