import { DiceError, type Span } from "../../core/errors.js";
import { bitsIn } from "../../core/fraction.js";

// Work is counted, never timed, so that every machine gives the same answer. A unit is about a
// nanosecond on a slow server.
const MOST_WORK = 8e8;
// Charging this much for each stored 64-bit word also holds memory under about 100 MB.
const WORK_PER_STORED_WORD = 64;
const WORK_PER_STORED_VALUE = 900;

/** The size of a bigint in 64-bit words. */
export function wordsIn(whole: bigint): number {
  return Math.ceil(bitsIn(whole) / 64);
}

/** The work of one multiplication and one addition, on bigints of so many words. */
export function stepWork(a: number, b: number): number {
  return 200 + 2 * a * b + 10 * (a + b);
}

/** The work of multiplying very long bigints, which engines do in less than quadratic time. */
export function multiplicationWork(a: number, b: number): number {
  const [short, long] = a < b ? [a, b] : [b, a];
  return long * (10 + Math.min(3 * short, 17 * Math.sqrt(short), 1800));
}

export class TooMuchWork extends DiceError {
  constructor(span?: Span) {
    super("LIMIT", "This is too large to work out exactly, but you can simulate it for an estimate.", span);
  }
}

/** One for each call of `odds`. Work is paid for before it is done. */
export class Budget {
  #left: number;

  /** A `share` below 1 is for odds that are wanted only if they come cheaply. */
  constructor(share = 1) {
    this.#left = share * MOST_WORK;
  }

  spend(work: number): void {
    this.#left -= work;
    if (!(this.#left >= 0)) throw new TooMuchWork();
  }

  store(values: number, words: number): void {
    this.spend(values * (WORK_PER_STORED_VALUE + WORK_PER_STORED_WORD * words));
  }

  /** `base ** times`, which can be vast. */
  raise(base: bigint, times: number): bigint {
    if (base <= 1n || times <= 1) return times === 0 ? 1n : base;
    const words = (bitsIn(base) * times) / 64;
    this.spend(200 + words * Math.min(words, 500));
    return base ** BigInt(times);
  }
}
