// The general method: each stage turns a set of pools into another.
import { ratio } from "../../core/fraction.js";
import { remembered } from "../../core/remembered.js";
import type { Faces } from "../../rules/faces.js";
import type { Chain, Stage } from "../../rules/stages.js";
import { massOf } from "../distribution/distribution.js";
import { afterKeep } from "./keep-cases.js";
import { addsDice, bound, extraDie, filter, land, type Setting, settle } from "./one-die.js";
import { type Handful, type Origin, type Pool, type PoolDie, sizeOf, type Table } from "./pools.js";

/** The cases that so many of one die turn into. */
type Outcomes = (count: number) => Pool[];

/** `most` is how many dice the next stage keeps, if it is a keep. */
export function afterStage(
  pools: readonly Pool[],
  stage: Stage,
  most: number,
  table: Table,
  setting: Setting,
): Pool[] {
  const { budget } = setting;
  if (stage.type === "keep") return afterKeep(pools, stage, table);
  if (stage.type === "chain" && addsDice(stage)) return afterExplosion(pools, stage, most, table, setting);
  return byHandful(pools, table, (die) => {
    if (stage.type === "filter") {
      const [stays, goes] = filter(die, stage, budget);
      const gone = table.some(goes, die.origin);
      return eitherWay(
        table.some(stays, die.origin),
        (count) => {
          const dice = gone(count);
          return dice && table.discard(dice);
        },
        table,
      );
    }
    const next =
      stage.type === "bound"
        ? bound(die, stage, budget)
        : settle(die, die.origin.faces as Faces, stage, setting);
    const some = table.some(next, die.origin);
    return (count) => [some(count) as Pool];
  });
}

function byHandful(pools: readonly Pool[], table: Table, outcomesOf: (die: PoolDie) => Outcomes): Pool[] {
  const outcomes = remembered((die: PoolDie) => remembered(outcomesOf(die)));
  const cases = pools.flatMap((pool) =>
    pool.handfuls.reduce(
      (so: Pool[], { die, count }) => so.flatMap((a) => outcomes(die)(count).map((b) => table.join(a, b))),
      [{ ...pool, handfuls: [] }],
    ),
  );
  return table.merge(cases);
}

/** Each die goes one way or the other. */
function eitherWay(one: (count: number) => Pool | undefined, other: typeof one, table: Table): Outcomes {
  return (count) => {
    const cases: Pool[] = [];
    for (let these = 0, ways = 1n; these <= count; ways = (ways * BigInt(count - these)) / BigInt(++these)) {
      table.budget.spend(200 + count);
      const a = one(these);
      const b = a && other(count - these);
      if (a && b) cases.push(table.join(a, b, ways));
    }
    return cases;
  };
}

function afterExplosion(
  pools: readonly Pool[],
  landing: Chain,
  most: number,
  table: Table,
  setting: Setting,
): Pool[] {
  const extras = remembered((origin: Origin) => {
    const { again, last } = extraDie(origin.faces as Faces, landing, setting);
    const goesOn = ratio(massOf(again), again.denominator);
    return {
      again: remembered(table.some(again, origin)),
      last: remembered(table.some(last, origin)),
      goesOn,
    };
  });
  const exploding = new Set<PoolDie>();
  let cases = byHandful(pools, table, (die) => {
    const [explodes, stays] = land(die, die.origin.faces as Faces, landing, setting);
    const some = table.some(explodes, die.origin);
    for (const handful of some(1)?.handfuls ?? []) exploding.add(handful.die);
    return eitherWay(some, table.some(stays, die.origin), table);
  });
  for (const origin of new Set([...exploding].map((die) => die.origin))) {
    const { again, last, goesOn } = extras(origin);
    const slack = setting.slack / cases.length;
    const grown = cases.flatMap((pool) => {
      const chains = sizeOf({
        handfuls: pool.handfuls.filter(({ die }) => die.origin === origin && exploding.has(die)),
      });
      const ended = table.join(pool, last(chains) as Pool);
      if (chains === 0 || goesOn === 0) return [ended];
      // Each chain has one last die, and the dice that explode again are shared among the chains.
      const lengths = [ended];
      table.endless = true;
      let chance = table.chanceOf(ended);
      for (let more = 1, ways = 1n; ; more++) {
        const growth = (goesOn * (more + chains - 1)) / more;
        chance *= growth;
        // From here on the chances shrink at least this fast, which bounds their sum.
        if (growth < 1 && chance / (1 - growth) <= slack) return lengths;
        ways = (ways * BigInt(more + chains - 1)) / BigInt(more);
        lengths.push(table.join(ended, again(more) as Pool, ways));
      }
    });
    // Dice that all show one value are alike to a keep, once there are as many as it keeps.
    const capped = ({ die, count }: Handful): Handful => ({
      die,
      count: die.origin === origin && die.weights.size === 1 ? Math.min(count, most) : count,
    });
    cases = table.merge(table.merge(grown).map((pool) => ({ ...pool, handfuls: pool.handfuls.map(capped) })));
  }
  return cases;
}
