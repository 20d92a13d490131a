// What is rolled most: plain dice, whole numbers and variables, joined by + and -, labelled or not, and perhaps
// compared with another such sum.
import type { Comparison } from "../core/exact.js";
import { isWholeIn } from "../core/whole.js";
import type { Dice, Faces, Literal, Node, Variable } from "../tree/nodes.js";
import { isSum } from "../tree/traverse.js";
import { numberedFaces } from "./faces.js";

/** With no larger number, no total on the way is past 2^53. */
export const LARGEST_PLAIN = 2 ** 32;

interface PlainDiceTerm {
  readonly sign: number;
  readonly count: number;
  readonly faces: Faces;
}

/** As one flat sum. The right side of a comparison is taken off it, so that it is compared with 0. */
export class PlainSum {
  readonly terms: PlainDiceTerm[] = [];
  variables: { readonly sign: number; readonly variable: Variable }[] | undefined;
  comparison: Comparison | undefined;
  bonus = 0;
  dice = 0;

  /** Undefined unless the formula is such a sum, and has dice. */
  static of(formula: Node): PlainSum | undefined {
    const sum = new PlainSum();
    if (formula.type === "compare") sum.comparison = formula.comparison;
    const plain =
      formula.type === "compare"
        ? sum.#add(formula.left, 1) && sum.#add(formula.right, -1)
        : sum.#add(formula, 1);
    return plain && sum.dice > 0 ? sum : undefined;
  }

  #add(node: Node, sign: number): boolean {
    switch (node.type) {
      case "dice": {
        const { count, sides, modifiers } = node;
        if (modifiers.length > 0 || !isWholeLiteral(count, 0) || !isWholeLiteral(sides, 1)) return false;
        this.terms.push({ sign, count: count.value, faces: numberedFaces(sides.value, node.span) });
        this.dice += count.value;
        return true;
      }
      case "number":
        if (!isWholeLiteral(node, 0)) return false;
        this.bonus += sign * node.value;
        return true;
      case "variable":
        this.variables ??= [];
        this.variables.push({ sign, variable: node });
        return true;
      case "label":
        return this.#add(node.operand, sign);
      case "arithmetic":
        return (
          isSum(node) &&
          this.#add(node.first, sign) &&
          node.rest.every(({ operator, operand }) => this.#add(operand, operator === "-" ? -sign : sign))
        );
      default:
        return false;
    }
  }
}

function isWholeLiteral(node: Dice["sides"], least: number): node is Literal & { value: number } {
  return node.type === "number" && isWholeIn(node.value, least, LARGEST_PLAIN);
}
