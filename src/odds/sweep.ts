// The odds of one text for each value of some variables.
import { DiceError } from "../core/errors.js";
import { excerpt, grouped, quote } from "../core/quote.js";
import { type Formula, readingOf } from "../notation/formula.js";
import { type Reading, variablesOf } from "../notation/reading.js";
import { type Ready, type Variables, withVariables } from "../notation/variables.js";
import { type Budget, TooMuchWork } from "./distribution/budget.js";
import { budgetFor, type OddsOptions, oddsWithin } from "./odds.js";
import type { Odds } from "./result.js";

export interface SweepOptions extends OddsOptions {
  /** The values to try for each variable, numbers or dice, in place of any in `variables`. */
  readonly over: Readonly<Record<string, readonly (number | string)[]>>;
}

export interface SweptOdds {
  /** The value of each variable that is swept. */
  readonly variables: Readonly<Record<string, number | string>>;
  readonly results: readonly Odds[];
}

/** A variable, without its @, and the values that it takes. */
export interface Axis<Value = number> {
  readonly name: string;
  readonly values: readonly Value[];
}

type Point = SweptOdds["variables"];

export const MOST_SWEPT = 2500;

/** The odds of each result, for every combination of some variables' values, under one budget. */
export function sweep(formula: string | Formula, options: SweepOptions): SweptOdds[] {
  const reading = readingOf(formula, options);
  const axes = axesIn(options?.over);
  const budget = budgetFor(options.effort);
  const points = pointsOf(axes);
  checkUsed(axes, [withVariables(reading, { ...options.variables, ...points[0] })]);
  return points.map((point) => ({
    variables: point,
    results: oddsAt(point, reading, options.variables, budget),
  }));
}

function axesIn(over: SweepOptions["over"] | undefined): Axis<number | string>[] {
  const axes = Object.entries(over ?? {}).map(([name, values]) => ({ name, values }));
  if (axes.length > 0 && axes.every(({ values }) => Array.isArray(values) && values.length > 0)) return axes;
  throw new DiceError("INVALID", "A sweep needs a list of values, as in { over: { ac: [10, 15, 20] } }.");
}

/** Every combination of values. The last axis changes fastest. */
export function pointsOf<Value>(axes: readonly Axis<Value>[]): Record<string, Value>[] {
  const count = axes.reduce((product, { values }) => product * values.length, 1);
  if (count > MOST_SWEPT) {
    const things = axes.length === 2 ? "pairs of values" : "rows";
    throw new DiceError(
      "LIMIT",
      `A sweep can have at most ${grouped(MOST_SWEPT)} ${things}, not ${grouped(count)}.`,
    );
  }
  return axes.reduce<Record<string, Value>[]>(
    (starts, { name, values }) =>
      starts.flatMap((start) => values.map((value) => ({ ...start, [name]: value }))),
    [{}],
  );
}

/** A variable that none of the texts reads is more likely a slip than a question. */
export function checkUsed(axes: readonly Axis<unknown>[], texts: readonly Ready[]): void {
  const used = new Set(texts.flatMap(({ reading, texts }) => [reading, ...texts]).flatMap(variablesOf));
  const unused = axes.find(({ name }) => !used.has(name));
  if (!unused) return;
  const others = used.size > 0 ? ` It has ${excerpt([...used].map((name) => `@${name}`).join(", "))}.` : "";
  throw new DiceError("INVALID", `The formula has no @${excerpt(unused.name)} to sweep.${others}`);
}

/** A fault names the values that gave it. */
export function oddsAt(
  point: Point,
  reading: Reading,
  variables: Variables | undefined,
  budget: Budget,
): Odds[] {
  const all = { ...variables, ...point };
  try {
    // Each row checks the texts anew.
    budget.step(
      withVariables(reading, all).texts.reduce((sum, { text }) => sum + text.length, reading.text.length),
    );
    return oddsWithin(budget, reading, all);
  } catch (error) {
    if (!(error instanceof DiceError) || error instanceof TooMuchWork) throw error;
    const values = Object.entries(point).map(([name, value]) => `@${excerpt(name)} = ${quote(value)}`);
    throw new DiceError(error.code, `With ${values.join(" and ")}: ${error.message}`, error.span);
  }
}
