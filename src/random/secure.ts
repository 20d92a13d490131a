import { checkSides, fairFace, type Random } from "./random.js";

// Asking the system for one word at a time is over 100 times slower. Half a word does for most dice.
const halves = new Uint16Array(16_384);
const HALF = 2 ** 16;
let used = halves.length;

function nextHalf(): number {
  if (used === halves.length) {
    crypto.getRandomValues(halves);
    used = 0;
  }
  return halves[used++] as number;
}

function nextWord(): number {
  return nextHalf() * HALF + nextHalf();
}

/** For sides that are known to be good. */
export function secureFace(sides: number): number {
  if (sides > HALF) return fairFace(sides, nextWord);
  for (;;) {
    const half = nextHalf();
    const remainder = half % sides;
    if (half - remainder + sides <= HALF) return remainder + 1;
  }
}

/** The system's cryptographic generator: the default everywhere. */
export const secureRandom: Random = Object.freeze({
  face: (sides: number): number => secureFace(checkSides(sides)),
});
