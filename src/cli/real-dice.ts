import { InvalidArgumentError } from "commander";
import { DiceError } from "../core/errors.js";
import { excerpt } from "../core/quote.js";
import { isWholeIn } from "../core/whole.js";
import { readNumber } from "../notation/number.js";
import type { Draw } from "../roll/roller.js";

/** Dice rolled on a table, known by the values printed on them. */
export class RealDice {
  readonly #values: readonly number[];
  #used = 0;

  constructor(text: string) {
    const values = text
      .trim()
      .split(/\s*[,，]\s*|\s+/)
      .map(readNumber);
    if (!values.every(Number.isInteger)) {
      throw new InvalidArgumentError("It must be whole numbers with commas between, as in 3,6,2,4.");
    }
    this.#values = values as number[];
  }

  readonly draw: Draw = ({ sides, list }) => {
    const value = this.#values[this.#used++];
    const die = list ? `a die with faces ${excerpt(list.join(", "))}` : `a d${sides}`;
    if (value === undefined) {
      throw new DiceError(
        "INVALID",
        `Too few faces: after the ${this.#values.length} given, ${die} is still to roll.`,
      );
    }
    const place = list ? list.indexOf(value) + 1 : value;
    if (isWholeIn(place, 1, sides)) return place;
    throw new DiceError("INVALID", `Face number ${this.#used} is ${value}, which ${die} cannot show.`);
  };

  checkAllUsed(): void {
    if (this.#used === this.#values.length) return;
    throw new DiceError(
      "INVALID",
      `Too many faces: ${this.#values.length} were given, and ${this.#used} rolled.`,
    );
  }
}
