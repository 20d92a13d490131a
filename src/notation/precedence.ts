import { order } from "../core/exact.js";
import type { Node } from "../tree/nodes.js";
import { isSum } from "../tree/traverse.js";

// How tightly each kind of node binds.
export const LOOSE = 0;
export const OR = 1;
export const AND = 2;
export const NOT = 3;
export const COMPARE = 4;
export const SUM = 5;
export const PRODUCT = 6;
export const SIGN = 7;
export const POWER = 8;
export const LABEL = 9;
export const VALUE = 10;
export const BRACKETED = 11;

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
    case "not":
      return NOT;
    case "and":
      return AND;
    case "or":
      return OR;
    case "if":
    case "times":
      return LOOSE;
    default:
      return VALUE;
  }
}
