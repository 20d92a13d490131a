// A polynomial in x is one bigint when x is a large power of two, so one operation does for all its weights.
import { bitsIn } from "../../core/fraction.js";
import type { Budget } from "./budget.js";
import { unpacked } from "./polynomial.js";
import { multiplicationWork, WORK, wordsIn } from "./work.js";

export interface Packed {
  readonly digits: bigint;
  /** At least the number of coefficients, which is cheaper to carry than to measure. */
  readonly length: number;
}

/** `factor * x^power`. */
export type Term = readonly [power: number, factor: bigint];

export const ZERO: Packed = { digits: 0n, length: 0 };
export const ONE: Packed = { digits: 1n, length: 1 };

/** Coefficients may be of any size or sign on the way, if those that are read are from 0 to `largest`. */
export class Packing {
  readonly #bits: number;
  readonly #words: number;
  readonly #budget: Budget;

  constructor(largest: bigint, budget: Budget) {
    this.#bits = bitsIn(largest);
    this.#words = this.#bits / 64;
    this.#budget = budget;
  }

  /** `target + source * factor * x^power`. */
  add(target: Packed, source: Packed, factor = 1n, power = 0): Packed {
    if (factor === 0n || source.length === 0) return target;
    const length = Math.max(target.length, source.length + power);
    const plain = factor === 1n || factor === -1n;
    this.#budget.spend(
      WORK.value +
        WORK.packedWord * length * this.#words +
        (plain ? 0 : multiplicationWork(source.length * this.#words, wordsIn(factor)) / 2),
    );
    let part = plain ? source.digits : source.digits * factor;
    if (power > 0) part <<= BigInt(power * this.#bits);
    return { digits: factor === -1n ? target.digits - part : target.digits + part, length };
  }

  /** `target + source * terms`, for a polynomial that has few terms. */
  addTimes(target: Packed, source: Packed, terms: readonly Term[]): Packed {
    let sum = target;
    for (const [power, factor] of terms) sum = this.add(sum, source, factor, power);
    return sum;
  }

  times(a: Packed, b: Packed): Packed {
    this.#budget.spend(WORK.value + multiplicationWork(a.length * this.#words, b.length * this.#words));
    return { digits: a.digits * b.digits, length: a.length + b.length - 1 };
  }

  /** Where `b` divides `a`. */
  quotient(a: Packed, b: Packed): Packed {
    this.#budget.spend(4 * multiplicationWork(a.length * this.#words, b.length * this.#words));
    return { digits: a.digits / b.digits, length: a.length };
  }

  /** Pays for the room of a result before the work on it starts. */
  reserve(length: number): void {
    this.#budget.store(length, this.#words);
  }

  /** The first `length` coefficients, for which room was reserved. */
  coefficients({ digits }: Packed, length: number): bigint[] {
    return unpacked(digits, length, this.#bits).reverse();
  }
}
