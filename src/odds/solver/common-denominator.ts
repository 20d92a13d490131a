// All the chances or means of a graph are whole numbers over one denominator, so adding and comparing them needs
// no reduction. It grows only when a division would not be whole, and a numerator catches up when it is next read.
import { gcd } from "../../core/fraction.js";
import type { Budget } from "../distribution/budget.js";
import { quotient, times } from "../distribution/weights.js";
import { reductionWork, stepWork, wordsIn } from "../distribution/work.js";

export interface Amount {
  numerator: bigint;
  /** How many times the denominator had grown when the numerator was written. */
  era: number;
}

export class CommonDenominator {
  value = 1n;
  readonly #budget: Budget;
  readonly #earlier: bigint[] = [];
  /** How much it has grown since each earlier era. */
  #growth = new Map<number, bigint>();
  #words = 1;

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  read(amount: Amount): bigint {
    if (amount.era === this.#earlier.length || amount.numerator === 0n) return amount.numerator;
    let growth = this.#growth.get(amount.era);
    if (growth === undefined) {
      growth = quotient(this.value, this.#earlier[amount.era] as bigint, this.#budget);
      this.#growth.set(amount.era, growth);
    }
    this.write(amount, times(amount.numerator, growth, this.#budget));
    return amount.numerator;
  }

  write(amount: Amount, numerator: bigint): void {
    amount.numerator = numerator;
    amount.era = this.#earlier.length;
  }

  add(amount: Amount, numerator: bigint): void {
    this.write(amount, this.read(amount) + numerator);
  }

  /** Pays for one state, whose moves each take a product with a weight of at most `largest`. */
  payFor(moves: number, largest: bigint, isKept = true): void {
    this.#budget.spend(((moves + 3) * stepWork(this.#words, wordsIn(largest))) / 3);
    if (isKept) this.#budget.holdValues(1 / 4, 4 * this.#words);
  }

  /** Numerators that were read before this are out of date after it. */
  divided(numerator: bigint, divisor: bigint): bigint {
    if (divisor === 1n) return numerator;
    return numerator % divisor === 0n
      ? numerator / divisor
      : (this.allDivided([numerator], divisor)[0] as bigint);
  }

  allDivided(numerators: readonly bigint[], divisor: bigint): bigint[] {
    let common = divisor;
    for (const numerator of numerators) {
      const rest = numerator % common;
      if (rest === 0n) continue;
      this.#budget.spend(reductionWork(wordsIn(common)) / 4);
      common = gcd(common, rest);
    }
    if (common !== divisor) {
      this.#growth = new Map([[this.#earlier.length, divisor / common]]);
      this.#earlier.push(this.value);
      this.value = times(this.value, divisor / common, this.#budget);
      this.#words = wordsIn(this.value);
      this.#budget.store(1, this.#words);
    }
    return numerators.map((numerator) => numerator / common);
  }
}
