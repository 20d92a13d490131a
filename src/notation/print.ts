// Standard notation that parses to the same tree, on one line.

import { type Comparison, toDecimal } from "../core/exact.js";
import { facesMeeting, looksLikeCount } from "../rules/known.js";
import { FATE_FACES } from "../tree/build.js";
import type {
  Arithmetic,
  Braces,
  Branch,
  Define,
  Dice,
  Modifier,
  Node,
  Result,
  Step,
  Term,
} from "../tree/nodes.js";
import { notYet, untilOf } from "../tree/not-yet.js";
import { unlabelled } from "../tree/traverse.js";
import { isVariableName, keyOf, NAME, objectionTo } from "./names.js";
import { LABEL, LOOSE, NOT, OR, POWER, precedence, SIGN, SUM, VALUE } from "./precedence.js";
import { Scanner } from "./scanner.js";
import { nameOf } from "./spellings.js";

// A word of modifiers after a space is read only up to a length.
const MOST_AFTER_A_NAME = 4;

/** Brackets go round what binds more loosely than `least`. */
export function print(node: Node, least = LOOSE): string {
  return least > LOOSE && precedence(node) < least ? `(${printBare(node)})` : printBare(node);
}

function printAll(nodes: readonly Node[], between: string, least = LOOSE): string {
  return nodes.map((node) => print(node, least)).join(between);
}

function printBare(node: Node): string {
  switch (node.type) {
    case "number":
      return toDecimal(node.value);
    case "dice":
      return `${printAmount(node.count)}d${printSides(node.sides)}${printModifiers(node)}`;
    case "arithmetic":
      return printArithmetic(node);
    case "word":
      return `"${node.word}"`;
    case "variable":
      return isVariableName(node.name) ? `@${node.name}` : `@{${node.name}}`;
    case "name":
      return node.name.text;
    case "negate":
      return `-${print(node.operand, SIGN)}`;
    case "call":
      return `${node.name}(${printAll(node.items, ", ")})`;
    case "recipe":
      return `${node.recipe.name}(${printAll(node.items, ", ")})`;
    case "compare": {
      const left = print(node.left, looksLikeCount(node) ? Infinity : SUM);
      return `${left} ${printComparison(node.comparison)} ${print(node.right, SUM)}`;
    }
    case "not":
      return `not ${print(node.operand, NOT)}`;
    case "and":
    case "or":
      return printAll(node.items, ` ${node.type} `, precedence(node) + 1);
    case "if":
      return `${node.branches.map(printBranch).join(" else ")} else ${print(node.otherwise)}`;
    case "times": {
      const each = print(node.each);
      // A bracket straight after `times` must end the repeat.
      const open = each[0] === "(" && node.each.type !== "block" && node.each.type !== "dice";
      return `${print(node.count, LABEL)} times ${open ? `(${each})` : each}`;
    }
    case "run":
    case "table":
    case "each":
    case "draw":
      throw notYet(node);
    case "block":
      return `(${[...node.steps.map(printStep), print(node.value)].join("; ")})`;
    case "label":
      return `${print(node.operand, VALUE)}[${node.labels.join("][")}]`;
    case "pool":
      return printPool(node);
    case "group": {
      const lone = node.items.length === 1 && unlabelled(node.items[0] as Node).type !== "times";
      return `{${printAll(node.items, ", ")}${lone ? "," : ""}}${printModifiers(node)}`;
    }
  }
}

function printArithmetic(node: Arithmetic): string {
  const level = precedence(node);
  let text = print(node.first, level === POWER ? LABEL : level);
  for (const { operator, operand } of node.rest) {
    // A name `d` before `%` would be a die.
    text += operator === "%" && /(?<![\w@])d$/i.test(text) ? " % " : operator;
    text += print(operand, level === POWER ? SIGN : level + 1);
  }
  return text;
}

function printPool(pool: Braces): string {
  const { items, modifiers } = pool;
  const { type } = items[0] as Node;
  const read = items.length === 1 && (type === "name" || type === "recipe" || type === "call");
  return read && modifiers.length > 0 && modifiers.length <= MOST_AFTER_A_NAME
    ? `${printAll(items, "")} ${printModifiers(pool)}`
    : `{${printAll(items, "+", LABEL)}}${printModifiers(pool)}`;
}

export function printBranch({ condition, value }: Branch): string {
  return `if ${print(condition, OR)} then ${print(value, value.type === "if" ? OR : LOOSE)}`;
}

export function printComparison(comparison: Comparison): string {
  return comparison === "=" ? "==" : comparison;
}

export function printStep(step: Step | Result): string {
  if (step.type === "repeat")
    return `repeat (${step.steps.map(printStep).join("; ")}) until ${print(untilOf(step))}`;
  if (!("value" in step || "body" in step) || step.type === "aim") throw notYet(step);
  return printHead(step) + print(step.type === "define" ? step.body : step.value);
}

/** What stands before a step's value. */
export function printHead(
  step: Extract<Step | Result, { type: "let" | "set" | "define" | "result" }>,
): string {
  if (step.type === "define") return `define ${printSignature(step)} = `;
  if (step.type !== "result") return `${step.type} ${step.name.text} = `;
  if (step.name === undefined) return "";
  const bare =
    new Scanner(step.name).take(NAME)?.length === step.name.length && !objectionTo(keyOf(step.name));
  return bare ? `${step.name}: ` : `"${step.name}": `;
}

export function printSignature({ name, parameters }: Define): string {
  return `${name}(${parameters.map(({ text }) => text).join(", ")})`;
}

export function printAmount(node: Node, signed = false): string {
  const bare = node.type === "word" || (node.type === "number" && (signed || precedence(node) === VALUE));
  return bare || node.type === "block" ? print(node) : `(${print(node)})`;
}

function printSides(sides: Dice["sides"]): string {
  if (sides.type === "runs") throw notYet(sides);
  if (sides.type !== "faces") return printAmount(sides);
  const { list, words } = sides.faces;
  return sides === FATE_FACES ? "F" : words ? `{"${words.join('", "')}"}` : `{${list}}`;
}

function printModifiers(term: Term): string {
  let text = "";
  for (const modifier of term.modifiers) text += nameOf(modifier) + printArgument(modifier, term);
  return text;
}

function printArgument(modifier: Modifier, term: Term): string {
  if ("amount" in modifier) return printAmount(modifier.amount, modifier.kind === "bound");
  if (!("test" in modifier) || typeof modifier.test === "string") return "";
  const { comparison, target } = modifier.test;
  // An explosion that no face meets would be refused as ambiguous without brackets.
  const idle = modifier.kind === "explode" && facesMeeting(term, modifier.test) === "none";
  const number = idle ? `(${print(target)})` : printAmount(target, true);
  const needsOperator =
    modifier.kind === "filter" || modifier.kind === "success" || number[0] === "-" || number[0] === '"';
  return (comparison === "=" && !needsOperator ? "" : comparison) + number;
}

export function testInWords(comparison: Comparison, target: string): string {
  if (comparison === "=") return target;
  const more = comparison[0] === ">" ? "more" : "less";
  return comparison[1] ? `${target} or ${more}` : `${more} than ${target}`;
}
