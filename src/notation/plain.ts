// A plain formula uses nothing of rules: no step, name, word, branch, logic, list or hand.
import { FUNCTIONS } from "../rules/functions/index.js";
import type { Node, Rule } from "../tree/nodes.js";
import { childrenOf, formulaIn } from "../tree/traverse.js";

const PLAIN: ReadonlySet<Node["type"]> = new Set([
  "variable",
  "negate",
  "arithmetic",
  "compare",
  "label",
  "pool",
  "group",
]);

export function isPlain(node: Node): boolean {
  if (node.type === "number") return true;
  if (node.type === "dice") {
    if (node.sides.type === "runs" || (node.sides.type === "faces" && node.sides.faces.words)) return false;
  } else if (node.type === "call" ? FUNCTIONS[node.name].takes !== "number" : !PLAIN.has(node.type))
    return false;
  return childrenOf(node).every(isPlain);
}

export function isPlainRule(rule: Rule): boolean {
  const formula = formulaIn(rule);
  return formula !== undefined && isPlain(formula);
}
