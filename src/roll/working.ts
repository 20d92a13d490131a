// A roll's working, as the public tree of parts.
import { toNumber } from "../core/exact.js";
import type { Memo } from "../notation/memo.js";
import { PRODUCT, precedence } from "../notation/precedence.js";
import { printComparison, printHead, printStep } from "../notation/print.js";
import type { Arithmetic, Node } from "../tree/nodes.js";
import { isLooseDice, isSum } from "../tree/traverse.js";
import { isWord, wordsOf } from "../tree/types.js";
import { type Drawn, DrawnDie, type Member, marksIn, type Worked } from "./drawn.js";
import type { Check, Part, PartType } from "./result.js";
import type { RolledResult } from "./results.js";

type Unfinished = { -readonly [Key in keyof Part]: Part[Key] };

const NONE: readonly never[] = Object.freeze([]);

const TYPES = {
  number: "number",
  word: "word",
  variable: "variable",
  name: "name",
  dice: "dice",
  pool: "pool",
  group: "group",
  times: "times",
  negate: "negation",
  call: "function",
  compare: "comparison",
  and: "and",
  or: "or",
  not: "not",
  if: "if",
  block: "steps",
  steps: "steps",
  recipe: "recipe",
  let: "let",
  set: "set",
  repeat: "repeat",
  round: "round",
} as const;

/** Tells each part the places of its own dice. */
function placeDice(drawn: readonly Drawn[]): void {
  let place = 0;
  for (const each of drawn) {
    const { part } = each instanceof DrawnDie ? each.source : each;
    part.places ??= [];
    for (let left = each instanceof DrawnDie ? 1 : each.shown.length; left > 0; left--)
      part.places.push(place++);
  }
}

export function workingOf({ working, drawn, type, memo }: RolledResult): Part {
  // The value of one of the result's own words is its place.
  const wordPlaces = isWord(type)
    ? new Map(wordsOf(type).map((word, place) => [word, place + 1]))
    : undefined;
  placeDice(drawn);

  function partOf(worked: Worked, withinKept: boolean): Unfinished {
    const { node, word, label } = worked;
    const kept = withinKept && worked.kept;
    const parts = worked.parts?.map((each) => partOf(each, kept));
    const part: Unfinished = {
      type: typeOf(worked),
      text: textOf(worked, parts ?? NONE, memo),
      value: (word !== undefined && wordPlaces?.get(word)) || toNumber(worked.value),
      kept,
      dice: worked.places ?? NONE,
      parts: parts ?? NONE,
    };
    // Another result may show the same named roll, at other places.
    worked.places = undefined;
    if (label) part.label = label;
    if (word !== undefined) part.word = word;
    if (worked.aside) part.aside = true;
    if (worked.marks) part.marks = marksIn(worked.marks);
    if (node.type === "arithmetic") joinUp(node, parts as Unfinished[]);
    else if (node.type === "compare") (parts?.[1] as Unfinished).operator = printComparison(node.comparison);
    else if (node.type === "let" || node.type === "set") part.name = node.name.text;
    else if (node.type === "call") part.name = node.name;
    const reads = node.type === "call" || (node.type === "pool" && !isLooseDice(node));
    const left = reads ? (worked.pool as Member[] | undefined) : undefined;
    if (left && left[0]?.word === undefined) part.pool = left.map(({ value }) => toNumber(value));
    return part;
  }
  return partOf(working, true);
}

function typeOf({ node }: Worked): PartType {
  if (node.type === "arithmetic")
    return isSum(node) ? "sum" : node.rest[0]?.operator === "**" ? "power" : "product";
  return TYPES[node.type as keyof typeof TYPES];
}

function textOf({ node, labelled }: Worked, parts: readonly Part[], memo: Memo): string {
  if (node.type === "round") return "round";
  if (node.type === "steps") return parts.map(({ text }) => text).join("; ");
  if (node.type === "let" || node.type === "set") return printHead(node) + parts[0]?.text;
  return node.type === "repeat" ? printStep(node) : memo.textOf(labelled ?? (node as Node));
}

/** What is subtracted becomes a negation, so that a sum's value is the sum of its parts. */
function joinUp(node: Arithmetic, parts: Unfinished[]): void {
  for (let place = 1; place < parts.length; place++) {
    const part = parts[place] as Unfinished;
    const { operator, operand } = node.rest[place - 1] as Arithmetic["rest"][number];
    if (operator === "-") {
      const text = precedence(operand) < PRODUCT ? `-(${part.text})` : `-${part.text}`;
      parts[place] = {
        type: "negation",
        text,
        value: 0 - part.value,
        kept: part.kept,
        dice: NONE,
        parts: [part],
      };
    } else if (operator !== "+") part.operator = operator;
  }
}

/** The comparison of numbers that a result passes on, if it is one. */
export function checkOf(root: Worked): Check | undefined {
  let worked = root;
  while (worked.from) worked = worked.from;
  const [left, right] = worked.parts ?? [];
  if (worked.node.type !== "compare" || !left || !right || left.word !== undefined) return undefined;
  return {
    left: toNumber(left.value),
    comparison: printComparison(worked.node.comparison),
    right: toNumber(right.value),
  };
}
