// How each stage turns a set of cases into another.

import { ratio } from "../../core/fraction.js";
import { remembered } from "../../core/remembered.js";
import type { Faces } from "../../rules/faces.js";
import type { Chain, Stage } from "../../rules/stages.js";
import { massOf } from "../distribution/distribution.js";
import { rescaled } from "../distribution/weights.js";
import { type Case, type CaseBuilder, type CaseDie, type LikeDice, type Origin, sizeOf } from "./case.js";
import { afterKeep } from "./keep-cases.js";
import { bound, extraDie, filter, firstDie, settle } from "./one-die.js";
import type { Setting } from "./pool.js";
import { addsDice } from "./pool.js";

/** The cases that so many of one die turn into. */
type Outcomes = (count: number) => Case[];

/** `most` is how many dice the next stage keeps, if it is a keep. */
export function afterStage(
  pools: readonly Case[],
  stage: Stage,
  most: number,
  builder: CaseBuilder,
  setting: Setting,
): Case[] {
  const { budget } = setting;
  if (stage.type === "keep") return afterKeep(pools, stage, builder);
  if (stage.type === "chain" && addsDice(stage)) return afterExplosion(pools, stage, most, builder, setting);
  return byGroup(pools, builder, (die) => {
    if (stage.type === "filter") {
      const [stays, goes] = filter(die, stage, budget);
      const gone = builder.some(goes, die.origin);
      return eitherWay(
        builder.some(stays, die.origin),
        (count) => {
          const dice = gone(count);
          return dice && builder.discard(dice);
        },
        builder,
      );
    }
    const next =
      stage.type === "bound"
        ? bound(die, stage, budget)
        : settle(die, die.origin.faces as Faces, stage, setting);
    const some = builder.some(next, die.origin);
    return (count) => [some(count) as Case];
  });
}

function byGroup(
  pools: readonly Case[],
  builder: CaseBuilder,
  outcomesOf: (die: CaseDie) => Outcomes,
): Case[] {
  const outcomes = remembered((die: CaseDie) => remembered(outcomesOf(die)));
  const cases = pools.flatMap((pool) =>
    pool.groups.reduce(
      (so: Case[], { die, count }) => so.flatMap((a) => outcomes(die)(count).map((b) => builder.join(a, b))),
      [{ ...pool, groups: [] }],
    ),
  );
  return builder.merge(cases);
}

/** Each die goes one way or the other. */
function eitherWay(
  one: (count: number) => Case | undefined,
  other: typeof one,
  builder: CaseBuilder,
): Outcomes {
  return (count) => {
    const cases: Case[] = [];
    for (
      let these = 0, ways = 1n;
      these <= count;
      ways = rescaled(ways, count - these, ++these, builder.budget)
    ) {
      const a = one(these);
      const b = a && other(count - these);
      if (a && b) cases.push(builder.join(a, b, ways));
    }
    return cases;
  };
}

function afterExplosion(
  pools: readonly Case[],
  chain: Chain,
  most: number,
  builder: CaseBuilder,
  setting: Setting,
): Case[] {
  const extras = remembered((origin: Origin) => {
    const { again, last } = extraDie(origin.faces as Faces, chain, setting);
    const goesOn = ratio(massOf(again), again.denominator);
    return {
      again: remembered(builder.some(again, origin)),
      last: remembered(builder.some(last, origin)),
      goesOn,
    };
  });
  const exploding = new Set<CaseDie>();
  let cases = byGroup(pools, builder, (die) => {
    const [explodes, stays] = firstDie(die, die.origin.faces as Faces, chain, setting);
    const some = builder.some(explodes, die.origin);
    for (const group of some(1)?.groups ?? []) exploding.add(group.die);
    return eitherWay(some, builder.some(stays, die.origin), builder);
  });
  for (const origin of new Set([...exploding].map((die) => die.origin))) {
    const { again, last, goesOn } = extras(origin);
    const slack = setting.slack / cases.length;
    const grown = cases.flatMap((pool) => {
      const chains = sizeOf({
        groups: pool.groups.filter(({ die }) => die.origin === origin && exploding.has(die)),
      });
      const ended = builder.join(pool, last(chains) as Case);
      if (chains === 0 || goesOn === 0) return [ended];
      // Each chain has one last die, and the dice that explode again are shared among the chains.
      const lengths = [ended];
      builder.endless = true;
      let chance = builder.chanceOf(ended);
      for (let more = 1, ways = 1n; ; more++) {
        const growth = (goesOn * (more + chains - 1)) / more;
        chance *= growth;
        // From here on the chances shrink at least this fast, which bounds their sum.
        if (growth < 1 && chance / (1 - growth) <= slack) return lengths;
        ways = rescaled(ways, more + chains - 1, more, setting.budget);
        lengths.push(builder.join(ended, again(more) as Case, ways));
      }
    });
    // Dice that all show one value are alike to a keep, once there are as many as it keeps.
    const capped = ({ die, count }: LikeDice): LikeDice => ({
      die,
      count: die.origin === origin && die.weights.size === 1 ? Math.min(count, most) : count,
    });
    cases = builder.merge(builder.merge(grown).map((pool) => ({ ...pool, groups: pool.groups.map(capped) })));
  }
  return cases;
}
