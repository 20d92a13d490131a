// A distribution of whole numbers that lie close together is a polynomial, and a sum is a product.
import type { Budget } from "./budget.js";
import { type Share, spareOf } from "./distribution.js";
import { power } from "./weights.js";
import { stepWork, WORK, wordsIn } from "./work.js";

/** `weights[i]` is the weight of `low + i`. The first and last are not zero. */
export interface Polynomial {
  readonly low: number;
  readonly weights: readonly bigint[];
}

const MOST_GAPS_PER_VALUE = 16;
// Far enough below 2^53 that the sum of a whole roll of such values is exact.
const LARGEST_VALUE = 2 ** 35;

/** The lowest and highest of some values, if all are whole numbers small enough to be powers. */
export function wholeRange(values: Iterable<unknown>): { low: number; high: number } | undefined {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (typeof value !== "number" || Math.abs(value) > LARGEST_VALUE) return undefined;
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  return low <= high ? { low, high } : undefined;
}

export function polynomialOf({ weights }: Share): Polynomial | undefined {
  const range = wholeRange(weights.keys());
  if (!range || range.high - range.low > MOST_GAPS_PER_VALUE * weights.size) return undefined;
  const { low, high } = range;
  return {
    low,
    weights: Array.from({ length: high - low + 1 }, (_, power) => weights.get(low + power) ?? 0n),
  };
}

/** The weights over `denominator`, which is a multiple of the part's own. The values must be whole. */
export function scaledPolynomial(part: Share, denominator: bigint, budget: Budget): Polynomial {
  const range = wholeRange(part.weights.keys());
  if (!range) return { low: 0, weights: [] };
  const factor = denominator / part.denominator;
  const length = range.high - range.low + 1;
  budget.spend(WORK.order * length + part.weights.size * stepWork(wordsIn(denominator), 1));
  const weights = new Array<bigint>(length).fill(0n);
  for (const [value, weight] of part.weights) weights[(value as number) - range.low] = weight * factor;
  return { low: range.low, weights };
}

export function distributionOf({ low, weights }: Polynomial, denominator: bigint): Share {
  const listed = new Map<number, bigint>();
  weights.forEach((weight, power) => {
    if (weight !== 0n) listed.set(low + power, weight);
  });
  return { weights: listed, denominator };
}

/** Times (1 - x), which leaves just two terms of each run of equal weights, such as a fair die. */
export function differences(weights: readonly bigint[]): bigint[] {
  return [...weights, 0n].map((weight, power) => weight - (weights[power - 1] ?? 0n));
}

/**
 * Q = P^n satisfies P Q' = n P' Q, which gives each coefficient of Q from a few earlier ones.
 * It leaves out the highest, whose chance in all is at most `slack`.
 */
export function raised({ low, weights }: Polynomial, n: number, slack: number, budget: Budget): Polynomial {
  const slope = weights.slice(1).map((weight, power) => weight * BigInt(n * (power + 1)));
  const terms = recurrence(weights, slope, [0, 2]);
  const [first = 1n] = weights;
  const mass = weights.reduce((a, b) => a + b);
  const all = power(mass, n, budget);
  const [enough, words, small] = [all - spareOf(all, slack), wordsIn(all), wordsIn(mass)];
  const work = (terms.length + 1) * stepWork(words, small);
  // A whole power is paid for at once, so that a refusal can say what it needs.
  const paid = slack === 0 ? (weights.length - 1) * n + 1 : 0;
  budget.store(paid, words, work);
  const result = [power(first, n, budget)];
  for (let sum = result[0] ?? 0n; sum < enough; ) {
    if (result.length >= paid) budget.store(1, words, work);
    sum += extend(result, terms, first);
  }
  return { low: low * n, weights: result };
}

export type Recurrence = readonly (readonly [back: number, fixed: bigint, perK: bigint])[];

/** Appends the next coefficient of Q, and returns it. `first` is A[0]. */
export function extend(q: bigint[], terms: Recurrence, first: bigint): bigint {
  const k = q.length;
  const bigK = BigInt(k);
  let next = 0n;
  for (let index = 0; index < terms.length; index++) {
    const term = terms[index] as Recurrence[number];
    if (term[0] > k) break;
    next += (term[1] - bigK * term[2]) * (q[k - term[0]] as bigint);
  }
  next /= bigK * first;
  q.push(next);
  return next;
}

/** For A Q' = B Q, with both sides times (1 - x) to whichever of these ascending powers leaves the fewest terms. */
export function recurrence(
  a: readonly bigint[],
  b: readonly bigint[],
  orders: readonly number[],
): Recurrence {
  let [left, right, done] = [a, b, 0];
  const choices = orders.map((order) => {
    for (; done < order; done++) [left, right] = [differences(left), differences(right)];
    return termsOf(left, right);
  });
  return choices.reduce((best, terms) => (terms.length < best.length ? terms : best));
}

/** From A Q' = B Q: k A[0] Q[k] is the sum over i of (B[i-1] + i A[i] - k A[i]) Q[k-i]. */
function termsOf(a: readonly bigint[], b: readonly bigint[]): Recurrence {
  const terms: [number, bigint, bigint][] = [];
  for (let back = 1; back < a.length; back++) {
    const [perK, fromB] = [a[back] ?? 0n, b[back - 1] ?? 0n];
    if (perK !== 0n || fromB !== 0n) terms.push([back, fromB + BigInt(back) * perK, perK]);
  }
  return terms;
}
