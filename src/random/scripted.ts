import { DiceError } from "../core/errors.js";
import { quote } from "../core/quote.js";
import { isWholeIn } from "../core/whole.js";
import type { Random } from "./random.js";

/** Gives the listed faces in order: for tests, and for real dice on a table. */
export function scriptedRandom(faces: Iterable<number>): Random {
  if (typeof faces?.[Symbol.iterator] !== "function") {
    throw new DiceError("INVALID", `A script is a list of faces, not ${quote(faces)}.`);
  }
  const script = faces[Symbol.iterator]();
  return {
    face(sides: number): number {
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
