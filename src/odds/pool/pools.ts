// The dice on the table part of the way through a term: a set of cases, each a few handfuls of like dice.

import { type Exact, order } from "../../core/exact.js";
import { gcd, ratio } from "../../core/fraction.js";
import type { Faces } from "../../rules/faces.js";
import { type Budget, stepWork, wordsIn } from "../distribution/budget.js";
import {
  ascending,
  type Distribution,
  isEmpty,
  keyOf,
  lcm,
  massOf,
  reductionWork,
} from "../distribution/distribution.js";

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
export interface Handful {
  readonly die: PoolDie;
  readonly count: number;
}

/** The chance of a fall of these dice is `weight / denominator` times the weight of each die's value. */
export interface Pool {
  readonly handfuls: readonly Handful[];
  readonly weight: bigint;
  readonly denominator: bigint;
}

export const NO_DICE: Pool = { handfuls: [], weight: 1n, denominator: 1n };

export function sizeOf({ handfuls }: Pick<Pool, "handfuls">): number {
  return handfuls.reduce((size, { count }) => size + count, 0);
}

export function handfulsKey(handfuls: readonly Handful[]): string {
  return handfuls.map(({ die, count }) => `${count}x${die.id}`).join();
}

export function choose(n: number, k: number): bigint {
  let ways = 1n;
  for (let each = 1; each <= Math.min(k, n - k); each++) ways = (ways * BigInt(n + 1 - each)) / BigInt(each);
  return ways;
}

/** Builds pools. It knows each die only once, so that cases which come to the same can merge. */
export class Table {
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
    const entries = ascending(part, budget);
    budget.spend(2000 + entries.length * 2500 + reductionWork(wordsIn(part.denominator)));
    const common = entries.reduce((so, [, weight]) => (so === 1n ? so : gcd(weight, so)), 0n);
    const shape = {
      weights: new Map(entries.map(([value, weight]) => [value, weight / common])),
      denominator: 1n,
    };
    const key = `${origin.place} ${keyOf(shape, budget)}`;
    const [[lowest], [highest]] = [entries[0], entries.at(-1)] as [[Exact, bigint], [Exact, bigint]];
    const die = this.#dice.get(key) ?? {
      ...shape,
      origin,
      mass: massOf(shape),
      lowest,
      highest,
      id: this.#dice.size,
    };
    this.#dice.set(key, die);
    return (count) =>
      count === 0
        ? NO_DICE
        : {
            handfuls: [{ die, count }],
            weight: budget.raise(common, count),
            denominator: budget.raise(part.denominator, count),
          };
  }

  /** Both sets of dice, in `ways` orders. */
  join(a: Pool, b: Pool, ways = 1n): Pool {
    const weight = a.weight * b.weight * ways;
    const denominator = a.denominator * b.denominator;
    const words = weight < 2n ** 256n && denominator < 2n ** 256n ? 2 : wordsIn(weight + denominator);
    this.budget.spend(2 * stepWork(words, words / 2) + 60 * (a.handfuls.length + b.handfuls.length));
    return { handfuls: [...a.handfuls, ...b.handfuls], weight, denominator };
  }

  /** The same chance, with the dice gone. */
  discard(pool: Pool): Pool {
    const weight = pool.handfuls.reduce(
      (so, { die, count }) => so * this.budget.raise(die.mass, count),
      pool.weight,
    );
    return { handfuls: [], weight, denominator: pool.denominator };
  }

  chanceOf(pool: Pool): number {
    this.budget.spend(2000 + 100 * wordsIn(pool.denominator));
    return ratio(this.discard(pool).weight, pool.denominator);
  }

  /** Every pairing of a case from each. Of endless cases, the rarest pairings go, up to a chance of `slack`. */
  cross(first: readonly Pool[], second: readonly Pool[], slack: number): Pool[] {
    this.budget.spend(100 * first.length * second.length);
    const least = this.endless ? slack / (first.length * second.length) : 0;
    const chances = second.map((pool) => this.chanceOf(pool));
    const pairs = first.flatMap((a) => {
      const chance = this.chanceOf(a);
      return second
        .filter((_, place) => chance * (chances[place] as number) >= least)
        .map((b) => this.join(a, b));
    });
    return this.merge(pairs);
  }

  /** One case for each distinct set of handfuls, which are put in the order that settles ties. */
  merge(pools: Iterable<Pool>): Pool[] {
    const merged = new Map<string, Pool>();
    for (const pool of pools) {
      this.budget.spend(3000 + 700 * pool.handfuls.length);
      const handfuls: Handful[] = [];
      const sorted = pool.handfuls.toSorted(
        (a, b) => a.die.origin.place - b.die.origin.place || a.die.id - b.die.id,
      );
      for (const { die, count } of sorted) {
        const like = handfuls.at(-1)?.die === die ? handfuls.pop() : undefined;
        handfuls.push({ die, count: count + (like?.count ?? 0) });
      }
      const key = handfulsKey(handfuls);
      const earlier = merged.get(key) ?? { weight: 0n, denominator: pool.denominator };
      const denominator = lcm(earlier.denominator, pool.denominator, this.budget);
      const weight =
        earlier.weight * (denominator / earlier.denominator) + pool.weight * (denominator / pool.denominator);
      merged.set(key, { handfuls, weight, denominator });
    }
    return [...merged.values()];
  }
}

/** A value, with its weight on each handful that can show it, by the handful's place in the pool. */
export interface Rank {
  readonly value: Exact;
  readonly shownBy: [place: number, weight: bigint][];
}

/** The values that a pool's dice can show, best first. */
export function ranksIn({ handfuls }: Pool, highest: boolean, budget: Budget): Rank[] {
  const all = handfuls.flatMap(({ die }, place) =>
    [...die.weights].map(([value, weight]) => ({ value, place, weight })),
  );
  budget.spend(500 + 1500 * all.length);
  all.sort((a, b) => (highest ? order(b.value, a.value) : order(a.value, b.value)));
  const ranks: Rank[] = [];
  for (const { value, place, weight } of all) {
    const last = ranks.at(-1);
    if (last && order(last.value, value) === 0) last.shownBy.push([place, weight]);
    else ranks.push({ value, shownBy: [[place, weight]] });
  }
  return ranks;
}
