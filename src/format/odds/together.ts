// The joint odds of several results: a grid for two, and a list for more.
import { DiceError } from "../../core/errors.js";
import { percent, scientific, shortTotal } from "../../core/figures.js";
import type { Fraction } from "../../core/fraction.js";
import { excerpt, grouped } from "../../core/quote.js";
import { givenChance } from "../../odds/summary.js";
import { listLines, wrapped } from "../columns.js";
import { MOST_ROWS } from "./chart.js";
import { chanceCell, firstLine, OF_CONDITION, textCell, UNDER_BEST_PLAY } from "./csv.js";
import { gridLines } from "./grid.js";
import { BEST_PLAY, givenNote, leftOutNotes } from "./notes.js";
import type { ResultHeading } from "./results.js";
import { rowLabel, rowNotes, rowsOf } from "./rows.js";
import { wordLabel } from "./word-rows.js";

type Value = number | string;

/** What `oddsTogether` gives, and what must be known to show it. */
export interface Joint {
  readonly headings: readonly ResultHeading[];
  readonly outcomes: readonly { readonly values: readonly Value[]; readonly weight: bigint }[];
  readonly denominator: bigint;
  readonly omitted: Fraction;
  readonly given?: Fraction | undefined;
  readonly bestPlay: boolean;
}

/** The rows or the columns of a grid. Where a result has many totals, several share one. */
interface Bands {
  readonly labels: readonly string[];
  readonly indexOf: ReadonlyMap<Value, number>;
  readonly notes: readonly string[];
}

const MOST_COLUMNS = 24;
const MOST_CELLS = 1_000_000;
const MOST_LISTED = 200;

/** The chance of each pair of two results. The last row and the last column are sums. */
interface JointGrid {
  readonly down: readonly string[];
  readonly across: readonly string[];
  /** By row, and then by column. */
  readonly weights: readonly (readonly bigint[])[];
  /** Says where totals share a row or a column. */
  readonly notes: readonly string[];
}

export function* togetherLines(joint: Joint, width: number, all: boolean): Generator<string> {
  const layout = yield* joint.headings.length === 2 ? grid(joint, width, all) : list(joint, all);
  const notes = [...jointNotes(joint), ...layout];
  if (notes.length > 0) yield "";
  yield* notes.flatMap((note) => wrapped(note, width));
}

/** What the odds rest on, and what they leave out. */
function jointNotes(joint: Joint): string[] {
  const premise = joint.given
    ? [givenNote(givenChance(joint, joint.given))]
    : joint.bestPlay
      ? [BEST_PLAY]
      : [];
  return [...premise, ...leftOutNotes([joint.omitted])];
}

function omittedOf({ omitted, denominator }: Joint): bigint {
  return (omitted.numerator * denominator) / omitted.denominator;
}

export function chanceIn(joint: Joint): (weight: bigint) => string {
  const omitted = omittedOf(joint);
  return (weight) => percent(weight, joint.denominator, omitted).replace("under ", "<");
}

function labelOf(value: Value, { kind }: ResultHeading): string {
  if (typeof value === "string") return wordLabel(value);
  return kind === "check" ? (value ? "pass" : "fail") : shortTotal(value);
}

/** `whereAll` is where every total can be had. */
export function gridOf(joint: Joint, mostRows: number, mostColumns: number, whereAll?: string): JointGrid {
  const [down, across] = [bandsOf(joint, 0, mostRows, whereAll), bandsOf(joint, 1, mostColumns, whereAll)];
  const [lastRow, lastColumn] = [down.labels.length, across.labels.length];
  if (lastRow * lastColumn > MOST_CELLS)
    throw new DiceError(
      "LIMIT",
      `A grid can have at most ${grouped(MOST_CELLS)} cells. CSV has no such limit.`,
    );
  const weights = Array.from({ length: lastRow + 1 }, () => Array<bigint>(lastColumn + 1).fill(0n));
  for (const { values, weight } of joint.outcomes) {
    const [a = 0, b = 0] = values;
    for (const row of [weights[down.indexOf.get(a) ?? 0] ?? [], weights[lastRow] ?? []])
      for (const column of [across.indexOf.get(b) ?? 0, lastColumn])
        row[column] = (row[column] ?? 0n) + weight;
  }
  return { down: down.labels, across: across.labels, weights, notes: [...down.notes, ...across.notes] };
}

function* grid(joint: Joint, width: number, all: boolean): Generator<string, readonly string[]> {
  const [first = "", second = ""] = joint.headings.map(({ label }) => excerpt(label));
  const { down, across, weights, notes } = all
    ? gridOf(joint, Infinity, Infinity)
    : gridOf(joint, MOST_ROWS, MOST_COLUMNS, "--all");
  const chance = chanceIn(joint);
  const columns = [...across, "any"].map((label, column) => [
    label,
    ...weights.map((row) => (row[column] ? chance(row[column]) : "·")),
  ]);
  yield* gridLines([first, ...down, "any"], [{ title: second, columns }], width);
  return notes;
}

function bandsOf(joint: Joint, result: number, most: number, whereAll?: string): Bands {
  const heading = joint.headings[result] as ResultHeading;
  const weights = new Map<Value, bigint>();
  for (const { values, weight } of joint.outcomes) {
    const value = values[result] as Value;
    weights.set(value, (weights.get(value) ?? 0n) + weight);
  }
  if (heading.words || heading.kind === "check") {
    const values: Value[] = (heading.words ?? [0, 1]).filter((value) => weights.has(value));
    const indexOf = new Map(values.map((value, index) => [value, index]));
    return { labels: values.map((value) => labelOf(value, heading)), indexOf, notes: [] };
  }
  const outcomes = Array.from(weights, ([value, weight]) => ({ value: Number(value), weight })).sort(
    (a, b) => a.value - b.value,
  );
  const layout = rowsOf([{ outcomes, denominator: joint.denominator, omitted: omittedOf(joint) }], most);
  let row = 0;
  const indexOf = new Map<Value, number>();
  for (const { value } of outcomes) {
    while (value > (layout.rows[row]?.high ?? Infinity)) row++;
    indexOf.set(value, row);
  }
  const notes = rowNotes(layout, whereAll).map((note) => `${excerpt(heading.label)}: ${note}`);
  return { labels: layout.rows.map((each) => rowLabel(each)), indexOf, notes };
}

function* list(joint: Joint, all: boolean): Generator<string, readonly string[]> {
  const { headings, outcomes } = joint;
  const ranked = all ? outcomes : outcomes.toSorted((a, b) => Number(b.weight - a.weight));
  const shown = new Set(all ? ranked : ranked.slice(0, MOST_LISTED));
  const chance = chanceIn(joint);
  const rows = outcomes
    .filter((outcome) => shown.has(outcome))
    .map(({ values, weight }) => [
      ...headings.map((heading, index) => labelOf(values[index] ?? 0, heading)),
      chance(weight),
    ]);
  yield* listLines([[...headings.map(({ label }) => excerpt(label)), "chance"], ...rows], "right");
  if (shown.size === outcomes.length) return [];
  return [
    `These are the ${MOST_LISTED} likeliest of ${grouped(outcomes.length)} combinations. --all lists every one.`,
  ];
}

/** A line for each combination that can come up, with its chance from 0 to 1. */
export function* togetherCsvLines(joint: Joint): Generator<string> {
  const { headings, outcomes, omitted, given, bestPlay } = joint;
  const leeway =
    omitted.numerator === 0n
      ? ""
      : ` (truly up to ${scientific(omitted.numerator, omitted.denominator, 2, true)} more)`;
  const names = [
    ...headings.map(({ label }) => label),
    `chance${bestPlay ? UNDER_BEST_PLAY : ""}${leeway}`,
    ...(given ? [OF_CONDITION] : []),
  ];
  yield firstLine(names.map(textCell).join(), headings.flatMap(({ words }) => words ?? []).join());
  const condition = given ? [chanceCell(given.numerator, given)] : [];
  for (const { values, weight } of outcomes) {
    const cells = values.map((value) => (typeof value === "string" ? textCell(value) : value));
    yield [...cells, chanceCell(weight, joint), ...condition].join();
  }
}
