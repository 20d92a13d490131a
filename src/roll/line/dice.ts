// Dice and cards in a line, each with its fate.
import type { Held } from "../../rules/choice.js";
import type { RolledDie } from "../result.js";
import type { Page } from "./page.js";
import type { Style } from "./style.js";

/** Whether a die shows just its face: it is kept, unmarked and unchanged. */
export function isUneventful({ face, value, kept, marks, word }: RolledDie): boolean {
  return marks.length === 0 && kept && (value === face || word !== undefined);
}

/** A comma and a number, ready joined: a line of fewer pieces is made in half the time. */
const NEXT_FACES = /* @__PURE__ */ Array.from({ length: 101 }, (_, face) => `, ${face}`);

/** As `6!`, `1→2`, `3 dropped`, `9 success` or `14 "spades"`. */
function dieText(die: RolledDie, style: Style, inDropped: boolean): string {
  const { face, value, kept, marks, compounded, word, symbols } = die;
  const exploded = marks.includes("exploded") ? "!" : "";
  let text =
    word === undefined
      ? `${face}${exploded}${value === face ? "" : `→${value}`}`
      : `"${style.words(word)}"${exploded}`;
  if (symbols !== undefined) text += ` "${style.words(symbols)}"`;
  if (compounded) text += " added";
  else if (marks.includes("rerolled")) text = style.discarded(text, "rerolled");
  else if (!kept && !inDropped) text = style.discarded(text, "dropped");
  for (const mark of marks) if (mark !== "exploded" && mark !== "rerolled") text += ` ${mark}`;
  return text;
}

/** Each replacement comes straight after the die that it replaced. */
export function inChains(indexes: readonly number[], dice: readonly RolledDie[]): readonly number[] {
  let at = 0;
  while (at < indexes.length && dice[indexes[at] as number]?.replacedBy === undefined) at++;
  if (at === indexes.length) return indexes;
  const replacements = new Set(indexes.map((index) => dice[index]?.replacedBy));
  const ordered = new Set<number>();
  for (const first of indexes.filter((index) => !replacements.has(index))) {
    for (
      let index: number | undefined = first;
      index !== undefined && !ordered.has(index);
      index = dice[index]?.replacedBy
    )
      ordered.add(index);
  }
  return [...ordered];
}

/**
 * One list for each run of dice of one size and label. Dice `inDropped` are in a subtotal that is itself
 * marked as dropped, so they need not be.
 */
export function putDice(page: Page, indexes: readonly number[], inDropped = false): void {
  const { dice, style } = page;
  const selection = page.select?.(indexes);
  const shown = selection?.shown ?? inChains(indexes, dice);
  let before = "[";
  for (let at = 0; at < shown.length; at++) {
    const die = dice[shown[at] as number] as RolledDie;
    const nextIndex = at + 1 < shown.length ? shown[at + 1] : undefined;
    const next = nextIndex === undefined ? undefined : dice[nextIndex];
    if (die.word !== undefined || die.symbols !== undefined || !isUneventful(die))
      page.put(before + dieText(die, style, inDropped));
    else page.put((before === ", " && NEXT_FACES[die.face]) || before + die.face);
    if (next && die.replacedBy === nextIndex) before = " to ";
    else if (next && (next.sides === die.sides || (next.card && die.card)) && next.label === die.label)
      before = ", ";
    else {
      page.put(die.label && die.label !== page.label ? `] ${style.words(die.label)}` : "]");
      before = " [";
    }
  }
  if (selection?.rest) page.put(shown.length > 0 ? ` ${selection.rest}` : selection.rest);
}

/** As `[6, 5]` or `[14 "spades", "joker"]`. */
export function putFaces(page: Page, faces: readonly number[] | Held["faces"]): void {
  page.put("[");
  for (const [index, face] of faces.entries()) {
    if (index > 0) page.put(", ");
    putFace(page, face);
  }
  page.put("]");
}

export function putFace(page: Page, face: number | Held["faces"][number]): void {
  if (typeof face === "number") page.put(`${face}`);
  else {
    const { number, word } = face;
    if (number !== undefined) page.putWords(number);
    if (word !== undefined) page.put(`${number === undefined ? "" : " "}"${page.style.words(word)}"`);
  }
}
