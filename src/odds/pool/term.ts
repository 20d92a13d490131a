// The odds of one term whose numbers are all known.
import { type Distribution, keepingOnly } from "../distribution/distribution.js";
import { sumAll } from "../distribution/sums.js";
import { byCases } from "./by-cases.js";
import { byEdges } from "./by-edges.js";
import { explodingSum } from "./exploding-sum.js";
import { independentDice } from "./independent.js";
import { bestOfLikeDice } from "./keep-best.js";
import { casesAreQuicker, oneEndOf } from "./one-end.js";
import type { DieStage, Plan, Setting } from "./plan.js";
import { withRanges } from "./ranges.js";

export function termOdds(plan: Plan, setting: Setting): Distribution {
  return keepingOnly(setting.budget, () => byQuickestMethod(plan, [], withRanges(plan, setting)));
}

/**
 * Each method states its condition, and gives undefined where that fails.
 * `after` holds the stages of the braces around the plan.
 */
function byQuickestMethod(whole: Plan, after: readonly DieStage[], setting: Setting): Distribution {
  const lastKeep = whole.stages.findLastIndex(({ type }) => type === "keep");
  const plan = { ...whole, stages: whole.stages.slice(0, lastKeep + 1) };
  const later = [...(whole.stages.slice(lastKeep + 1) as DieStage[]), ...after];
  if (lastKeep >= 0)
    return (
      bestOfLikeDice(plan, later, setting) ?? atOneEnd(plan, later, setting) ?? byCases(plan, later, setting)
    );
  return (
    explodingSum(plan, later, setting) ??
    ("parts" in plan
      ? sumAll(
          plan.parts.map((part) => byQuickestMethod(part, later, setting)),
          setting.budget,
        )
      : independentDice(plan, later, setting))
  );
}

function atOneEnd(plan: Plan, later: readonly DieStage[], setting: Setting): Distribution | undefined {
  const pool = oneEndOf(plan, later, setting);
  return pool && !casesAreQuicker(pool, setting) ? byEdges(pool, setting) : undefined;
}
