// What the page shows of the odds. Made in the worker, so that the page never handles large weights.

import { caveats } from "../../../src/format/odds/notes.js";
import { type Row, rowLabel, rowNotes, rowsOf } from "../../../src/format/odds/rows.js";
import { passChance, percentIn, type Series, type Summary, share } from "../../../src/format/odds/series.js";
import { versusInWords } from "../../../src/format/odds/versus.js";
import { Fraction } from "../../../src/index.js";
import type { Measure } from "../address.js";

const MOST_BARS = 120;
const LONGEST_FRACTION = 10n ** 40n;

export interface Chance {
  readonly share: number;
  readonly percent: string;
  /** The exact ratio, or what stands for it. */
  readonly fraction: string;
}

export interface Bar {
  readonly label: string;
  readonly low: number;
  readonly high: number;
  readonly tail: Row["tail"];
  /** One for each column. */
  readonly chances: readonly Record<Measure, Chance>[];
}

export interface Column {
  /** The place of its formula among the fields. */
  readonly place: number;
  readonly name: string;
  readonly summary: Summary;
  readonly estimated: boolean;
  /** The chance of a pass, for a comparison. */
  readonly passes: string | undefined;
}

export interface Figures {
  readonly columns: readonly Column[];
  readonly bars: readonly Bar[];
  readonly binWidth: number | undefined;
  readonly versus: Record<"higher" | "equal" | "lower", string> | undefined;
  readonly notes: readonly string[];
}

export interface Worked {
  readonly place: number;
  readonly series: Series;
  readonly check: boolean;
}

export function figuresOf(worked: readonly Worked[]): Figures {
  const series = worked.map((each) => each.series);
  const layout = rowsOf(series, MOST_BARS);
  const [first, second, third] = series;
  return {
    columns: worked.map(({ place, series, check }) => ({
      place,
      name: series.name,
      summary: series.summary,
      estimated: series.trials !== undefined,
      passes: check ? passChance(series) : undefined,
    })),
    bars: layout.rows.map((row) => ({
      label: rowLabel(row),
      low: row.low,
      high: row.high,
      tail: row.tail,
      chances: row.cells.map(({ weight, atLeast, atMost }, column) => {
        const of = (part: bigint): Chance => chance(part, series[column] as Series);
        return { exactly: of(weight), "at-least": of(atLeast), "at-most": of(atMost) };
      }),
    })),
    binWidth: layout.binWidth,
    versus: first && second && !third ? versusInWords(first, second) : undefined,
    notes: [...rowNotes(layout, "The CSV"), ...caveats(series)],
  };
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
