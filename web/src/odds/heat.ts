// Two results of one rule, seen together.
import { DiceError, oddsTogether } from "../../../src/index.js";
import {
  chanceIn,
  excerpt,
  gridOf,
  type Joint,
  leftOutNotes,
  type ResultHeading,
  share,
  TooMuchWork,
  togetherCsvLines,
} from "../../../src/internal.js";
import { attempt } from "../attempt.js";
import type { Subject } from "./subject.js";

const MOST_ROWS = 20;
const MOST_COLUMNS = 30;

/** The indexes of the results that go down and across. */
export type Pair = readonly [down: number, across: number];

export interface Heat {
  readonly names: readonly string[];
  readonly down: readonly string[];
  readonly across: readonly string[];
  /** By row, and then by column. The last of each is a sum. */
  readonly cells: readonly (readonly { readonly share: number; readonly percent: string }[])[];
  readonly notes: readonly string[];
}

/** The joint odds of all of a text's results, or why there are none. */
export function jointOf(
  { text, dialect, variables }: Subject,
  headings: readonly ResultHeading[],
  bestPlay: boolean,
  effort: number,
): Joint | string {
  const found = attempt(() => oddsTogether(text, { dialect, variables, effort }));
  if (found instanceof TooMuchWork) return "These results are too large to work out together.";
  return found instanceof DiceError ? found.message : { ...found, headings, bestPlay };
}

export function heatOf(joint: Joint, pair: Pair): Heat {
  const headings = pair.map((index) => joint.headings[index] as ResultHeading);
  const outcomes = joint.outcomes.map(({ values, weight }) => ({
    values: pair.map((index) => values[index] ?? 0),
    weight,
  }));
  const { weights, ...grid } = gridOf({ ...joint, headings, outcomes }, MOST_ROWS, MOST_COLUMNS, "The CSV");
  const percent = chanceIn(joint);
  return {
    ...grid,
    notes: [...grid.notes, ...leftOutNotes([joint.omitted])],
    names: headings.map(({ label }) => excerpt(label)),
    cells: weights.map((row) =>
      row.map((weight) => ({ share: share(weight, joint), percent: percent(weight) })),
    ),
  };
}

export function jointCsv(joint: Joint, values: string): Blob {
  const headings = joint.headings.map((each) => ({
    ...each,
    label: each.label + (values && `, with ${values}`),
  }));
  const outcomes = joint.outcomes.map(({ values, weight }) => ({
    values: values.map((value, index) =>
      headings[index]?.kind === "check" ? (value ? "pass" : "fail") : value,
    ),
    weight,
  }));
  return new Blob([`${[...togetherCsvLines({ ...joint, headings, outcomes })].join("\n")}\n`], {
    type: "text/csv;charset=utf-8",
  });
}
