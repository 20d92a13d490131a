// How a dynamic programme holds the weights of its running totals.
import { add } from "../../core/exact.js";
import { bitsIn } from "../../core/fraction.js";
import { remembered } from "../../core/remembered.js";
import type { Budget } from "./budget.js";
import { type Distribution, Tally } from "./distribution.js";
import { distributionOf, unpacked } from "./polynomial.js";
import { BYTES, fractionWork, multiplicationWork, stepWork, WORK, wordsIn } from "./work.js";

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

interface Digits {
  readonly digits: bigint;
  /** At least the number of digits, which is cheaper to carry than to measure. */
  readonly length: number;
}

/** Packs all of a state's weights into one bigint, so that one multiplication does for them all. */
export function packedTotals(
  { first, last, kept }: Range,
  largest: bigint,
  budget: Budget,
): Accumulator<Digits> {
  const bits = bitsIn(largest);
  const words = bits / 64;
  const pack = remembered(({ worth, kept: dice }: Gains) => {
    let [low, high, digits] = [Infinity, 0, 0n];
    for (const total of worth.weights.keys()) {
      const place = Math.abs((total as number) - first * dice);
      [low, high] = [Math.min(low, place), Math.max(high, place)];
    }
    const length = high - low + 1;
    budget.spend(WORK.case + worth.weights.size * (WORK.value + (WORK.packedWord * length * words) / 3));
    for (const [total, weight] of worth.weights)
      digits += weight << BigInt((Math.abs((total as number) - first * dice) - low) * bits);
    return { digits, length, low, shift: BigInt(low * bits) };
  });
  return {
    start: () => ({ digits: 1n, length: 1 }),
    spread(target, source, gains, ways) {
      const { digits, length, low, shift } = pack(gains);
      const had = target?.length ?? 0;
      const longest = Math.max(had, source.length + length + low - 1);
      budget.spend(
        WORK.call +
          WORK.packedWord * longest * words +
          multiplicationWork(source.length * words, (length - 0.5) * words),
      );
      if (longest > had) {
        budget.fitWhole(longest * words);
        budget.hold(BYTES.word * words * (longest - had));
      }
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
