// Exact odds and estimates in one shape, as plain data, for charts, tables and CSV.

import { chanceInFull, decimal, percent, shortTotal } from "../../core/figures.js";
import { ratio } from "../../core/fraction.js";
import type { Outcome } from "../../odds/result.js";
import { type OddsFigures, omittedWeight, type Summary, summaryOf } from "../../odds/summary.js";
import { wilson } from "../../simulate/intervals.js";
import type { Estimate } from "../../simulate/simulate.js";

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
  };
}

export function estimatedSeries(
  name: string,
  estimate: Estimate,
  words: Series["words"] = wordsAmong(estimate.outcomes),
): Series {
  const { trials } = estimate;
  const outcomes = estimate.outcomes.map(({ value, word, count }) => ({
    value,
    weight: BigInt(count),
    ...(word !== undefined && { word }),
  }));
  const summary = words ? OF_WORDS : estimatedSummary(estimate);
  return { name, outcomes, denominator: BigInt(trials), omitted: 0n, trials, words, summary };
}

function estimatedSummary({ trials, mean, outcomes }: Estimate): Summary {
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
  if (!trials) return chanceInFull(passes, denominator, omitted);
  const { estimate, low, high } = wilson(Number(passes), trials);
  const show = (chance: number): string => `${Number((100 * chance).toPrecision(chance > 0.999 ? 9 : 4))}%`;
  return `≈ ${show(estimate)} (95% interval ${show(low)} to ${show(high)})`;
}

export function percentIn(weight: bigint, { denominator, omitted, trials }: Series): string {
  const shown = percent(weight, denominator, omitted);
  // What never or always came up in a simulation is not impossible or certain.
  return trials && (weight === 0n || weight === denominator) ? `≈ ${shown}` : shown;
}

/** What a series is called beside others. */
export function letterOf(place: number): string {
  return place < 26 ? String.fromCharCode(65 + place) : `F${place + 1}`;
}
