import { type Comparison, type Exact, holds, order } from "../../core/exact.js";
import type { Budget } from "./budget.js";
import { ascending, type Distribution, omittedInBoth, type Share, Tally } from "./distribution.js";
import { stepWork, wordsIn } from "./work.js";

type Ascending = readonly (readonly [value: Exact, weight: bigint])[];

/** The weights, over the product of the denominators, with which the first is higher, equal and lower. */
export function contest(
  first: Ascending,
  second: Ascending,
): { higher: bigint; equal: bigint; lower: bigint } {
  const whole = second.reduce((mass, [, weight]) => mass + weight, 0n);
  const result = { higher: 0n, equal: 0n, lower: 0n };
  let [index, below] = [0, 0n];
  for (const [value, weight] of first) {
    let next = second[index];
    for (; next && order(next[0], value) < 0; next = second[++index]) below += next[1];
    const level = next && order(next[0], value) === 0 ? next[1] : 0n;
    result.higher += weight * below;
    result.equal += weight * level;
    result.lower += weight * (whole - below - level);
  }
  return result;
}

/** 1 where the comparison of two independent values holds, and 0 where it does not. */
export function compared(a: Share, comparison: Comparison, b: Share, budget: Budget): Distribution {
  budget.spend(3 * a.weights.size * stepWork(wordsIn(a.denominator), wordsIn(b.denominator)));
  const { higher, equal, lower } = contest(ascending(a, budget), ascending(b, budget));
  const tally = new Tally();
  for (const [index, weight] of [lower, equal, higher].entries())
    if (weight > 0n) tally.add(Number(holds(index, comparison, 1)), weight);
  return tally.over(a.denominator * b.denominator, omittedInBoth(a, b));
}
