// Exact odds and estimates in one shape, as plain data, for charts, tables and CSV.

import { chanceInFull, decimal, percent, shortTotal } from "../../core/figures.js";
import { ratio } from "../../core/fraction.js";
import type { Outcome } from "../../odds/result.js";
import {
  givenChance,
  isPassOrFail,
  type OddsFigures,
  omittedWeight,
  type Summary,
  summaryOf,
  summaryParts,
} from "../../odds/summary.js";
import { type Interval, wilson } from "../../simulate/intervals.js";
import type { Estimate, EstimatedOutcome } from "../../simulate/simulate.js";

export interface Series {
  readonly name: string;
  readonly outcomes: readonly Outcome[];
  readonly denominator: bigint;
  /** The weight that an endless formula left out. */
  readonly omitted: bigint;
  /** The number of rolls, if this is an estimate. */
  readonly trials: number | undefined;
  /** If the result is a word: its words in written order. Each outcome then has one, and there is no mean. */
  readonly words: readonly string[] | undefined;
  readonly summary: Summary;
  /** The chance of the text's conditions, if it has any: ready to show, and from 0 to 1. */
  readonly given?: { readonly text: string; readonly chance: number } | undefined;
  /** Whether the text has choices, which are made as best play makes them. */
  readonly bestPlay?: boolean | undefined;
}

/** What is needed of an `Estimate`. */
interface Tally extends Pick<Estimate, "trials" | "mean"> {
  readonly outcomes: readonly Omit<EstimatedOutcome, "chance">[];
  readonly given?: Interval | undefined;
}

const OF_WORDS: Summary = { mean: "none", deviation: "none", median: "none", range: "none" };

function wordsAmong(outcomes: readonly Pick<Outcome, "word">[]): string[] | undefined {
  return outcomes[0]?.word === undefined ? undefined : outcomes.map(({ word }) => word as string);
}

/** Give `words` to have those that cannot come up listed too. */
export function exactSeries(
  name: string,
  odds: OddsFigures,
  words: Series["words"] = wordsAmong(odds.outcomes),
): Series {
  const { outcomes, denominator } = odds;
  const omitted = omittedWeight(odds);
  return {
    name,
    outcomes,
    denominator,
    omitted,
    trials: undefined,
    words,
    summary: words ? OF_WORDS : summaryOf(odds),
    given: odds.given && { text: givenChance(odds, odds.given), chance: odds.given.toNumber() },
  };
}

export function estimatedSeries(
  name: string,
  estimate: Tally,
  words: Series["words"] = wordsAmong(estimate.outcomes),
): Series {
  const { trials } = estimate;
  const outcomes = estimate.outcomes.map(({ value, word, count }) => ({
    value,
    weight: BigInt(count),
    ...(word !== undefined && { word }),
  }));
  const summary = words ? OF_WORDS : estimatedSummary(estimate);
  const given = estimate.given && { text: estimatedChance(estimate.given), chance: estimate.given.estimate };
  return { name, outcomes, denominator: BigInt(trials), omitted: 0n, trials, words, summary, given };
}

function estimatedSummary({ trials, mean, outcomes }: Tally): Summary {
  const squares = outcomes.reduce((sum, { value, count }) => sum + (value - mean.estimate) ** 2 * count, 0);
  let seen = 0;
  const median = outcomes.find(({ count }) => {
    seen += count;
    return 2 * seen >= trials;
  });
  const [low, middle, high] = [outcomes[0], median, outcomes.at(-1)].map((outcome) =>
    shortTotal(outcome?.value ?? 0),
  );
  return {
    mean: `≈ ${decimal(mean.estimate)}${outcomes.length > 1 ? ` (95% interval ${decimal(mean.low)} to ${decimal(mean.high)})` : " (one total seen, so no interval)"}`,
    deviation: `≈ ${decimal(Math.sqrt(squares / Math.max(trials - 1, 1)))}`,
    median: `≈ ${middle}`,
    range: `${low} to ${high} seen`,
  };
}

export function share(weight: bigint, { denominator }: Pick<Series, "denominator">): number {
  return ratio(weight, denominator);
}

/** The chance that a comparison passes. */
export function passChance({ outcomes, denominator, omitted, trials }: Series): string {
  const passes = outcomes.find(({ value }) => value === 1)?.weight ?? 0n;
  return trials
    ? estimatedChance(wilson(Number(passes), trials))
    : chanceInFull(passes, denominator, omitted);
}

function estimatedChance({ estimate, low, high }: Interval): string {
  const show = (chance: number): string => `${Number((100 * chance).toPrecision(chance > 0.999 ? 9 : 4))}%`;
  return `≈ ${show(estimate)} (95% interval ${show(low)} to ${show(high)})`;
}

/** The figures that stand for a chart where there is no room for one, those that say the most first. */
export function answerParts(series: Series): string[] {
  const { outcomes, words, trials, omitted } = series;
  if (words) {
    return outcomes
      .toSorted((a, b) => Number(b.weight - a.weight))
      .map(
        ({ word, weight }) =>
          `${word || "blank"} ${trials ? "≈ " : ""}${percent(weight, series.denominator, omitted)}`,
      );
  }
  if (isPassOrFail(series)) return [`chance of 1 (pass) ${passChance(series)}`];
  if (outcomes.length === 1 && !trials && omitted === 0n) return [`always ${series.summary.median}`];
  return summaryParts(series.summary);
}

export function percentIn(weight: bigint, { denominator, omitted, trials }: Series): string {
  const shown = percent(weight, denominator, omitted);
  // A simulated 0% or 100% is marked, as it does not mean impossible or certain.
  return trials && (weight === 0n || weight === denominator) ? `≈ ${shown}` : shown;
}

/** What a series is called beside others. */
export function letterOf(index: number): string {
  return index < 26 ? String.fromCharCode(65 + index) : `F${index + 1}`;
}
