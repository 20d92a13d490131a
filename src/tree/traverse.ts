import { numberOf } from "./modifiers.js";
import type { Node, Result, Rule, Step, Term } from "./nodes.js";

export function unlabelled(node: Node): Node {
  return node.type === "label" ? unlabelled(node.operand) : node;
}

export function isSum(node: Node): boolean {
  const operator = node.type === "arithmetic" && node.rest[0]?.operator;
  return operator === "+" || operator === "-";
}

export function isCount(node: Node): boolean {
  return "modifiers" in node && node.modifiers.some(({ kind }) => kind === "success");
}

/** Dice that are rolled where they stand, so that the pool round them can still reroll them. */
export function isLooseDice(node: Node): boolean {
  if (node.type === "pool")
    return !isCount(node) && node.items.every((item) => isLooseDice(unlabelled(item)));
  return node.type === "dice" && !isCount(node);
}

export function hasDice(node: Node): boolean {
  return node.type === "dice" || childrenOf(node).some(hasDice);
}

/** The numbers that a term works out before it rolls, in that order. */
export function numbersOf(term: Term): Node[] {
  const numbers: Node[] = term.type === "dice" ? [term.count] : [];
  if (term.type === "dice" && term.sides.type !== "faces") numbers.push(term.sides);
  for (const modifier of term.modifiers) {
    const number = numberOf(modifier);
    if (number) numbers.push(number);
  }
  return numbers;
}

/** The nodes directly inside one. A recipe's body is inside the step that defines it, not its calls. */
export function childrenOf(node: Node): readonly Node[] {
  switch (node.type) {
    case "number":
    case "word":
    case "variable":
    case "name":
      return [];
    case "negate":
    case "not":
    case "label":
      return [node.operand];
    case "arithmetic":
      return [node.first, ...node.rest.map(({ operand }) => operand)];
    case "compare":
      return [node.left, node.right];
    case "call":
    case "recipe":
    case "and":
    case "or":
      return node.items;
    case "if":
      return [...node.branches.flatMap(({ condition, value }) => [condition, value]), node.otherwise];
    case "times":
      return [node.count, node.each];
    case "block":
      return [...node.steps.flatMap(nodesIn), node.value];
    case "dice":
      return numbersOf(node);
    case "pool":
    case "group":
      return [...numbersOf(node), ...node.items];
  }
}

export function nodesIn(step: Step | Result): readonly Node[] {
  if (step.type === "repeat") return [...step.steps.flatMap(nodesIn), step.until];
  return [step.type === "define" ? step.body : step.value];
}

/** The formula, if a rule is no more than one result with no name. */
export function formulaIn(rule: Rule): Node | undefined {
  const first = rule[0];
  return rule.length === 1 && first?.type === "result" && first.name === undefined ? first.value : undefined;
}

/** A rule with one result as one value, as if in brackets. */
export function asValue(rule: Rule): Node {
  const place = rule.findIndex(({ type }) => type === "result");
  const { value, span } = rule[place] as Result;
  if (place === 0) return value;
  const steps = rule.slice(0, place) as Step[];
  return { type: "block", steps, value, span: { start: (steps[0] as Step).span.start, end: span.end } };
}
