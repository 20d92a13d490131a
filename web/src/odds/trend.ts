// A result's chance, each word's chance, or the mean, across a variable's range.
import { type Axis, type Budget, type ResultHeading, read, sweepFigures } from "../../../src/internal.js";
import type { Curve, Findings, Point } from "./findings.js";
import type { Subject } from "./subject.js";

export function figureOf({ kind }: ResultHeading): "Chance" | "Chance to pass" | "Mean" {
  return kind === "word" ? "Chance" : kind === "check" ? "Chance to pass" : "Mean";
}

/** A formula that does not read the variable is worked out once, and gives level curves. */
export function swept({ text, dialect, variables }: Subject, axis: Axis, budget: Budget): Findings {
  const varies = Object.hasOwn(variables, axis.name);
  const { columns, rows } = sweepFigures(read(text, dialect), varies ? [axis] : [], variables, budget);
  const points = Array.from(rows, ({ cells }) => cells.map(({ text, value }) => ({ text, value })));
  const results = new Map<ResultHeading, Curve[]>();
  for (const [column, { result, figure, word }] of columns.entries()) {
    if (figure === "deviation") continue;
    if (!results.has(result)) results.set(result, []);
    const curve = { word, points: axis.values.map((_, row) => points[varies ? row : 0]?.[column] as Point) };
    results.get(result)?.push(curve);
  }
  return { results: Array.from(results, ([heading, curves]) => ({ heading, curves })) };
}
