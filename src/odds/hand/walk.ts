// Answers any questions about some dice together: walk the values from the highest, branch on how many dice
// show each, and merge equal states.
import type { Exact } from "../../core/exact.js";
import { remembered } from "../../core/remembered.js";
import type { Budget } from "../distribution/budget.js";
import { type StateWeights, spread } from "../distribution/spread.js";
import { binomials, power, times } from "../distribution/weights.js";
import { wordsIn } from "../distribution/work.js";
import type { Folds } from "./folds.js";

/** Like dice of one source. */
export interface Group {
  readonly source: number;
  readonly count: number;
  /** The weight of all their values. */
  readonly mass: bigint;
  /** Whether no two show one face. Each face then has the weight 1. */
  readonly different: boolean;
}

/** A value, with its weight on each group that can show it, by the group's place. */
export interface Rank {
  readonly value: Exact;
  readonly shownBy: readonly (readonly [group: number, weight: bigint])[];
}

/** The ways in which so many dice of each group can still be left. */
interface Left {
  readonly counts: readonly number[];
  readonly weights: StateWeights;
}

/** The ways for 0, 1, 2 ... of the dice that are left in a group to show a value. */
type Ways = (left: number) => readonly bigint[];

/** `most` is, for each source, the largest count of one value that any question tells from a larger one. */
export function walk(
  groups: readonly Group[],
  ranks: readonly Rank[],
  folds: Folds,
  most: readonly number[],
  budget: Budget,
): StateWeights {
  const words = groups.reduce(
    (sum, { mass, count }) => sum + count * Math.min(Math.log2(Number(mass)) / 64, wordsIn(mass)),
    1,
  );
  const unwalked = groups.map(({ mass }) => mass);
  const done: StateWeights = new Map();
  const start = { counts: groups.map(({ count }) => count), weights: new Map([[0, 1n]]) };
  if (start.counts.every((count) => count === 0)) return start.weights;
  let lefts = new Map<string, Left>([["", start]]);

  for (const { value, shownBy } of ranks) {
    const ways = shownBy.map(([place, weight]) => {
      unwalked[place] = (unwalked[place] as bigint) - weight;
      return waysOf(groups[place] as Group, weight, unwalked[place], budget);
    });
    const next = new Map<string, Left>();
    const steps = new Map<string, (state: number) => number>();
    const shown = most.map(() => 0);

    for (const { counts, weights } of lefts.values()) {
      const left = [...counts];
      const branch = (depth: number, product: bigint): void => {
        const place = shownBy[depth]?.[0];
        if (place === undefined) {
          spread(weights, stepFor(), product, weightsFor(left), words, budget);
          return;
        }
        const [{ source }, count] = [groups[place] as Group, counts[place] as number];
        const [before, row] = [shown[source] as number, (ways[depth] as Ways)(count)];
        for (let taken = 0; taken < row.length; taken++) {
          if (row[taken] === 0n) continue;
          shown[source] = before + taken;
          left[place] = count - taken;
          branch(depth + 1, product * (row[taken] as bigint));
        }
        shown[source] = before;
      };
      branch(0, 1n);
    }
    lefts = next;

    function stepFor(): (state: number) => number {
      const told = shown.map((count, source) => Math.min(count, most[source] as number));
      const key = told.join();
      if (!steps.has(key)) steps.set(key, folds.through({ value, shown: told }));
      return steps.get(key) as (state: number) => number;
    }

    function weightsFor(counts: readonly number[]): StateWeights {
      budget.step(4 + counts.length);
      if (counts.every((count) => count === 0)) return done;
      const key = counts.join();
      if (!next.has(key)) {
        budget.addCase(counts.length);
        next.set(key, { counts: [...counts], weights: new Map() });
      }
      return (next.get(key) as Left).weights;
    }
  }
  return done;
}

/** `rest` is the weight of the lower values, which must take the dice that do not show this one. */
function waysOf({ different }: Group, weight: bigint, rest: bigint, budget: Budget): Ways {
  const powers = remembered((count: number) => power(weight, count, budget));
  return remembered((left: number) => {
    budget.step(left);
    if (different) {
      const faces = Number(weight);
      return binomials(faces, budget, left).map((ways, taken) => (left - taken > rest ? 0n : ways));
    }
    if (rest === 0n)
      return Array<bigint>(left + 1)
        .fill(0n)
        .with(left, powers(left));
    return binomials(left, budget).map((ways, taken) =>
      weight === 1n ? ways : times(ways, powers(taken), budget),
    );
  });
}
