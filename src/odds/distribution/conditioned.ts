import type { Exact } from "../../core/exact.js";
import type { Budget } from "./budget.js";
import { certain, type Distribution, Mixture, Tally } from "./distribution.js";
import { fractionWork, stepWork, WORK, wordsIn } from "./work.js";

/** Odds, or a value that is certain. */
export type Open = Distribution | Exact;

export function isCertain(open: Open): open is Exact {
  return typeof open === "number" || !("weights" in open);
}

export function asDistribution(open: Open): Distribution {
  return isCertain(open) ? certain(open) : open;
}

/**
 * For each outcome of these independent values, the odds that `given` gives, mixed. It is told the weight of
 * the outcome over `whole`, and must not keep the list of values.
 */
export function conditioned(
  parts: readonly Open[],
  given: (values: readonly Exact[], weight: bigint, whole: bigint) => Open,
  budget: Budget,
): Open {
  budget.step(parts.length);
  if (parts.every(isCertain)) return given(parts, 1n, 1n);
  const values = parts.map((part) => (isCertain(part) ? part : 0));
  let whole = 1n;
  let outcomes = 1;
  for (const part of parts) {
    if (isCertain(part)) continue;
    whole *= part.denominator;
    outcomes *= part.weights.size;
  }
  const cases = new Cases(whole, outcomes, budget);
  const open = values.map((_, place) => place).filter((place) => !isCertain(parts[place] as Open));

  function from(depth: number, weight: bigint): void {
    const place = open[depth];
    if (place === undefined) {
      cases.add(given(values, weight, whole), weight);
      return;
    }
    (parts[place] as Distribution).weights.forEach((each, value) => {
      values[place] = value;
      from(depth + 1, weight * each);
    });
  }
  from(0, 1n);
  return cases.total();
}

/** The same for one value. */
export function conditionedOn(open: Open, given: (value: Exact) => Open, budget: Budget): Open {
  if (isCertain(open)) return given(open);
  const cases = new Cases(open.denominator, open.weights.size, budget);
  open.weights.forEach((weight, value) => {
    cases.add(given(value), weight);
  });
  return cases.total();
}

/** Cases that exclude each other, with weights over one whole. */
class Cases {
  readonly #whole: bigint;
  readonly #words: number;
  readonly #budget: Budget;
  readonly #sure = new Tally();
  /** Many cases often lead to the very same odds, which are then mixed in once. */
  #unsure: Map<Distribution, bigint> | undefined;

  constructor(whole: bigint, count: number, budget: Budget) {
    this.#whole = whole;
    this.#words = wordsIn(whole);
    this.#budget = budget;
    budget.spend(WORK.call + count * stepWork(this.#words / 2, this.#words / 2));
  }

  add(found: Open, weight: bigint): void {
    if (isCertain(found)) {
      const before = this.#sure.weights.size;
      if (typeof found !== "number") this.#budget.spend(fractionWork(found));
      this.#sure.add(found, weight);
      if (this.#sure.weights.size > before) this.#budget.store(1, this.#words);
    } else {
      this.#unsure ??= new Map();
      this.#unsure.set(found, (this.#unsure.get(found) ?? 0n) + weight);
    }
  }

  total(): Distribution {
    const sure = this.#sure.over(this.#whole);
    if (!this.#unsure) return sure;
    const mixture = new Mixture(this.#budget).add(sure);
    for (const [odds, weight] of this.#unsure) mixture.add(odds, weight, this.#whole);
    return mixture.total();
  }
}
