import { type Exact, order } from "../../core/exact.js";
import { Fraction, gcd } from "../../core/fraction.js";
import { type Card, keyOfItem } from "../../rules/items.js";
import type { Budget } from "./budget.js";
import { lcm } from "./weights.js";
import { reductionWork, stepWork, WORK, wordsIn } from "./work.js";

/**
 * Some of the ways in which a roll can fall, such as those in which a die explodes. Each value's chance is its
 * weight over the denominator. Equal fractions and equal cards are one value; other objects go by identity.
 */
export interface Share<Value = Exact> {
  /** Every weight is positive. */
  readonly weights: ReadonlyMap<Value, bigint>;
  readonly denominator: bigint;
}

/** The odds of a whole roll. A chance that is neither listed nor omitted is that of a condition which failed. */
export interface Distribution<Value = Exact> extends Share<Value> {
  /** The weight of the rolls that a cut left out. */
  readonly omitted: bigint;
}

/** Sums weights by value. */
export class Tally<Value = Exact> {
  readonly weights = new Map<Value, bigint>();
  // Equal fractions and cards are different objects, so the first stands for all.
  #firsts: Map<string, Value> | undefined;

  add(value: Value, weight: bigint): void {
    const key = typeof value === "object" ? this.#first(value) : value;
    const earlier = this.weights.get(key);
    this.weights.set(key, earlier === undefined ? weight : earlier + weight);
  }

  over(denominator: bigint, omitted = 0n): Distribution<Value> {
    return { weights: this.weights, denominator, omitted };
  }

  #first(value: Value): Value {
    if (!isFractionOrCard(value)) return value;
    const key = keyOfItem(value);
    this.#firsts ??= new Map();
    const first = this.#firsts.get(key);
    if (first === undefined) this.#firsts.set(key, value);
    return first ?? value;
  }
}

function isFractionOrCard(value: unknown): value is Fraction | Card {
  return value instanceof Fraction || (value instanceof Object && "word" in value && "number" in value);
}

/** What never happens. */
export const NEVER: Distribution<never> = {
  weights: /* @__PURE__ */ new Map<never, bigint>(),
  denominator: 1n,
  omitted: 0n,
};

export function certain<Value = Exact>(value: Value): Distribution<Value> {
  return { weights: new Map([[value, 1n]]), denominator: 1n, omitted: 0n };
}

/** For the result of a method that loses rolls only to its cuts. */
export function asWhole<Value>(share: Share<Value>): Distribution<Value> {
  const { weights, denominator } = share;
  return { weights, denominator, omitted: denominator - massOf(share) };
}

/** Whether a method's odds for a whole die fall short of 1. */
export function isCut(die: Share<unknown>): boolean {
  return massOf(die) < die.denominator;
}

/** A share omits nothing of its own. */
export function omittedIn(part: Share<unknown> | Distribution<unknown>): bigint {
  return "omitted" in part ? part.omitted : 0n;
}

/** What two independent rolls omit together, over the product of their denominators. */
export function omittedInBoth(a: Share<unknown>, b: Share<unknown>): bigint {
  const [ours, theirs] = [omittedIn(a), omittedIn(b)];
  return ours === 0n && theirs === 0n ? 0n : ours * (massOf(b) + theirs) + theirs * massOf(a);
}

/** Counts only the result as memory that is still in use once the work is done. */
export function keepingOnly<Result extends Share<unknown>>(budget: Budget, work: () => Result): Result {
  const result = budget.briefly(work);
  budget.holdValues(result.weights.size, wordsIn(result.denominator));
  return result;
}

/** The sum of the weights. */
export function massOf({ weights }: Share<unknown>): bigint {
  let mass = 0n;
  for (const weight of weights.values()) mass += weight;
  return mass;
}

export function isEmpty({ weights }: Share<unknown>): boolean {
  return weights.size === 0;
}

export function ascending({ weights }: Share, budget: Budget): [Exact, bigint][] {
  return [...weights].sort(([a], [b]) => {
    budget.spend(typeof a === "number" && typeof b === "number" ? WORK.order : WORK.orderOfFractions);
    return order(a, b);
  });
}

/** Equal for shares with the same entries in the same order. */
export function keyOf({ weights, denominator }: Share<Exact | Card>, budget: Budget): string {
  let key = denominator.toString(32);
  for (const [value, weight] of weights) key += ` ${keyOfItem(value)}:${weight.toString(32)}`;
  budget.spend(WORK.value * weights.size + WORK.keyCharacter * key.length);
  return key;
}

export function mapped<From, To>(
  from: Share<From>,
  change: (value: From) => To,
  budget: Budget,
): Distribution<To> {
  budget.spend(from.weights.size * (WORK.value + WORK.step));
  budget.holdValues(from.weights.size / 3, 0);
  const tally = new Tally<To>();
  for (const [value, weight] of from.weights) {
    if (value instanceof Fraction) budget.reckon(value);
    tally.add(change(value), weight);
  }
  return tally.over(from.denominator, omittedIn(from));
}

/** The share that meets a test and the share that does not, over the same denominator. */
export function split<Value>(
  from: Share<Value>,
  test: (value: Value) => boolean,
  budget: Budget,
): [Share<Value>, Share<Value>] {
  budget.spend((from.weights.size + 1) * WORK.value);
  budget.holdValues(from.weights.size / 3, 0);
  const [yes, no] = [new Map<Value, bigint>(), new Map<Value, bigint>()];
  for (const [value, weight] of from.weights) (test(value) ? yes : no).set(value, weight);
  const { denominator } = from;
  return [
    { weights: yes, denominator },
    { weights: no, denominator },
  ];
}

/** How much of a weight may be left out: at most `slack` times it. */
export function spareOf(weight: bigint, slack: number): bigint {
  return slack > 0 ? weight / BigInt(Math.ceil(1 / slack)) : 0n;
}

/** Without the highest values, whose chance in all is at most `slack`. */
export function trimmed(from: Share, slack: number, budget: Budget): Distribution {
  budget.spend(from.weights.size * stepWork(wordsIn(from.denominator), 1));
  const entries = ascending(from, budget);
  const spare = spareOf(from.denominator, slack);
  let cut = 0n;
  for (
    let last = entries.at(-1);
    last && cut + last[1] <= spare && entries.length > 1;
    last = entries.at(-1)
  ) {
    cut += last[1];
    entries.pop();
  }
  return { weights: new Map(entries), denominator: from.denominator, omitted: omittedIn(from) + cut };
}

/** The same chances in smaller numbers, which a trimmed tail often allows. */
export function reduced<Value>(from: Share<Value>, budget: Budget): Distribution<Value> {
  const { weights, denominator } = from;
  const words = wordsIn(denominator);
  budget.spend(reductionWork(words) + 3 * weights.size * stepWork(words / 2, words / 2));
  let common = denominator;
  for (const weight of weights.values()) common = gcd(weight, common);
  common = gcd(omittedIn(from), common);
  return {
    weights: new Map([...weights].map(([value, weight]) => [value, weight / common])),
    denominator: denominator / common,
    omitted: omittedIn(from) / common,
  };
}

/** Two shares that exclude each other. */
export function either<Value>(a: Share<Value>, b: Share<Value>, budget: Budget): Share<Value> {
  if (isEmpty(a) || isEmpty(b)) return isEmpty(b) ? a : b;
  return new Mixture<Value>(budget).add(a).add(b).total();
}

/** The same chance, with the value 0. */
export function worthless(part: Share<unknown>): Share {
  return isEmpty(part) ? NEVER : { weights: new Map([[0, massOf(part)]]), denominator: part.denominator };
}

/** Adds up cases that exclude each other, whatever their denominators. */
export class Mixture<Value = Exact> {
  readonly #budget: Budget;
  readonly #byDenominator = new Map<string, { tally: Tally<Value>; denominator: bigint; omitted: bigint }>();

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  /** A case that has the chance `weight / over`. What it omits is omitted too. */
  add(part: Share<Value>, weight = 1n, over = 1n): this {
    const omitted = omittedIn(part);
    if (weight === 0n || (isEmpty(part) && omitted === 0n)) return this;
    const denominator = part.denominator * over;
    const key = denominator.toString(32);
    const sum = this.#byDenominator.get(key) ?? { tally: new Tally<Value>(), denominator, omitted: 0n };
    this.#byDenominator.set(key, sum);
    const { tally } = sum;
    const [size, words] = [tally.weights.size, wordsIn(denominator)];
    this.#budget.spend(WORK.call + part.weights.size * stepWork(words, wordsIn(weight)));
    for (const [value, each] of part.weights) tally.add(value, each * weight);
    sum.omitted += omitted * weight;
    this.#budget.holdValues(tally.weights.size - size, words);
    this.#budget.spend((tally.weights.size - size) * (2 * WORK.step + WORK.storedWord * words));
    return this;
  }

  /** A case that a cut left out whole. */
  omit(weight: bigint, over: bigint): this {
    return this.add(asWhole(NEVER), weight, over);
  }

  total(): Distribution<Value> {
    const parts = [...this.#byDenominator.values()];
    const [first, second] = parts;
    if (!first || !second) return first ? first.tally.over(first.denominator, first.omitted) : NEVER;
    const common = parts.reduce((so, { denominator }) => lcm(so, denominator, this.#budget), 1n);
    const sum = new Mixture<Value>(this.#budget);
    for (const { tally, denominator, omitted } of parts)
      sum.add(tally.over(1n, omitted), common / denominator, common);
    return sum.total();
  }
}
