// A polynomial in x is one bigint when x is a large power of two, so one operation does for all its weights
// (Kronecker substitution).
import { bitsIn } from "../../core/fraction.js";
import { type Differenced, differenced, type Term, tidy } from "./algebra.js";
import type { Budget } from "./budget.js";
import type { Polynomial } from "./polynomial.js";
import { BYTES, divisionWork, multiplicationWork, packingWork, WORK, wordsIn } from "./work.js";

/** `digits * x^low`. */
export interface Packed {
  readonly low: number;
  readonly digits: bigint;
  /** At least the number of coefficients, which is cheaper to carry than to measure. */
  readonly length: number;
}

export const ZERO: Packed = { low: 0, digits: 0n, length: 0 };
export const ONE: Packed = { low: 0, digits: 1n, length: 1 };

// Up to here one product costs no more than the few operations that differences would need.
const SHORT_WORDS = 32;

/** Gives `target + source * some polynomial`. */
export type Multiplier = (target: Packed, source: Packed) => Packed;

/** About the work of `Packing.product`. */
export function productWork(a: Polynomial, b: Polynomial, largest: bigint): number {
  const [left, right, words] = [a.weights.length, b.weights.length, bitsIn(largest) / 64];
  return (
    2 * WORK.call + (left + right) * packingWork(words) + multiplicationWork(left * words, right * words)
  );
}

/** Coefficients may be of any size on the way, if those that are read are from `-largest` to `largest`. */
export class Packing {
  readonly #words: number;
  readonly #bits: number;
  readonly #budget: Budget;

  constructor(largest: bigint, budget: Budget) {
    this.#bits = bitsIn(2n * largest);
    this.#words = this.#bits / 64;
    this.#budget = budget;
  }

  /** `target + source * factor * x^power`. */
  add(target: Packed, source: Packed, factor = 1n, power = 0): Packed {
    if (factor === 0n || source.length === 0) return target;
    const from = source.low + power;
    const plain = factor === 1n || factor === -1n;
    const work = plain ? 0 : multiplicationWork(source.length * this.#words, wordsIn(factor));
    if (target.length === 0) {
      this.#pay(source.length, work);
      return {
        low: from,
        digits: factor === 1n ? source.digits : source.digits * factor,
        length: source.length,
      };
    }
    const low = Math.min(target.low, from);
    const length = Math.max(target.low + target.length, from + source.length) - low;
    this.#pay(length, work + WORK.packedWord * length * this.#words);
    let part = plain ? source.digits : source.digits * factor;
    let earlier = target.digits;
    if (from > low) part <<= BigInt((from - low) * this.#bits);
    else if (target.low > low) earlier <<= BigInt((target.low - low) * this.#bits);
    return { low, digits: factor === -1n ? earlier - part : earlier + part, length };
  }

  /** `target + source * terms`, for a polynomial that has few terms. */
  #addTimes(target: Packed, source: Packed, terms: readonly Term[]): Packed {
    let sum = target;
    let multiple = source;
    let size = 1n;
    for (const { 0: power, 1: factor } of terms) {
      // The two ends of a run have opposite factors, so they share one product.
      if (factor !== size && factor !== -size) {
        multiple = this.add(ZERO, source, factor);
        size = factor;
      }
      sum = this.add(sum, multiple, factor === size ? 1n : -1n, power);
    }
    return sum;
  }

  times(a: Packed, b: Packed): Packed {
    if (a.length === 0 || b.length === 0) return ZERO;
    const length = a.length + b.length - 1;
    this.#pay(length, multiplicationWork(a.length * this.#words, b.length * this.#words));
    return { low: a.low + b.low, digits: a.digits * b.digits, length };
  }

  product(a: Polynomial, b: Polynomial): Polynomial {
    this.reserve(a.weights.length + b.weights.length);
    return this.unpack(this.times(this.#packed(a), this.#packed(b)));
  }

  /** Where `b` divides `a`. */
  #quotient(a: Packed, b: Packed): Packed {
    const [long, short] = [a.length * this.#words, (b.length - 1) * this.#words];
    this.#pay(a.length, Math.min(divisionWork(long, short), 4 * multiplicationWork(long, short + 1)));
    return { low: a.low - b.low, digits: a.digits / b.digits, length: a.length - b.length + 1 };
  }

  /** Chooses the quickest way to multiply by a polynomial: all at once, or by the terms of its differences. */
  multiplier({ low, weights }: Polynomial): Multiplier {
    if (weights.length <= 1) return (target, source) => this.add(target, source, weights[0] ?? 0n, low);
    const words = this.#words;
    const size = weights.length * words;
    const atOnce = (): Multiplier => {
      const whole = this.#packed({ low, weights });
      return (target, source) =>
        target.length === 0 ? this.times(source, whole) : this.add(target, this.times(source, whole));
    };
    if (size <= SHORT_WORDS) return atOnce();
    const forms = differenced(weights, this.#budget);
    const perWord = ({ order, terms }: Differenced): number =>
      terms.reduce(
        (sum, [, factor]) =>
          sum + WORK.packedWord + (factor * factor === 1n ? 0 : multiplicationWork(1, 1) * wordsIn(factor)),
        order && divisionWork(1, order * words) - divisionWork(0, 0),
      );
    const { order, terms } = forms.reduce((best, form) => (perWord(form) < perWord(best) ? form : best));
    if (multiplicationWork(size, size) < size * perWord({ order, terms })) return atOnce();
    let divisor = ONE;
    for (let each = 0; each < order; each++) divisor = this.add(divisor, divisor, -1n, 1);
    return (target, source) => {
      if (source.length === 0) return target;
      const product = this.#addTimes(ZERO, source, terms);
      return this.add(target, order === 0 ? product : this.#quotient(product, divisor), 1n, low);
    };
  }

  /** Only the coefficients up to the power `highest` stay right. */
  upTo(packed: Packed, highest: number): Packed {
    const length = highest - packed.low + 1;
    if (length >= packed.length) return packed;
    if (length <= 0) return ZERO;
    this.#pay(length, WORK.packedWord * length * this.#words);
    return { low: packed.low, digits: BigInt.asUintN(length * this.#bits, packed.digits), length };
  }

  /** Counts the memory of so many coefficients that stay packed. */
  hold(length: number): void {
    this.#budget.hold(BYTES.word * this.#words * length);
  }

  /** Pays for the room of a result, so that one which is too large is refused before the work on it. */
  reserve(length: number): void {
    this.#budget.store(length, this.#words);
  }

  /** For a result whose room was reserved. */
  unpack({ low, digits, length }: Packed): Polynomial {
    const weights: bigint[] = [];
    const halve = (part: bigint, count: number): void => {
      if (count <= 1) return void weights.push(part);
      const bits = (count >> 1) * this.#bits;
      // Read with a sign, as a negative coefficient borrowed one from the next.
      const lower = BigInt.asIntN(bits, part);
      halve(lower, count >> 1);
      halve((part >> BigInt(bits)) + (lower < 0n ? 1n : 0n), count - (count >> 1));
    };
    halve(BigInt.asIntN(length * this.#bits, digits), length);
    return tidy(low, weights);
  }

  #packed({ low, weights }: Polynomial): Packed {
    const { length } = weights;
    this.#pay(length, (length * packingWork(this.#words)) / 2);
    const joined = (from: number, count: number): bigint => {
      if (count === 1) return weights[from] ?? 0n;
      const half = count >> 1;
      return joined(from, half) + (joined(from + half, count - half) << BigInt(half * this.#bits));
    };
    return { low, digits: joined(0, length), length };
  }

  #pay(length: number, work: number): void {
    this.#budget.spend(WORK.packed + work);
    this.#budget.fitWhole(length * this.#words);
  }
}
