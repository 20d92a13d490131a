// The odds of one text for each value of a variable, or each pair of values of two.
import { DiceError } from "../../core/errors.js";
import { decimal, percent } from "../../core/figures.js";
import { Fraction } from "../../core/fraction.js";
import { excerpt, grouped, quote } from "../../core/quote.js";
import { readNumber } from "../../notation/number.js";
import { type Reading, variablesOf } from "../../notation/reading.js";
import { type Variables, withVariables } from "../../notation/variables.js";
import { type Budget, TooMuchWork } from "../../odds/distribution/budget.js";
import { oddsWithin } from "../../odds/odds.js";
import type { Odds } from "../../odds/result.js";
import { headingsOf, type ResultHeading } from "./results.js";
import { exactSeries } from "./series.js";

/** A variable, without its @, and the values that it takes. */
export interface Axis {
  readonly name: string;
  readonly values: readonly number[];
}

/** A check has a chance, a word result one chance for each word, and any other a mean and a deviation. */
export interface SweepColumn {
  readonly result: ResultHeading;
  readonly figure: "chance" | "mean" | "deviation";
  readonly word?: string;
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
}

export interface Sweep {
  readonly axes: readonly Axis[];
  readonly columns: readonly SweepColumn[];
  readonly rowCount: number;
  /** Each is worked out as it is read, and they can be read once. The last axis changes fastest. */
  readonly rows: Iterable<SweepRow>;
}

export const MOST_SWEPT = 2500;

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
export function sweep(
  reading: Reading,
  axes: readonly Axis[],
  variables: Variables | undefined,
  budget: Budget,
): Sweep {
  const rowCount = axes.reduce((count, { values }) => count * values.length, 1);
  if (rowCount > MOST_SWEPT)
    throw new DiceError(
      "LIMIT",
      `A grid can have at most ${grouped(MOST_SWEPT)} pairs of values, not ${grouped(rowCount)}.`,
    );
  const points = axes.reduce<number[][]>(
    (starts, { values }) => starts.flatMap((start) => values.map((value) => [...start, value])),
    [[]],
  );
  const at = (values: readonly number[]): Variables => ({
    ...variables,
    ...Object.fromEntries(axes.map(({ name }, place) => [name, values[place]])),
  });
  const ready = withVariables(reading, at(points[0] ?? []));
  const texts = [reading, ...ready.texts];
  checkAxes(axes, texts.flatMap(variablesOf));
  const results = headingsOf(ready);
  const columns = results.flatMap(columnsOf);
  // Each row checks the texts anew, and keeps its cells.
  const steps = texts.reduce((sum, { text }) => sum + text.length, 0);

  function* rows(): Generator<SweepRow> {
    for (const values of points) {
      let cells: SweepCell[];
      try {
        budget.step(steps);
        for (const _ of columns) budget.addCase();
        cells = budget.briefly(() =>
          oddsWithin(budget, reading, at(values)).flatMap((odds, place) =>
            cellsOf(results[place] as ResultHeading, odds),
          ),
        );
      } catch (error) {
        if (!(error instanceof DiceError) || error instanceof TooMuchWork) throw error;
        throw new DiceError(error.code, `With ${pointInWords(axes, values)}: ${error.message}`, error.span);
      }
      yield { values, cells };
    }
  }
  return { axes, columns, rowCount, rows: rows() };
}

function pointInWords(axes: readonly Axis[], values: readonly number[]): string {
  return axes.map(({ name }, place) => `@${excerpt(name)} = ${values[place]}`).join(" and ");
}

function checkAxes(axes: readonly Axis[], used: readonly string[]): void {
  if (axes.length > 2) throw new DiceError("INVALID", "At most two variables can be swept at once.");
  for (const [place, { name }] of axes.entries()) {
    if (axes.findIndex((axis) => axis.name === name) < place)
      throw new DiceError("INVALID", `@${excerpt(name)} is swept twice.`);
    if (used.includes(name)) continue;
    const others =
      used.length > 0 ? ` It has ${excerpt([...new Set(used)].map((each) => `@${each}`).join(", "))}.` : "";
    throw new DiceError("INVALID", `The formula has no @${excerpt(name)} to sweep.${others}`);
  }
}

function columnsOf(result: ResultHeading): SweepColumn[] {
  if (result.words) return result.words.map((word) => ({ result, figure: "chance", word }));
  if (result.kind === "check") return [{ result, figure: "chance" }];
  return [
    { result, figure: "mean" },
    { result, figure: "deviation" },
  ];
}

function cellsOf({ label, kind, words }: ResultHeading, odds: Odds): SweepCell[] {
  const series = exactSeries(label, odds, words);
  const { omitted } = odds;
  const about = series.omitted === 0n ? "" : "≈ ";
  if (words || kind === "check") {
    const weights = new Map(odds.outcomes.map(({ value, weight }) => [value, weight]));
    return (words ?? ["passes"]).map((_, place) => {
      const weight = weights.get(place + 1) ?? 0n;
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
