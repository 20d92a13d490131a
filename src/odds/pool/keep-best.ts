// The sum of the best few of many like dice: fix the worst value kept, and the number of dice that beat it.
import { bitsIn } from "../../core/fraction.js";
import { type Budget, multiplicationWork, wordsIn } from "../distribution/budget.js";
import { type Distribution, massOf } from "../distribution/distribution.js";
import { differences, distributionOf, polynomialOf, unpacked } from "../distribution/polynomial.js";
import { choose } from "./pools.js";

// With so few kept from so many values, walking the values is quicker.
const MOST_VALUES_PER_KEPT_DIE = 8;

export function keepBest(
  die: Distribution,
  count: number,
  kept: number,
  highest: boolean,
  budget: Budget,
): Distribution | undefined {
  const polynomial = polynomialOf(die);
  if (!polynomial || polynomial.weights.length > MOST_VALUES_PER_KEPT_DIE * kept) return undefined;
  // From the worst value to the best.
  const weights = highest ? polynomial.weights : polynomial.weights.toReversed();
  const length = kept * (weights.length - 1) + 1;
  const mass = massOf(die);
  const bits = bitsIn(budget.raise(mass, count));
  budget.store(length, bits / 64);

  // A polynomial in x is one bigint here, with x = 2^bits. Times (x - 1), a run of equal weights is just
  // two terms, so every sum is held times a power of (x - 1), which one division takes out at the end.
  const x = BigInt(bits);
  const words = bits / 64;
  budget.store(kept, (kept * words) / 4);
  budget.spend(4 * multiplicationWork(length * words, kept * words));
  const terms = 1 + differences(weights).filter((step) => step !== 0n).length / 2;
  const termWork = 600 + 4 * words * (length + kept) * wordsIn(mass);
  budget.spend(
    weights.length * kept * (2000 + bits + terms * termWork + multiplicationWork((kept * words) / 2, words)),
  );
  const scales = [1n];
  for (let last = 1n; scales.length < kept; scales.push(last)) last = (last << x) - last;
  let totals = 0n;
  let worse = 0n;
  for (const [edge, tie] of weights.entries()) {
    if (tie === 0n) continue;
    const better = differences([0n, ...weights.slice(edge + 1)]).flatMap((step, power) =>
      step === 0n ? [] : [{ step: -step, shift: BigInt(power) * x }],
    );
    // Horner's rule, in the polynomial of the values that beat the edge.
    let gains = 0n;
    for (const [place, ways] of waysByNumberAbove(count, kept, tie, worse).entries()) {
      let next = ways * (scales[place] as bigint);
      for (const { step, shift } of better) {
        next =
          step === -1n ? next - (gains << shift) : next + ((step === 1n ? gains : gains * step) << shift);
      }
      gains = next;
    }
    totals += gains << (BigInt(kept * edge) * x);
    worse += tie;
  }
  const sums = unpacked(totals / (scales[kept - 1] as bigint), length, bits);
  return distributionOf(
    { low: polynomial.low * kept, weights: highest ? sums.reverse() : sums },
    budget.raise(die.denominator, count),
  );
}

/** For `kept - 1` dice above the edge down to none: the ways to pick them, with at most the dropped dice below it. */
function waysByNumberAbove(count: number, kept: number, tie: bigint, worse: bigint): bigint[] {
  const dropped = count - kept;
  const all: bigint[] = [];
  let rest = (tie + worse) ** BigInt(dropped);
  let tooManyBelow = worse ** BigInt(dropped + 1);
  let picks = choose(count, kept);
  for (let others = dropped + 1; others <= count; others++) {
    rest = rest * (tie + worse) - tooManyBelow;
    tooManyBelow = (tooManyBelow * tie * BigInt(others)) / BigInt(others - dropped);
    picks = (picks * BigInt(count - others + 1)) / BigInt(others);
    all.push(picks * rest);
  }
  return all;
}
