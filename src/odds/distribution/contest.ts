import { type Exact, order } from "../../core/exact.js";

type Ascending = readonly (readonly [value: Exact, weight: bigint])[];

/** The weights, over the product of the denominators, with which the first is higher, equal and lower. */
export function contest(
  first: Ascending,
  second: Ascending,
): { higher: bigint; equal: bigint; lower: bigint } {
  const whole = second.reduce((mass, [, weight]) => mass + weight, 0n);
  const result = { higher: 0n, equal: 0n, lower: 0n };
  let [place, below] = [0, 0n];
  for (const [value, weight] of first) {
    let next = second[place];
    for (; next && order(next[0], value) < 0; next = second[++place]) below += next[1];
    const level = next && order(next[0], value) === 0 ? next[1] : 0n;
    result.higher += weight * below;
    result.equal += weight * level;
    result.lower += weight * (whole - below - level);
  }
  return result;
}
