// The first coefficients of a series that is built from powers of (1 - x^n) and divisions by (1 - x).
import type { Budget } from "./budget.js";
import { binomials } from "./weights.js";
import { coefficientWork, stepWork, wordsIn } from "./work.js";

/** `factor * x^start * (1 - x^stride)^n`, for some n. */
export interface Binomial {
  readonly factor: bigint;
  readonly start: number;
  readonly stride: number;
}

export class RunningSums {
  readonly #weights: bigint[];
  readonly #words: number;
  readonly #budget: Budget;

  /** Pays at once for `rounds` calls of `accumulate`, so that what is too large is refused before any work. */
  constructor(length: number, rounds: number, largest: bigint, budget: Budget) {
    this.#words = wordsIn(largest);
    this.#budget = budget;
    budget.store(length, this.#words);
    budget.spend(rounds * length * 2 * coefficientWork(this.#words, 0));
    this.#weights = new Array<bigint>(length).fill(0n);
  }

  get weights(): readonly bigint[] {
    return this.#weights;
  }

  addBinomials(n: number, terms: readonly Binomial[]): void {
    const weights = this.#weights;
    const row = this.#budget
      .briefly(() => binomials(n, this.#budget))
      .map((ways, k) => (k % 2 ? -ways : ways));
    this.#budget.spend(terms.length * row.length * stepWork(this.#words, Math.ceil(n / 64)));
    for (const { factor, start, stride } of terms)
      for (let k = 0, index = start; k <= n && index < weights.length; k++, index += stride)
        weights[index] = (weights[index] ?? 0n) + factor * (row[k] ?? 0n);
  }

  /** Divides by (1 - x). */
  accumulate(): void {
    const weights = this.#weights;
    for (let index = 1; index < weights.length; index++)
      weights[index] = (weights[index] ?? 0n) + (weights[index - 1] ?? 0n);
  }
}
