// For a pool that keeps or drops at one end, where each die has a series: finds the kinds of dice and the cut.
import type { Distribution } from "../distribution/distribution.js";
import { cumulantOf, isPolynomial, type Series, tailStart } from "../distribution/series.js";
import { worthSeries } from "./die-series.js";
import { type Cut, totalByEdges } from "./edges.js";
import { highestTotal, type LikeSeries } from "./exploding-sum.js";
import { compoundingKind, type Kind, listedKind } from "./kinds.js";
import { addsDice, isEndlessChain } from "./one-die.js";
import type { OneEnd } from "./one-end.js";
import { dieOf, type Setting } from "./plan.js";

const UNCUT: Cut = { highest: Infinity, slack: 0, open: false };

export function byEdges(pool: OneEnd, setting: Setting): Distribution | undefined {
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
  const cut = endless ? { highest: highestTotal(wholes, setting), slack: setting.slack / 4, open } : UNCUT;
  const lastListed = open ? highestEdge(wholes, pool, setting) : 0;
  const kinds: Kind[] = [];
  for (const [place, leaf] of leaves.entries()) {
    const kind = open
      ? compoundingKind(wholes[place] as Series, leaf.count, lastListed, marking, setting)
      : listedKind(leaf, later, marking, each);
    if (!kind) return undefined;
    kinds.push(kind);
  }
  return totalByEdges(kinds, marking, cut, setting.budget);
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
  return wholes.reduce(
    (most, die) => Math.max(most, tailStart(cumulantOf(die, budget), Math.min(perDie, 0.5))),
    0,
  );
}
