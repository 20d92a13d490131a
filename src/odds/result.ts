import { DiceError } from "../core/errors.js";
import { type Exact, toTotal } from "../core/exact.js";
import { Fraction, ratio } from "../core/fraction.js";
import { quote } from "../core/quote.js";
import type { Result } from "../tree/nodes.js";
import type { Budget } from "./distribution/budget.js";
import { ascending, type Distribution, massOf } from "./distribution/distribution.js";
import { lcm } from "./distribution/weights.js";
import { reductionWork, stepWork, wordsIn } from "./distribution/work.js";
import { oddsLine } from "./summary.js";

export interface Outcome {
  readonly value: number;
  readonly weight: bigint;
  /** Where the result is a word. `value` is then its place from 1. */
  readonly word?: string;
}

/** The chance of each total: its weight over the denominator. */
export interface Odds {
  readonly name?: string;
  /** Ascending, and every weight is above zero. */
  readonly outcomes: readonly Outcome[];
  readonly denominator: bigint;
  /** The chance that is not listed: 0 for a finite formula, and at most 1e-12 for an endless one. */
  readonly omitted: Fraction;
  /** The chance of the text's conditions, if it has a `given`. Every other figure takes them to hold. */
  readonly given?: Fraction;
  /** This, the variance, the range and quantiles are given that the outcome is a listed one. */
  readonly mean: Fraction;
  readonly variance: Fraction;
  readonly min: number;
  readonly max: number;
  /** The truth is at most `omitted` higher, as it is for `atLeast` and `atMost`. */
  chanceOf(value: number | string): Fraction;
  atLeast(value: number): Fraction;
  atMost(value: number): Fraction;
  /** The lowest total that is not exceeded with a chance of at least `p`; 0.5 gives the median. */
  quantile(p: number): number;
  // This is `toJSON(): OddsData`. Earlier releases said `object`, and a hand-made `Odds` that returns any object must
  // still compile, which TypeScript allows only for a generic method with overloads.
  /** Writes bigints as decimal strings. */
  toJSON<Data extends OddsData = OddsData>(): Data;
  toJSON<Data extends OddsData = OddsData>(key?: string): Data;
}

/** Odds as plain data, as `JSON.stringify` writes them. */
export interface OddsData {
  readonly name?: string;
  readonly outcomes: readonly { readonly value: number; readonly weight: string; readonly word?: string }[];
  readonly denominator: string;
  readonly omitted: ReturnType<Fraction["toJSON"]>;
  readonly given?: ReturnType<Fraction["toJSON"]>;
  readonly mean: ReturnType<Fraction["toJSON"]>;
  readonly variance: ReturnType<Fraction["toJSON"]>;
  readonly min: number;
  readonly max: number;
}

/** Reduces a fraction only when asked for it, which for large weights costs more than finding them. */
export class ExactOdds implements Odds {
  declare readonly name?: string;
  declare readonly given?: Fraction;
  readonly outcomes: readonly Outcome[];
  readonly denominator: bigint;
  readonly omitted: Fraction;
  readonly min: number;
  readonly max: number;
  readonly #exact: readonly (readonly [Exact, bigint])[];
  readonly #listed: bigint;
  /** Makes every total whole. */
  readonly #scale: bigint;
  readonly #words: readonly string[] | undefined;
  #mean: Fraction | undefined;
  #variance: Fraction | undefined;
  #running: bigint[] | undefined;

  constructor(
    distribution: Distribution,
    { name, value: { span } }: Result,
    words: readonly string[] | undefined,
    budget: Budget,
    given?: Fraction,
  ) {
    if (given) this.given = given;
    if (name !== undefined) this.name = name;
    this.#words = words;
    this.#exact = ascending(distribution, budget);
    this.#listed = massOf(distribution);
    this.#scale = 1n;
    const outcomes: Outcome[] = [];
    for (const [exact, weight] of this.#exact) {
      if (typeof exact !== "number") this.#scale = lcm(this.#scale, exact.denominator, budget);
      const value = toTotal(exact, span);
      // Two ratios may be nearest to one number.
      outcomes.push(
        outcomes.at(-1)?.value === value
          ? { value, weight: weight + (outcomes.pop() as Outcome).weight }
          : { value, weight },
      );
    }
    // Paid for now, so that no later question about these odds can take long.
    const [size, scaleWords] = [wordsIn(distribution.denominator), wordsIn(this.#scale)];
    budget.spend(
      reductionWork(3 * (size + scaleWords)) + this.#exact.length * stepWork(size + scaleWords, scaleWords),
    );
    this.outcomes = words
      ? outcomes.map((each) => ({ ...each, word: words[each.value - 1] as string }))
      : outcomes;
    this.denominator = distribution.denominator;
    this.omitted = new Fraction(this.denominator - this.#listed, this.denominator);
    this.min = (outcomes[0] as Outcome).value;
    this.max = (outcomes.at(-1) as Outcome).value;
  }

  get mean(): Fraction {
    this.#mean ??= new Fraction(this.#moment(1n), this.#listed * this.#scale);
    return this.#mean;
  }

  get variance(): Fraction {
    const listed = this.#listed;
    this.#variance ??= new Fraction(
      this.#moment(2n) * listed - this.#moment(1n) ** 2n,
      (listed * this.#scale) ** 2n,
    );
    return this.#variance;
  }

  chanceOf(given: number | string): Fraction {
    const value = typeof given === "string" ? this.#totalOf(given) : given;
    return new Fraction(this.#below(value, true) - this.#below(value, false), this.denominator);
  }

  atLeast(value: number): Fraction {
    return new Fraction(this.#listed - this.#below(value, false), this.denominator);
  }

  atMost(value: number): Fraction {
    return new Fraction(this.#below(value, true), this.denominator);
  }

  quantile(p: number): number {
    if (typeof p !== "number" || !(p >= 0 && p <= 1)) {
      throw new DiceError("INVALID", `A quantile is from 0 to 1, not ${quote(p)}.`);
    }
    // Halves, quarters and 1 are exact. Any other p stands for a ratio such as 5/6, so is compared as a number.
    const reaches = (weight: bigint): boolean =>
      Number.isInteger(p * 1024)
        ? 1024n * weight >= BigInt(p * 1024) * this.#listed
        : ratio(weight, this.#listed) >= p;
    const index = this.#firstWhere((each) => reaches(this.#weightBefore(each + 1)));
    return this.outcomes[index]?.value ?? this.max;
  }

  toString(): string {
    return oddsLine(this);
  }

  toJSON(): OddsData {
    const { omitted, mean, variance, min, max } = this;
    const outcomes = this.outcomes.map((outcome) => ({ ...outcome, weight: String(outcome.weight) }));
    return {
      ...(this.name !== undefined && { name: this.name }),
      outcomes,
      denominator: String(this.denominator),
      omitted: omitted.toJSON(),
      ...(this.given && { given: this.given.toJSON() }),
      mean: mean.toJSON(),
      variance: variance.toJSON(),
      min,
      max,
    };
  }

  /** A word that the rule does not have is more likely a slip than a question. */
  #totalOf(word: string): number {
    const index = this.#words?.indexOf(word.normalize()) ?? -1;
    if (index >= 0) return index + 1;
    const why = this.#words
      ? `This result is never the word ${quote(word)}`
      : `A total is a number, not ${quote(word)}`;
    throw new DiceError("INVALID", `${why}.`);
  }

  #moment(power: bigint): bigint {
    let sum = 0n;
    for (const [value, weight] of this.#exact) {
      const whole =
        typeof value === "number"
          ? BigInt(value) * this.#scale
          : value.numerator * (this.#scale / value.denominator);
      sum += whole ** power * weight;
    }
    return sum;
  }

  #below(value: number, orEqual: boolean): bigint {
    if (typeof value !== "number" || Number.isNaN(value)) {
      throw new DiceError("INVALID", `A total is a number, not ${quote(value)}.`);
    }
    const total = (index: number): number => (this.outcomes[index] as Outcome).value;
    return this.#weightBefore(
      this.#firstWhere((index) => (orEqual ? total(index) > value : total(index) >= value)),
    );
  }

  #weightBefore(index: number): bigint {
    if (!this.#running) {
      this.#running = [0n];
      for (const { weight } of this.outcomes) this.#running.push((this.#running.at(-1) as bigint) + weight);
    }
    return this.#running[index] as bigint;
  }

  /** The first index among the outcomes where a test, once true, stays true. */
  #firstWhere(test: (index: number) => boolean): number {
    let [low, high] = [0, this.outcomes.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (test(middle)) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}
