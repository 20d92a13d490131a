import type { Budget } from "./budget.js";
import { ascending, isCut, massOf, type Share, spareOf } from "./distribution.js";
import { power } from "./weights.js";
import { stepWork, wordsIn } from "./work.js";

const WORK_TO_PASS_OVER = 12;

/**
 * The sum of `count` dice whose values are whole, and may lie far apart. It follows the recurrence of `raised`,
 * but visits only the totals that can come up. Of an endless die, it leaves out the highest up to `slack`.
 */
export function sparsePower(die: Share, count: number, slack: number, budget: Budget): Share {
  if (count === 1) return die;
  const [[low, first], ...others] = ascending(die, budget) as [[number, bigint], ...[number, bigint][]];
  const gaps = others.map(([value]) => value - low);
  const factors = others.map(([, weight]) => weight);
  const slopes = others.map(([value, weight]) => BigInt(count + 1) * BigInt(value - low) * weight);
  const mass = power(massOf(die), count, budget);
  const enough = mass - spareOf(mass, isCut(die) ? slack : 0);
  const words = wordsIn(mass);
  const work = stepWork(words, wordsIn(die.denominator));

  const totals = [0];
  const found = [power(first, count, budget)];
  const weights = new Map([[low * count, found[0] as bigint]]);
  /** For each gap, the place of the first total that it has not yet been added to. */
  const indexes = gaps.map(() => 0);
  for (let sum = found[0] as bigint; sum < enough; ) {
    let total = Infinity;
    for (let each = 0; each < gaps.length; each++)
      total = Math.min(total, (totals[indexes[each] as number] ?? Infinity) + (gaps[each] as number));
    const k = BigInt(total);
    let next = 0n;
    let steps = 1;
    for (let each = 0; each < gaps.length; each++) {
      const index = indexes[each] as number;
      if (totals[index] !== total - (gaps[each] as number)) continue;
      next += ((slopes[each] as bigint) - k * (factors[each] as bigint)) * (found[index] as bigint);
      indexes[each] = index + 1;
      steps++;
    }
    budget.spend(gaps.length * WORK_TO_PASS_OVER + steps * work);
    if (next === 0n) continue;
    next /= k * first;
    budget.store(1, words);
    totals.push(total);
    found.push(next);
    weights.set(low * count + total, next);
    sum += next;
  }
  return { weights, denominator: power(die.denominator, count, budget) };
}
