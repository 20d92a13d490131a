// The joint odds of several results: a grid for two, and a list for more.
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
const MOST_LISTED = 200;

export function* togetherLines(joint: Joint, width: number, all: boolean): Generator<string> {
  const notes = joint.given
    ? [givenNote(givenChance(joint, joint.given))]
    : joint.bestPlay
      ? [BEST_PLAY]
      : [];
  notes.push(...(yield* joint.headings.length === 2 ? grid(joint, width, all) : list(joint, all)));
  notes.push(...leftOutNotes([joint.omitted]));
  if (notes.length > 0) yield "";
  yield* [...new Set(notes)].flatMap((note) => wrapped(note, width));
}

function omittedOf({ omitted, denominator }: Joint): bigint {
  return (omitted.numerator * denominator) / omitted.denominator;
}

function chanceIn(joint: Joint): (weight: bigint) => string {
  const omitted = omittedOf(joint);
  return (weight) => percent(weight, joint.denominator, omitted).replace("under ", "<");
}

function labelOf(value: Value, { kind }: ResultHeading): string {
  if (typeof value === "string") return wordLabel(value);
  return kind === "check" ? (value ? "pass" : "fail") : shortTotal(value);
}

function* grid(joint: Joint, width: number, all: boolean): Generator<string, readonly string[]> {
  const [first, second] = joint.headings as [ResultHeading, ResultHeading];
  const down = bandsOf(joint, 0, all ? Infinity : MOST_ROWS);
  const across = bandsOf(joint, 1, all ? Infinity : MOST_COLUMNS);
  // The last row and column are sums.
  const [lastRow, lastColumn] = [down.labels.length, across.labels.length];
  const weights = [...across.labels, ""].map(() => Array<bigint>(lastRow + 1).fill(0n));
  for (const {
    values: [a = 0, b = 0],
    weight,
  } of joint.outcomes) {
    for (const column of [weights[across.indexOf.get(b) ?? 0] ?? [], weights[lastColumn] ?? []])
      for (const row of [down.indexOf.get(a) ?? 0, lastRow]) column[row] = (column[row] ?? 0n) + weight;
  }
  const chance = chanceIn(joint);
  const columns = weights.map((column, index) => [
    across.labels[index] ?? "any",
    ...column.map((weight) => (weight === 0n ? "·" : chance(weight))),
  ]);
  yield* gridLines(
    [excerpt(first.label), ...down.labels, "any"],
    [{ title: excerpt(second.label), columns }],
    width,
  );
  return [...down.notes, ...across.notes];
}

function bandsOf(joint: Joint, result: number, most: number): Bands {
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
  const notes = rowNotes(layout, "--all").map((note) => `${excerpt(heading.label)}: ${note}`);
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
