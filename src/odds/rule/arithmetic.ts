// The odds of an operation on independent numbers.
import { combine, type Exact } from "../../core/exact.js";
import { compared } from "../distribution/contest.js";
import { type Distribution, mapped } from "../distribution/distribution.js";
import { pairwise, sumAll } from "../distribution/sums.js";
import { numberOdds } from "../hand/answers.js";
import { joinedPool, subtotalsPool } from "../pool/build.js";
import type { Setting } from "../pool/pool.js";
import type { NumberOperation } from "./expression.js";
import { applied } from "./numbers.js";

export function arithmeticOdds(
  does: NumberOperation,
  parts: readonly Distribution[],
  setting: Setting,
): Distribution {
  const { budget, span } = setting;
  const [first, second] = parts as [Distribution, Distribution];
  if (parts.length === 1) return mapped(first, (value) => applied(does, [value], span), budget);
  if (does.op === "sum") return sumAll(parts, budget);
  if (does.op === "compare") return compared(first, does.comparison, second, budget);
  if (does.op === "function" && does.name !== "mod") {
    const best = { type: "keep", drop: false, highest: does.name === "max", amount: 1 } as const;
    const pools = parts.map((part) => subtotalsPool(part, 1, setting));
    return numberOdds({ is: "sum", pool: joinedPool(pools, [best], true, setting) }, setting);
  }
  if (does.op === "function") return pairwise(first, second, (a, b) => applied(does, [a, b], span), budget);
  return parts.reduce((so, part, place) => {
    const operator = does.op === "chain" ? (does.operators[place - 1] ?? "*") : "*";
    return pairwise(so, part, (a: Exact, b: Exact) => combine(a, operator, b, span), budget, operator);
  });
}
