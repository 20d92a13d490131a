// Text that has one meaning here, but that many players, or the real table, would take in another way.
import { excerpt, printable } from "../../core/quote.js";
import { LABEL } from "../../notation/precedence.js";
import { print } from "../../notation/print.js";
import type { Reading } from "../../notation/reading.js";
import { standard } from "../../notation/standard.js";
import type { Arithmetic, Node } from "../../tree/nodes.js";
import { childrenOf, hasDice, isSum, nodesIn } from "../../tree/traverse.js";

// After dice, a larger number is a rulebook's multiplier, as in 2d6x10 gold.
const MOST_REPEATS_AFTER = 9;

/** Each once, as whole sentences. */
export function notesOn({ rule, text, dialect, notes = [] }: Reading): string[] {
  const found = new Set(notes);
  const elsewhere = dialect === standard ? "" : " in the standard notation";
  const visit = (node: Node, parent?: Node): void => {
    const advice = repeatAdvice(node, parent, text) ?? digitsAdvice(node);
    if (advice) found.add(`${advice}${elsewhere}.`);
    for (const child of childrenOf(node)) visit(child, node);
  };
  for (const node of rule.flatMap(nodesIn)) visit(node);
  return [...found].map((note) => printable(`Note: ${note}`));
}

/** `6x4d6k3` and `4d6k3x6`. */
function repeatAdvice(node: Node, parent: Node | undefined, text: string): string | undefined {
  const second = node.type === "arithmetic" && node.rest.length === 1 ? node.rest[0] : undefined;
  if (second?.operator !== "*") return undefined;
  const { first } = node as Arithmetic;
  if (!/[xｘ×][\s(]*$/i.test(text.slice(first.span.end, second.operand.span.start))) return undefined;
  const leads = first.type === "number";
  const [count, dice] = leads ? [first, second.operand] : [second.operand, first];
  const rolls = count.type === "number" && typeof count.value === "number" ? count.value : 0;
  if (rolls < 2 || (!leads && rolls > MOST_REPEATS_AFTER) || !hasDice(dice)) return undefined;
  // The bonus of 3x1d20+5 goes with each roll.
  const whole = leads && parent?.type === "arithmetic" && isSum(parent) && parent.first === node;
  const each = whole ? { ...parent, first: dice } : dice;
  const spelling = print({ type: "times", count, each, span: node.span });
  return `The x multiplies one roll by ${rolls}. For ${rolls} separate rolls, write ${excerpt(spelling)}`;
}

/** `d66` and `d666`. */
function digitsAdvice(node: Node): string | undefined {
  if (node.type !== "dice" || node.sides.type !== "number") return undefined;
  const sides = node.sides.value;
  if (sides !== 66 && sides !== 666) return undefined;
  const [digits, one] =
    sides === 66
      ? ["two d6 as tens and units", "1d6*10+1d6"]
      : ["three d6 as hundreds, tens and units", "1d6*100+1d6*10+1d6"];
  const { count } = node;
  const single = count.type === "number" && count.value === 1;
  const spelling = single ? one : `${excerpt(print(count, LABEL))} times ${one}`;
  return `A d${sides} has ${sides} sides. For ${digits}, write ${spelling}`;
}
