// What each primitive costs. A unit is about a nanosecond on a slow server, and a word is 64 bits.
import type { Exact } from "../../core/exact.js";
import { bitsIn } from "../../core/fraction.js";

export const WORK = {
  step: 100,
  case: 2000,
  partOfCase: 600,
  /** Starting one product of single weights. */
  product: 200,
  /** Starting any operation on whole distributions. */
  call: 1000,
  /** Looking at one value of a distribution, and filing it in another. */
  value: 250,
  /** One comparison in a sort. */
  order: 70,
  orderOfFractions: 500,
  /** Division, remainder and powers go through bigints even when the result is whole. */
  slowOperator: 700,
  keyCharacter: 10,
  /** Charging this much for what is stored also holds the default budget to about 100 MB. */
  storedValue: 900,
  storedWord: 64,
  /** Starting one operation on packed polynomials. */
  packed: 500,
  /** Shifting and adding one word of a packed polynomial. */
  packedWord: 10,
} as const;

/** The memory that each thing takes. */
export const BYTES = {
  word: 8,
  /** A value of a distribution, with its entry in a map and in the answer. */
  value: 130,
  coefficient: 24,
  case: 200,
  partOfCase: 50,
  listsAtOnce: 4,
} as const;

const ONE_WORD = 2 ** 64;
const MOST_WORDS_COMPARED = 128;
const wordLimits: bigint[] = [];

/** The size of a bigint. Only a very long one is printed, which is slow. */
export function wordsIn(whole: bigint): number {
  let size = Math.abs(Number(whole));
  let words = 1;
  if (size < Infinity) {
    for (; size >= ONE_WORD; size /= ONE_WORD) words++;
    return words;
  }
  const positive = whole < 0n ? -whole : whole;
  for (let step = MOST_WORDS_COMPARED / 2; step > 0; step >>= 1) {
    const below = words + step - 1;
    wordLimits[below] ??= 1n << BigInt(64 * below);
    if (positive >= wordLimits[below]) words += step;
  }
  return words < MOST_WORDS_COMPARED ? words : Math.ceil(bitsIn(whole) / 64);
}

/** One multiplication and one addition, on bigints of so many words. */
export function stepWork(a: number, b: number): number {
  return 200 + 2 * a * b + 10 * (a + b);
}

/** One term of a recurrence: an addition, and a multiplication unless the factor has no words. */
export function coefficientWork(words: number, factorWords: number): number {
  return (40 + 4 * words) * (factorWords > 0 ? 2 : 1) + 2 * words * factorWords;
}

/** Long division. */
export function divisionWork(words: number, divisorWords: number): number {
  return 100 + words * (15 + 4 * divisorWords);
}

/** Multiplying very long bigints, which engines do in less than quadratic time. */
export function multiplicationWork(a: number, b: number): number {
  const short = Math.min(a, b);
  return Math.max(a, b) * (10 + Math.min(3 * short, 17 * Math.sqrt(short), 1800));
}

/** Raising to a power, where the result has so many words. */
export function powerWork(words: number): number {
  return 200 + words * Math.min(words, 500);
}

/** The most that Euclid's algorithm takes. */
export function reductionWork(words: number): number {
  return 3000 * words + 400 * words * words;
}

/** Turning one coefficient into a packed polynomial's digit, and back. */
export function packingWork(words: number): number {
  return 600 + 200 * words;
}

/** What a fraction costs beyond a whole number: mostly its reduction to lowest terms. */
export function fractionWork(value: Exact): number {
  if (typeof value === "number") return 0;
  const small = value.denominator < 2 ** 32 && value.numerator < 2 ** 32 && value.numerator > -(2 ** 32);
  return small ? 3000 : 12_000 * wordsIn(value.numerator * value.denominator);
}
