// Sums and products of polynomials whose coefficients are listed, and may be of any sign.
import { gcd } from "../../core/fraction.js";
import type { Budget } from "./budget.js";
import { differences, type Polynomial } from "./polynomial.js";
import { coefficientWork, WORK, wordsIn } from "./work.js";

export const NOTHING: Polynomial = { low: 0, weights: [] };

/** `factor * x^power`. */
export type Term = readonly [power: number, factor: bigint];

/** A polynomial's terms once it is multiplied by (1 - x) `order` times. */
export interface Differenced {
  readonly order: number;
  readonly terms: readonly Term[];
}

export function constant(weight: bigint): Polynomial {
  return weight === 0n ? NOTHING : { low: 0, weights: [weight] };
}

export function isZero({ weights }: Polynomial): boolean {
  return weights.length === 0;
}

export function highestOf({ low, weights }: Polynomial): number {
  return low + weights.length - 1;
}

/** Without the zeros at each end. */
export function tidy(low: number, weights: readonly bigint[]): Polynomial {
  const first = weights.findIndex((weight) => weight !== 0n);
  if (first < 0) return NOTHING;
  return {
    low: low + first,
    weights: weights.slice(first, weights.findLastIndex((weight) => weight !== 0n) + 1),
  };
}

export function upTo(polynomial: Polynomial, highest: number): Polynomial {
  const { low, weights } = polynomial;
  return highestOf(polynomial) <= highest
    ? polynomial
    : tidy(low, weights.slice(0, Math.max(highest - low + 1, 0)));
}

/** The sum of the coefficients' sizes, which bounds them in any product. */
export function normOf({ weights }: Polynomial): bigint {
  return weights.reduce((sum, weight) => (weight < 0n ? sum - weight : sum + weight), 0n);
}

/** The greatest factor of every coefficient. The first polynomial should be the simplest. */
export function commonFactor(polynomials: readonly Polynomial[], budget: Budget): bigint {
  let common = 0n;
  for (const { weights } of polynomials) {
    budget.step(weights.length);
    for (const weight of weights) if (common !== 1n) common = gcd(weight, common);
  }
  return common;
}

/** Where `divisor` divides every coefficient. */
export function divided({ low, weights }: Polynomial, divisor: bigint, budget: Budget): Polynomial {
  budget.spend(weights.length * coefficientWork(wordsIn(divisor), 1));
  return { low, weights: weights.map((weight) => weight / divisor) };
}

/** `a + b * factor`. */
export function plus(a: Polynomial, b: Polynomial, budget: Budget, factor = 1n): Polynomial {
  if (b.weights.length === 0) return a;
  const ends = a.weights.length === 0 ? b : a;
  const low = Math.min(ends.low, b.low);
  const length = Math.max(highestOf(ends), highestOf(b)) - low + 1;
  const words = wordsIn(normOf(b));
  budget.spend(
    WORK.call + length * WORK.order + 2 * b.weights.length * coefficientWork(words, wordsIn(factor)),
  );
  budget.fit(length, words);
  const weights = new Array<bigint>(length).fill(0n);
  a.weights.forEach((weight, index) => {
    weights[a.low - low + index] = weight;
  });
  b.weights.forEach((weight, index) => {
    weights[b.low - low + index] =
      (weights[b.low - low + index] ?? 0n) + (factor === 1n ? weight : weight * factor);
  });
  return tidy(low, weights);
}

export function scaled(polynomial: Polynomial, factor: bigint, budget: Budget): Polynomial {
  return factor === 1n ? polynomial : plus(NOTHING, polynomial, budget, factor);
}

/** One difference leaves two terms of a run of equal weights, and two leave a few of a sum of two runs. */
export function differenced(weights: readonly bigint[], budget: Budget): Differenced[] {
  budget.step(2 * weights.length);
  const forms: Differenced[] = [];
  for (let order = 0, steps = weights; order <= (weights.length > 3 ? 2 : 0); order++) {
    if (order > 0) steps = differences(steps);
    const terms: Term[] = [];
    for (let power = 0; power < steps.length; power++)
      if (steps[power] !== 0n) terms.push([power, steps[power] ?? 0n]);
    forms.push({ order, terms });
  }
  return forms;
}

export function sparsest(weights: readonly bigint[], budget: Budget): Differenced {
  const size = ({ order, terms }: Differenced): number => order + terms.length;
  return differenced(weights, budget).reduce((best, form) => (size(form) < size(best) ? form : best));
}

/**
 * Gives the coefficients of `source * weights` in turn, from the lowest, and pays for `length` of them.
 * The source may grow meanwhile, as it does in a recurrence.
 */
export function productInTurn(
  source: readonly bigint[],
  weights: readonly bigint[],
  length: number,
  words: number,
  budget: Budget,
): () => bigint {
  const { order, terms } = sparsest(weights, budget);
  const work = (factor: bigint): number =>
    coefficientWork(words, factor * factor === 1n ? 0 : wordsIn(factor));
  budget.spend(length * terms.reduce((sum, [, factor]) => sum + work(factor), order * work(1n)));
  budget.fit(length, words);
  let [index, once, twice] = [0, 0n, 0n];
  return () => {
    let sum = 0n;
    for (let each = 0; each < terms.length; each++) {
      const term = terms[each] as Term;
      const from = index - term[0];
      if (from < 0) break;
      if (from >= source.length) continue;
      const weight = source[from] ?? 0n;
      if (term[1] === -1n) sum -= weight;
      else sum += term[1] === 1n ? weight : weight * term[1];
    }
    index++;
    if (order === 0) return sum;
    once += sum;
    if (order === 1) return once;
    twice += once;
    return twice;
  };
}

/** Up to the power `highest`. It is quick where `short` is short, or is made of a few runs. */
export function multiplied(
  long: Polynomial,
  short: Polynomial,
  budget: Budget,
  highest = Infinity,
): Polynomial {
  const low = long.low + short.low;
  const length = Math.min(highestOf(long) + highestOf(short), highest) - low + 1;
  if (long.weights.length === 0 || short.weights.length === 0 || length <= 0) return NOTHING;
  const next = productInTurn(long.weights, short.weights, length, wordsIn(normOf(long)), budget);
  const weights: bigint[] = [];
  while (weights.length < length) weights.push(next());
  return tidy(low, weights);
}

export function keyOfPolynomial({ low, weights }: Polynomial, budget: Budget): string {
  const key = `${low}:${weights.join()}`;
  budget.spend(WORK.step * weights.length + WORK.keyCharacter * key.length);
  return key;
}
