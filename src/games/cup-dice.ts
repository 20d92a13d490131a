// Reads the text that says which dice a cup holds.
import { DiceError } from "../core/errors.js";
import { quote } from "../core/quote.js";
import { isWholeIn } from "../core/whole.js";
import { areSides } from "../die/rules.js";
import { readingOf } from "../notation/formula.js";
import type { Node } from "../tree/nodes.js";
import { formulaIn } from "../tree/traverse.js";

export const MOST_IN_CUP = 100;
const PLAIN_ONLY = "A cup takes only plain dice, such as 5d6 or 3d6+2d8.";

/** The sides of each die, in written order. */
export function sidesIn(text: string): number[] {
  if (typeof text !== "string") {
    throw new DiceError("INVALID", `A cup's dice are text, such as "5d6", not ${quote(text)}.`);
  }
  const all: number[] = [];
  const formula = formulaIn(readingOf(text, undefined).rule);
  if (!formula) throw new DiceError("INVALID", PLAIN_ONLY);
  for (const term of termsOf(formula)) {
    const plain = term.type === "dice" && term.modifiers.length === 0;
    const count = plain && term.count.type === "number" && term.count.value;
    const sides = plain && term.sides.type === "number" && term.sides.value;
    if (!isWholeIn(count, 0, Infinity) || sides === false) {
      throw new DiceError("INVALID", PLAIN_ONLY, term.span);
    }
    if (!areSides(sides)) throw new DiceError("INVALID", "A die in a cup needs at least 2 sides.", term.span);
    if (all.length + count > MOST_IN_CUP) {
      throw new DiceError("LIMIT", `A cup holds at most ${MOST_IN_CUP} dice.`, term.span);
    }
    all.push(...Array<number>(count).fill(sides));
  }
  if (all.length === 0) throw new DiceError("INVALID", "A cup needs at least one die.");
  return all;
}

function termsOf(node: Node): Node[] {
  const isSum = node.type === "arithmetic" && node.rest.every(({ operator }) => operator === "+");
  return isSum ? [node.first, ...node.rest.map(({ operand }) => operand)].flatMap(termsOf) : [node];
}
