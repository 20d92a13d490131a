// How a dynamic programme holds the weights of its running totals.
import { add } from "../../core/exact.js";
import { remembered } from "../../core/remembered.js";
import type { Budget } from "./budget.js";
import { type Distribution, Tally } from "./distribution.js";
import { ONE, type Packed, Packing, ZERO } from "./packed.js";
import { distributionOf } from "./polynomial.js";
import { fractionWork, stepWork, wordsIn } from "./work.js";

/** What some number of kept dice add to a total. */
export interface Gains {
  readonly kept: number;
  readonly worth: Distribution;
}

export interface Accumulator<Totals> {
  /** The total 0, with weight 1. */
  start(): Totals;
  /** `target`, plus each total of `source` with the gains added and its weight times `ways`. */
  spread(target: Totals | undefined, source: Totals, gains: Gains, ways: bigint): Totals;
  finish(totals: Totals, denominator: bigint): Distribution;
}

/** For any values. No weight passes `largest`. */
export function listedTotals(largest: bigint, budget: Budget): Accumulator<Tally> {
  const words = wordsIn(largest);
  const work = stepWork(words / 2, words / 2);
  return {
    start() {
      const tally = new Tally();
      tally.add(0, 1n);
      return tally;
    },
    spread(earlier, source, { worth }, ways) {
      const target = earlier ?? new Tally();
      const size = target.weights.size;
      for (const [gain, gainWeight] of worth.weights) {
        budget.spend(work + source.weights.size * (work + fractionWork(gain)));
        const factor = ways * gainWeight;
        source.weights.forEach((weight, total) => {
          target.add(add(total, gain), weight * factor);
        });
      }
      budget.holdValues(target.weights.size - size, words);
      return target;
    },
    finish: (totals, denominator) => totals.over(denominator),
  };
}

/** Each kept die is worth a whole number from `first`, which the first dice are near, to `last`. */
export interface Range {
  readonly first: number;
  readonly last: number;
  readonly kept: number;
}

/** Packs all of a state's weights into one bigint, so that one multiplication does for them all. */
export function packedTotals(
  { first, last, kept }: Range,
  largest: bigint,
  budget: Budget,
): Accumulator<Packed> {
  const packing = new Packing(largest, budget);
  const pack = remembered(({ worth, kept: dice }: Gains) => {
    budget.addCase();
    const terms = [...worth.weights].map(
      ([total, weight]) => [Math.abs((total as number) - first * dice), weight] as const,
    );
    return packing.addTimes(ZERO, ONE, terms);
  });
  return {
    start: () => ONE,
    spread(target = ZERO, source, each, ways) {
      const gains = pack(each);
      const sum =
        gains.length === 1
          ? packing.add(target, source, ways * gains.digits, gains.low)
          : packing.add(target, packing.times(source, { ...gains, digits: gains.digits * ways }));
      return packing.replacing(target, sum);
    },
    finish(totals, denominator) {
      packing.reserve(totals.length);
      const { low, weights } = packing.unpack(totals);
      return distributionOf(
        first > last
          ? { low: first * kept - low - weights.length + 1, weights: weights.toReversed() }
          : { low: first * kept + low, weights },
        denominator,
      );
    },
  };
}
