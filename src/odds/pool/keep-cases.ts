// A keep that more stages follow: fix the worst value kept, and how many of each handful beat it.
// Those that do are still alike and independent, so they stay a handful.
import { type Exact, order } from "../../core/exact.js";
import { remembered } from "../../core/remembered.js";
import { type Keep, survivors } from "../../rules/stages.js";
import { certain, massOf, split } from "../distribution/distribution.js";
import { choose, type Pool, type PoolDie, ranksIn, sizeOf, type Table } from "./pools.js";

/** One die, as it stands to the worst value kept. */
interface Sides {
  readonly better: (count: number) => Pool | undefined;
  readonly level: (count: number) => Pool | undefined;
  readonly tie: bigint;
  readonly worse: bigint;
}

export function afterKeep(pools: readonly Pool[], keep: Keep, table: Table): Pool[] {
  const { budget } = table;
  const sign = keep.highest ? 1 : -1;
  const sidesOf = remembered((die: PoolDie) =>
    remembered((edge: Exact): Sides => {
      const [better, rest] = split(die, (value) => sign * order(value, edge) > 0, budget);
      const [tie, worse] = split(rest, (value) => order(value, edge) === 0, budget).map(massOf) as [
        bigint,
        bigint,
      ];
      const level = remembered(table.some(certain(edge), die.origin));
      return { better: remembered(table.some(better, die.origin)), level, tie, worse };
    }),
  );

  function* cases(): Generator<Pool> {
    for (const pool of pools) {
      const size = sizeOf(pool);
      const kept = survivors(keep, size);
      if (kept === size) yield pool;
      else if (kept === 0) yield table.discard(pool);
      else
        for (const { value } of ranksIn(pool, keep.highest, budget))
          yield* casesAt(pool, kept, (die) => sidesOf(die)(value), table);
    }
  }
  return table.merge(cases());
}

/** A way for the handfuls so far to fall. */
interface Fall {
  readonly pool: Pool;
  readonly above: number;
  readonly below: number;
  readonly tied: readonly (readonly [Sides, number])[];
}

function casesAt(pool: Pool, kept: number, sidesOf: (die: PoolDie) => Sides, table: Table): Pool[] {
  const { budget } = table;
  const dropped = sizeOf(pool) - kept;
  let falls: Fall[] = [{ pool: { ...pool, handfuls: [] }, above: 0, below: 0, tied: [] }];
  for (const { die, count } of pool.handfuls) {
    const sides = sidesOf(die);
    const next: Fall[] = [];
    for (const { pool: so, above, below, tied } of falls) {
      budget.spend(300 + 30 * count);
      for (let up = 0; up <= count && above + up < kept && sides.better(up); up++) {
        const most = sides.worse === 0n ? 0 : Math.min(count - up, dropped - below);
        for (let down = sides.tie === 0n ? count - up : 0; down <= most; down++) {
          const level = count - up - down;
          budget.spend(800 + (150 + count) * Math.min(up + down, count - up));
          const ways =
            choose(count, up) *
            choose(count - up, down) *
            budget.raise(sides.tie, level) *
            budget.raise(sides.worse, down);
          next.push({
            pool: table.join(so, sides.better(up) as Pool, ways),
            above: above + up,
            below: below + down,
            tied: level === 0 ? tied : [...tied, [sides, level]],
          });
        }
      }
    }
    falls = next;
  }
  return falls.map(({ pool: so, above, tied }) => {
    let room = kept - above;
    return tied.reduce((all, [sides, count]) => {
      const taken = Math.min(count, room);
      room -= taken;
      return table.join(all, sides.level(taken) as Pool);
    }, so);
  });
}
