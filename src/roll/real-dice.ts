// Dice and cards on a real table, known by what is printed on them.
import { DiceError } from "../core/errors.js";
import { toNumber } from "../core/exact.js";
import { excerpt, quote } from "../core/quote.js";
import { isWholeIn } from "../core/whole.js";
import { type Faces, faceAt, isNumbered, runsOf } from "../rules/faces.js";
import { type Item, isCard } from "../rules/items.js";
import { sizeOfRun } from "../rules/runs.js";
import type { FaceRun } from "../tree/nodes.js";
import { itemOf } from "./members.js";
import type { Deck, Draw } from "./throws.js";

/**
 * What is printed on a face: a number, a word, or both, as in `"14 spades"`. A die's face with only a word may
 * be given by the number of its side, from 1, instead.
 */
export type Face = number | string;

const MOST_DESCRIBED = 30;
const NUMBER_AND_WORD = /^([-+]?\d+(?:\.\d+)?)\s+["“]?([^\s"“”][^"“”]*)["”]?$/;

function printedOn(item: Item): Face {
  if (!isCard(item)) return toNumber(item);
  return item.number === undefined ? item.word : `${toNumber(item.number)} ${item.word}`;
}

/** What is printed on the first so many sides. */
export function facesOn(faces: Faces | Deck, most: number): Face[] {
  if ("cards" in faces) return faces.cards.slice(0, most).map((card) => printedOn(itemOf(card)));
  return Array.from({ length: Math.min(faces.sides, most) }, (_, index) => printedOn(faceAt(faces, index)));
}

function describe(faces: Faces | Deck): string {
  if (!("cards" in faces) && isNumbered(faces)) return `a d${faces.sides}`;
  const some = [...new Set(facesOn(faces, MOST_DESCRIBED))];
  const listed = excerpt(some.map(quote).join(", ") + (faces.sides > MOST_DESCRIBED ? ", …" : ""));
  return "cards" in faces ? `a draw from ${listed}` : `a die with faces ${listed}`;
}

/** The number of the side that shows a face, from 1. `subject` says where the face came from, for a refusal. */
export function sideShowing(face: unknown, faces: Faces | Deck, subject: () => string): number {
  if (!("cards" in faces) && isNumbered(faces) && isWholeIn(face, 1, faces.sides)) return face;
  const sides = sidesShowing(face, faces);
  const [side, other] = sides.values();
  if (side !== undefined && other === undefined) return side;
  const [which] = sides.keys();
  const why =
    side === undefined
      ? `${describe(faces)} cannot show.${adviceFor(face, faces)}`
      : `is on several faces. Give its symbols too, as in ${quote(`${face} ${which}`)}.`;
  throw new DiceError("INVALID", `${subject()} ${quote(face)}, which ${why}`);
}

/** The first side for each different face that this could be, by its symbols. A number alone may be several. */
function sidesShowing(face: unknown, faces: Faces | Deck): Map<string | undefined, number> {
  const runs = "cards" in faces ? faces.cards.map((card) => runOfOne(itemOf(card))) : runsOf(faces);
  const found = new Map<string | undefined, number>();
  const onlyWords = runs[0]?.from === undefined;
  if (onlyWords && !("cards" in faces) && isWholeIn(face, 1, faces.sides)) return found.set(undefined, face);
  const text = typeof face === "string" ? face.trim().normalize() : undefined;
  const [, digits, symbols] = (onlyWords ? undefined : NUMBER_AND_WORD.exec(text ?? "")) ?? [];
  const number = digits === undefined ? face : Number(digits);
  let first = 1;
  for (const run of runs) {
    const { from, length, word } = run;
    const offset = from === undefined ? 0 : typeof number === "number" ? number - toNumber(from) : -1;
    const fits = onlyWords ? word === text : symbols === undefined || word === symbols;
    if (fits && isWholeIn(offset, 0, length - 1) && !found.has(word)) found.set(word, first + offset);
    first += sizeOfRun(run);
  }
  const bare = found.get(undefined);
  return bare === undefined ? found : new Map([[undefined, bare]]);
}

function runOfOne(item: Item): FaceRun {
  const { number, word } = isCard(item) ? item : { number: item, word: undefined };
  return { copies: 1, from: number, length: 1, word };
}

const PERCENTILE = "Percentile dice are one d100: give 40 and 7 as 47, 00 and 7 as 7, and 00 and 0 as 100.";

function adviceFor(face: unknown, faces: Faces | Deck): string {
  if ("cards" in faces || !isNumbered(faces)) return "";
  const zero = face === 0 || face === "0" || face === "00";
  if (faces.sides === 10 && zero) return " A d10's 0 is a ten: give 10.";
  const tens = faces.sides === 10 && isWholeIn(face, 20, 90) && face % 10 === 0;
  return tens || (faces.sides === 100 && zero) ? ` ${PERCENTILE}` : "";
}

/** The faces of a whole roll, in the order drawn. */
export class RealDice {
  readonly #values: readonly Face[];
  #used = 0;
  #hasPercentile = false;

  constructor(values: readonly Face[]) {
    if (!Array.isArray(values)) throw new DiceError("INVALID", `faces must be a list, not ${quote(values)}.`);
    this.#values = values;
  }

  readonly draw: Draw = (faces) => {
    const given = this.#values.length;
    if (this.#used === given)
      throw new DiceError(
        "INVALID",
        `Too few faces: after the ${given} given, ${describe(faces)} is still to ${"cards" in faces ? "come" : "roll"}.`,
      );
    this.#hasPercentile ||= faces.sides === 100 && !("cards" in faces) && isNumbered(faces);
    return sideShowing(this.#values[this.#used++], faces, () => `Face number ${this.#used} is`);
  };

  checkAllUsed(): void {
    if (this.#used === this.#values.length) return;
    const counts = `Too many faces: ${this.#values.length} were given, and ${this.#used} rolled.`;
    throw new DiceError("INVALID", this.#hasPercentile ? `${counts} ${PERCENTILE}` : counts);
  }
}
