// Roll20 and Foundry paste a variable's text into the formula. Here its dice are rolled as if in brackets,
// which is allowed only where the two come to the same.
import type { Node, Variable } from "../tree/nodes.js";
import { hasDice } from "../tree/traverse.js";
import { BRACKETED, LABEL, PRODUCT, precedence, SIGN, SUM } from "./precedence.js";
import type { Scanner } from "./scanner.js";

/** What pasted text must be like, if it is to mean what it would in brackets. */
export interface Needs {
  /** The loosest that it may bind. */
  readonly precedence: number;
  readonly dice: boolean;
  /** Whether nothing follows, which a comment in the text would swallow. */
  readonly last: boolean;
}

export interface Use {
  readonly variable: Variable;
  /** Absent in a dialect that does not paste. */
  needs: Needs | undefined;
}

/** For a variable from `start` to the cursor. */
export function neededAt({ text, at }: Scanner, start: number): Needs {
  let from = start;
  while (from > 0 && "-+ ".includes(text.charAt(from - 1))) from--;
  const [signs, before] = [text.slice(from, start), text.slice(Math.max(from - 2, 0), from)];
  const after = text.slice(at).replace(/^(?: *\[[^[\]]*\])+/, " ");
  const touched = (signs === "" && /[a-z!]$/.test(before)) || /[<>=]$/.test(before) || after[0] === "d";
  const levels = [
    touched ? BRACKETED : SUM,
    /^ *(\*\*|\^)/.test(after) ? LABEL : SUM,
    /(\*\*|[/^]|[^d]%)$/.test(before) ? SIGN : SUM,
    signs.includes("-") || /[*x]$/.test(before) || /^ *([*/%]|x *\d)/.test(after) ? PRODUCT : SUM,
  ];
  return { precedence: Math.max(...levels), dice: true, last: after.trim() === "" };
}

/** How tightly text binds once it is pasted. `inner` says that of a variable that the text hangs on. */
export function pastedPrecedence(
  node: Node,
  inner: (variable: Variable) => number,
  bracketed: (node: Node) => boolean,
): number {
  if (bracketed(node)) return BRACKETED;
  if (node.type === "variable") return inner(node);
  // 2*(7%4) is not 2*7%4, so a remainder is as loose as a sum.
  if (node.type === "arithmetic" && node.rest.some(({ operator }) => operator === "%")) return SUM;
  const within =
    node.type === "label" || node.type === "negate"
      ? pastedPrecedence(node.operand, inner, bracketed)
      : BRACKETED;
  return Math.min(precedence(node), within);
}

export function pastesAlike(needs: Needs, value: Node, level: number, commented: boolean): boolean {
  return level >= needs.precedence && (needs.dice || !hasDice(value)) && (needs.last || !commented);
}
