// A result's chance, each word's chance, or the mean, across a variable's range.
import { type Axis, type Budget, type ResultHeading, read, sweepFigures } from "../../../src/internal.js";
import type { Curve, Findings, Point } from "./findings.js";
import type { Subject } from "./subject.js";

const CONDITION = {
  result: { name: "the given condition", label: "the given condition", kind: "check", words: undefined },
  figure: "chance",
  word: undefined,
} as const;

export function figureOf({ kind }: ResultHeading): "Chance" | "Chance to pass" | "Mean" {
  return kind === "word" ? "Chance" : kind === "check" ? "Chance to pass" : "Mean";
}

/** A formula that does not read the variable is worked out once, and gives level curves. */
export function swept({ text, dialect, variables }: Subject, axis: Axis, budget: Budget): Findings {
  const varies = Object.hasOwn(variables, axis.name);
  const { columns, ...sweep } = sweepFigures(read(text, dialect), varies ? [axis] : [], variables, budget);
  const rows = [...sweep.rows];
  // The chance of a condition is plotted as one more result.
  const all = rows[0]?.given ? [...columns, CONDITION] : columns;
  const points = rows.map(({ cells, given }) =>
    [...cells, ...(given ? [given] : [])].map(({ text, value }) => ({ text, value })),
  );
  const results = new Map<ResultHeading, Curve[]>();
  for (const [column, { result, figure, word }] of all.entries()) {
    if (figure === "deviation") continue;
    if (!results.has(result)) results.set(result, []);
    const curve = { word, points: axis.values.map((_, row) => points[varies ? row : 0]?.[column] as Point) };
    results.get(result)?.push(curve);
  }
  return { results: Array.from(results, ([heading, curves]) => ({ heading, curves })) };
}
