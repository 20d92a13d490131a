// For any plan that ends in a keep: split it into cases up to its last keeps, and total the kept dice of each.
import type { Exact } from "../../core/exact.js";
import { remembered } from "../../core/remembered.js";
import type { Keep } from "../../rules/stages.js";
import { certain, type Distribution, Mixture } from "../distribution/distribution.js";
import { repeated, sum } from "../distribution/sums.js";
import { casesBefore } from "./cases.js";
import { keepBest } from "./keep-best.js";
import { isEndlessChain, worth } from "./one-die.js";
import { type DieStage, type Plan, perDie, type Setting } from "./plan.js";
import { groupsKey, type LikeDice, NO_DICE, type Origin, PoolBuilder, sizeOf } from "./pools.js";
import { type Worth, walk } from "./walk.js";
import { surelyKept, type Window, windowOf } from "./window.js";

// However rare a case is, most of it is kept.
const MOST_SLACK = 0.01;

export function byCases(plan: Plan, later: readonly DieStage[], setting: Setting): Distribution {
  const { budget } = setting;
  // Keeps in a row are one window on the sorted dice, unless it matters which of two tied dice stays.
  const tiesMatter = "parts" in plan && later.some(({ type }) => type === "chain");
  const firstKeep = tiesMatter
    ? plan.stages.length - 1
    : plan.stages.findLastIndex(({ type }) => type !== "keep") + 1;
  const keeps = plan.stages.slice(firstKeep) as Keep[];
  const explodesLater = later.some(isEndlessChain);
  const builder = new PoolBuilder(budget);
  const each = perDie(setting, plan);
  const keptTotal = keptTotals(later, builder, each);
  const before = { ...plan, stages: plan.stages.slice(0, firstKeep) };
  const pools = casesBefore(before, keeps[0], builder, setting);

  const totals = new Mixture(budget);
  for (const pool of pools) {
    budget.addCase(pool.groups.length);
    const window = windowOf(keeps, sizeOf(pool), tiesMatter);
    const sure = surelyKept(pool.groups, window, budget);
    // A rare case can spare more of its own tail.
    const slack = explodesLater
      ? Math.min(each.slack / (pools.length * builder.chanceOf(pool)), MOST_SLACK)
      : 0;
    const contested = keptTotal(
      pool.groups.filter((group) => !sure.includes(group)),
      { ...window, to: window.to - sizeOf({ groups: sure }) },
      slack,
    );
    const total = sure
      .map(({ die, count }) => repeated(worth(die, die.origin.faces, later, each), count, budget, slack))
      .reduce((so, part) => sum(so, part, budget), contested);
    totals.add(total, pool.weight, pool.denominator);
  }
  return totals.total();
}

type KeptTotal = (groups: readonly LikeDice[], window: Window, slack: number) => Distribution;

/** Many cases differ only in dice that are surely kept, so each contest is worked out once. */
function keptTotals(later: readonly DieStage[], builder: PoolBuilder, setting: Setting): KeptTotal {
  const { budget, scoring } = setting;
  const worths = remembered((origin: Origin) =>
    remembered((value: Exact) => worth(certain(value), origin.faces, later, setting)),
  );
  const worthOf: Worth = (origin, value) => worths(origin)(value);
  const summed = later.length === 0 && !scoring.success;

  const find: KeptTotal = (groups, window, slack) => {
    const [only, other] = groups;
    const pool = { ...NO_DICE, groups };
    if (window.from === window.to)
      return { weights: new Map([[0, builder.discard(pool).weight]]), denominator: 1n };
    const best = summed && only && !other && keepBest(only.die, only.count, window, budget);
    return best || walk(pool, window, worthOf, budget, slack);
  };
  const known = new Map<string, Distribution>();
  return (groups, window, slack) => {
    const key = `${groupsKey(groups)} ${Object.values(window)} ${slack.toExponential(0).slice(1)}`;
    if (!known.has(key)) known.set(key, find(groups, window, slack));
    return known.get(key) as Distribution;
  };
}
