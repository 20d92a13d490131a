// Prepares a pool that keeps or drops at one end for the method in edges.ts: finds the series of each die, and
// where an endless total is cut.
import type { Share } from "../distribution/distribution.js";
import { isPolynomial, type Series } from "../distribution/series.js";
import { lastCommonValue } from "../distribution/tail.js";
import { dieOf } from "./die.js";
import { worthSeries } from "./die-series.js";
import { type Cut, totalByEdges } from "./edges.js";
import { highestTotal, type LikeSeries } from "./exploding-sum.js";
import { compoundingDice, listedDice, type MarkableDice } from "./markable.js";
import { casesAreQuicker, type OneEnd, oneEndOf } from "./one-end.js";
import { addsDice, type Handful, isEndlessChain, type Setting } from "./pool.js";

const UNCUT: Cut = { highest: Infinity, slack: 0, open: false };

export function atOneEnd(handful: Handful, setting: Setting): Share | undefined {
  const pool = oneEndOf(handful, setting);
  return pool && !casesAreQuicker(pool, setting) ? byEdges(pool, setting) : undefined;
}

export function byEdges(pool: OneEnd, setting: Setting): Share | undefined {
  const { leaves, later, marking, dice, compounds } = pool;
  const each = { ...setting, slack: setting.slack / dice };
  // The total can go on for ever where dice compound, are rolled on, or are all but a few of an exploding pool.
  const growing =
    !marking.kept &&
    leaves.some(({ stages }) => stages.some((stage) => addsDice(stage) && isEndlessChain(stage)));
  const wholes = compounds || growing || later.some(isEndlessChain) ? wholeSeries(pool, each) : [];
  if (!wholes) return undefined;
  const endless = !wholes.every(isPolynomial);
  const open = compounds && endless;
  const cut = endless
    ? { highest: highestKept(wholes, pool, setting), slack: setting.slack / 4, open }
    : UNCUT;
  const lastListed = open
    ? Math.min(highestEdge(wholes, pool, setting), marking.kept ? cut.highest : Infinity)
    : 0;
  // A small die's weights would grow needlessly long if it were listed as far as a large one.
  const listing = (whole: Series): { highest: number; cut: boolean } => {
    if (wholes.length === 1) return { highest: lastListed, cut: false };
    const own = Math.min(lastCommonValue(whole, each.slack / 4, setting.budget), lastListed);
    return { highest: own, cut: own < lastListed };
  };
  const markable: MarkableDice[] = [];
  for (const [index, leaf] of leaves.entries()) {
    const whole = open ? wholes[index] : undefined;
    const like = whole
      ? compoundingDice(whole, leaf.count, listing(whole), marking, setting)
      : listedDice(leaf, later, marking, each);
    if (!like) return undefined;
    markable.push(like);
  }
  return totalByEdges(markable, marking, cut, setting.budget);
}

/** Each leaf's die with nothing dropped, which bounds the total if no worth is negative. */
function wholeSeries({ leaves, later }: OneEnd, setting: Setting): LikeSeries[] | undefined {
  const wholes: LikeSeries[] = [];
  for (const leaf of leaves) {
    const series = worthSeries(dieOf(leaf, setting), leaf.faces, [...leaf.stages, ...later], setting);
    if (!series || series.top.low < 0) return undefined;
    wholes.push({ ...series, count: leaf.count });
  }
  return wholes;
}

/** A total that the kept dice pass with at most half the slack. */
function highestKept(
  wholes: readonly LikeSeries[],
  { marking, dice, compounds }: OneEnd,
  setting: Setting,
): number {
  const all = highestTotal(wholes, setting);
  if (!compounds || !marking.kept || marking.highest) return all;
  // The lowest m of n dice add up to at most m/n of the total, and to no more than the m dice with fewest faces.
  let wanted = marking.count;
  const smallest = wholes
    .toSorted((a, b) => a.top.weights.length - b.top.weights.length)
    .map((whole) => {
      const count = Math.min(whole.count, wanted);
      wanted -= count;
      return { ...whole, count };
    })
    .filter(({ count }) => count > 0);
  return Math.min(Math.ceil((all * marking.count) / dice), highestTotal(smallest, setting));
}

/** A value that the last marked die passes with at most a quarter of the slack. */
function highestEdge(
  wholes: readonly Series[],
  { dice, marking }: OneEnd,
  { budget, slack }: Setting,
): number {
  const needed = marking.highest ? marking.count : dice - marking.count + 1;
  // That takes `needed` dice above it. If the mean number above is p, the chance is at most p^needed / needed!.
  let logFactorial = 0;
  for (let each = 2; each <= needed; each++) logFactorial += Math.log(each);
  const perDie = Math.exp((Math.log(slack / 4) + logFactorial) / needed) / dice;
  return wholes.reduce((most, die) => Math.max(most, lastCommonValue(die, Math.min(perDie, 0.5), budget)), 0);
}
