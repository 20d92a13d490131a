// The fast path for the line of a sum of unlabelled dice and numbers, which is most of what a bot prints.
// It writes what `rollLine` would, without making the roll's dice and working first.
import { type Reading, SURELY_SPELLED_OUT } from "../notation/reading.js";
import type { Node, Operation } from "../tree/nodes.js";
import { isSum } from "../tree/traverse.js";
import { COMPOUNDED, DrawnDie, MARK, marksIn, type Worked } from "./drawn.js";
import type { RolledResult } from "./results.js";
import { showDie } from "./show-dice.js";
import { TEXT } from "./style.js";

const MOST_REMEMBERED = 128;
/** A die's text with the comma after it, by its face and fate. Fewer pieces make a string much quicker. */
const texts: (string | undefined)[] = Array(MOST_REMEMBERED * 4 * COMPOUNDED);

function dieText(face: number, value: number, kept: boolean, marks: number, more: boolean): string {
  const usual = face === value && face >= 0 && face < MOST_REMEMBERED && marks < COMPOUNDED;
  const key = ((marks * 2 + Number(kept)) * 2 + Number(more)) * MOST_REMEMBERED + face;
  let text = usual ? texts[key] : undefined;
  if (text === undefined) {
    const die = {
      sides: 0,
      face,
      value,
      kept,
      marks: marksIn(marks),
      ...(marks >= COMPOUNDED && { compounded: true as const }),
    };
    text = [showDie(die, TEXT, false), more ? ", " : "]"].join("");
    if (usual) texts[key] = text;
  }
  return text;
}

/** As `[3, 5, 1]`, for at least one face. */
export function plainList(faces: readonly number[], from: number, count: number): string {
  let list = "[";
  for (let left = count, at = from; left > 0; left--, at++)
    list += dieText(faces[at] as number, faces[at] as number, true, 0, left > 1);
  return list;
}

/** Whether its canonical text is just the formula, and can be printed as it is. */
export function isBare({ plain, comments, canonical, hasControls }: Reading): boolean {
  return plain && !comments && !hasControls && canonical.length <= SURELY_SPELLED_OUT;
}

export function signOf({ operator }: Operation): string {
  return operator === "+" ? " + " : " - ";
}

/** The working of the line, or undefined if this is no such sum. */
export function quickWorking({ working, drawn }: RolledResult): string | undefined {
  const { node } = working;
  const sum = node.type === "arithmetic" && isSum(node as Node) && !working.labelled ? node : undefined;
  const terms = sum ? (working.parts as Worked[]) : [working];
  let [line, at] = ["", 0];
  for (let place = 0; place < terms.length; place++) {
    const term = terms[place] as Worked;
    const { type } = term.node;
    if (term.parts || term.labelled || typeof term.value !== "number") return undefined;
    if (sum && place > 0) line += signOf(sum.rest[place - 1] as Operation);
    if (type === "number" || type === "variable") {
      line += term.value;
      continue;
    }
    const first = drawn[at];
    if (type !== "dice" || !first || (first instanceof DrawnDie ? first.source : first).part !== term)
      return undefined;
    if (!(first instanceof DrawnDie)) {
      if (first.shown.length === 0) return undefined;
      line += plainList(first.shown, 0, first.shown.length);
      at++;
      continue;
    }
    line += "[";
    for (let more = true; more; ) {
      const { face, value, kept, marks, word } = drawn[at++] as DrawnDie;
      if (word !== undefined || marks & MARK.rerolled) return undefined;
      more = at < drawn.length && (drawn[at] as Partial<DrawnDie>).source === first.source;
      line += dieText(face, value, kept, marks, more);
    }
  }
  return at > 0 ? line : undefined;
}
