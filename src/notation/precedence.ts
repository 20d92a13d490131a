import { order } from "../core/exact.js";
import type { Node } from "../tree/nodes.js";
import { isSum, unlabelled } from "../tree/traverse.js";

// How tightly each kind of node binds.
export const LOOSE = 0;
export const OR = 1;
const AND = 2;
export const NOT = 3;
const COMPARE = 4;
export const TABLE = 5;
export const SUM = 6;
export const PRODUCT = 7;
export const SIGN = 8;
export const POWER = 9;
export const LABEL = 10;
export const VALUE = 11;
export const BRACKETED = 12;

/** Whether, alone in braces, it makes a group with no need of a comma. */
export function givesSeveral(item: Node): boolean {
  const { type } = unlabelled(item);
  return type === "times" || type === "run" || type === "each";
}

export function precedence(node: Node): number {
  switch (node.type) {
    case "number":
      return order(node.value, 0) < 0 ? SIGN : VALUE;
    case "arithmetic":
      return isSum(node) ? SUM : node.rest[0]?.operator === "**" ? POWER : PRODUCT;
    case "negate":
      return SIGN;
    case "label":
      return LABEL;
    case "compare":
      return COMPARE;
    case "table":
      return TABLE;
    case "not":
      return NOT;
    case "and":
      return AND;
    case "or":
      return OR;
    case "if":
    case "times":
    case "draw":
      return LOOSE;
    default:
      return VALUE;
  }
}
