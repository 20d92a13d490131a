// Where to cut an endless total. These floats only choose the cut, and are never part of an answer.
import { ratio } from "../../core/fraction.js";
import type { Budget } from "./budget.js";
import { spareOf } from "./distribution.js";
import type { Polynomial } from "./polynomial.js";
import { constantOf, expanded, type Series } from "./series.js";
import { WORK } from "./work.js";

/** The logarithm of the mean of e^(t * total), as a function of t. It is not finite where the mean is not. */
export type Cumulant = (t: number) => number;

export function cumulantOf({ top, bottom }: Series, budget: Budget): Cumulant {
  const scale = Number(constantOf(bottom));
  const inFloats = ({ weights }: Polynomial): number[] => {
    budget.spend(weights.length * WORK.case);
    return weights.map((weight) =>
      scale < Infinity ? Number(weight) / scale : ratio(weight, constantOf(bottom)),
    );
  };
  const [above, below] = [inFloats(top), inFloats(bottom)];
  return (t) => top.low * t + Math.log(valueAt(above, Math.exp(t))) - Math.log(valueAt(below, Math.exp(t)));
}

function valueAt(weights: readonly number[], x: number): number {
  let value = 0;
  for (let power = weights.length - 1; power >= 0; power--) value = value * x + (weights[power] ?? 0);
  return value;
}

/** The lowest value that one die passes with a chance of at most `slack`. */
export function lastCommonValue(die: Series, slack: number, budget: Budget): number {
  const bound = tailStart(cumulantOf(die, budget), slack);
  const { weights, denominator } = expanded(
    [{ top: die.top, divisors: [[die.bottom, 1]] }],
    bound,
    0,
    budget,
  );
  let over = denominator - spareOf(denominator, slack);
  for (const [value, weight] of weights) {
    over -= weight;
    if (over <= 0n) return Number(value);
  }
  return bound;
}

const [LEAST_LOG_T, MOST_LOG_T] = [-16, 3];
const SEARCH_ROUNDS = 16;

/** A total that is passed with a chance of at most `slack`, by Chernoff's bound at its best t. */
export function tailStart(cumulant: Cumulant, slack: number): number {
  const bound = (logT: number): number => {
    const total = (cumulant(Math.exp(logT)) - Math.log(slack)) / Math.exp(logT);
    return Number.isFinite(total) ? total : Infinity;
  };
  let [low, high] = [LEAST_LOG_T, MOST_LOG_T];
  for (let round = 0; round < SEARCH_ROUNDS; round++) {
    const [left, right] = [low + 0.45 * (high - low), low + 0.55 * (high - low)];
    if (bound(left) <= bound(right)) high = right;
    else low = left;
  }
  return Math.ceil(bound(low));
}
