// The law of total probability: the odds of what follows each outcome of a roll, mixed by the outcome's chance.
import { Fraction } from "../../core/fraction.js";
import type { Budget } from "../distribution/budget.js";
import { certain, type Distribution, Mixture, Tally } from "../distribution/distribution.js";
import { fractionWork, stepWork, WORK, wordsIn } from "../distribution/work.js";

/** Odds, or a value that is certain. */
export type Open<Value> = Distribution<Value> | Value;

export function isOdds<Value>(open: Open<Value>): open is Distribution<Value> {
  return typeof open === "object" && (open as Distribution<Value>).weights !== undefined;
}

export function asOdds<Value>(open: Open<Value>): Distribution<Value> {
  return isOdds(open) ? open : certain(open);
}

export function conditioned<Value, Result>(
  open: Open<Value>,
  given: (value: Value) => Open<Result>,
  budget: Budget,
): Open<Result> {
  if (!isOdds(open)) return given(open);
  const cases = new Cases<Result>(open.denominator, open.weights.size, budget);
  open.weights.forEach((weight, value) => {
    cases.add(given(value), weight);
  });
  return cases.total(open.omitted);
}

/** The same for several independent values. `given` is told the outcome's chance, and must not keep the list. */
export function conditionedOnAll<Value, Result>(
  parts: readonly Open<Value>[],
  given: (values: readonly Value[], weight: bigint, whole: bigint) => Open<Result>,
  budget: Budget,
): Open<Result> {
  budget.step(parts.length / 4);
  if (!parts.some(isOdds)) return given(parts as Value[], 1n, 1n);
  const values = [...parts] as Value[];
  const rolled = parts.flatMap((odds, index) => (isOdds(odds) ? [{ odds, index }] : []));
  const whole = rolled.reduce((so, { odds }) => so * odds.denominator, 1n);
  const listed = rolled.reduce((so, { odds }) => so * (odds.denominator - odds.omitted), 1n);
  const count = rolled.reduce((so, { odds }) => so * odds.weights.size, 1);
  const cases = new Cases<Result>(whole, count, budget);

  function from(depth: number, weight: bigint): void {
    const { odds, index } = rolled[depth] as (typeof rolled)[number];
    odds.weights.forEach((ways, value) => {
      const product = depth === 0 ? ways : weight * ways;
      values[index] = value;
      if (depth + 1 < rolled.length) from(depth + 1, product);
      else cases.add(given(values, product, whole), product);
    });
  }
  from(0, 1n);
  return cases.total(whole - listed);
}

/** Cases that exclude each other, with weights over one whole. */
class Cases<Value> {
  readonly #whole: bigint;
  readonly #words: number;
  readonly #budget: Budget;
  readonly #sure = new Tally<Value>();
  /** Many cases often lead to the very same odds, which are then mixed in once. */
  #unsure: Map<Distribution<Value>, bigint> | undefined;

  constructor(whole: bigint, count: number, budget: Budget) {
    this.#whole = whole;
    this.#words = wordsIn(whole);
    this.#budget = budget;
    budget.spend(WORK.call + (count * stepWork(this.#words / 2, this.#words / 2)) / 2);
  }

  add(found: Open<Value>, weight: bigint): void {
    if (isOdds(found)) {
      this.#unsure ??= new Map();
      this.#unsure.set(found, (this.#unsure.get(found) ?? 0n) + weight);
      return;
    }
    const before = this.#sure.weights.size;
    if (found instanceof Fraction) this.#budget.spend(fractionWork(found));
    this.#sure.add(found, weight);
    if (this.#sure.weights.size > before) this.#budget.store(1 / 3, 3 * this.#words);
  }

  total(omitted: bigint): Distribution<Value> {
    const sure = { weights: this.#sure.weights, denominator: this.#whole, omitted };
    if (!this.#unsure) return sure;
    const mixture = new Mixture<Value>(this.#budget).add(sure);
    for (const [odds, weight] of this.#unsure) mixture.add(odds, weight, this.#whole);
    return mixture.total();
  }
}
