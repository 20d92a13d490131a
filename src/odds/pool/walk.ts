// The general method for dice and cards alike: go through the values from one end, branch on how many of each
// group show each, and merge equal states (H. J. Liu, "Icepool", 2022).
//
// Of n dice, k show a value of weight w in C(n, k) w^k ways. Of a deck with c copies of it, in C(c, k) ways.
import { remembered } from "../../core/remembered.js";
import type { Item } from "../../rules/items.js";
import type { Budget } from "../distribution/budget.js";
import { massOf, type Share, Tally } from "../distribution/distribution.js";
import { type Spread, spreader } from "../distribution/spread.js";
import { binomials, choose, power, times } from "../distribution/weights.js";
import { wordsIn } from "../distribution/work.js";
import { Counts } from "./counts.js";
import { mergers, type Rank } from "./ranks.js";

/** Like dice, or one hand of cards. A reader is told how many of each source show a value, and not of each group. */
export interface Group {
  readonly source: number;
  readonly count: number;
  /** For cards, the whole deck. */
  readonly die: Share<Item>;
  /** For cards: the groups before this one that were dealt from the deck first. */
  readonly earlier?: readonly number[];
  /**
   * For fair dice of which it matters only which values they show: the ways to show just so many given values.
   * One die then stands for all that show a value.
   */
  readonly coverings?: readonly bigint[];
}

/** One way for a value to change the states, and its weight. */
export interface Move<State> {
  readonly next: (state: State) => State;
  readonly weight: bigint;
}

/** What a walk works out. */
export interface Reader<State> {
  readonly start: State;
  /** How long the weights of its moves can grow, in words. */
  readonly words: number;
  /** The moves at a value, by how many dice show it and how many were placed before. */
  movesAt(rank: Rank): (shown: Counts, placed: number) => readonly Move<State>[];
  /** Which states no later die can change. Undefined where more of this number's cards are to come. */
  settledAfter(rank: Rank): ((state: State) => boolean) | undefined;
  /**
   * For a reader of dice that looks only at the first so many. It is given one group at a time, and a value that
   * no die shows leaves its state alone.
   */
  readonly reads?: number;
}

/** The weight of each last state. */
export function walk<State>(
  groups: readonly Group[],
  ranks: readonly Rank[],
  reader: Reader<State>,
  budget: Budget,
): Tally<State> {
  const walker = new Walker(groups, reader, budget);
  // Two decks never become one, however alike they are.
  const merges = mergers(
    groups.map(({ source, earlier }, index) => (earlier ? -1 - index : source)),
    ranks,
    budget,
  );
  function take(rank: Rank): void {
    if (reader.reads === undefined) walker.take(rank);
    else for (const one of rank.shownBy) walker.take({ value: rank.value, shownBy: [one] });
    const into = merges.get(rank);
    if (into) walker.merge(into);
    const isSettled = reader.settledAfter(rank);
    if (isSettled) walker.settle(isSettled);
  }
  // Where every group has every value, each value has at least the states of the one before.
  if (ranks.every(({ shownBy }) => shownBy.length === groups.length)) budget.steadily(ranks, take);
  else ranks.forEach(take);
  walker.settle(() => true);
  return walker.done;
}

/** A group as the walk goes on. */
interface Walked extends Group {
  readonly index: number;
  count: number;
  /** The weight of the last value, and of all that are still to come. */
  weight: bigint;
  rest: bigint;
  restTo: (exponent: number) => bigint;
  /** For so many dice or copies: the ways for 0, 1, 2 ... to show the last value. */
  ways: (available: number) => readonly bigint[];
}

class Walker<State> {
  readonly done = new Tally<State>();
  readonly #groups: readonly Walked[];
  readonly #reader: Reader<State>;
  readonly #budget: Budget;
  readonly #spread: Spread<State>;
  readonly #noneShown: Counts;
  /** The states, by how many dice of each group have been placed. */
  #branches = new Map<Counts, Tally<State>>();

  constructor(groups: readonly Group[], reader: Reader<State>, budget: Budget) {
    this.#reader = reader;
    this.#budget = budget;
    this.#groups = groups.map((group, index) => {
      const rest = massOf(group.die);
      return { ...group, index, weight: 0n, rest, restTo: this.#powersOf(rest), ways: () => [] };
    });
    const wordsOf = ({ count, rest, earlier }: Walked): number => {
      const each = Math.min(Math.log2(Number(rest) || 1) / 64, wordsIn(rest));
      return earlier ? Math.min(count * each, Number(rest) / 64) : count * each;
    };
    this.#spread = spreader(
      this.#groups.reduce((sum, group) => sum + wordsOf(group), 1 + reader.words),
      budget,
    );
    const sources = groups.reduce((most, { source }) => Math.max(most, source + 1), 0);
    this.#noneShown = new Counts(Array<number>(sources).fill(0), budget);
    const start = new Tally<State>();
    start.add(reader.start, 1n);
    this.#branches.set(
      new Counts(
        groups.map(() => 0),
        budget,
      ),
      start,
    );
  }

  take(rank: Rank): void {
    const groups = rank.shownBy
      .map(([index, weight]) => this.#reach(index, weight))
      .filter(({ count }) => count > 0);
    const { reads } = this.#reader;
    const movesFor = this.#reader.movesAt(rank);
    const next = new Map<Counts, Tally<State>>();
    this.#budget.step(6 + 3 * this.#branches.size);
    // Fullest first, so that a branch that is handed on whole is not yet among the next.
    const branches =
      reads === undefined ? this.#branches : [...this.#branches].sort(([a], [b]) => b.size - a.size);
    for (const [placed, states] of branches) {
      const needed = (reads ?? Infinity) - placed.size;
      const move = (shown: Counts, ways: bigint, into: Tally<State>): void => {
        for (const each of movesFor(shown, placed.size))
          this.#spread(states, each.next, ways * each.weight, into);
      };
      const branch = (depth: number, before: Counts, shownBefore: Counts, ways: bigint): void => {
        const group = groups[depth];
        if (!group) {
          if (reads !== undefined && before === placed) next.set(placed, states);
          else move(shownBefore, ways, next.get(before) ?? added(next, before));
          return;
        }
        const { row, fewest } = this.#choices(group, before, shownBefore);
        const most = Math.min(row.length, group.count - before.at(group.index) + 1, needed) - 1;
        let [now, shown] = [before, shownBefore];
        for (let taken = fewest, more = fewest; taken <= most; taken++, more = 1) {
          now = now.plus(group.index, more);
          shown = shown.plus(group.source, more);
          branch(depth + 1, now, shown, ways * (row[taken] ?? 0n));
        }
      };
      branch(0, placed, this.#noneShown, 1n);
      const [group] = groups;
      if (group && group.count - placed.at(group.index) >= needed)
        move(this.#noneShown.plus(group.source, needed), this.#waysToEnd(group, placed, needed), this.done);
    }
    this.#branches = next;
  }

  /** From here on, the dice of each group count among those of the group at its index in `into`. */
  merge(into: readonly number[]): void {
    const gathered = (counts: readonly number[]): number[] => {
      const sums = counts.map(() => 0);
      for (const [index, group] of into.entries()) sums[group] = (sums[group] ?? 0) + (counts[index] ?? 0);
      return sums;
    };
    const counts = gathered(this.#groups.map(({ count }) => count));
    for (const group of this.#groups) group.count = counts[group.index] ?? 0;
    const next = new Map<Counts, Tally<State>>();
    for (const [placed, states] of this.#branches) {
      const merged = placed.like(gathered(placed.list));
      const earlier = next.get(merged);
      if (earlier) this.#spread(states, (state) => state, 1n, earlier);
      else next.set(merged, states);
    }
    this.#branches = next;
  }

  /** A state that no later die can change is done, whatever those dice show. */
  settle(isSettled: (state: State) => boolean): void {
    const dice = this.#groups.reduce((sum, { count }) => sum + count, 0);
    for (const [placed, { weights }] of this.#branches) {
      this.#budget.step(1 + weights.size / 2);
      const settled = new Tally<State>();
      weights.forEach((weight, state) => {
        if (placed.size < dice && !isSettled(state)) return;
        settled.weights.set(state, weight);
        weights.delete(state);
      });
      if (settled.weights.size > 0)
        this.#spread(settled, (state) => state, this.#waysForRest(placed), this.done);
      if (weights.size === 0) this.#branches.delete(placed);
    }
  }

  /** Moves a group on to a value of this weight. */
  #reach(index: number, weight: bigint): Walked {
    const group = this.#groups[index] as Walked;
    const budget = this.#budget;
    group.rest -= weight;
    group.restTo = this.#powersOf(group.rest);
    if (weight === group.weight) return group;
    group.weight = weight;
    const weightTo = this.#powersOf(weight);
    group.ways = remembered((available) => {
      const row = binomials(
        available,
        budget,
        Math.min(group.earlier ? group.count : available, this.#reader.reads ?? Infinity),
      );
      return group.earlier || weight === 1n
        ? row
        : row.map((ways, taken) => times(ways, weightTo(taken), budget));
    });
    return group;
  }

  /** The ways for each number of a group's dice to show the value, and the fewest that leave room for the others. */
  #choices(group: Walked, placed: Counts, shown: Counts): { row: readonly bigint[]; fewest: number } {
    const left = group.count - placed.at(group.index);
    if (group.coverings) return { row: [1n, 1n], fewest: Number(group.rest === 0n && left === group.count) };
    if (!group.earlier) return { row: group.ways(left), fewest: group.rest === 0n ? left : 0 };
    let copies = Number(group.weight);
    for (const index of group.earlier) copies -= shown.at((this.#groups[index] as Walked).source);
    return { row: group.ways(copies), fewest: Math.max(left - this.#cardsToCome(group, placed), 0) };
  }

  /** How many of the cards still to come the earlier hands leave for this one. */
  #cardsToCome({ rest, earlier = [] }: Walked, placed: Counts): number {
    return earlier.reduce(
      (cards, index) => cards - (this.#groups[index] as Walked).count + placed.at(index),
      Number(rest),
    );
  }

  /** The weight of all that the dice and cards which are not yet placed can show. */
  #waysForRest(placed: Counts, except?: Walked): bigint {
    let ways = 1n;
    for (const group of this.#groups) {
      if (group !== except) ways = times(ways, this.#waysToFinish(group, placed), this.#budget);
    }
    return ways;
  }

  #waysToFinish(group: Walked, placed: Counts): bigint {
    const { coverings, earlier, rest, index } = group;
    const [budget, left] = [this.#budget, group.count - placed.at(index)];
    if (coverings)
      return binomials(Number(rest), budget, left).reduce(
        (sum, ways, more) => sum + times(ways, coverings[placed.at(index) + more] ?? 0n, budget),
        0n,
      );
    return earlier ? choose(this.#cardsToCome(group, placed), left, budget) : group.restTo(left);
  }

  /** The ways in which at least `needed` of a group's dice show the value: all, less those with too few. */
  #waysToEnd(group: Walked, placed: Counts, needed: number): bigint {
    const left = group.count - placed.at(group.index);
    const row = group.ways(left);
    let ways = power(group.rest + group.weight, left, this.#budget);
    for (let taken = 0; taken < needed; taken++)
      ways -= times(row[taken] ?? 0n, group.restTo(left - taken), this.#budget);
    return times(ways, this.#waysForRest(placed, group), this.#budget);
  }

  #powersOf(base: bigint): (exponent: number) => bigint {
    return remembered((exponent) => power(base, exponent, this.#budget));
  }
}

function added<State>(branches: Map<Counts, Tally<State>>, placed: Counts): Tally<State> {
  const states = new Tally<State>();
  branches.set(placed, states);
  return states;
}
