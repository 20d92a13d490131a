// One die and its chain of extra dice, as a generating function with nothing cut.
import type { Faces } from "../../rules/faces.js";
import type { Item } from "../../rules/items.js";
import {
  commonFactor,
  constant,
  divided,
  multiplied,
  NOTHING,
  plus,
  scaled,
} from "../distribution/algebra.js";
import type { Budget } from "../distribution/budget.js";
import { certain, either, isEmpty, NEVER, type Share } from "../distribution/distribution.js";
import { type Polynomial, scaledPolynomial, wholeRange } from "../distribution/polynomial.js";
import type { Series } from "../distribution/series.js";
import { lcm } from "../distribution/weights.js";
import { afterStages, extraDie, firstDie, worth } from "./one-die.js";
import { addsDice, type DieStage, isEndlessChain, type Setting } from "./pool.js";

// Past this, most coefficients would be zeros.
const MOST_GAPS_PER_FACE = 16;
const SHORT = 200;

/** The first die where it stays and where it explodes; an extra die where it explodes and where it is the last. */
export interface ChainParts<Part> {
  readonly stays: Part;
  readonly explodes: Part;
  readonly again: Part;
  readonly last: Part;
}

export function mapParts<From, To>(parts: ChainParts<From>, change: (part: From) => To): ChainParts<To> {
  const { stays, explodes, again, last } = parts;
  return { stays: change(stays), explodes: change(explodes), again: change(again), last: change(last) };
}

function unexploded<Value>(stays: Share<Value>): ChainParts<Share<Value>> {
  return { stays, explodes: NEVER, again: NEVER, last: NEVER };
}

/** A die at the stage `at`, which explodes, or after all its stages if `at` is -1. What they dropped is `gone`. */
export function chainPartsOf(
  die: Share<Item>,
  faces: Faces | undefined,
  stages: readonly DieStage[],
  at: number,
  setting: Setting,
): { parts: ChainParts<Share<Item>>; gone: Share } {
  const chain = stages[at];
  const [current, gone] = afterStages(die, faces, chain ? stages.slice(0, at) : stages, setting);
  if (!faces || chain?.type !== "chain" || isEmpty(current)) return { parts: unexploded(current), gone };
  const [explodes, stays] = firstDie(current, faces, chain, setting);
  const extra = isEmpty(explodes) ? { again: NEVER, last: NEVER } : extraDie(faces, chain, setting);
  return { parts: { stays, explodes, ...extra }, gone };
}

/** `(tops[0] + tops[1] y + ...) / (bottom - again y)`, where y counts dice that are marked in some way. */
export interface MarkedSeries {
  readonly tops: readonly Polynomial[];
  readonly bottom: Polynomial;
  readonly again: Polynomial;
  /** What `tops[1]` alone is also divided by, where `tops[0]` is a constant and there is no more. */
  readonly markedOver?: Polynomial;
}

/** What a part of a die is worth where it is not marked, and where it is. */
export type ByMark = readonly [plain: Share, marked: Share];

/** `stays + explodes * last / (1 - again)`. The values must be close, and `again` not negative where plain. */
export function chainSeries(parts: ChainParts<ByMark>, budget: Budget): MarkedSeries {
  const chained = !parts.explodes.every(isEmpty);
  const all: readonly Share[] = chained
    ? [parts.stays, parts.explodes, parts.again, parts.last].flat()
    : parts.stays;
  const scale = all.reduce((so, part) => (isEmpty(part) ? so : lcm(so, part.denominator, budget)), 1n);
  const polynomials = (byMark: ByMark): Polynomial[] =>
    byMark.map((part) => scaledPolynomial(part, scale, budget));
  if (!chained) return { tops: polynomials(parts.stays), bottom: constant(scale), again: NOTHING };
  const { stays, explodes, again, last } = mapParts(parts, polynomials);
  const [plainAgain = NOTHING, markedAgain = NOTHING] = again;
  const ends = [plus(constant(scale), plainAgain, budget, -1n), scaled(markedAgain, -1n, budget)];
  const tops = [NOTHING, NOTHING, NOTHING];
  for (const [left, right] of [
    [stays, ends],
    [explodes, last],
  ] as const)
    for (const [i, a] of left.entries())
      for (const [j, b] of right.entries())
        tops[i + j] = plus(tops[i + j] ?? NOTHING, multiplied(a, b, budget), budget);
  const common = commonFactor([constant(scale), ...tops], budget);
  return {
    tops: tops.map((top) => divided(top, common, budget)),
    bottom: scaled(ends[0] ?? NOTHING, scale / common, budget),
    again: scaled(markedAgain, scale / common, budget),
  };
}

/** A die that is certain to be worth this. */
export function certainSeries(value: number): Series {
  return { top: { low: value, weights: [1n] }, bottom: constant(1n) };
}

/** Whether the values are whole, and close enough to be the powers of one polynomial. */
export function areClose(parts: readonly Share[]): boolean {
  const values = parts.flatMap(({ weights }) => [...weights.keys()]);
  const range = wholeRange(values);
  return !!range && range.high - range.low <= Math.max(MOST_GAPS_PER_FACE * values.length, SHORT);
}

export function isNeverNegative({ weights }: Share): boolean {
  return [...weights.keys()].every((value) => typeof value === "number" && value >= 0);
}

/**
 * What `worth` lists, as a series. Undefined where the values are not close, a chain can lower the total,
 * there are two chains of which one is endless, or a stage or a count looks at a compounded value.
 */
export function worthSeries(
  die: Share<Item>,
  faces: Faces | undefined,
  stages: readonly DieStage[],
  setting: Setting,
): Series | undefined {
  const parts = worthParts(die, faces, stages, setting);
  if (!parts || !isNeverNegative(parts.again)) return undefined;
  // A chain's bottom starts from the power 0.
  const close = areClose([...Object.values(parts), isEmpty(parts.explodes) ? NEVER : certain(0)]);
  return close ? seriesOf(parts, setting.budget) : undefined;
}

/** For some of the values of a die that has a series. */
export function partSeries(
  part: Share<Item>,
  faces: Faces | undefined,
  stages: readonly DieStage[],
  setting: Setting,
): Series {
  return seriesOf(worthParts(part, faces, stages, setting) as ChainParts<Share>, setting.budget);
}

function seriesOf(parts: ChainParts<Share>, budget: Budget): Series {
  const { denominator } = parts.stays;
  if (isEmpty(parts.explodes))
    return { top: scaledPolynomial(parts.stays, denominator, budget), bottom: constant(denominator) };
  const { tops, bottom } = chainSeries(
    mapParts(parts, (part) => [part, NEVER]),
    budget,
  );
  return { top: tops[0] ?? NOTHING, bottom };
}

function worthParts(
  die: Share<Item>,
  faces: Faces | undefined,
  stages: readonly DieStage[],
  setting: Setting,
): ChainParts<Share> | undefined {
  const at = stages.findIndex(isEndlessChain);
  const chain = stages[at];
  if (!faces || !chain) return unexploded(worth(die, faces, stages, setting));
  const rest = stages.slice(at + 1);
  if (stages.slice(0, at).some(addsDice) || rest.some(isEndlessChain)) return undefined;
  if (!addsDice(chain) && (rest.length > 0 || setting.score)) return undefined;
  const { parts, gone } = chainPartsOf(die, faces, stages, at, setting);
  const worths = mapParts(parts, (part) => worth(part, faces, rest, setting));
  return { ...worths, stays: either(worths.stays, gone, setting.budget) };
}
