import { numberOf } from "./modifiers.js";
import type { Choose, Name, Node, Result, Rule, Run, Source, Step, Taking, Term } from "./nodes.js";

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

/** Whether a source goes through it in written order, and not from the highest. */
export function isWrittenList(node: Node): boolean {
  const list = unlabelled(node);
  return (
    list.type === "group" &&
    list.modifiers.length === 0 &&
    list.items.map(unlabelled).every(({ type }) => type !== "times" && type !== "each")
  );
}

/** The name that loses the cards, if this is a draw from a name. */
export function deckOf(node: Node): Name | undefined {
  const draw = unlabelled(node);
  return draw.type === "draw" && draw.pool.type === "name" ? draw.pool.name : undefined;
}

/** Dice or a draw, outside recipes and variables. */
export function hasDice(node: Node): boolean {
  return node.type === "dice" || node.type === "draw" || childrenOf(node).some(hasDice);
}

/** The numbers that a term works out before it rolls, in that order. */
export function numbersOf(term: Term): Node[] {
  const numbers: Node[] = term.type === "dice" ? [term.count] : [];
  if (term.type === "dice") {
    if (term.sides.type === "runs") for (const run of term.sides.runs) numbers.push(...numbersInRun(run));
    else if (term.sides.type !== "faces") numbers.push(term.sides);
  }
  for (const modifier of term.modifiers) {
    const number = numberOf(modifier);
    if (number) numbers.push(number);
  }
  return numbers;
}

/** In written order. */
export function numbersInRun({ copies, from, to }: Run): Node[] {
  return [copies, from, to].filter((node) => node !== undefined);
}

/** In written order. */
export function nodesInSource({ fewest, most, pool }: Source): Node[] {
  return [fewest, most, pool].filter((node) => node !== undefined);
}

function nodesInTaking({ source, filter }: Taking): Node[] {
  return filter ? [...nodesInSource(source), filter] : nodesInSource(source);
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
    case "run":
      return numbersInRun(node);
    case "table":
      return [node.subject, ...node.rows.map(({ value }) => value)];
    case "each":
      return [...nodesInTaking(node), node.value];
    case "draw":
      return [node.count, node.pool];
    case "block":
      return [...node.steps.flatMap(nodesIn), node.value];
    case "dice":
      return numbersOf(node);
    case "pool":
    case "group":
      return [...numbersOf(node), ...node.items];
  }
}

/** The nodes of a step and of the steps inside it, in the order in which they are first rolled. */
export function nodesIn(step: Step | Result): readonly Node[] {
  switch (step.type) {
    case "let":
    case "set":
    case "aim":
      return [step.value];
    case "result":
      return step.isAim ? [] : [step.value];
    case "define":
      return [step.body];
    case "given":
      return [step.condition];
    case "choose":
      return nodesInTaking(step);
    case "if step":
      return [
        ...step.branches.flatMap(({ condition, steps }) => [condition, ...steps.flatMap(nodesIn)]),
        ...step.otherwise.flatMap(nodesIn),
      ];
    case "repeat": {
      const { rounds } = step;
      const inside = step.steps.flatMap(nodesIn);
      if (rounds.is === "for") return [...nodesInTaking(rounds), ...inside];
      if (rounds.is === "times") return [rounds.count, ...inside];
      return rounds.is === "while" ? [rounds.condition, ...inside] : [...inside, rounds.condition];
    }
  }
}

/** These steps and those of their loops and `if` steps, in written order. Brackets that give a value are not entered. */
export function allSteps(steps: Rule, all: (Step | Result)[] = []): (Step | Result)[] {
  for (const step of steps) {
    all.push(step);
    if (step.type === "repeat") allSteps(step.steps, all);
    else if (step.type === "if step") {
      for (const branch of step.branches) allSteps(branch.steps, all);
      allSteps(step.otherwise, all);
    }
  }
  return all;
}

/** The names that these steps change, by a `set` or by drawing from them. Some may be the steps' own. */
export function namesSetIn(steps: Rule): Name[] {
  const names = new Set<Name>();
  for (const step of allSteps(steps)) {
    const deck = "value" in step && deckOf(step.value);
    if (deck) names.add(deck);
    if (step.type === "set") names.add(step.name);
  }
  return [...names];
}

export function choicesIn(rule: Rule): Choose[] {
  return allSteps(rule).filter((step) => step.type === "choose");
}

/** The formula, if a rule is no more than one result with no name. */
export function formulaIn(rule: Rule): Node | undefined {
  const first = rule[0];
  return rule.length === 1 && first?.type === "result" && first.name === undefined ? first.value : undefined;
}

/** A rule with one result as one value, as if in brackets. */
export function asValue(rule: Rule): Node {
  const index = rule.findIndex(({ type }) => type === "result");
  const { value, span } = rule[index] as Result;
  // Steps after the result cannot change it, and are dropped. `given` and `choose` stay, so that the checker refuses
  // them.
  const later = allSteps(rule.slice(index + 1)).filter(({ type }) => type === "given" || type === "choose");
  const steps = [...rule.slice(0, index), ...later] as Step[];
  if (!steps[0]) return value;
  return {
    type: "block",
    steps,
    value,
    span: { start: Math.min(steps[0].span.start, span.start), end: span.end },
  };
}
