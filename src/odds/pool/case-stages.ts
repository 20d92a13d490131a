// How each stage turns a set of cases into another.
import { ratio } from "../../core/fraction.js";
import { remembered } from "../../core/remembered.js";
import type { Faces } from "../../rules/faces.js";
import type { Item } from "../../rules/items.js";
import type { Chain, Stage } from "../../rules/stages.js";
import { massOf, type Share } from "../distribution/distribution.js";
import { rescaled } from "../distribution/weights.js";
import { type Case, type CaseBuilder, type CaseDie, type LikeDice, type Origin, sizeOf } from "./case.js";
import { afterKeep } from "./keep-cases.js";
import { bound, extraDie, filter, firstDie, settle } from "./one-die.js";
import { addsDice, type Setting } from "./pool.js";

/** The cases that so many of one die turn into. */
type Outcomes = (count: number) => Case[];

export function afterStage(
  rolls: readonly Case[],
  stage: Stage,
  next: Stage | undefined,
  builder: CaseBuilder,
  setting: Setting,
): Case[] {
  const { budget } = setting;
  const each = (change: (die: CaseDie) => Share<Item>): Case[] =>
    byGroup(rolls, builder, (die) => {
      const some = builder.some(change(die), die.origin);
      return (count) => [some(count) ?? []].flat();
    });
  switch (stage.type) {
    case "keep":
      return afterKeep(rolls, stage, builder);
    case "bound":
      return each((die) => bound(die, stage, budget));
    case "chain":
      if (addsDice(stage)) return afterExplosion(rolls, stage, next, builder, setting);
      return each((die) => settle(die, facesOf(die.origin), stage, next, setting));
    case "filter":
      return byGroup(rolls, builder, (die) => {
        const [stays, goes] = filter(die, stage, budget);
        const going = builder.some(goes, die.origin);
        const gone = (count: number): Case | undefined => {
          const dice = going(count);
          return dice && builder.discard(dice);
        };
        return eitherWay(builder.some(stays, die.origin), gone, builder);
      });
  }
}

function facesOf({ faces }: Origin): Faces {
  if (!faces) throw new TypeError("A subtotal cannot be rolled again.");
  return faces;
}

function byGroup(
  rolls: readonly Case[],
  builder: CaseBuilder,
  outcomesOf: (die: CaseDie) => Outcomes,
): Case[] {
  const outcomes = remembered((die: CaseDie) => remembered(outcomesOf(die)));
  const cases = rolls.flatMap((roll) =>
    roll.groups.reduce(
      (so: Case[], { die, count }) => so.flatMap((a) => outcomes(die)(count).map((b) => builder.join(a, b))),
      [{ ...roll, groups: [] }],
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
  rolls: readonly Case[],
  chain: Chain,
  next: Stage | undefined,
  builder: CaseBuilder,
  setting: Setting,
): Case[] {
  const extras = remembered((origin: Origin) => {
    const { again, last } = extraDie(facesOf(origin), chain, setting);
    const goesOn = ratio(massOf(again), again.denominator);
    return {
      again: remembered(builder.some(again, origin)),
      last: remembered(builder.some(last, origin)),
      goesOn,
    };
  });
  const most = next?.type === "keep" && !next.drop ? Math.max(next.amount, 1) : Infinity;
  const exploding = new Set<CaseDie>();
  let cases = byGroup(rolls, builder, (die) => {
    const [explodes, stays] = firstDie(die, facesOf(die.origin), chain, setting);
    const some = builder.some(explodes, die.origin);
    for (const group of some(1)?.groups ?? []) exploding.add(group.die);
    return eitherWay(some, builder.some(stays, die.origin), builder);
  });
  for (const origin of new Set([...exploding].map((die) => die.origin))) {
    const { again, last, goesOn } = extras(origin);
    const slack = setting.slack / cases.length;
    const grown = cases.flatMap((roll) => {
      const chains = sizeOf({
        groups: roll.groups.filter(({ die }) => die.origin === origin && exploding.has(die)),
      });
      const ended = builder.join(roll, last(chains) as Case);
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
    cases = builder.merge(builder.merge(grown).map((roll) => ({ ...roll, groups: roll.groups.map(capped) })));
  }
  return cases;
}
