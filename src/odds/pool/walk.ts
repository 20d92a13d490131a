// For any window on the sorted dice of one case: walk the values from the best, and branch on how many
// dice show each (H. J. Liu, "Icepool", 2022).
import { combine, type Exact } from "../../core/exact.js";
import { remembered } from "../../core/remembered.js";
import type { Budget } from "../distribution/budget.js";
import { certain, type Distribution, isEndless, trimmed } from "../distribution/distribution.js";
import { wholeRange } from "../distribution/polynomial.js";
import { sum } from "../distribution/sums.js";
import {
  type Accumulator,
  type Gains,
  listedTotals,
  packedTotals,
  type Range,
} from "../distribution/totals.js";
import { lcm, power, WeightsUpTo } from "../distribution/weights.js";
import { wordsIn } from "../distribution/work.js";
import { type LikeDice, type Origin, type Pool, ranksIn } from "./pools.js";
import type { Window } from "./window.js";

export type Worth = (origin: Origin, value: Exact) => Distribution;

/** One value of one group. */
interface Step {
  readonly place: number;
  readonly weight: bigint;
  /** What such a die is worth if it is kept. */
  readonly each: Distribution;
}

/** Ways in which the values walked so far can have fallen. */
interface State<Totals> {
  /** How many of each group are still to place. */
  readonly left: readonly number[];
  readonly placed: number;
  /** The states that follow, by the place of the group that gives one more die. */
  readonly next: State<Totals>[];
  totals: Totals | undefined;
}

type Powers = (exponent: number) => bigint;

// Packed totals have a digit for every value in their range, so a wide range with few kept is slow.
const WIDEST_PER_KEPT_DIE = 100;
const LONGEST_PACKED_WEIGHT = 5;

/** The result is still to be scaled by the pool's own weight and denominator. */
export function walk(pool: Pool, window: Window, worth: Worth, budget: Budget, slack: number): Distribution {
  const { groups } = pool;
  const { from, to } = window;
  const steps = ranksIn(pool, window.highest, budget).flatMap(({ value, shownBy }) =>
    shownBy.map(
      ([place, weight]): Step => ({
        place,
        weight,
        each: worth((groups[place] as LikeDice).die.origin, value),
      }),
    ),
  );
  const scale = steps.reduce((so, { each }) => lcm(so, each.denominator, budget), 1n);
  const denominator = power(scale, to - from, budget);
  const largest = groups.reduce((so, { die, count }) => so * power(die.mass, count, budget), denominator);
  // The number of ways to pick dice can be long even where the weights are short.
  const sized = new WeightsUpTo(largest << BigInt(to), budget);
  const powersOf = (base: bigint): Powers => remembered((exponent) => power(base, exponent, budget));

  function walkWith<Totals>(accumulator: Accumulator<Totals>): Distribution {
    // For each group, the weight of the values not yet walked.
    const unwalked = groups.map(({ die }) => powersOf(die.mass));
    const states = new States(groups, accumulator.start(), budget);
    let done: Totals | undefined;
    for (const { place, weight, each } of steps) {
      const before = unwalked[place] as Powers;
      const after = powersOf(before(1) - weight);
      const gainsOf = multiplesOf(each, scale, budget, slack / steps.length);
      const lastValue = after(1) === 0n;
      unwalked[place] = after;
      for (const state of states.fullestFirst()) {
        const { left, placed } = state;
        const totals = state.totals as Totals;
        const count = left[place] as number;
        const needed = to - placed;
        // The ways in which enough dice show this value to end the walk: all, less those with too few.
        let ending = count < needed ? 0n : before(count) - after(count);
        for (let shown = 1, ways = 1n, target = state; shown < needed && shown <= count; shown++) {
          ways = sized.rescaled(ways * weight, count + 1 - shown, shown);
          target = states.after(target, place);
          if (count >= needed) ending -= sized.times(ways, after(count - shown));
          if (lastValue && shown < count) continue;
          target.totals = accumulator.spread(
            target.totals,
            totals,
            gainsOf(Math.max(placed + shown - Math.max(placed, from), 0)),
            ways,
          );
        }
        for (let other = 0; other < left.length && ending > 0n; other++) {
          if (other !== place)
            ending = sized.times(ending, (unwalked[other] as Powers)(left[other] as number));
        }
        if (ending > 0n)
          done = accumulator.spread(done, totals, gainsOf(to - Math.max(placed, from)), ending);
        if (lastValue && count > 0) state.totals = undefined;
      }
    }
    return accumulator.finish(done as Totals, denominator);
  }

  // Packing saves the work round each weight, which counts for little once the weights are long.
  const range = (scale > 1n || wordsIn(largest) <= LONGEST_PACKED_WEIGHT) && rangeOf(steps, window);
  return range ? walkWith(packedTotals(range, largest, budget)) : walkWith(listedTotals(largest, budget));
}

function rangeOf(steps: readonly Step[], { highest, from, to }: Window): Range | undefined {
  const range = wholeRange(steps.flatMap(({ each }) => [...each.weights.keys()]));
  const kept = to - from;
  if (!range || range.high - range.low > WIDEST_PER_KEPT_DIE * kept) return undefined;
  const { low, high } = range;
  return highest ? { first: high, last: low, kept } : { first: low, last: high, kept };
}

class States<Totals> {
  readonly #budget: Budget;
  readonly #byLeft = new Map<string, State<Totals>>();
  readonly #byPlaced: State<Totals>[][] = [];

  constructor(groups: readonly LikeDice[], start: Totals, budget: Budget) {
    this.#budget = budget;
    this.#find(
      groups.map(({ count }) => count),
      0,
    ).totals = start;
  }

  /** In this order a state is read before anything is added to it, so none needs copying. */
  fullestFirst(): State<Totals>[] {
    this.#budget.step(1 + this.#byLeft.size);
    return this.#byPlaced.flatMap((level) => level.filter(({ totals }) => totals)).reverse();
  }

  after(state: State<Totals>, place: number): State<Totals> {
    state.next[place] ??= this.#find(
      state.left.with(place, (state.left[place] as number) - 1),
      state.placed + 1,
    );
    return state.next[place];
  }

  #find(left: readonly number[], placed: number): State<Totals> {
    this.#budget.addCase();
    this.#budget.step(left.length);
    const key = left.join();
    let state = this.#byLeft.get(key);
    if (!state) {
      state = { left, placed, next: [], totals: undefined };
      this.#byLeft.set(key, state);
      this.#byPlaced[placed] ??= [];
      this.#byPlaced[placed].push(state);
    }
    return state;
  }
}

/** The worth of any number of such dice, where each has the denominator `scale`. */
function multiplesOf(
  each: Distribution,
  scale: bigint,
  budget: Budget,
  slack: number,
): (kept: number) => Gains {
  const [[value] = [0]] = each.weights;
  budget.addCase(each.weights.size);
  if (scale === 1n) return remembered((kept) => ({ kept, worth: certain(combine(value, "*", kept)) }));
  const factor = scale / each.denominator;
  const weights = new Map([...each.weights].map(([worth, weight]) => [worth, weight * factor]));
  const cut = (part: Distribution): Distribution => (isEndless(each) ? trimmed(part, slack, budget) : part);
  const known = [certain(0), cut({ weights, denominator: scale })];
  return remembered((kept) => {
    while (known.length <= kept)
      known.push(cut(sum(known.at(-1) as Distribution, known[1] as Distribution, budget)));
    return { kept, worth: known[kept] as Distribution };
  });
}
