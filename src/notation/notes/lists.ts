// Lists and tables that read, but as something else.
import { excerpt } from "../../core/quote.js";
import { constant } from "../../rules/known.js";
import type { Dice, Node, Run, Table } from "../../tree/nodes.js";
import { print } from "../print.js";
import { inserting, replacing } from "../suggestions/edits.js";
import { boundsOf } from "../suggestions/range.js";
import { type Finder, type Finding, type Site, typedAt } from "./finding.js";

export const LISTS: readonly Finder[] = [
  copiesWithNoOf,
  rangeWithHyphen,
  emptyRange,
  uniqueAsDraw,
  missingRow,
];

const SUIT = /^(?:(?:spade|heart|diamond|club|cup|sword|wand|coin|pentacle)s?|[shdc♠♥♦♣])$/i;

function itemsOf(node: Node): readonly Node[] {
  if (node.type === "dice") return node.sides.type === "runs" ? node.sides.runs : [];
  return node.type === "group" ? node.items : [];
}

function numberIn(node: Node | undefined): number {
  return node?.type === "number" ? Number(node.value) : Number.NaN;
}

/** `{17 "land", 23 "spell"}`. */
function copiesWithNoOf({ node }: Site): Finding | undefined {
  const items = itemsOf(node);
  const mayBeCopies = (item: Node): item is Run =>
    item.type === "run" &&
    !item.copies &&
    !item.to &&
    Number.isInteger(numberIn(item.from)) &&
    numberIn(item.from) >= 1 &&
    !SUIT.test(item.word ?? "s");
  if (!items.every(mayBeCopies) || new Set(items.map(({ word }) => word)).size < items.length)
    return undefined;
  // In `{1 "a", 2 "b", 3 "c"}` the numbers are meant as the faces' own, and not as copies.
  const first = items.find(({ from }) => numberIn(from) > 1);
  if (!first || items.every(({ from }, index) => numberIn(from) === index + 1)) return undefined;
  const number = numberIn(first.from);
  return {
    message: `${excerpt(print(first))} is one face, with the number ${number}. For ${number} copies, write ${excerpt(`${number} of "${first.word}"`)}.`,
    span: first.span,
    edits: [{ changes: items.map(({ from }) => inserting((from as Node).span.end, " of")) }],
  };
}

/** `{1-6, 8}`. */
function rangeWithHyphen({ node, parent }: Site): Finding | undefined {
  if (parent?.type !== "group" || node.type !== "arithmetic" || node.rest.length > 1) return undefined;
  const [from, to] = [numberIn(node.first), numberIn(node.rest[0]?.operand)];
  if (node.rest[0]?.operator !== "-" || !(from < to)) return undefined;
  return {
    message: `This is one item, ${from - to}. For a range, write ${from}..${to}.`,
    span: node.span,
    edits: [replacing(node.span, `${from}..${to}`)],
  };
}

/** `{6..1}`. */
function emptyRange({ node }: Site): Finding | undefined {
  const run = itemsOf(node).find((item) => item.type === "run" && numberIn(item.from) > numberIn(item.to));
  if (run?.type !== "run" || !run.from || !run.to) return undefined;
  const upward = `${print(run.to)}..${print(run.from)}`;
  return {
    message: `A range counts up, so this one is empty. Write ${upward}.`,
    span: run.span,
    edits: [replacing({ start: run.from.span.start, end: run.to.span.end }, upward)],
  };
}

/** `2d{0,1,2,2,2,3}u`, which can never show two 2s. */
function uniqueAsDraw({ node, parent, reading }: Site): Finding | undefined {
  if (node.type !== "dice" || node.modifiers[0]?.kind !== "unique" || !repeatsAFace(node.sides))
    return undefined;
  if (constant(node.count) === 1) return undefined;
  const bare = print({ ...node, modifiers: [] });
  const list = bare.slice(bare.indexOf("d{") + 1);
  const draw = `draw ${bare.slice(0, -list.length - 1)} from ${list}`;
  const modifiers = print(node).slice(bare.length + 1);
  const alone = !parent && !reading.text.startsWith("[", node.span.end);
  return {
    message:
      "u rerolls a die until its face is new, so equal faces never come up together. To take items as cards are taken, use draw.",
    span: node.span,
    edits: [replacing(node.span, modifiers ? `{${draw}}${modifiers}` : alone ? draw : `(${draw})`)],
  };
}

function repeatsAFace(sides: Dice["sides"]): boolean {
  if (sides.type === "faces") {
    const faces: readonly unknown[] = sides.faces.words ?? sides.faces.list ?? [];
    return new Set(faces).size < faces.length;
  }
  if (sides.type !== "runs") return false;
  const { runs } = sides;
  const copied = runs.some(({ copies }) => copies && numberIn(copies) !== 1);
  return copied || new Set(runs.map((run) => print(run))).size < runs.length;
}

/** A total with no row is refused only when it comes up, which may be in the middle of a game. */
function missingRow({ node, names, reading }: Site): Finding | undefined {
  if (node.type !== "table" || !takesEveryNumber(node.subject)) return undefined;
  const missing = firstWithNoRow(node, ...boundsOf(node.subject, names));
  if (missing === undefined) return undefined;
  const why = `A total of ${missing} has no row, and will be refused when it comes up.`;
  const zero =
    missing === 100 ? node.rows.find((row) => typedAt(reading, row.span).startsWith("00")) : undefined;
  if (!zero) return { message: `${why} Add a row for it, or an else.`, span: node.subject.span, edits: [] };
  const span = { start: zero.span.start, end: zero.span.start + 2 };
  return { message: `${why} Write 100 for 00.`, span, edits: [replacing(span, "100")] };
}

/** Whether each whole number between its bounds can come up. */
function takesEveryNumber(node: Node): boolean {
  if (node.type === "number") return Number.isInteger(node.value);
  if (node.type === "dice")
    return node.count.type === "number" && node.sides.type === "number" && node.modifiers.length === 0;
  if (node.type !== "arithmetic" || !takesEveryNumber(node.first)) return false;
  return node.rest.every(
    ({ operator, operand }) => (operator === "+" || operator === "-") && takesEveryNumber(operand),
  );
}

function firstWithNoRow({ rows }: Table, lowest: number, highest: number): number | undefined {
  const keys = rows.map(({ key }) =>
    key !== "else" && "from" in key ? key : { from: undefined, to: undefined },
  );
  const ranges = keys.map(({ from = -Infinity, to = Infinity }) => [Number(from), Number(to)] as const);
  let next = lowest;
  for (const [from, to] of ranges.sort((a, b) => (a[0] < b[0] ? -1 : 1)))
    if (from <= next) next = Math.max(next, Math.floor(to) + 1);
  return next <= highest ? next : undefined;
}
