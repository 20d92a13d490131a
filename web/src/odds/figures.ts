// What the page shows of the odds. Made in the worker, so that the page never handles large weights.

import { Fraction } from "../../../src/index.js";
import {
  caveats,
  passChance,
  percentIn,
  type ResultHeading,
  type Row,
  rowLabel,
  rowNotes,
  rowsOf,
  type Series,
  type Summary,
  share,
  shortTotal,
  versusInWords,
  wordLabel,
  wordRows,
} from "../../../src/internal.js";
import type { Measure } from "../address.js";
import { withGaps } from "./gaps.js";

const MOST_BARS = 120;
const LONGEST_FRACTION = 10n ** 40n;
const CHECK_WORDS = ["fail", "pass"];

export interface Chance {
  readonly share: number;
  readonly percent: string;
  /** The exact ratio, or what stands for it. */
  readonly fraction: string;
}

export interface Bar {
  /** The totals whose chance it shows, by each measure. */
  readonly labels: Record<Measure, string>;
  readonly low: number;
  readonly high: number;
  readonly tail: Row["tail"];
  readonly word?: string;
  /** No formula can give this total. */
  readonly gap: boolean;
  /** One for each column. */
  readonly chances: readonly Record<Measure, Chance>[];
}

export interface Column {
  /** The index of its formula among the fields, or of an output in its program. It picks the colour. */
  readonly index: number;
  /** Its index among that formula's results. */
  readonly result: number;
  readonly name: string;
  /** What tells it from the others in its chart: its formula's letter, or an output's name. Empty if it is alone. */
  readonly label: string;
  /** Words have none. */
  readonly summary: Summary | undefined;
  readonly estimated: boolean;
  /** The chance of a pass, for a comparison. */
  readonly passes: string | undefined;
}

export interface Figures {
  readonly columns: readonly Column[];
  readonly bars: readonly Bar[];
  readonly binWidth: number | undefined;
  readonly toScale: boolean;
  /** The bars are words, which have no "at least" or "at most". */
  readonly worded: boolean;
  readonly versus: Record<"higher" | "equal" | "lower", string> | undefined;
  readonly notes: readonly string[];
}

export interface Worked {
  readonly index: number;
  readonly result: number;
  readonly label: string;
  readonly heading: ResultHeading;
  readonly series: Series;
}

export function columnOf({ index, result, label, heading, series }: Worked): Column {
  return {
    index,
    result,
    name: series.name,
    label,
    summary: series.words ? undefined : series.summary,
    estimated: series.trials !== undefined,
    passes: heading.kind === "check" ? passChance(series) : undefined,
  };
}

/** Of results that are all words, or none. */
export function figuresOf(worked: readonly Worked[]): Figures {
  return worked[0]?.series.words ? ofWords(worked) : ofTotals(worked);
}

function ofWords(worked: readonly Worked[]): Figures {
  const series = worked.map((each) => each.series);
  const every = <Value>(value: Value): Record<Measure, Value> => ({
    exactly: value,
    "at-least": value,
    "at-most": value,
  });
  return {
    columns: worked.map(columnOf),
    bars: wordRows(series).map(({ word, weights }, index) => ({
      labels: every(wordLabel(word)),
      word,
      low: index,
      high: index,
      tail: undefined,
      gap: false,
      chances: weights.map((weight, column) => every(chance(weight, series[column] as Series))),
    })),
    binWidth: undefined,
    toScale: true,
    worded: true,
    versus: undefined,
    notes: caveats(series),
  };
}

function ofTotals(worked: readonly Worked[]): Figures {
  const series = worked.map((each) => each.series);
  const [first, second, third] = series;
  const checks = worked.filter(({ heading }) => heading.kind === "check");
  const worded = checks.length === worked.length;
  // A check has both of its bars, even if it always passes.
  const layout = rowsOf(worded ? series.map(withBothOutcomes) : series, MOST_BARS);
  const scaled = withGaps(layout);
  const mixed = worded ? [] : checks.map(({ label }) => `For ${label}, 0 is a fail and 1 is a pass.`);
  return {
    columns: worked.map(columnOf),
    bars: (scaled ?? layout.rows.map((row) => ({ ...row, gap: false }))).map((row) => ({
      labels: {
        exactly: (worded && CHECK_WORDS[row.low]) || rowLabel(row),
        "at-least": `At least ${shortTotal(row.low)}`,
        "at-most": `At most ${shortTotal(row.high)}`,
      },
      gap: row.gap,
      low: row.low,
      high: row.high,
      tail: row.tail,
      chances: row.cells.map(({ weight, atLeast, atMost }, column) => {
        const of = (part: bigint): Chance => chance(part, series[column] as Series);
        return { exactly: of(weight), "at-least": of(atLeast), "at-most": of(atMost) };
      }),
    })),
    binWidth: layout.binWidth,
    toScale: scaled !== undefined,
    worded,
    versus: first && second && !third && !worded ? versusInWords(first, second) : undefined,
    notes: [...mixed, ...rowNotes(layout, "The CSV"), ...caveats(series)],
  };
}

function withBothOutcomes(check: Series): Series {
  const outcomes = [0, 1].map(
    (value) => check.outcomes.find((each) => each.value === value) ?? { value, weight: 0n },
  );
  return { ...check, outcomes };
}

function chance(weight: bigint, series: Series): Chance {
  return {
    share: share(weight, series),
    percent: percentIn(weight, series),
    fraction: fraction(weight, series),
  };
}

function fraction(weight: bigint, { denominator, omitted, trials }: Series): string {
  if (trials) return `${weight} of ${trials} simulated rolls`;
  if (omitted > 0n) return "approximate";
  if (denominator < LONGEST_FRACTION) return String(new Fraction(weight, denominator));
  const short = (digits: string): string =>
    digits.length > 12 ? `${digits.slice(0, 5)}…${digits.slice(-4)}` : digits;
  return `${short(String(weight))}/${short(String(denominator))}, of ${String(denominator).length} digits`;
}
