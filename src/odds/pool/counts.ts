import type { Budget } from "../distribution/budget.js";

/** So many dice for each of some groups. Equal lists are one object (hash-consing), so they can key a map. */
export class Counts {
  readonly list: readonly number[];
  readonly size: number;
  readonly #all: Map<string, Counts>;
  readonly #budget: Budget;
  /** What one more die of each group leads to. */
  readonly #next: Counts[] = [];

  constructor(list: readonly number[], budget: Budget, all = new Map<string, Counts>()) {
    budget.addCase(list.length / 8);
    this.list = list;
    this.size = list.reduce((sum, count) => sum + count, 0);
    this.#all = all.set(list.join(), this);
    this.#budget = budget;
  }

  at(group: number): number {
    return this.list[group] ?? 0;
  }

  plus(group: number, dice: number): Counts {
    if (dice !== 1) return dice === 0 ? this : this.like(this.list.with(group, this.at(group) + dice));
    this.#next[group] ??= this.like(this.list.with(group, this.at(group) + 1));
    return this.#next[group];
  }

  /** The one object for another list. */
  like(list: readonly number[]): Counts {
    this.#budget.step(2 + list.length / 2);
    return this.#all.get(list.join()) ?? new Counts(list, this.#budget, this.#all);
  }
}
