import { DiceError } from "../core/errors.js";
import { quote } from "../core/quote.js";
import { isWholeIn } from "../core/whole.js";
import { MAX_SIDES, type Random } from "./random.js";

/** Gives the listed faces in order: for tests, and for real dice on a table. */
export function scriptedRandom(faces: Iterable<number>): Random {
  const script = typeof faces?.[Symbol.iterator] === "function" ? faces[Symbol.iterator]() : undefined;
  if (typeof script?.next !== "function") {
    throw new DiceError("INVALID", `A script is a list of faces, not ${quote(faces)}.`);
  }
  return {
    face(sides: number): number {
      if (!isWholeIn(sides, 1, MAX_SIDES)) {
        throw new DiceError(
          "INVALID",
          `A die needs a whole number of sides, at most 2^32, not ${quote(sides)}.`,
        );
      }
      const { done, value } = script.next();
      if (done) throw new DiceError("INVALID", `A d${sides} was wanted, but the scripted faces ran out.`);
      if (isWholeIn(value, 1, sides)) return value;
      throw new DiceError(
        "INVALID",
        `A d${sides} was wanted, but the next scripted face is ${quote(value)}.`,
      );
    },
  };
}
