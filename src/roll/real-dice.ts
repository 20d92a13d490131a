import { DiceError } from "../core/errors.js";
import { excerpt, quote } from "../core/quote.js";
import { isWholeIn } from "../core/whole.js";
import type { Faces } from "../rules/faces.js";
import type { Draw } from "./throws.js";

/** What is printed on a face. A face with a word may be given by its place from 1 instead. */
export type Face = number | string;

export function describeDie({ sides, list, words }: Faces): string {
  const printed = words?.map(quote) ?? list;
  return printed ? `a die with faces ${excerpt(printed.join(", "))}` : `a d${sides}`;
}

/** The place of a face from 1, if the die can show it. */
export function placeOf(face: unknown, { sides, list, words }: Faces): number | undefined {
  const place =
    words && typeof face === "string"
      ? words.indexOf(face.trim().normalize()) + 1
      : list
        ? list.indexOf(face as number) + 1
        : face;
  return isWholeIn(place, 1, sides) ? place : undefined;
}

/** Dice rolled on a table, known by the values printed on them. */
export class RealDice {
  readonly #values: readonly Face[];
  #used = 0;

  constructor(values: readonly Face[]) {
    if (!Array.isArray(values)) throw new DiceError("INVALID", `faces must be a list, not ${quote(values)}.`);
    this.#values = values;
  }

  readonly draw: Draw = (faces) => {
    const given = this.#values.length;
    if (this.#used === given)
      throw new DiceError(
        "INVALID",
        `Too few faces: after the ${given} given, ${describeDie(faces)} is still to roll.`,
      );
    const value = this.#values[this.#used++];
    const place = placeOf(value, faces);
    if (place) return place;
    throw new DiceError(
      "INVALID",
      `Face number ${this.#used} is ${quote(value)}, which ${describeDie(faces)} cannot show.`,
    );
  };

  checkAllUsed(): void {
    if (this.#used === this.#values.length) return;
    throw new DiceError(
      "INVALID",
      `Too many faces: ${this.#values.length} were given, and ${this.#used} rolled.`,
    );
  }
}
