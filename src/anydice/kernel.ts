// All that the interpreter takes from `odds/`, narrowed to whole numbers with nothing omitted.
import type { Comparison } from "../core/exact.js";
import type { Budget } from "../odds/distribution/budget.js";
import { compared } from "../odds/distribution/contest.js";
import { type Distribution, mapped } from "../odds/distribution/distribution.js";
import { pairwise } from "../odds/distribution/sums.js";
import { numberOdds } from "../odds/hand/answers.js";
import { joinedPool, subtotalsPool } from "../odds/pool/build.js";
import { ExactOdds, type Odds } from "../odds/result.js";
import type { Keep } from "../rules/stages.js";

export { type Budget, TooMuchWork } from "../odds/distribution/budget.js";
export { type Distribution, Mixture, massOf, reduced, Tally } from "../odds/distribution/distribution.js";
export { repeated, sum } from "../odds/distribution/sums.js";
export { binomials, power } from "../odds/distribution/weights.js";
export { BYTES, stepWork, wordsIn } from "../odds/distribution/work.js";
export { budgetFor } from "../odds/odds.js";
export type { Odds };

const NOWHERE = { start: 0, end: 0 };

export function weightsOf({ weights }: Distribution): ReadonlyMap<number, bigint> {
  return weights as ReadonlyMap<number, bigint>;
}

export function changed(from: Distribution, change: (face: number) => number, budget: Budget): Distribution {
  return mapped(from, (face) => change(face as number), budget);
}

export function paired(
  a: Distribution,
  b: Distribution,
  combine: (a: number, b: number) => number,
  budget: Budget,
): Distribution {
  return pairwise(a, b, (left, right) => combine(left as number, right as number), budget, "*");
}

export function contested(a: Distribution, test: Comparison, b: Distribution, budget: Budget): Distribution {
  return compared(a, test, b, budget);
}

/** The sum of what is left of some pools, once so many of their highest and lowest dice are dropped. */
export function sumBetween(
  pools: readonly { readonly chances: Distribution; readonly count: number }[],
  dropped: { readonly highest: number; readonly lowest: number },
  budget: Budget,
): Distribution {
  const drops: Keep[] = [
    { type: "keep", drop: true, highest: true, amount: dropped.lowest },
    { type: "keep", drop: true, highest: false, amount: dropped.highest },
  ];
  const stages = drops.filter(({ amount }) => amount > 0);
  const setting = { budget, slack: 0, span: NOWHERE };
  const parts = pools.map(({ chances, count }) => subtotalsPool(chances, count, setting));
  return numberOdds({ is: "sum", pool: joinedPool(parts, stages, true, setting) }, setting);
}

export function namedOdds(name: string, chances: Distribution, budget: Budget): Odds {
  const value = { type: "number", value: 0, span: NOWHERE } as const;
  return new ExactOdds(chances, { type: "result", name, value, span: NOWHERE }, undefined, budget);
}
