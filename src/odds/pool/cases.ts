// For any plan: its dice after every stage, as cases that exclude each other.
import type { Stage } from "../../rules/stages.js";
import { dieOf, type Plan, perDie, type Setting } from "./plan.js";
import { NO_DICE, type Pool, PoolBuilder } from "./pools.js";
import { afterStage } from "./stages.js";

// Subtotals are never rolled again, so it cannot matter which of two tied ones stays.
const SUBTOTAL = { faces: undefined, place: 0 };

/** The cases' chances add up to 1, less what the cuts of endless chains leave out. Scoring plays no part. */
export function casesOf(plan: Plan, setting: Setting): Pool[] {
  return casesBefore(plan, undefined, new PoolBuilder(setting.budget), setting);
}

/** `next` is the stage that follows the plan's own. */
export function casesBefore(
  whole: Plan,
  next: Stage | undefined,
  builder: PoolBuilder,
  setting: Setting,
): Pool[] {
  const each = perDie(setting, whole);
  let places = 0;

  function start(plan: Plan, first: Stage | undefined): Pool[] {
    if ("parts" in plan)
      return plan.parts.reduce((so, part) => builder.cross(so, cases(part, first), setting.slack), [NO_DICE]);
    const origin = plan.faces ? { faces: plan.faces, place: ++places } : SUBTOTAL;
    return [builder.some(dieOf(plan, setting), origin)(plan.count) as Pool];
  }

  function cases(plan: Plan, outer: Stage | undefined): Pool[] {
    const { stages } = plan;
    return stages.reduce(
      (pools, stage, place) => {
        const following = stages[place + 1] ?? outer;
        const most = following?.type === "keep" && !following.drop ? Math.max(following.amount, 1) : Infinity;
        // Compounding is cut die by die, and other explosions pool by pool.
        const compounds = stage.type === "chain" && stage.style === "compound";
        return afterStage(pools, stage, most, builder, compounds ? each : setting);
      },
      start(plan, stages[0] ?? outer),
    );
  }
  return cases(whole, next);
}
