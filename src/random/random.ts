import { DiceError } from "../core/errors.js";
import { quote } from "../core/quote.js";
import { isWholeIn } from "../core/whole.js";

/** Where dice get their faces. */
export interface Random {
  /** A whole number, uniform in 1..sides. */
  face(sides: number): number;
}

/** A face comes from one 32-bit word. */
export const MAX_SIDES = 2 ** 32;

export function checkSides(sides: number): number {
  if (isWholeIn(sides, 1, MAX_SIDES)) return sides;
  throw new DiceError("INVALID", `A die needs a whole number of sides, at most 2^32, not ${quote(sides)}.`);
}

/** Words past the last whole run of `sides` are dropped, or they would favour the low faces. */
export function fairFace(sides: number, nextWord: () => number): number {
  checkSides(sides);
  for (;;) {
    const word = nextWord();
    // The shift makes the engine hold a small remainder as an integer, though the word was not one.
    const remainder = (word % sides) >>> 0;
    if (word - remainder + sides <= MAX_SIDES) return remainder + 1;
  }
}

/** Draws from a source that may be a caller's own, so a wrong face cannot become a wrong total. */
export function drawFace(random: Random, sides: number): number {
  const face = random.face(sides);
  if (isWholeIn(face, 1, sides)) return face;
  throw new DiceError("INVALID", `A d${sides} was wanted, but the random source gave ${quote(face)}.`);
}
