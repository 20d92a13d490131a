// Answers any questions about some dice together: walk the values from the highest, branch on how many dice
// show each, and merge equal states.
import type { Budget } from "../distribution/budget.js";
import { type Spread, type StateWeights, spreader, type Transition } from "../distribution/spread.js";
import { choose, power, times } from "../distribution/weights.js";
import { wordsIn } from "../distribution/work.js";
import type { Folding } from "./fold.js";
import { type Group, mergers, type Rank } from "./ranks.js";
import { type Ways, type WaysAt, waysOf } from "./ways.js";

/** The ways in which so many dice of each group can still be left. */
interface Left {
  readonly counts: readonly number[];
  readonly weights: StateWeights;
}

/** `most` is, for each source, the largest count of one value that any question tells from a larger one. */
export function walk(
  groups: readonly Group[],
  ranks: readonly Rank[],
  folds: Folding,
  most: readonly number[],
  budget: Budget,
): StateWeights {
  const walker = new Walker(groups, folds, most, budget);
  const merges = mergers(groups, ranks, budget);
  for (const [place, rank] of ranks.entries()) walker.take(rank, merges[place] as number[]);
  return walker.done;
}

class Walker {
  readonly done: StateWeights = new Map();
  readonly #groups: readonly Group[];
  readonly #folds: Folding;
  readonly #most: readonly number[];
  readonly #budget: Budget;
  readonly #words: number;
  readonly #spread: Spread;
  readonly #ways: readonly WaysAt[];
  readonly #canSettle: boolean;
  /** For each group, the weight of the values still to come, and the most dice that it can have. */
  readonly #unwalked: bigint[];
  #sizes: number[];
  /** Above 0 for each group of which some dice may have shown a value. */
  #begun: number[];
  #lefts: Left[] = [];

  constructor(groups: readonly Group[], folds: Folding, most: readonly number[], budget: Budget) {
    this.#groups = groups;
    this.#folds = folds;
    this.#most = most;
    this.#budget = budget;
    this.#words = groups.reduce(
      (sum, { mass, count }) => sum + count * Math.min(Math.log2(Number(mass)) / 64, wordsIn(mass)),
      1,
    );
    this.#spread = spreader(this.#words, budget);
    this.#ways = groups.map((group) => waysOf(group, budget));
    this.#canSettle = groups.every(({ kind }) => kind !== "seen");
    this.#unwalked = groups.map(({ mass }) => mass);
    this.#sizes = groups.map(({ count }) => count);
    this.#begun = groups.map(() => 0);
    this.#keep({ counts: this.#sizes, weights: new Map([[0, 1n]]) });
  }

  /** One value. After it, the dice of each group count among those of the group at its place in `into`. */
  take({ value, shownBy }: Rank, into: readonly number[]): void {
    const [budget, spread] = [this.#budget, this.#spread];
    const places = shownBy.map(([place]) => place).filter((place) => (this.#sizes[place] as number) > 0);
    const ways = shownBy.flatMap(([place, weight]) => {
      (this.#unwalked[place] as bigint) -= weight;
      return places.includes(place)
        ? [(this.#ways[place] as WaysAt)(weight, this.#unwalked[place] as bigint)]
        : [];
    });
    const sources = places.map((place) => (this.#groups[place] as Group).source);
    const shown = this.#most.map(() => 0);
    const showing = shown.map((_, source) =>
      places.reduce((so, place, at) => so + (sources[at] === source ? (this.#sizes[place] as number) : 0), 0),
    );
    const shownUnits = this.#units(showing);
    this.#sizes = gathered(this.#sizes, into);
    for (const place of places) this.#begun[place] = 1;
    this.#begun = gathered(this.#begun, into);
    const leftUnits = this.#leftUnits(into);
    const next = new Map<number, Left>();
    const transitions = new Map<number, Transition>();

    const transitionFor = (key: number): Transition => {
      const told = shown.map((count, source) => Math.min(count, this.#most[source] as number));
      return transitions.set(key, this.#folds.through({ value, shown: told })).get(key) as Transition;
    };
    const leftFor = (key: number, counts: readonly number[]): Left => {
      budget.addCase(counts.length / 8);
      return next.set(key, { counts: gathered(counts, into), weights: new Map() }).get(key) as Left;
    };

    for (const { counts, weights } of this.#lefts) {
      budget.step(6 + counts.length / 4 + weights.size / 2);
      const states = [...weights.keys()];
      const each = [...weights.values()];
      const left = [...counts];
      const branch = (depth: number, product: bigint, leftKey: number, shownKey: number): void => {
        if (depth === places.length) {
          const transition = transitions.get(shownKey) ?? transitionFor(shownKey);
          spread(states, each, transition, product, (next.get(leftKey) ?? leftFor(leftKey, left)).weights);
          return;
        }
        const place = places[depth] as number;
        const source = sources[depth] as number;
        const count = counts[place] as number;
        const before = shown[source] as number;
        const most = this.#most[source] as number;
        const row = (ways[depth] as Ways)(count);
        budget.spend(4 * row.length);
        for (let taken = 0; taken < row.length; taken++) {
          if (row[taken] === 0n) continue;
          shown[source] = before + taken;
          left[place] = count - taken;
          branch(
            depth + 1,
            depth === 0 ? (row[taken] as bigint) : product * (row[taken] as bigint),
            leftKey - taken * (leftUnits[place] as number),
            shownKey +
              (Math.min(before + taken, most) - Math.min(before, most)) * (shownUnits[source] as number),
          );
        }
        shown[source] = before;
      };
      const key = counts.reduce((so, count, place) => so + count * (leftUnits[place] as number), 0);
      branch(0, 1n, key, 0);
    }
    this.#lefts = [];
    for (const left of next.values()) this.#keep(left);
  }

  /** A state that no later die can change is done, whatever those dice show. */
  #keep(left: Left): void {
    const { counts, weights } = left;
    const over = counts.every((count) => count === 0);
    let rest: bigint | undefined;
    this.#budget.step(weights.size / 2);
    weights.forEach((weight, state) => {
      if (!over && !(this.#canSettle && this.#folds.isSettled(state))) return;
      rest ??= this.#anyValues(counts);
      if (!this.done.has(state)) this.#budget.holdValues(1, this.#words);
      this.done.set(state, (this.done.get(state) ?? 0n) + times(weight, rest, this.#budget));
      weights.delete(state);
    });
    if (weights.size > 0) this.#lefts.push(left);
  }

  /** The weight of all that the dice which are left can show. */
  #anyValues(counts: readonly number[]): bigint {
    const budget = this.#budget;
    return counts.reduce((so, count, place) => {
      if (count === 0) return so;
      const rest = this.#unwalked[place] as bigint;
      const different = this.#groups[place]?.kind === "different";
      return times(so, different ? choose(Number(rest), count, budget) : power(rest, count, budget), budget);
    }, 1n);
  }

  /** What one die of each group adds to the key of what is left. A group that is whole, or over, has no say. */
  #leftUnits(into: readonly number[]): number[] {
    const varies = (place: number): boolean => this.#begun[place] !== 0 && this.#unwalked[place] !== 0n;
    const units = this.#units(this.#sizes.map((size, place) => (varies(place) ? size : 0)));
    return into.map((place) => units[place] as number);
  }

  /** Makes one number of counts that go up to these. */
  #units(most: readonly number[]): number[] {
    let all = 1;
    const units = most.map((count) => {
      all *= count + 1;
      return count === 0 ? 0 : all / (count + 1);
    });
    this.#budget.step(Number.isSafeInteger(all) ? 40 + 6 * most.length : Infinity);
    return units;
  }
}

function gathered(counts: readonly number[], into: readonly number[]): number[] {
  const sums = counts.map(() => 0);
  for (let place = 0; place < counts.length; place++)
    (sums[into[place] as number] as number) += counts[place] as number;
  return sums;
}
