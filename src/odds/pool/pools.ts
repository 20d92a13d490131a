// The dice part of the way through a term: a set of cases, each a few groups of like dice.

import { type Exact, order } from "../../core/exact.js";
import type { Faces } from "../../rules/faces.js";
import type { Budget } from "../distribution/budget.js";
import { type Distribution, isEmpty, keyOf, massOf, proportions } from "../distribution/distribution.js";
import { chance, lcm, power, times } from "../distribution/weights.js";

/** The term that a die came from. A group's subtotals have no faces. */
export interface Origin {
  readonly faces: Faces | undefined;
  /** Rises from left to right; the earlier of two tied dice is kept. */
  readonly place: number;
}

/** A die about which something may be known, such as that it exploded. Its weights are only proportions. */
export interface PoolDie extends Distribution {
  readonly origin: Origin;
  readonly mass: bigint;
  readonly lowest: Exact;
  readonly highest: Exact;
  readonly id: number;
}

/** Independent dice that are all alike. */
export interface LikeDice {
  readonly die: PoolDie;
  readonly count: number;
}

/** One case. The chance that its dice show given values is `weight / denominator` times the weight of each die's value. */
export interface Pool {
  readonly groups: readonly LikeDice[];
  readonly weight: bigint;
  readonly denominator: bigint;
}

export const NO_DICE: Pool = { groups: [], weight: 1n, denominator: 1n };

export function sizeOf({ groups }: Pick<Pool, "groups">): number {
  return groups.reduce((size, { count }) => size + count, 0);
}

export function groupsKey(groups: readonly LikeDice[]): string {
  return groups.map(({ die, count }) => `${count}x${die.id}`).join();
}

/** Builds pools. It knows each die only once, so that cases which come to the same can merge. */
export class PoolBuilder {
  readonly budget: Budget;
  /** Whether a chain has been cut, so that the odds leave something out in any case. */
  endless = false;
  readonly #dice = new Map<string, PoolDie>();

  constructor(budget: Budget) {
    this.budget = budget;
  }

  /** Gives the pool of any number of such dice, or undefined where that cannot happen. */
  some(part: Distribution, origin: Origin): (count: number) => Pool | undefined {
    if (isEmpty(part)) return (count) => (count === 0 ? NO_DICE : undefined);
    const { budget } = this;
    const { shape, common } = proportions(part, budget);
    const key = `${origin.place} ${keyOf(shape, budget)}`;
    const values = [...shape.weights.keys()];
    const die = this.#dice.get(key) ?? {
      ...shape,
      origin,
      mass: massOf(shape),
      lowest: values[0] as Exact,
      highest: values.at(-1) as Exact,
      id: this.#dice.size,
    };
    this.#dice.set(key, die);
    return (count) =>
      count === 0
        ? NO_DICE
        : {
            groups: [{ die, count }],
            weight: power(common, count, budget),
            denominator: power(part.denominator, count, budget),
          };
  }

  /** Both sets of dice, in `ways` orders. */
  join(a: Pool, b: Pool, ways = 1n): Pool {
    const weight = times(a.weight, b.weight * ways, this.budget);
    const denominator = times(a.denominator, b.denominator, this.budget);
    this.budget.step(1 + (a.groups.length + b.groups.length) / 2);
    return { groups: [...a.groups, ...b.groups], weight, denominator };
  }

  /** The same chance, with the dice gone. */
  discard(pool: Pool): Pool {
    const weight = pool.groups.reduce(
      (so, { die, count }) => so * power(die.mass, count, this.budget),
      pool.weight,
    );
    return { groups: [], weight, denominator: pool.denominator };
  }

  chanceOf(pool: Pool): number {
    return chance(this.discard(pool).weight, pool.denominator, this.budget);
  }

  /** Every pairing of a case from each. Of endless cases, the rarest pairings go, up to a chance of `slack`. */
  cross(first: readonly Pool[], second: readonly Pool[], slack: number): Pool[] {
    this.budget.step(first.length * second.length);
    const least = this.endless ? slack / (first.length * second.length) : 0;
    const chances = second.map((pool) => this.chanceOf(pool));
    return this.merge(this.#pairs(first, second, chances, least));
  }

  *#pairs(
    first: readonly Pool[],
    second: readonly Pool[],
    chances: readonly number[],
    least: number,
  ): Generator<Pool> {
    for (const a of first) {
      const own = this.chanceOf(a);
      for (const [place, b] of second.entries())
        if (own * (chances[place] as number) >= least) yield this.join(a, b);
    }
  }

  /** One case for each distinct set of groups, which are put in the order that settles ties. */
  merge(pools: Iterable<Pool>): Pool[] {
    const merged = new Map<string, Pool>();
    for (const pool of pools) {
      this.budget.addCase(pool.groups.length + 1);
      this.budget.step(pool.groups.length);
      const groups: LikeDice[] = [];
      const sorted = pool.groups.toSorted(
        (a, b) => a.die.origin.place - b.die.origin.place || a.die.id - b.die.id,
      );
      for (const { die, count } of sorted) {
        const like = groups.at(-1)?.die === die ? groups.pop() : undefined;
        groups.push({ die, count: count + (like?.count ?? 0) });
      }
      const key = groupsKey(groups);
      const earlier = merged.get(key) ?? { weight: 0n, denominator: pool.denominator };
      const denominator = lcm(earlier.denominator, pool.denominator, this.budget);
      const weight =
        earlier.weight * (denominator / earlier.denominator) + pool.weight * (denominator / pool.denominator);
      merged.set(key, { groups, weight, denominator });
    }
    return [...merged.values()];
  }
}

/** A value, with its weight on each group that can show it, by the group's place in the pool. */
export interface Rank {
  readonly value: Exact;
  readonly shownBy: [place: number, weight: bigint][];
}

/** The values that a pool's dice can show, best first. */
export function ranksIn({ groups }: Pool, highest: boolean, budget: Budget): Rank[] {
  const all = groups.flatMap(({ die }, place) =>
    [...die.weights].map(([value, weight]) => ({ value, place, weight })),
  );
  budget.addCase(all.length);
  budget.step((all.length * Math.log2(all.length + 1)) / 2);
  all.sort((a, b) => (highest ? order(b.value, a.value) : order(a.value, b.value)));
  const ranks: Rank[] = [];
  for (const { value, place, weight } of all) {
    const last = ranks.at(-1);
    if (last && order(last.value, value) === 0) last.shownBy.push([place, weight]);
    else ranks.push({ value, shownBy: [[place, weight]] });
  }
  return ranks;
}
