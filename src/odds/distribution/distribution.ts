import { type Exact, order } from "../../core/exact.js";
import { gcd } from "../../core/fraction.js";
import type { Faces } from "../../rules/faces.js";
import type { Budget } from "./budget.js";
import { lcm } from "./weights.js";
import { fractionWork, reductionWork, stepWork, WORK, wordsIn } from "./work.js";

/** Each value's chance is its weight over the denominator. Whatever falls short of 1 was left out. */
export interface Distribution {
  /** Every weight is positive. */
  readonly weights: ReadonlyMap<Exact, bigint>;
  readonly denominator: bigint;
}

/** Sums weights by value. */
export class Tally {
  readonly weights = new Map<Exact, bigint>();
  // Equal fractions are different objects, so one stands for all.
  #fractions: Map<string, Exact> | undefined;

  add(value: Exact, weight: bigint): void {
    const key = typeof value === "number" ? value : this.#first(value);
    const earlier = this.weights.get(key);
    this.weights.set(key, earlier === undefined ? weight : earlier + weight);
  }

  over(denominator: bigint): Distribution {
    return { weights: this.weights, denominator };
  }

  #first(value: Exact): Exact {
    this.#fractions ??= new Map();
    const key = String(value);
    if (!this.#fractions.has(key)) this.#fractions.set(key, value);
    return this.#fractions.get(key) as Exact;
  }
}

/** What never happens. */
export const NEVER: Distribution = { weights: /* @__PURE__ */ new Map(), denominator: 1n };

export function certain(value: Exact): Distribution {
  return { weights: new Map([[value, 1n]]), denominator: 1n };
}

export function fairDie({ sides, list }: Faces, budget: Budget): Distribution {
  budget.store(sides, 1);
  const tally = new Tally();
  for (let place = 1; place <= sides; place++) tally.add(list?.[place - 1] ?? place, 1n);
  return tally.over(BigInt(sides));
}

/** A die numbered from 1, where the first face of each range has the weight of them all. `starts` ascend. */
export function rangedDie(sides: number, starts: readonly number[], budget: Budget): Distribution {
  budget.step(starts.length);
  const firsts = [1, ...starts.filter((start) => start > 1 && start <= sides)];
  budget.store(firsts.length, 1);
  const weights = new Map(
    firsts.map((first, place) => [first, BigInt((firsts[place + 1] ?? sides + 1) - first)]),
  );
  return { weights, denominator: BigInt(sides) };
}

/** Counts only the result as memory that is still in use once the work is done. */
export function keepingOnly(budget: Budget, work: () => Distribution): Distribution {
  const result = budget.briefly(work);
  budget.holdValues(result.weights.size, wordsIn(result.denominator));
  return result;
}

/** The sum of the weights. */
export function massOf({ weights }: Distribution): bigint {
  let mass = 0n;
  for (const weight of weights.values()) mass += weight;
  return mass;
}

/** Whether something was left out. */
export function isEndless(distribution: Distribution): boolean {
  return massOf(distribution) < distribution.denominator;
}

export function isEmpty({ weights }: Distribution): boolean {
  return weights.size === 0;
}

export function ascending({ weights }: Distribution, budget: Budget): [Exact, bigint][] {
  return [...weights].sort(([a], [b]) => {
    budget.spend(typeof a === "number" && typeof b === "number" ? WORK.order : WORK.orderOfFractions);
    return order(a, b);
  });
}

/** Equal for distributions with the same entries in the same order. */
export function keyOf({ weights, denominator }: Distribution, budget: Budget): string {
  let key = denominator.toString(32);
  for (const [value, weight] of weights) key += ` ${value}:${weight.toString(32)}`;
  budget.spend(WORK.value * weights.size + WORK.keyCharacter * key.length);
  return key;
}

export function mapped(from: Distribution, change: (value: Exact) => Exact, budget: Budget): Distribution {
  budget.spend(from.weights.size * (WORK.value + WORK.step));
  budget.holdValues(from.weights.size / 3, 0);
  const tally = new Tally();
  for (const [value, weight] of from.weights) {
    budget.spend(fractionWork(value));
    tally.add(change(value), weight);
  }
  return tally.over(from.denominator);
}

/** The part that meets a test and the part that does not, over the same denominator. */
export function split(
  from: Distribution,
  test: (value: Exact) => boolean,
  budget: Budget,
): [Distribution, Distribution] {
  budget.spend((from.weights.size + 1) * WORK.value);
  budget.holdValues(from.weights.size / 3, 0);
  const [yes, no] = [new Map<Exact, bigint>(), new Map<Exact, bigint>()];
  for (const [value, weight] of from.weights) (test(value) ? yes : no).set(value, weight);
  const { denominator } = from;
  return [
    { weights: yes, denominator },
    { weights: no, denominator },
  ];
}

/** How much of a weight may be left out, as a share of at most `slack`. */
export function spareOf(weight: bigint, slack: number): bigint {
  return slack > 0 ? weight / BigInt(Math.ceil(1 / slack)) : 0n;
}

/** Without the highest values, whose chance in all is at most `slack`. */
export function trimmed(from: Distribution, slack: number, budget: Budget): Distribution {
  budget.spend(from.weights.size * stepWork(wordsIn(from.denominator), 1));
  const entries = ascending(from, budget);
  let spare = spareOf(from.denominator, slack);
  for (let last = entries.at(-1); last && last[1] <= spare && entries.length > 1; last = entries.at(-1)) {
    spare -= last[1];
    entries.pop();
  }
  return { weights: new Map(entries), denominator: from.denominator };
}

/** The same chances in smaller numbers, which a trimmed tail often allows. */
export function reduced({ weights, denominator }: Distribution, budget: Budget): Distribution {
  const words = wordsIn(denominator);
  budget.spend(reductionWork(words) + 3 * weights.size * stepWork(words / 2, words / 2));
  let common = denominator;
  for (const weight of weights.values()) common = gcd(weight, common);
  return {
    weights: new Map([...weights].map(([value, weight]) => [value, weight / common])),
    denominator: denominator / common,
  };
}

/** The weights as proportions in lowest terms, ascending, and the factor that they shared. */
export function proportions(from: Distribution, budget: Budget): { shape: Distribution; common: bigint } {
  const entries = ascending(from, budget);
  budget.spend((entries.length + 1) * WORK.case + reductionWork(wordsIn(from.denominator)));
  const common = entries.reduce((so, [, weight]) => (so === 1n ? so : gcd(weight, so)), 0n);
  const weights = new Map(entries.map(([value, weight]) => [value, weight / common]));
  return { shape: { weights, denominator: 1n }, common };
}

/** Two cases that exclude each other. */
export function either(a: Distribution, b: Distribution, budget: Budget): Distribution {
  return isEmpty(a) || isEmpty(b) ? (isEmpty(b) ? a : b) : new Mixture(budget).add(a).add(b).total();
}

/** The same chance, with the value 0. */
export function worthless(part: Distribution): Distribution {
  return isEmpty(part) ? NEVER : { weights: new Map([[0, massOf(part)]]), denominator: part.denominator };
}

/** Adds up cases that exclude each other, whatever their denominators. */
export class Mixture {
  readonly #budget: Budget;
  readonly #byDenominator = new Map<string, { tally: Tally; denominator: bigint }>();

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  /** A case that has the chance `weight / over`. */
  add(part: Distribution, weight = 1n, over = 1n): this {
    if (weight === 0n || isEmpty(part)) return this;
    const denominator = part.denominator * over;
    const key = denominator.toString(32);
    const { tally } = this.#byDenominator.get(key) ?? { tally: new Tally() };
    this.#byDenominator.set(key, { tally, denominator });
    const [size, words] = [tally.weights.size, wordsIn(denominator)];
    this.#budget.spend(WORK.call + part.weights.size * stepWork(words, wordsIn(weight)));
    for (const [value, each] of part.weights) tally.add(value, each * weight);
    this.#budget.holdValues(tally.weights.size - size, words);
    this.#budget.spend((tally.weights.size - size) * (2 * WORK.step + WORK.storedWord * words));
    return this;
  }

  total(): Distribution {
    const parts = [...this.#byDenominator.values()];
    const [only] = parts;
    if (only && parts.length === 1) return only.tally.over(only.denominator);
    const common = parts.reduce((so, { denominator }) => lcm(so, denominator, this.#budget), 1n);
    const sum = new Mixture(this.#budget);
    for (const { tally, denominator } of parts) sum.add(tally.over(1n), common / denominator, common);
    return parts.length === 0 ? new Tally().over(1n) : sum.total();
  }
}
