// Which names need their dice, and which only their sum.
import type { Name, Node, Rule } from "../tree/nodes.js";
import { allSteps, childrenOf, nodesIn } from "../tree/traverse.js";
import { FUNCTIONS } from "./functions/index.js";

/**
 * The names whose faces can matter, even through other names, branches and recipes. Any other name that holds a pool of
 * numbers is only ever summed. One of these may hold a number too.
 */
export function namesReadAsDice(rule: Rule): Set<Name> {
  const { asked, values, nodes } = usesIn(rule);
  // An each or a list passes one card on with its symbols.
  for (const node of [...nodes].some(mayMakeCards) ? nodes : []) {
    if (node.type === "each") asked.add(node.value);
    else if (node.type === "group") for (const item of node.items) asked.add(item);
  }
  return namesBehind(asked, values);
}

/** The names that stand where only a pool will do, so that they cannot be set to a number. */
export function namesNeedingDice(rule: Rule): Set<Name> {
  const { asked, values } = usesIn(rule);
  return namesBehind(asked, values);
}

function mayMakeCards(node: Node): boolean {
  if (node.type === "dice") return node.sides.type === "runs" && node.sides.runs.some(mayMakeCards);
  return node.type === "variable" || (node.type === "run" && node.from !== undefined && Boolean(node.word));
}

function namesBehind(asked: Set<Node>, values: ReadonlyMap<Name, readonly Node[]>): Set<Name> {
  const names = new Set<Name>();
  // A Set's iterator also reaches what is added on the way.
  for (const node of asked) {
    if (node.type !== "name") for (const inner of passedOnBy(node)) asked.add(inner);
    else if (!names.has(node.name)) {
      names.add(node.name);
      for (const value of values.get(node.name) ?? []) asked.add(value);
    }
  }
  return names;
}

/** The nodes whose value may be this one's, dice and all. */
function passedOnBy(node: Node): readonly Node[] {
  if (node.type === "label") return [node.operand];
  if (node.type === "block") return [node.value];
  if (node.type === "recipe") return [node.recipe.body];
  if (node.type === "table") return node.rows.map(({ value }) => value);
  return node.type === "if" ? [...node.branches.map(({ value }) => value), node.otherwise] : [];
}

/** The nodes that stand where a pool is needed, all that each name is ever given, and every node. */
function usesIn(rule: Rule): { asked: Set<Node>; values: Map<Name, Node[]>; nodes: Set<Node> } {
  const asked = new Set<Node>();
  const values = new Map<Name, Node[]>();
  const nodes = new Set<Node>(rule.flatMap(nodesIn));
  const give = (name: Name, value: Node): void => {
    const given = values.get(name) ?? [];
    given.push(value);
    values.set(name, given);
  };
  const visitSteps = (steps: Rule): void => {
    for (const step of allSteps(steps)) {
      if (step.type === "let" || step.type === "set") give(step.name, step.value);
      else if (step.type === "choose") asked.add(step.source.pool);
      else if (step.type === "repeat" && step.rounds.is === "for") asked.add(step.rounds.source.pool);
    }
  };
  visitSteps(rule);
  for (const node of nodes) {
    for (const child of childrenOf(node)) nodes.add(child);
    if (node.type === "block") visitSteps(node.steps);
    else if (node.type === "each") asked.add(node.source.pool);
    else if (node.type === "draw") asked.add(node.pool);
    else if (node.type === "pool" || (node.type === "call" && FUNCTIONS[node.name].takes !== "number"))
      for (const item of node.items) asked.add(item);
    else if (node.type === "recipe") {
      for (const [index, name] of node.recipe.parameters.entries()) give(name, node.items[index] as Node);
      // A shared recipe is defined outside the text.
      nodes.add(node.recipe.body);
    }
  }
  return { asked, values, nodes };
}
