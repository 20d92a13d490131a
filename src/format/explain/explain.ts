// A formula in plain words.

import { type Operator, toDecimal } from "../../core/exact.js";
import { printable } from "../../core/quote.js";
import { type Formula, type ParseOptions, readingOf } from "../../notation/formula.js";
import { testInWords } from "../../notation/print.js";
import type { Reading } from "../../notation/read.js";
import { type Call, type Dice, FATE_FACES, type Node } from "../../tree/nodes.js";
import { modifierSteps } from "./modifiers.js";
import { countInWords, listed } from "./words.js";

const OPERATORS: Record<Operator, string> = {
  "+": "add",
  "-": "subtract",
  "*": "multiply by",
  "/": "divide by",
  "%": "take the remainder after dividing by",
  "**": "raise to the power of",
};

const ONE_NUMBER = {
  floor: "round down",
  ceil: "round up",
  round: "round to the nearest whole number (a half goes up)",
  trunc: "round toward zero",
  abs: "drop any minus sign",
};

/** Says what a formula does, as it was understood. */
export function explain(formula: string | Formula, options?: ParseOptions): string {
  return inWords(readingOf(formula, options));
}

export function inWords({ tree, comment }: Reading): string {
  const sentence = joinedSteps(tree).replace(/^./, (first) => first.toUpperCase());
  return printable(`${sentence}.${comment ? ` Comment: ${comment}` : ""}`);
}

function joinedSteps(node: Node): string {
  const all = steps(node);
  return all.length > 2 || (all[0]?.includes(" and ") && all.length > 1)
    ? `${all.slice(0, -1).join(", ")}, and ${all.at(-1)}`
    : all.join(" and ");
}

/** Orders to follow one after another, each acting on the result so far. */
function steps(node: Node): string[] {
  switch (node.type) {
    case "number":
    case "variable":
      return [`take ${noun(node)}`];
    case "negate":
      return node.operand.type === "number"
        ? [`take ${noun(node)}`]
        : [...steps(node.operand), "change the sign"];
    case "arithmetic":
      return [
        ...steps(node.first),
        ...node.steps.map(({ operator, operand }) => `${OPERATORS[operator]} ${noun(operand)}`),
      ];
    case "call":
      return callSteps(node);
    case "compare": {
      const target = noun(node.right);
      const wanted =
        node.comparison === "!=" ? `anything but ${target}` : testInWords(node.comparison, target);
      return [...steps(node.left), `score 1 (a pass) if the result is ${wanted}, else 0`];
    }
    case "label": {
      const [first, ...rest] = steps(node.operand);
      const tag = labelTag(node.labels);
      return node.operand.type !== "call" && rest.length === 0
        ? [`${first} ${tag}`]
        : [first as string, ...rest, `call that "${node.labels.join(", ")}"`];
    }
    case "dice":
      return [`roll ${diceInWords(node)}`, ...modifierSteps(node, noun)];
    case "pool":
      return [`pool the dice from ${listed(node.items.map(noun), "and")}`, ...modifierSteps(node, noun)];
    case "group":
      return [
        `take ${node.items.length > 1 ? "as subtotals" : "as one subtotal"} ${listed(node.items.map(noun), "and")}`,
        ...modifierSteps(node, noun),
      ];
  }
}

function extreme({ name, items }: Call): string {
  return `the ${name === "min" ? "lowest" : "highest"} of ${listed(items.map(noun), "and")}`;
}

function callSteps(call: Call): string[] {
  const { name, items } = call;
  const [first, second] = items as [Node, Node];
  if (name === "min" || name === "max") return [`take ${extreme(call)}`];
  return [...steps(first), name === "mod" ? `take that modulo ${noun(second)}` : ONE_NUMBER[name]];
}

/** A value inside another's sentence. Brackets hold any steps of its own. */
function noun(node: Node): string {
  if (node.type === "number") return toDecimal(node.value);
  if (node.type === "negate" && node.operand.type === "number") return `-${noun(node.operand)}`;
  if (node.type === "variable") {
    return `the variable "${node.name}"${node.fallback === undefined ? "" : ` (by default ${toDecimal(node.fallback)})`}`;
  }
  if (node.type === "label") return `${noun(node.operand)} ${labelTag(node.labels)}`;
  if (node.type === "call" && (node.name === "min" || node.name === "max")) return extreme(node);
  if (node.type === "dice" && node.modifiers.length === 0) return `a roll of ${diceInWords(node)}`;
  return `the result of (${joinedSteps(node)})`;
}

function labelTag(labels: readonly string[]): string {
  return `labelled "${labels.join(", ")}"`;
}

function diceInWords({ count, sides }: Dice): string {
  const dice = count.type === "number" && count.value === 1 ? "die" : "dice";
  let kind: string;
  if (sides === FATE_FACES) kind = `Fate ${dice} (-1, 0 or 1)`;
  else if (sides.type === "faces") kind = `${dice} with the faces ${listed(sides.list.map(String), "and")}`;
  // "100 100-sided dice" would be hard to read.
  else if (sides.type === "number" && Number(sides.value) > 20) kind = `${dice} with ${sides.value} sides`;
  else if (sides.type === "number") kind = `${countInWords(sides.value)}-sided ${dice}`;
  else kind = `${dice} with as many sides as ${noun(sides)}`;
  return count.type === "number"
    ? `${countInWords(count.value)} ${kind}`
    : `${kind} (as many as ${noun(count)})`;
}
