// The figures of a sweep: a row for each value of a variable, or each pair of values of two.
import { DiceError } from "../../core/errors.js";
import { decimal, percent } from "../../core/figures.js";
import { Fraction } from "../../core/fraction.js";
import { excerpt, grouped, quote } from "../../core/quote.js";
import { readNumber } from "../../notation/number.js";
import type { Reading } from "../../notation/reading.js";
import { type Ready, type Variables, withVariables } from "../../notation/variables.js";
import type { Budget } from "../../odds/distribution/budget.js";
import type { OddsFigures } from "../../odds/summary.js";
import { type Axis, MOST_SWEPT, oddsAt, pointsOf } from "../../odds/sweep.js";
import { headingsOf, type ResultHeading } from "./results.js";
import { exactSeries } from "./series.js";

/** A check has a chance, a word result one chance for each word, and any other a mean and a deviation. */
export interface SweepColumn {
  readonly result: ResultHeading;
  readonly figure: "chance" | "mean" | "deviation";
  readonly word?: string;
  /** Whether it is the chance of the text's `given`, and not of a result. */
  readonly ofCondition?: true;
}

export interface SweepCell {
  /** Ready to show; what is not exact starts with ≈. */
  readonly text: string;
  /** A chance is from 0 to 1. Undefined where too much lies in what is left out. */
  readonly value: number | undefined;
  /** For a deviation, its square: the variance. */
  readonly exact: Fraction;
  /** The chance that the result leaves out. */
  readonly omitted: Fraction;
}

export interface SweepRow {
  /** One for each axis. */
  readonly values: readonly number[];
  /** One for each column. */
  readonly cells: readonly SweepCell[];
  /** The chance of the text's conditions, if it has any. */
  readonly given: SweepCell | undefined;
}

export interface Sweep {
  /** The text, with the first row's variables. */
  readonly ready: Ready;
  readonly axes: readonly Axis[];
  readonly columns: readonly SweepColumn[];
  readonly rowCount: number;
  /** Each is worked out as it is read, and they can be read once. The last axis changes fastest. */
  readonly rows: Iterable<SweepRow>;
}

/** What a table or a CSV shows of one sweep, or of several side by side. */
export interface SweepTable extends Pick<Sweep, "axes" | "columns"> {
  readonly rows: readonly Pick<SweepRow, "values" | "cells">[];
}

/** A sweep whose rows have all been worked out. */
export interface FinishedSweep extends Sweep {
  readonly rows: readonly SweepRow[];
}

const CONDITION: SweepColumn = {
  result: { name: "condition", label: "condition", kind: "check", words: undefined },
  figure: "chance",
  ofCondition: true,
};

/** The chance of a condition becomes a column. `labelOf` tells apart the results of different sweeps. */
export function sweepTable(
  sweeps: readonly FinishedSweep[],
  labelOf: (result: ResultHeading, index: number) => string,
): SweepTable {
  const [{ axes, rows }] = sweeps as [FinishedSweep];
  const columns = sweeps.flatMap((sweep, index) => {
    const own = [...sweep.columns, ...(sweep.rows[0]?.given ? [CONDITION] : [])];
    const labelled = new Map(own.map(({ result }) => [result, { ...result, label: labelOf(result, index) }]));
    return own.map((column) => ({ ...column, result: labelled.get(column.result) ?? column.result }));
  });
  const cellsAt = (index: number): SweepCell[] =>
    sweeps.flatMap((sweep) => {
      const { cells, given } = sweep.rows[index] as SweepRow;
      return given ? [...cells, given] : cells;
    });
  return { axes, columns, rows: rows.map(({ values }, index) => ({ values, cells: cellsAt(index) })) };
}

/** `10..20`, `-5..5` or `20..10`, with both ends. */
export function readRange(text: string): number[] {
  const ends = text.split(/\.{2,3}|…/).map(readNumber);
  const [from, to] = ends as [number, number];
  if (ends.length !== 2 || !ends.every(Number.isSafeInteger))
    throw new DiceError("INVALID", `A range is two whole numbers, as in 10..20, not ${quote(text)}.`);
  const length = Math.abs(to - from) + 1;
  if (length > MOST_SWEPT)
    throw new DiceError("LIMIT", `A range can have at most ${grouped(MOST_SWEPT)} values.`);
  return Array.from({ length }, (_, step) => from + Math.sign(to - from) * step);
}

/** All the rows share the budget. An axis takes the place of any value in `variables`. */
export function sweepFigures(
  reading: Reading,
  axes: readonly Axis[],
  variables: Variables | undefined,
  budget: Budget,
): Sweep {
  if (axes.length > 2) throw new DiceError("INVALID", "At most two variables can be swept at once.");
  if (axes[1] && axes[1].name === axes[0]?.name)
    throw new DiceError("INVALID", `@${excerpt(axes[1].name)} is swept twice.`);
  const points = pointsOf(axes);
  const ready = withVariables(reading, { ...variables, ...points[0] });
  const results = headingsOf(ready);
  const columns = results.flatMap(columnsOf);

  function* rows(): Generator<SweepRow> {
    for (const point of points) {
      // Only the cells are kept.
      for (const _ of columns) budget.addCase();
      yield budget.briefly(() => {
        const found: OddsFigures[] = oddsAt(point, reading, variables, budget);
        const [first] = found;
        return {
          values: axes.map(({ name }) => point[name] as number),
          cells: found.flatMap((odds, index) => cellsOf(results[index] as ResultHeading, odds)),
          given: first?.given && givenCell(first.given, first.omitted),
        };
      });
    }
  }
  return { ready, axes, columns, rowCount: points.length, rows: rows() };
}

function givenCell(exact: Fraction, omitted: Fraction): SweepCell {
  const text = (omitted.numerator === 0n ? "" : "≈ ") + percent(exact.numerator, exact.denominator);
  return { text, value: exact.toNumber(), exact, omitted };
}

function columnsOf(result: ResultHeading): SweepColumn[] {
  if (result.words) return result.words.map((word) => ({ result, figure: "chance", word }));
  if (result.kind === "check") return [{ result, figure: "chance" }];
  return [
    { result, figure: "mean" },
    { result, figure: "deviation" },
  ];
}

function cellsOf({ label, kind, words }: ResultHeading, odds: OddsFigures): SweepCell[] {
  const series = exactSeries(label, odds, words);
  const { omitted } = odds;
  const about = series.omitted === 0n ? "" : "≈ ";
  if (words || kind === "check") {
    const weights = new Map(odds.outcomes.map(({ value, weight }) => [value, weight]));
    return (words ?? ["passes"]).map((_, index) => {
      const weight = weights.get(index + 1) ?? 0n;
      const shown = percent(weight, odds.denominator, series.omitted);
      const text = shown.startsWith("under") ? shown.replace("under ", "<") : about + shown;
      const exact = new Fraction(weight, odds.denominator);
      return { text, value: exact.toNumber(), exact, omitted };
    });
  }
  const cell = (summary: string, value: number, exact: Fraction): SweepCell =>
    summary.startsWith("unknown")
      ? { text: "unknown", value: undefined, exact, omitted }
      : { text: about + decimal(value), value, exact, omitted };
  return [
    cell(series.summary.mean, odds.mean.toNumber(), odds.mean),
    cell(series.summary.deviation, Math.sqrt(odds.variance.toNumber()), odds.variance),
  ];
}
