// Arithmetic on single weights, which pays for itself.
import { bitsIn, gcd, ratio } from "../../core/fraction.js";
import type { Budget } from "./budget.js";
import { BYTES, multiplicationWork, powerWork, reductionWork, stepWork, WORK, wordsIn } from "./work.js";

export function times(a: bigint, b: bigint, budget: Budget): bigint {
  budget.spend(WORK.product + multiplicationWork(wordsIn(a), wordsIn(b)));
  return a * b;
}

/** Where `b` divides `a`. */
export function quotient(a: bigint, b: bigint, budget: Budget): bigint {
  const words = wordsIn(b);
  budget.spend(stepWork(Math.max(wordsIn(a) - words, 1), words));
  return a / b;
}

export function power(base: bigint, exponent: number, budget: Budget): bigint {
  if (exponent === 0) return 1n;
  if (base === 0n || base === 1n || exponent === 1) return base;
  const words = (bitsIn(base) * exponent) / 64;
  budget.fitWhole(words);
  budget.spend(powerWork(words));
  return base ** BigInt(exponent);
}

/** `weight * above / below`, which must be whole: the step from one binomial coefficient to the next. */
export function rescaled(weight: bigint, above: number, below: number, budget: Budget): bigint {
  budget.spend(stepWork(wordsIn(weight), 1));
  return (weight * BigInt(above)) / BigInt(below);
}

/** The ways to pick `k` of `n`. */
export function choose(n: number, k: number, budget: Budget): bigint {
  let ways = k < 0 || k > n ? 0n : 1n;
  const steps = Math.max(Math.min(k, n - k), 0);
  budget.spend(steps * stepWork(Math.min(n, steps * (32 - Math.clz32(n))) / 64, 1));
  for (let each = 1; each <= steps; each++) ways = (ways * BigInt(n + 1 - each)) / BigInt(each);
  return ways;
}

/** The ways to pick 0, 1, ... `most` of `n`. */
export function binomials(n: number, budget: Budget, most = n): bigint[] {
  const row = [1n];
  const steps = Math.min(most, n);
  const words = Math.min(n, steps * (32 - Math.clz32(n))) / 64;
  budget.spend(steps * stepWork(words, 1));
  budget.holdValues(steps, BYTES.listsAtOnce * words);
  for (let k = 1; k <= steps; k++) row.push(((row[k - 1] ?? 0n) * BigInt(n + 1 - k)) / BigInt(k));
  return row;
}

/** The ways for `n` dice to show each of 0, 1, ... `most` given values and no other (surjections). */
export function coverings(n: number, most: number, budget: Budget): bigint[] {
  // Those for k values are the kth difference of the powers 0^n, 1^n, 2^n ...
  let row = Array.from({ length: most + 1 }, (_, k) => power(BigInt(k), n, budget));
  budget.step((row.length ** 2 * (1 + wordsIn(row.at(-1) ?? 0n) / 10)) / 2);
  const all: bigint[] = [];
  for (; row.length > 0; row = row.slice(1).map((each, k) => each - (row[k] ?? 0n))) all.push(row[0] ?? 0n);
  return all;
}

export function lcm(a: bigint, b: bigint, budget: Budget): bigint {
  if (a === b) return a;
  const [small, large] = a < b ? [a, b] : [b, a];
  budget.spend(2 * stepWork(wordsIn(small), wordsIn(large)));
  if (large % small === 0n) return large;
  budget.spend(reductionWork(wordsIn(small)));
  return (large / gcd(large, small)) * small;
}

/** The nearest number to `weight / denominator`. It steers cuts, and is never part of an answer. */
export function chance(weight: bigint, denominator: bigint, budget: Budget): number {
  budget.spend(WORK.case + WORK.step * wordsIn(denominator));
  return ratio(weight, denominator);
}

/**
 * Order statistics. For `kept - 1` of `count` like dice above an edge, down to none: the ways to pick them, with at
 * most the dropped dice below it. `tie` is the weight of the edge, and `worse` of all that is below.
 */
export function waysByNumberAbove(
  count: number,
  kept: number,
  tie: bigint,
  worse: bigint,
  budget: Budget,
): bigint[] {
  const dropped = count - kept;
  const words = (count * bitsIn(tie + worse + 1n)) / 64;
  budget.hold(kept * (BYTES.coefficient + BYTES.word * words));
  budget.spend(kept * (2 * stepWork(words, 1) + stepWork(words / 2, count / 64)));
  const all: bigint[] = [];
  let rest = power(tie + worse, dropped, budget);
  let tooManyBelow = power(worse, dropped + 1, budget);
  let picks = choose(count, kept, budget);
  for (let others = dropped + 1; others <= count; others++) {
    rest = rest * (tie + worse) - tooManyBelow;
    tooManyBelow = (tooManyBelow * tie * BigInt(others)) / BigInt(others - dropped);
    picks = (picks * BigInt(count - others + 1)) / BigInt(others);
    all.push(picks * rest);
  }
  return all;
}
