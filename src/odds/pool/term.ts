// The odds of one term whose numbers are all known. Chooses the quickest method that applies.
import type { Exact } from "../../core/exact.js";
import { remembered } from "../../core/remembered.js";
import type { Keep, Stage } from "../../rules/stages.js";
import { certain, type Distribution, isEndless, Mixture } from "../distribution/distribution.js";
import { repeated, sum, sumAll } from "../distribution/sums.js";
import { keepBest } from "./keep-best.js";
import { type DieStage, type Setting, worth } from "./one-die.js";
import { type Handful, handfulsKey, NO_DICE, type Origin, type Pool, sizeOf, Table } from "./pools.js";
import { afterStage } from "./stages.js";
import { type Worth, walk } from "./walk.js";
import { surelyKept, type Window, windowOf } from "./window.js";

/** Like dice, or several plans taken together, and the stages that then act on them. */
export type Plan = { readonly stages: readonly Stage[] } & (
  | { readonly die: Distribution; readonly count: number; readonly origin: Origin }
  | { readonly parts: readonly Plan[] }
);

export function diceIn(plan: Plan): number {
  return "parts" in plan ? plan.parts.reduce((count, part) => count + diceIn(part), 0) : plan.count;
}

/** `after` holds the stages of the braces around the plan. */
export function termOdds(plan: Plan, setting: Setting, after: readonly DieStage[] = []): Distribution {
  const { budget, slack } = setting;
  const lastKeep = plan.stages.findLastIndex(({ type }) => type === "keep");
  const later = [...(plan.stages.slice(lastKeep + 1) as DieStage[]), ...after];
  if (lastKeep >= 0) return keptOdds(plan, lastKeep, later, setting);
  if ("parts" in plan)
    return sumAll(
      plan.parts.map((part) => termOdds(part, setting, later)),
      budget,
    );
  if (plan.count === 0) return certain(0);
  const each = worth(plan.die, plan.origin.faces, later, perDie(setting, plan));
  return repeated(each, plan.count, budget, isEndless(each) ? slack : 0);
}

function perDie(setting: Setting, plan: Plan): Setting {
  return { ...setting, slack: setting.slack / Math.max(diceIn(plan), 1) };
}

function keptOdds(plan: Plan, lastKeep: number, later: readonly DieStage[], setting: Setting): Distribution {
  const { budget, scoring } = setting;
  const explodesLater = later.some(
    (stage) => stage.type === "chain" && stage.explode.length > 0 && stage.style !== "once",
  );
  const landsLater = later.some(({ type }) => type === "chain");
  // Keeps in a row are one window on the sorted dice, unless it matters which of two tied dice stays.
  const tiesMatter = "parts" in plan && landsLater;
  let firstKeep = lastKeep;
  while (!tiesMatter && plan.stages[firstKeep - 1]?.type === "keep") firstKeep--;
  const keeps = plan.stages.slice(firstKeep, lastKeep + 1) as Keep[];
  const quickly = (
    die: Distribution,
    count: number,
    { highest, from, to }: Window,
  ): Distribution | undefined =>
    later.length === 0 && !scoring.success && from === 0 && to > 0
      ? keepBest(die, count, to, highest, budget)
      : undefined;
  const direct =
    firstKeep === 0 && "die" in plan && quickly(plan.die, plan.count, windowOf(keeps, plan.count, false));
  if (direct) return direct;

  const table = new Table(budget);
  const each = perDie(setting, plan);
  const worths = remembered((origin: Origin) =>
    remembered((value: Exact) => worth(certain(value), origin.faces, later, each)),
  );
  const worthOf: Worth = (origin, value) => worths(origin)(value);
  const walked = new Map<string, Distribution>();

  function contested(handfuls: readonly Handful[], window: Window, slack: number): Distribution {
    const [only, other] = handfuls;
    const pool = { ...NO_DICE, handfuls };
    if (window.from === window.to)
      return { weights: new Map([[0, table.discard(pool).weight]]), denominator: 1n };
    return (
      (only && !other && quickly(only.die, only.count, window)) || walk(pool, window, worthOf, budget, slack)
    );
  }

  const totals = new Mixture(budget);
  const pools = poolsOf({ ...plan, stages: plan.stages.slice(0, firstKeep) }, keeps[0], table, setting, each);
  for (const pool of pools) {
    budget.spend(5000 + 200 * pool.handfuls.length ** 2);
    const whole = windowOf(keeps, sizeOf(pool), tiesMatter);
    const sure = surelyKept(pool.handfuls, whole);
    const rest = pool.handfuls.filter((handful) => !sure.includes(handful));
    const window = { ...whole, to: whole.to - sizeOf({ handfuls: sure }) };
    // A rare pool can spare more of its own tail.
    const slack = explodesLater ? Math.min(each.slack / (pools.length * table.chanceOf(pool)), 0.01) : 0;
    const key = `${handfulsKey(rest)} ${Object.values(window)} ${slack.toExponential(0).slice(1)}`;
    if (!walked.has(key)) walked.set(key, contested(rest, window, slack));
    const sums = sure.map(({ die, count }) =>
      repeated(worth(die, die.origin.faces, later, each), count, budget, slack),
    );
    totals.add(
      sums.reduce((so, part) => sum(so, part, budget), walked.get(key) as Distribution),
      pool.weight,
      pool.denominator,
    );
  }
  return totals.total();
}

/** `next` is the stage that follows the plan's own. */
function poolsOf(plan: Plan, next: Stage | undefined, table: Table, setting: Setting, each: Setting): Pool[] {
  const { stages } = plan;
  const start =
    "parts" in plan
      ? plan.parts.reduce(
          (so, part) =>
            table.cross(so, poolsOf(part, stages[0] ?? next, table, setting, each), setting.slack),
          [NO_DICE],
        )
      : [table.some(plan.die, plan.origin)(plan.count) as Pool];
  return stages.reduce((pools, stage, place) => {
    const following = stages[place + 1] ?? next;
    const most = following?.type === "keep" && !following.drop ? Math.max(following.amount, 1) : Infinity;
    // Compounding is cut die by die, and other explosions pool by pool.
    return afterStage(
      pools,
      stage,
      most,
      table,
      stage.type === "chain" && stage.style === "compound" ? each : setting,
    );
  }, start);
}
