// Roll20 and Foundry paste a variable's text into the formula. Here its dice are rolled as if in brackets,
// which is allowed only where the two come to the same.
import type { DiceError } from "../core/errors.js";
import { excerpt, quote } from "../core/quote.js";
import type { Node, Result, Rule, Step, Variable } from "../tree/nodes.js";
import { asValue, hasDice } from "../tree/traverse.js";
import { type Prompt, unsupported } from "./dialect.js";
import { BRACKETED, LABEL, PRODUCT, precedence, SIGN, SUM } from "./precedence.js";
import type { Scanner } from "./scanner.js";

/** What pasted text must be like, if it is to mean what it would in brackets. */
interface Needs {
  /** The loosest that it may bind. */
  readonly precedence: number;
  readonly dice: boolean;
  /** Whether nothing follows, which a comment in the text would swallow. */
  readonly last: boolean;
}

export interface Use {
  readonly variable: Variable;
  /** Absent unless it is written as a prompt. */
  readonly prompt: Prompt | undefined;
  /** Absent in a dialect that does not paste. */
  needs: Needs | undefined;
}

/** For a variable from `start` to the cursor. */
export function neededAt(scanner: Scanner, start: number): Needs {
  const { text, at } = scanner;
  let from = start;
  while (from > 0 && "-+ ".includes(text.charAt(from - 1))) from--;
  const [signs, before] = [text.slice(from, start), text.slice(Math.max(from - 2, 0), from)];
  const next = at + (scanner.sees(/(?: *\[[^[\]]*\])* */y)?.length ?? 0);
  const touched = (signs === "" && /[a-z!]$/.test(before)) || /[<>=]$/.test(before) || text[at] === "d";
  const levels = [
    touched ? BRACKETED : SUM,
    scanner.sees(/\*\*|\^/y, next) ? LABEL : SUM,
    /(\*\*|[/^]|[^d]%)$/.test(before) ? SIGN : SUM,
    signs.includes("-") || /[*x]$/.test(before) || scanner.sees(/[*/%]|x *\d/y, next) ? PRODUCT : SUM,
  ];
  // After dice, Foundry's x explodes.
  return { precedence: Math.max(...levels), dice: text[next] !== "x", last: next === text.length };
}

/** How tightly text binds once it is pasted. `inner` says that of a variable that the text hangs on. */
function pastedPrecedence(
  node: Node,
  inner: (variable: Variable) => number,
  bracketed: (node: Node) => boolean,
): number {
  if (bracketed(node) || node.type === "number") return BRACKETED;
  if (node.type === "variable") return inner(node);
  // 2*(7%4) is not 2*7%4, so a remainder is as loose as a sum.
  if (node.type === "arithmetic" && node.rest.some(({ operator }) => operator === "%")) return SUM;
  const within =
    node.type === "label" || node.type === "negate"
      ? pastedPrecedence(node.operand, inner, bracketed)
      : BRACKETED;
  return Math.min(precedence(node), within);
}

/** As much of a reading as pasting needs. */
export interface ReadText {
  readonly text: string;
  readonly rule: Rule;
  readonly comments: ReadonlyMap<Step | Result, string> | undefined;
  readonly uses: readonly Use[];
  readonly isBracketed: (node: Node) => boolean;
}

/** A variable's text, as it is once its own variables are pasted into it. */
export interface Pasted {
  readonly text: string;
  readonly value: Node;
  readonly precedence: number;
  readonly dice: boolean;
  readonly commented: boolean;
}

/** `inner` gives the text of a variable that this text uses, if it has one. */
export function asPasted(reading: ReadText, inner: (variable: Variable) => Pasted | undefined): Pasted {
  const { text, rule, comments, uses, isBracketed } = reading;
  const value = asValue(rule);
  const within = uses.map(({ variable }) => inner(variable));
  const level = pastedPrecedence(value, (variable) => inner(variable)?.precedence ?? BRACKETED, isBracketed);
  // A leading plus is not in the tree, but it matters when pasted: `kh+2` does not keep two.
  const signed = /^\s*[+＋]/.test(text);
  return {
    text,
    value,
    precedence: Math.min(level, signed ? SIGN : BRACKETED),
    dice: hasDice(value) || within.some((each) => each?.dice),
    commented: Boolean(comments?.size) || within.some((each) => each?.commented),
  };
}

export function checkPasting({ variable, needs }: Use, { text, precedence, dice, commented }: Pasted): void {
  if (!needs || (precedence >= needs.precedence && (needs.dice || !dice) && (needs.last || !commented)))
    return;
  const what = `pasting ${quote(text)} for @${excerpt(variable.name)} here, which changes its meaning`;
  throw unsupported(`${what}; put round brackets round the variable`, variable.span);
}

/** For a variable with no operator between it and its neighbour, which the cursor is at. */
export function joinsPastedText(scanner: Scanner): DiceError {
  const length = scanner.sees(/[@?]\{[^{}]*\}|@?[\p{L}\d_.]+|./suy)?.length ?? 0;
  return unsupported(
    "a variable joined to its neighbour, as the result depends on the text that is pasted; write the operator or the dice",
    scanner.span(scanner.at, scanner.at + length),
  );
}
