// A keep that more stages follow: fix the worst value kept, and how many of each group beat it.
// Those that do are still alike and independent, so they stay a group.
import { remembered } from "../../core/remembered.js";
import { type Item, orderItems } from "../../rules/items.js";
import { type Keep, survivors } from "../../rules/stages.js";
import { certain, massOf, split } from "../distribution/distribution.js";
import { choose, power, times } from "../distribution/weights.js";
import { type Case, type CaseBuilder, type CaseDie, sizeOf } from "./case.js";
import { ranksIn } from "./ranks.js";

/** One die, as it stands to the worst value kept. */
interface Sides {
  readonly better: (count: number) => Case | undefined;
  readonly level: (count: number) => Case | undefined;
  readonly tie: bigint;
  readonly worse: bigint;
}

export function afterKeep(rolls: readonly Case[], keep: Keep, builder: CaseBuilder): Case[] {
  const { budget } = builder;
  const sign = keep.highest ? 1 : -1;
  const sidesOf = remembered((die: CaseDie) =>
    remembered((edge: Item): Sides => {
      const [better, rest] = split(die, (value) => sign * orderItems(value, edge) > 0, budget);
      const [tie, worse] = split(rest, (value) => orderItems(value, edge) === 0, budget);
      const level = remembered(builder.some(certain(edge), die.origin));
      return {
        better: remembered(builder.some(better, die.origin)),
        level,
        tie: massOf(tie),
        worse: massOf(worse),
      };
    }),
  );

  function* cases(): Generator<Case> {
    for (const roll of rolls) {
      const size = sizeOf(roll);
      const kept = survivors(keep, size);
      if (kept === size) yield roll;
      else if (kept === 0) yield builder.discard(roll);
      else
        for (const { value } of ranksIn(roll.groups, keep.highest, budget))
          yield* casesAt(roll, kept, (die) => sidesOf(die)(value), builder);
    }
  }
  return builder.merge(cases());
}

/** A way for the groups so far to fall. */
interface Partition {
  readonly roll: Case;
  readonly above: number;
  readonly below: number;
  readonly tied: readonly (readonly [Sides, number])[];
}

function casesAt(roll: Case, kept: number, sidesOf: (die: CaseDie) => Sides, builder: CaseBuilder): Case[] {
  const { budget } = builder;
  const dropped = sizeOf(roll) - kept;
  let partitions: Partition[] = [{ roll: { ...roll, groups: [] }, above: 0, below: 0, tied: [] }];
  for (const { die, count } of roll.groups) {
    const sides = sidesOf(die);
    const next: Partition[] = [];
    for (const { roll: so, above, below, tied } of partitions) {
      budget.step(1 + count / 4);
      for (let up = 0; up <= count && above + up < kept && sides.better(up); up++) {
        const most = sides.worse === 0n ? 0 : Math.min(count - up, dropped - below);
        for (let down = sides.tie === 0n ? count - up : 0; down <= most; down++) {
          const level = count - up - down;
          const ways = times(
            times(choose(count, up, budget), choose(count - up, down, budget), budget),
            times(power(sides.tie, level, budget), power(sides.worse, down, budget), budget),
            budget,
          );
          next.push({
            roll: builder.join(so, sides.better(up) as Case, ways),
            above: above + up,
            below: below + down,
            tied: level === 0 ? tied : [...tied, [sides, level]],
          });
        }
      }
    }
    partitions = next;
  }
  return partitions.map(({ roll: so, above, tied }) => {
    let room = kept - above;
    return tied.reduce((all, [sides, count]) => {
      const taken = Math.min(count, room);
      room -= taken;
      return builder.join(all, sides.level(taken) as Case);
    }, so);
  });
}
