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
  readonly #budget: Budget;

  /** Pays at once for `rounds` rounds, each of so many binomials, so that what is too large is refused before any work. */
  constructor(length: number, rounds: number, terms: number, largest: bigint, budget: Budget) {
    const words = wordsIn(largest);
    this.#budget = budget;
    const binomialWork = (terms * rounds * (rounds + 1) * stepWork(words, Math.ceil(rounds / 96))) / 2;
    budget.store(length, words, rounds * 2 * coefficientWork(words, 0) + binomialWork / length);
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
