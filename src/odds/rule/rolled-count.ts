import type { Exact } from "../../core/exact.js";
import { asDistribution, isCertain, type Open } from "../distribution/conditioned.js";
import { oddsOverCounts } from "../hand/answers.js";
import type { Evaluation } from "./evaluation.js";
import type { Expression, PoolOperation } from "./expression.js";

/** One total of like dice whose count alone is rolled, which has a method of its own. Undefined for any other. */
export function rolledCountOdds(ask: Expression, evaluator: Evaluation): Open | undefined {
  const question = ask.parts[0] as Expression;
  const { does } = question;
  if (ask.parts.length > 1 || does.op !== "question" || (does.measure !== "sum" && does.measure !== "count"))
    return undefined;
  const pool = question.parts.at(-1) as Expression;
  const plain = pool.does.op === "dice" && pool.does.term.modifiers[0]?.kind !== "unique";
  if (!(plain || pool.does.op === "times") || !pool.parts[0]?.random) return undefined;
  const [count, ...rest] = pool.parts as [Expression, ...Expression[]];
  const tests = question.parts.slice(0, -1);
  const counts = evaluator.odds(count);
  if ([...tests, ...(plain ? rest : [])].some(({ random }) => random) || isCertain(counts)) return undefined;

  const { pools } = evaluator;
  const valuesOf = (parts: readonly Expression[]): Exact[] => evaluator.all(parts) as Exact[];
  const shapeOf = (dice: number): number =>
    plain
      ? (pools.build(pool, pool.does as PoolOperation, [dice, ...valuesOf(rest)]) as number)
      : pools.subtotals(pool, dice, () => asDistribution(evaluator.odds(rest[0] as Expression)));
  return oddsOverCounts(
    counts,
    (dice) => pools.questions.get(pools.build(question, does, [...valuesOf(tests), shapeOf(dice)])),
    evaluator.setting(count),
  );
}
