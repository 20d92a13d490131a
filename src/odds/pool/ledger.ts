// How a walk holds the weights of the totals so far.

import { add } from "../../core/exact.js";
import { bitsIn } from "../../core/fraction.js";
import { remembered } from "../../core/remembered.js";
import { type Budget, multiplicationWork, stepWork, wordsIn } from "../distribution/budget.js";
import { type Distribution, fractionWork, Tally } from "../distribution/distribution.js";
import { distributionOf, unpacked } from "../distribution/polynomial.js";

/** What some number of kept dice add to a total. */
export interface Gains {
  readonly kept: number;
  readonly worth: Distribution;
}

export interface Ledger<Totals> {
  /** The total 0, with weight 1. */
  start(): Totals;
  /** `target`, plus each total of `source` with the gains added and its weight times `ways`. */
  spread(target: Totals | undefined, source: Totals, gains: Gains, ways: bigint): Totals;
  finish(totals: Totals, denominator: bigint): Distribution;
}

/** For any values. No weight passes `largest`. */
export function tallyLedger(largest: bigint, budget: Budget): Ledger<Tally> {
  const work = stepWork(wordsIn(largest) / 2, wordsIn(largest) / 2);
  return {
    start() {
      const tally = new Tally();
      tally.add(0, 1n);
      return tally;
    },
    spread(earlier, source, { worth }, ways) {
      const target = earlier ?? new Tally();
      for (const [gain, gainWeight] of worth.weights) {
        budget.spend(work + source.weights.size * (work + fractionWork(gain)));
        const factor = ways * gainWeight;
        source.weights.forEach((weight, total) => {
          target.add(add(total, gain), weight * factor);
        });
      }
      return target;
    },
    finish: (totals, denominator) => totals.over(denominator),
  };
}

/** A walk's values: whole numbers from `first`, where the walk starts, to `last`. */
export interface Reach {
  readonly first: number;
  readonly last: number;
  readonly kept: number;
}

interface Packed {
  readonly digits: bigint;
  /** At least the number of digits, which is cheaper to carry than to measure. */
  readonly length: number;
}

/** Packs all of a state's weights into one bigint, so that one multiplication does for them all. */
export function packedLedger({ first, last, kept }: Reach, largest: bigint, budget: Budget): Ledger<Packed> {
  const bits = bitsIn(largest);
  const words = bits / 64;
  const placeOf = (total: number, dice: number): number => Math.abs(total - first * dice);
  const pack = remembered(({ worth, kept: dice }: Gains) => {
    const places = [...worth.weights].map(([total, weight]) => ({
      place: placeOf(total as number, dice),
      weight,
    }));
    const low = places.reduce((least, { place }) => Math.min(least, place), Infinity);
    const length = places.reduce((most, { place }) => Math.max(most, place - low + 1), 0);
    budget.spend(2000 + places.length * (300 + 4 * length * words));
    const digits = places.reduce(
      (sum, { place, weight }) => sum + (weight << BigInt((place - low) * bits)),
      0n,
    );
    return { digits, length, low, shift: BigInt(low * bits) };
  });
  return {
    start: () => ({ digits: 1n, length: 1 }),
    spread(target, source, gains, ways) {
      const { digits, length, low, shift } = pack(gains);
      const longest = Math.max(target?.length ?? 0, source.length + length + low - 1);
      budget.spend(
        1000 + 10 * longest * words + multiplicationWork(source.length * words, (length - 0.5) * words),
      );
      return {
        digits: (target?.digits ?? 0n) + ((source.digits * (ways * digits)) << shift),
        length: longest,
      };
    },
    finish({ digits, length }, denominator) {
      budget.store(length, words);
      const weights = unpacked(digits, length, bits);
      const low = first > last ? first * kept - length + 1 : first * kept;
      return distributionOf({ low, weights: first > last ? weights : weights.reverse() }, denominator);
    },
  };
}
