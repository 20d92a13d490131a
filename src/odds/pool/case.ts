// Part of the way through its stages, a roll is a set of cases, each a few groups of like dice.
import type { Faces } from "../../rules/faces.js";
import type { Item } from "../../rules/items.js";
import type { Budget } from "../distribution/budget.js";
import { isEmpty, keyOf, massOf, type Share } from "../distribution/distribution.js";
import { proportions } from "../distribution/proportions.js";
import { chance, lcm, power, times } from "../distribution/weights.js";

/** The term that a die came from. A group's subtotals have no faces. */
export interface Origin {
  readonly faces: Faces | undefined;
  /** Rises from left to right; the earlier of two tied dice is kept. */
  readonly index: number;
}

/** A die about which something may be known, such as that it exploded. Its weights are only proportions. */
export interface CaseDie extends Share<Item> {
  readonly origin: Origin;
  readonly mass: bigint;
  readonly lowest: Item;
  readonly highest: Item;
  readonly id: number;
}

/** Independent dice that are all alike. */
export interface LikeDice {
  readonly die: CaseDie;
  readonly count: number;
}

/**
 * A roll about which something is known, such as how many dice exploded. The chance that its dice show given
 * values is `weight / denominator` times the weight of each die's value.
 */
export interface Case {
  readonly groups: readonly LikeDice[];
  readonly weight: bigint;
  readonly denominator: bigint;
}

export const NO_DICE: Case = { groups: [], weight: 1n, denominator: 1n };

export function sizeOf({ groups }: Pick<Case, "groups">): number {
  return groups.reduce((size, { count }) => size + count, 0);
}

export function groupsKey(groups: readonly LikeDice[]): string {
  return groups.map(({ die, count }) => `${count}x${die.id}`).join();
}

/** Builds cases. It knows each die only once, so that cases which come to the same can merge. */
export class CaseBuilder {
  readonly budget: Budget;
  /** Whether a chain has been cut, so that the odds leave something out in any case. */
  endless = false;
  readonly #dice = new Map<string, CaseDie>();

  constructor(budget: Budget) {
    this.budget = budget;
  }

  /** Gives the case of any number of such dice, or undefined where that cannot happen. */
  some(part: Share<Item>, origin: Origin): (count: number) => Case | undefined {
    if (isEmpty(part)) return (count) => (count === 0 ? NO_DICE : undefined);
    const { budget } = this;
    const { shape, common } = proportions(part, budget);
    const key = `${origin.index} ${keyOf(shape, budget)}`;
    const values = [...shape.weights.keys()];
    const die = this.#dice.get(key) ?? {
      ...shape,
      origin,
      mass: massOf(shape),
      lowest: values[0] ?? 0,
      highest: values.at(-1) ?? 0,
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
  join(a: Case, b: Case, ways = 1n): Case {
    const weight = times(a.weight, b.weight * ways, this.budget);
    const denominator = times(a.denominator, b.denominator, this.budget);
    this.budget.step(1 + (a.groups.length + b.groups.length) / 2);
    return { groups: [...a.groups, ...b.groups], weight, denominator };
  }

  /** The same chance, with the dice gone. */
  discard(roll: Case): Case {
    const weight = roll.groups.reduce(
      (so, { die, count }) => so * power(die.mass, count, this.budget),
      roll.weight,
    );
    return { groups: [], weight, denominator: roll.denominator };
  }

  chanceOf(roll: Case): number {
    return chance(this.discard(roll).weight, roll.denominator, this.budget);
  }

  /** Every pairing of a case from each. Of endless cases, the rarest pairings go, up to a chance of `slack`. */
  cross(first: readonly Case[], second: readonly Case[], slack: number): Case[] {
    this.budget.step(first.length * second.length);
    const least = this.endless ? slack / (first.length * second.length) : 0;
    const chances = second.map((roll) => this.chanceOf(roll));
    return this.merge(this.#pairs(first, second, chances, least));
  }

  *#pairs(
    first: readonly Case[],
    second: readonly Case[],
    chances: readonly number[],
    least: number,
  ): Generator<Case> {
    for (const a of first) {
      const own = this.chanceOf(a);
      for (const [index, b] of second.entries())
        if (own * (chances[index] ?? 0) >= least) yield this.join(a, b);
    }
  }

  /** One case for each distinct set of groups, which are put in the order that settles ties. */
  merge(rolls: Iterable<Case>): Case[] {
    const merged = new Map<string, Case>();
    for (const roll of rolls) {
      this.budget.addCase(roll.groups.length + 1);
      this.budget.step(roll.groups.length);
      const groups: LikeDice[] = [];
      const sorted = roll.groups.toSorted(
        (a, b) => a.die.origin.index - b.die.origin.index || a.die.id - b.die.id,
      );
      for (const { die, count } of sorted) {
        const like = groups.at(-1)?.die === die ? groups.pop() : undefined;
        groups.push({ die, count: count + (like?.count ?? 0) });
      }
      const key = groupsKey(groups);
      const earlier = merged.get(key) ?? { weight: 0n, denominator: roll.denominator };
      const denominator = lcm(earlier.denominator, roll.denominator, this.budget);
      const weight =
        earlier.weight * (denominator / earlier.denominator) + roll.weight * (denominator / roll.denominator);
      merged.set(key, { groups, weight, denominator });
    }
    return [...merged.values()];
  }
}
