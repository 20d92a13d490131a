// A keep that more stages follow: fix the worst value kept, and how many of each group beat it.
// Those that do are still alike and independent, so they stay a group.
import { type Exact, order } from "../../core/exact.js";
import { remembered } from "../../core/remembered.js";
import { type Keep, survivors } from "../../rules/stages.js";
import { certain, massOf, split } from "../distribution/distribution.js";
import { choose, power, times } from "../distribution/weights.js";
import { type Pool, type PoolBuilder, type PoolDie, ranksIn, sizeOf } from "./pools.js";

/** One die, as it stands to the worst value kept. */
interface Sides {
  readonly better: (count: number) => Pool | undefined;
  readonly level: (count: number) => Pool | undefined;
  readonly tie: bigint;
  readonly worse: bigint;
}

export function afterKeep(pools: readonly Pool[], keep: Keep, builder: PoolBuilder): Pool[] {
  const { budget } = builder;
  const sign = keep.highest ? 1 : -1;
  const sidesOf = remembered((die: PoolDie) =>
    remembered((edge: Exact): Sides => {
      const [better, rest] = split(die, (value) => sign * order(value, edge) > 0, budget);
      const [tie, worse] = split(rest, (value) => order(value, edge) === 0, budget).map(massOf) as [
        bigint,
        bigint,
      ];
      const level = remembered(builder.some(certain(edge), die.origin));
      return { better: remembered(builder.some(better, die.origin)), level, tie, worse };
    }),
  );

  function* cases(): Generator<Pool> {
    for (const pool of pools) {
      const size = sizeOf(pool);
      const kept = survivors(keep, size);
      if (kept === size) yield pool;
      else if (kept === 0) yield builder.discard(pool);
      else
        for (const { value } of ranksIn(pool, keep.highest, budget))
          yield* casesAt(pool, kept, (die) => sidesOf(die)(value), builder);
    }
  }
  return builder.merge(cases());
}

/** A way for the groups so far to fall. */
interface Partition {
  readonly pool: Pool;
  readonly above: number;
  readonly below: number;
  readonly tied: readonly (readonly [Sides, number])[];
}

function casesAt(pool: Pool, kept: number, sidesOf: (die: PoolDie) => Sides, builder: PoolBuilder): Pool[] {
  const { budget } = builder;
  const dropped = sizeOf(pool) - kept;
  let partitions: Partition[] = [{ pool: { ...pool, groups: [] }, above: 0, below: 0, tied: [] }];
  for (const { die, count } of pool.groups) {
    const sides = sidesOf(die);
    const next: Partition[] = [];
    for (const { pool: so, above, below, tied } of partitions) {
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
            pool: builder.join(so, sides.better(up) as Pool, ways),
            above: above + up,
            below: below + down,
            tied: level === 0 ? tied : [...tied, [sides, level]],
          });
        }
      }
    }
    partitions = next;
  }
  return partitions.map(({ pool: so, above, tied }) => {
    let room = kept - above;
    return tied.reduce((all, [sides, count]) => {
      const taken = Math.min(count, room);
      room -= taken;
      return builder.join(all, sides.level(taken) as Pool);
    }, so);
  });
}
