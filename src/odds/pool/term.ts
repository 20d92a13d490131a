// The odds of one term whose numbers are all known.
import type { Distribution } from "../distribution/distribution.js";
import { sumAll } from "../distribution/sums.js";
import { byCases } from "./by-cases.js";
import { independentDice } from "./independent.js";
import { bestOfLikeDice } from "./keep-best.js";
import type { DieStage, Plan, Setting } from "./plan.js";

/**
 * Chooses the quickest method that applies. Each states its condition, and gives undefined where that fails.
 * `after` holds the stages of the braces around the plan.
 */
export function termOdds(plan: Plan, setting: Setting, after: readonly DieStage[] = []): Distribution {
  const lastKeep = plan.stages.findLastIndex(({ type }) => type === "keep");
  const later = [...(plan.stages.slice(lastKeep + 1) as DieStage[]), ...after];
  if (lastKeep >= 0) {
    const kept = { ...plan, stages: plan.stages.slice(0, lastKeep + 1) };
    return bestOfLikeDice(kept, later, setting) ?? byCases(kept, later, setting);
  }
  if (!("parts" in plan)) return independentDice(plan, later, setting);
  return sumAll(
    plan.parts.map((part) => termOdds(part, setting, later)),
    setting.budget,
  );
}
