import type { Exact } from "../../core/exact.js";
import type { Budget } from "./budget.js";
import { type Distribution, Mixture, Tally } from "./distribution.js";
import { fractionWork, stepWork, wordsIn } from "./work.js";

/** Odds, or a value that is certain. */
export type Open = Distribution | Exact;

export function isCertain(open: Open): open is Exact {
  return typeof open === "number" || !("weights" in open);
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
  const values = parts.map((part) => (isCertain(part) ? part : 0));
  const open = parts.flatMap((part, place) => (isCertain(part) ? [] : [{ part, place }]));
  budget.step(parts.length);
  if (open.length === 0) return given(values, 1n, 1n);
  const whole = open.reduce((product, { part }) => product * part.denominator, 1n);
  const work = stepWork(wordsIn(whole) / 2, wordsIn(whole) / 2);
  budget.spend(open.reduce((outcomes, { part }) => outcomes * part.weights.size, work));
  const sure = new Tally();
  // Many outcomes often lead to the very same odds, which are then mixed in once.
  const unsure = new Map<Distribution, bigint>();

  function from(depth: number, weight: bigint): void {
    const next = open[depth];
    if (next) {
      for (const [value, each] of next.part.weights) {
        values[next.place] = value;
        from(depth + 1, weight * each);
      }
      return;
    }
    const found = given(values, weight, whole);
    if (!isCertain(found)) unsure.set(found, (unsure.get(found) ?? 0n) + weight);
    else {
      const before = sure.weights.size;
      budget.spend(fractionWork(found));
      sure.add(found, weight);
      if (sure.weights.size > before) budget.store(1, wordsIn(whole));
    }
  }
  from(0, 1n);
  if (unsure.size === 0) return sure.over(whole);
  const mixture = new Mixture(budget).add(sure.over(whole));
  for (const [odds, weight] of unsure) mixture.add(odds, weight, whole);
  return mixture.total();
}
