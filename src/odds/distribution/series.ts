// The totals of exploding dice are the coefficients of a ratio of short polynomials, their generating
// function. Dividing out is a recurrence, so its cost does not grow with the length of a chain.
import {
  commonFactor,
  divided,
  multiplied,
  NOTHING,
  normOf,
  plus,
  productInTurn,
  scaled,
  tidy,
  upTo,
} from "./algebra.js";
import type { Budget } from "./budget.js";
import { type Share, spareOf } from "./distribution.js";
import { distributionOf, extend, type Polynomial, recurrence } from "./polynomial.js";
import { lcm, power, quotient, times } from "./weights.js";
import { divisionWork, stepWork, wordsIn } from "./work.js";

/** `top / bottom`. A bottom starts with a positive constant, and its other weights are not positive. */
export interface Series {
  readonly top: Polynomial;
  readonly bottom: Polynomial;
}

/** A bottom, and how many times it divides. */
export type Divisor = readonly [bottom: Polynomial, times: number];

export interface Ratio {
  readonly top: Polynomial;
  readonly divisors: readonly Divisor[];
}

// The slope of a product of two runs needs three differences to vanish.
const ORDERS = [0, 2, 3];

export function isPolynomial({ bottom }: Pick<Series, "bottom">): boolean {
  return bottom.weights.length === 1;
}

export function constantOf({ weights }: Polynomial): bigint {
  return weights[0] ?? 0n;
}

function lowestTerms(bottom: Polynomial, budget: Budget): Polynomial {
  return divided(bottom, commonFactor([bottom], budget), budget);
}

/** A factor that keeps `span` coefficients whole through any number of calls of `overBottom` with these. */
export function wholeFactor(bottoms: readonly Polynomial[], span: number, budget: Budget): bigint {
  return bottoms.reduce((so, bottom) => {
    const step = bottom.weights.findIndex((weight, index) => index > 0 && weight !== 0n);
    if (step < 0) return so;
    const base = constantOf(lowestTerms(bottom, budget));
    return lcm(so, power(base, Math.ceil(Math.max(span, 0) / step), budget), budget);
  }, 1n);
}

/** `top / bottom`, times the bottom's constant, up to the power `highest`. The result must be whole. */
export function overBottom(top: Polynomial, bottom: Polynomial, highest: number, budget: Budget): Polynomial {
  if (isPolynomial({ bottom }) || top.weights.length === 0) return top;
  const [base = 1n, ...rest] = lowestTerms(bottom, budget).weights;
  const [length, words] = [Math.max(highest - top.low + 1, 0), wordsIn(normOf(top))];
  budget.spend(length * divisionWork(words, wordsIn(base)));
  const weights: bigint[] = [];
  const earlier = productInTurn(weights, [0n, ...rest.map((weight) => -weight)], length, words, budget);
  for (let index = 0; index < length; index++) {
    const carried = earlier() / base;
    weights.push(index < top.weights.length ? carried + (top.weights[index] ?? 0n) : carried);
  }
  return tidy(top.low, weights);
}

/** The sum of the ratios, with the exact chance of every total up to `highest`, less a tail of at most `slack`. */
export function expanded(ratios: readonly Ratio[], highest: number, slack: number, budget: Budget): Share {
  const scales = ratios.map(({ divisors }) =>
    divisors.reduce((so, [bottom, count]) => times(so, power(constantOf(bottom), count, budget), budget), 1n),
  );
  const bottoms = new Set(ratios.flatMap(({ divisors }) => divisors.map(([bottom]) => bottom)));
  const lowest = ratios.reduce((so, { top }) => Math.min(so, top.low), Infinity);
  const denominator = times(
    scales.reduce((so, scale) => lcm(so, scale, budget), 1n),
    wholeFactor([...bottoms], highest - lowest, budget),
    budget,
  );
  let total = NOTHING;
  for (const [index, { top, divisors }] of ratios.entries()) {
    let part = scaled(upTo(top, highest), quotient(denominator, scales[index] ?? 0n, budget), budget);
    for (const [bottom, count] of divisors)
      for (let each = 0; each < count; each++) part = overBottom(part, bottom, highest, budget);
    total = ratios.length === 1 ? part : plus(total, part, budget);
  }
  return listed(total, denominator, slack, budget);
}

/**
 * The sum of `n` such dice, up to the total `highest`. Q = (N / D)^n satisfies N D Q' = n (N' D - N D') Q,
 * so the work for each total does not grow with `n`.
 */
export function raisedSeries(
  { top, bottom }: Series,
  n: number,
  highest: number,
  slack: number,
  budget: Budget,
): Share {
  const [above, low] = [{ ...top, low: 0 }, top.low * n];
  const slopeOf = ({ weights }: Polynomial): Polynomial =>
    tidy(
      0,
      weights.slice(1).map((weight, index) => weight * BigInt(n * (index + 1))),
    );
  const a = multiplied(above, bottom, budget).weights;
  const b = plus(
    multiplied(slopeOf(above), bottom, budget),
    multiplied(slopeOf(bottom), above, budget),
    budget,
    -1n,
  );
  budget.step(a.length * ORDERS.length);
  const terms = recurrence(a, [...new Array<bigint>(b.low).fill(0n), ...b.weights], ORDERS);
  const factor = wholeFactor([bottom], highest - low, budget);
  const denominator = times(power(constantOf(bottom), n, budget), factor, budget);
  const [length, words] = [highest - low + 1, wordsIn(denominator)];
  budget.fit(length, words);
  budget.spend(length * (terms.length + 1) * stepWork(words, wordsIn(a[0] ?? 0n)));
  const weights = [times(power(constantOf(top), n, budget), factor, budget)];
  while (weights.length < length) extend(weights, terms, a[0] ?? 0n);
  return listed({ low, weights }, denominator, slack, budget);
}

/** Without the highest values, whose chance in all is at most `slack`. */
export function listed(
  { low, weights }: Polynomial,
  denominator: bigint,
  slack: number,
  budget: Budget,
): Share {
  let length = weights.length;
  for (let spare = spareOf(denominator, slack); length > 1 && (weights[length - 1] ?? 0n) <= spare; )
    spare -= weights[--length] ?? 0n;
  budget.store(length, wordsIn(denominator));
  return distributionOf({ low, weights: weights.slice(0, length) }, denominator);
}
