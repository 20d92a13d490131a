// Standard notation that parses to the same tree, on one line.

import { type Comparison, toDecimal } from "../core/exact.js";
import { facesMeeting, looksLikeCount } from "../rules/known.js";
import { FATE_FACES } from "../tree/build.js";
import type {
  Arithmetic,
  Braces,
  Branch,
  Dice,
  IfStep,
  Modifier,
  Node,
  RecipeCall,
  Repeat,
  Row,
  RowKey,
  Run,
  Source,
  Taking,
  Term,
} from "../tree/nodes.js";
import { isVariableName, keyOf, NAME, objectionTo } from "./names.js";
import { givesSeveral, LABEL, LOOSE, NOT, OR, POWER, precedence, SIGN, TABLE, VALUE } from "./precedence.js";
import type { Recipe, ResultsCall, WrittenStep } from "./recipes/written.js";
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
      return printCall(node);
    case "compare": {
      const left = print(node.left, looksLikeCount(node) ? Infinity : TABLE);
      return `${left} ${printComparison(node.comparison)} ${print(node.right, TABLE)}`;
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
    case "block":
      return `(${[...node.steps.map(printStep), print(node.value)].join("; ")})`;
    case "run":
      return printRun(node);
    case "table":
      return `${print(node.subject, TABLE)} on {${node.rows.map(printRow).join(", ")}}`;
    case "each":
      return `${print(node.value)} for ${printTaking(node, "in")}`;
    case "draw":
      return `draw ${printTerm(node.count)} from ${printTerm(node.pool)}`;
    case "label":
      return `${print(node.operand, VALUE)}[${node.labels.join("][")}]`;
    case "pool":
      return printPool(node);
    case "group": {
      const lone = node.items.length === 1 && !givesSeveral(node.items[0] as Node);
      return `{${printAll(node.items, ", ")}${lone ? "," : ""}}${printModifiers(node)}`;
    }
  }
}

function printArithmetic(node: Arithmetic): string {
  const level = precedence(node);
  let text = print(node.first, level === POWER ? LABEL : level);
  let last = text;
  for (const { operator, operand } of node.rest) {
    // A name `d` before `%` would be a die.
    text += operator === "%" && /(?<![\w@])d$/i.test(last) ? " % " : operator;
    last = print(operand, level === POWER ? SIGN : level + 1);
    text += last;
  }
  return text;
}

/** One term, with brackets round any modifiers or labels. */
function printTerm(node: Node): string {
  return "modifiers" in node && node.modifiers.length > 0 ? `(${print(node)})` : print(node, VALUE);
}

/** A count, a face's number or an end of a range. */
function printListed(node: Node, signed = true): string {
  if (node.type === "negate" && signed) return `-${printListed(node.operand, false)}`;
  return node.type === "name" || node.type === "variable" ? print(node) : printAmount(node, signed);
}

function printRange(from: Node, to: Node | undefined, signed: boolean): string {
  return printListed(from, signed) + (to ? `..${printListed(to, signed)}` : "");
}

function printRun({ copies, from, to, word }: Run): string {
  const parts = [
    copies && `${printListed(copies, false)} of`,
    from && printRange(from, to, true),
    word !== undefined && `"${word}"`,
  ];
  return parts.filter(Boolean).join(" ");
}

function printKey(key: RowKey): string {
  if (key === "else") return key;
  if ("word" in key) return `"${key.word}"`;
  const [from, to] = [key.from, key.to].map((end) => (end === undefined ? "" : toDecimal(end)));
  return from === to ? `${from}` : `${from}..${to}`;
}

export function printRow({ key, value }: Row): string {
  return `${printKey(key)}: ${print(value)}`;
}

function printSource({ takes, fewest, most, pool }: Source): string {
  const sizes = fewest ? ` ${printRange(fewest, most, false)}` : "";
  return (takes === "dice" ? "" : `${takes}${sizes} of `) + print(pool);
}

function printTaking({ name, source, filter }: Taking, keyword: "in" | "from"): string {
  return `${name.text} ${keyword} ${printSource(source)}${filter ? ` if ${print(filter, OR)}` : ""}`;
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

/** Steps with their brackets, on one line or on several. */
type Layout = (steps: readonly WrittenStep[]) => string;

const inOneLine: Layout = (steps) => `(${steps.map(printStep).join("; ")})`;

export function printStep(step: WrittenStep): string {
  if (step.type === "results call") return printCall(step);
  if (step.type === "results recipe") return `define ${printSignature(step)} = ${inOneLine(step.steps)}`;
  if (step.type === "repeat") return printRepeat(step, inOneLine);
  if (step.type === "if step") return printIfStep(step, inOneLine);
  if (step.type === "choose") return `choose ${printTaking(step, "from")}`;
  return printHead(step) + print(valueIn(step));
}

export function printRepeat({ steps, rounds }: Repeat, layout: Layout): string {
  switch (rounds.is) {
    case "until":
      return `repeat ${layout(steps)} until ${print(rounds.condition)}`;
    case "while":
      return `repeat while ${print(rounds.condition)} ${layout(steps)}`;
    case "times":
      return `repeat ${printTerm(rounds.count)} times ${layout(steps)}`;
    case "for":
      return `repeat for ${printTaking(rounds, "in")} ${layout(steps)}`;
  }
}

export function printIfStep({ branches, otherwise }: IfStep, layout: Layout): string {
  const parts = branches.map(({ condition, steps }) => `if ${print(condition, OR)} then ${layout(steps)}`);
  return (otherwise.length > 0 ? [...parts, layout(otherwise)] : parts).join(" else ");
}

/** A step that is some words, and then one value. */
type Headed = Extract<WrittenStep, { type: "let" | "set" | "define" | "given" | "aim" | "result" }>;

export function valueIn(step: Headed): Node {
  return step.type === "define" ? step.body : step.type === "given" ? step.condition : step.value;
}

/** What stands before a step's value. */
export function printHead(step: Headed): string {
  if (step.type === "given") return "given ";
  if (step.type === "aim") return step.end === "highest" ? "aim high " : "aim low ";
  if (step.type === "define") return `define ${printSignature(step)} = `;
  if (step.type !== "result") return `${step.type} ${step.name.text} = `;
  if (step.name === undefined) return "";
  const bare =
    new Scanner(step.name).take(NAME)?.length === step.name.length && !objectionTo(keyOf(step.name));
  return bare ? `${step.name}: ` : `"${step.name}": `;
}

export function printCall({ recipe, items }: RecipeCall | ResultsCall): string {
  return `${recipe.name}(${printAll(items, ", ")})`;
}

export function printSignature({ name, parameters }: Recipe): string {
  return `${name}(${parameters.map(({ text }) => text).join(", ")})`;
}

export function printAmount(node: Node, signed = false): string {
  const bare = node.type === "word" || (node.type === "number" && (signed || precedence(node) === VALUE));
  return bare || node.type === "block" ? print(node) : `(${print(node)})`;
}

function printSides(sides: Dice["sides"]): string {
  if (sides.type === "runs") return `{${printAll(sides.runs, ", ")}}`;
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
