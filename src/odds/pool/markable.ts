// The like dice of a pool, as the method in edges.ts needs them: what one die is worth once the values up to an
// edge are marked.
import { remembered } from "../../core/remembered.js";
import type { Item } from "../../rules/items.js";
import {
  constant,
  isZero,
  multiplied,
  NOTHING,
  normOf,
  plus,
  scaled,
  sparsest,
} from "../distribution/algebra.js";
import type { Budget } from "../distribution/budget.js";
import {
  certain,
  either,
  isEmpty,
  massOf,
  NEVER,
  type Share,
  split,
  worthless,
} from "../distribution/distribution.js";
import { type Polynomial, scaledPolynomial, wholeRange } from "../distribution/polynomial.js";
import { expanded, type Series } from "../distribution/series.js";
import { dieOf, numbersIn } from "./die.js";
import {
  areClose,
  type ByMark,
  type ChainParts,
  certainSeries,
  chainPartsOf,
  chainSeries,
  isNeverNegative,
  type MarkedSeries,
  mapParts,
  partSeries,
  worthSeries,
} from "./die-series.js";
import { afterStages, worth } from "./one-die.js";
import type { Marking } from "./one-end.js";
import { addsDice, type Dice, type DieStage, isEndlessChain, type Setting } from "./pool.js";

export interface MarkableDice {
  readonly count: number;
  /** What its dice can show at the keep, from the marked end. */
  readonly values: readonly number[];
  /** One die and its extras, where the first `marked` of the values are marked. */
  seriesAt(marked: number): MarkedSeries;
  /** What a die that shows this value is worth if it is kept. */
  worthOf(value: number): Series;
}

function valuesOf(parts: readonly Share<Item>[], { highest }: Marking): number[] {
  const values = new Set(parts.flatMap(({ weights }) => [...weights.keys()].map(Number)));
  return [...values].sort((a, b) => (highest ? b - a : a - b));
}

function isAmong(values: readonly number[], marked: number, { highest }: Marking): (value: Item) => boolean {
  const edge = values[marked - 1];
  return (value) => edge !== undefined && (highest ? Number(value) >= edge : Number(value) <= edge);
}

/**
 * Dice whose values at the keep are listed. At most one stage may add dice, and none does if the kept dice
 * explode without end. Undefined where that fails, or the worths are not whole and close.
 */
export function listedDice(
  leaf: Dice<DieStage>,
  later: readonly DieStage[],
  marking: Marking,
  setting: Setting,
): MarkableDice | undefined {
  const { budget } = setting;
  const { faces, count } = leaf;
  const parts = partsAtKeep(leaf, setting);
  if (!parts) return undefined;
  const shown = Object.values(mapParts(parts, ([kept]) => kept));
  if (!shown.every(({ weights }) => wholeRange(weights.keys()) || weights.size === 0)) return undefined;
  const values = valuesOf(shown, marking);
  const sides = (part: Share<Item>, marked: number): [Share<Item>, Share<Item>] =>
    split(part, isAmong(values, marked, marking), budget);
  const summed = later.length === 0 && !setting.score;
  const worthOf = summed
    ? certainSeries
    : (value: number): Series => partSeries(certain(value), faces, later, setting);

  if (later.some(isEndlessChain)) {
    const [kept, gone] = parts.stays;
    if (leaf.stages.some(addsDice) || !worthSeries(kept, faces, later, setting)) return undefined;
    const seriesAt = (marked: number): MarkedSeries => {
      const [first, others] = sides(kept, marked);
      const plain = either(worthless(others), gone, budget);
      return plainOrMarked(
        massOf(plain),
        plain.denominator,
        partSeries(first, faces, later, setting),
        budget,
      );
    };
    return { count, values, seriesAt: remembered(seriesAt), worthOf };
  }

  const worthAfter = (part: Share<Item>): Share =>
    summed || isEmpty(part) ? numbersIn(part, budget) : worth(part, faces, later, setting);
  const worths = shown.map(worthAfter);
  if (!areClose([...worths, certain(0)])) return undefined;
  // Past the cut of an endless total, nothing may bring it down again.
  if (!marking.kept && !isEmpty(either(...parts.again, budget)) && !worths.every(isNeverNegative))
    return undefined;
  const seriesAt = (marked: number): MarkedSeries =>
    chainSeries(
      mapParts(parts, ([kept, gone]): ByMark => {
        if (isEmpty(kept)) return [gone, NEVER];
        const [first, others] = sides(kept, marked);
        return marking.kept
          ? [either(worthless(others), gone, budget), worthAfter(first)]
          : [either(worthAfter(others), gone, budget), worthless(first)];
      }),
      budget,
    );
  return { count, values, seriesAt: remembered(seriesAt), worthOf };
}

function partsAtKeep(
  leaf: Dice<DieStage>,
  setting: Setting,
): ChainParts<readonly [kept: Share<Item>, gone: Share]> | undefined {
  const { faces, stages } = leaf;
  const die = dieOf(leaf, setting);
  const at = stages.findIndex(addsDice);
  const rest = at < 0 ? [] : stages.slice(at + 1);
  if (rest.some(addsDice)) return undefined;
  const { parts, gone } = chainPartsOf(die, faces, stages, at, setting);
  const settled = mapParts(parts, (part) => afterStages(part, faces, rest, setting));
  return { ...settled, stays: [settled.stays[0], either(settled.stays[1], gone, setting.budget)] };
}

/** A die that adds nothing with the chance `weight / over`, and is otherwise marked. */
function plainOrMarked(weight: bigint, over: bigint, marked: Series, budget: Budget): MarkedSeries {
  const tops = [constant(weight), scaled(marked.top, over, budget)];
  const die = { tops, bottom: constant(over), again: NOTHING };
  return isZero(marked.top) ? die : { ...die, markedOver: marked.bottom };
}

/**
 * Compounding dice that are summed as they are, so that their values go on for ever. Those up to `highest` are
 * listed. The rest stay a series, unless they are rare enough to be `cut`.
 */
export function compoundingDice(
  whole: Series,
  count: number,
  { highest, cut }: { highest: number; cut: boolean },
  marking: Marking,
  { budget }: Setting,
): MarkableDice {
  const listed = expanded([{ top: whole.top, divisors: [[whole.bottom, 1]] }], highest, 0, budget);
  const { denominator } = listed;
  const values = valuesOf([listed], marking);
  const sumsHigh = marking.kept === marking.highest;
  const mass = cut ? massOf(listed) : denominator;
  const timesBottom = (low: Polynomial): Polynomial => multiplied(low, whole.bottom, budget);
  const all = cut
    ? timesBottom(scaledPolynomial(listed, denominator, budget))
    : scaled(whole.top, denominator, budget);
  const bottom = scaled(whole.bottom, denominator, budget);
  const termsIn = ({ weights }: Polynomial): number => sparsest(weights, budget).terms.length;
  const bottomTerms = termsIn(whole.bottom);
  const seriesAt = (marked: number): MarkedSeries => {
    const [first, others] = split(listed, isAmong(values, marked, marking), budget);
    const low = scaledPolynomial(marking.highest ? others : first, denominator, budget);
    // Multiplied by the series' denominator, the low values of a chain cancel down to a few terms.
    const lowTop = timesBottom(low);
    const summed = sumsHigh ? plus(all, lowTop, budget, -1n) : lowTop;
    const rest = sumsHigh ? normOf(low) : mass - normOf(low);
    if (!marking.kept) return { tops: [summed, scaled(whole.bottom, rest, budget)], bottom, again: NOTHING };
    const die = { bottom: constant(denominator), again: NOTHING };
    if (isZero(summed)) return { ...die, tops: [constant(rest), NOTHING] };
    // That form costs a product with the denominator for about every two dice kept, so the plain list may be shorter.
    if (!sumsHigh && termsIn(low) <= termsIn(lowTop) + (marking.count * bottomTerms) / 2)
      return { ...die, tops: [constant(rest), low] };
    return { ...die, tops: [constant(rest), summed], markedOver: whole.bottom };
  };
  return { count, values, seriesAt: remembered(seriesAt), worthOf: certainSeries };
}
