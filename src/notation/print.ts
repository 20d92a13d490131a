import { type Comparison, order, toDecimal } from "../core/exact.js";
import { FATE_FACES, type FaceList, type Node, type Term } from "../tree/nodes.js";
import { facesMeeting, isSum, looksLikeCount } from "./known.js";
import { isName } from "./parser.js";

const COMPARE = 0;
const SUM = 1;
const PRODUCT = 2;
const SIGN = 3;
const POWER = 4;
const LABEL = 5;
const VALUE = 6;

function precedence(node: Node): number {
  if (node.type === "compare") return COMPARE;
  if (node.type === "arithmetic")
    return isSum(node) ? SUM : node.steps[0]?.operator === "**" ? POWER : PRODUCT;
  if (node.type === "negate" || (node.type === "number" && order(node.value, 0) < 0)) return SIGN;
  return node.type === "label" ? LABEL : VALUE;
}

/** Standard notation that parses to the same tree. Brackets go round what binds more loosely than `least`. */
export function print(node: Node, least = COMPARE): string {
  const level = precedence(node);
  return level < least ? `(${printBare(node, level)})` : printBare(node, level);
}

function printAll(nodes: readonly Node[], between: string): string {
  return nodes.map((node) => print(node)).join(between);
}

function printBare(node: Node, level: number): string {
  switch (node.type) {
    case "number":
      return toDecimal(node.value);
    case "dice":
      return `${printAmount(node.count)}d${printSides(node.sides)}${printModifiers(node)}`;
    case "arithmetic": {
      let text = print(node.first, level === POWER ? LABEL : level);
      for (const { operator, operand } of node.steps)
        text += operator + print(operand, level === POWER ? SIGN : level + 1);
      return text;
    }
    case "variable":
      return isName(node.name) ? `@${node.name}` : `@{${node.name}}`;
    case "negate":
      return `-${print(node.operand, SIGN)}`;
    case "call":
      return `${node.name}(${printAll(node.items, ", ")})`;
    case "compare": {
      const left = print(node.left, looksLikeCount(node) ? Infinity : SUM);
      return `${left} ${node.comparison === "=" ? "==" : node.comparison} ${print(node.right, SUM)}`;
    }
    case "label":
      return `${print(node.operand, VALUE)}[${node.labels.join("][")}]`;
    case "pool":
      return `{${printAll(node.items, "+")}}${printModifiers(node)}`;
    case "group":
      return `{${printAll(node.items, ", ")}${node.items.length === 1 ? "," : ""}}${printModifiers(node)}`;
  }
}

export function printAmount(node: Node, signed = false): string {
  return node.type === "number" && (signed || precedence(node) === VALUE) ? print(node) : `(${print(node)})`;
}

function printSides(sides: Node | FaceList): string {
  if (sides.type !== "faces") return printAmount(sides);
  return sides === FATE_FACES ? "F" : `{${sides.list}}`;
}

function printModifiers(term: Term): string {
  let text = "";
  for (const modifier of term.modifiers) {
    const { name, comparison = "", number } = modifier;
    // An explosion that no face meets would be refused as ambiguous without brackets.
    const idle = name[0] === "!" && number && facesMeeting(term, modifier) === "none";
    const amount = !number
      ? ""
      : idle
        ? `(${print(number)})`
        : printAmount(number, name[0] === "m" || comparison !== "");
    text +=
      name +
      (comparison === "=" && !/^(k|d|count)$/.test(name) && amount[0] !== "-" ? "" : comparison) +
      amount;
  }
  return text;
}

export function testInWords(comparison: Comparison, target: string): string {
  if (comparison === "=") return target;
  const more = comparison[0] === ">" ? "more" : "less";
  return comparison[1] ? `${target} or ${more}` : `${more} than ${target}`;
}
