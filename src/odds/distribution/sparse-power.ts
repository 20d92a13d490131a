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
  const [lowest, ...others] = ascending(die, budget);
  if (count === 1 || !lowest) return die;
  const [low, first] = [Number(lowest[0]), lowest[1]];
  // `next` is the index of the first total that a value has not yet been added to.
  const values = others.map(([value, weight]) => {
    const gap = Number(value) - low;
    return { gap, weight, slope: BigInt(count + 1) * BigInt(gap) * weight, next: 0 };
  });
  const mass = power(massOf(die), count, budget);
  const enough = mass - spareOf(mass, isCut(die) ? slack : 0);
  const words = wordsIn(mass);
  const work = stepWork(words, wordsIn(die.denominator));

  let sum = power(first, count, budget);
  const [totals, found] = [[0], [sum]];
  const weights = new Map([[low * count, sum]]);
  while (sum < enough) {
    let total = Infinity;
    for (const { gap, next } of values) total = Math.min(total, (totals[next] ?? Infinity) + gap);
    const k = BigInt(total);
    let [weight, steps] = [0n, 1];
    for (const value of values) {
      if (totals[value.next] !== total - value.gap) continue;
      weight += (value.slope - k * value.weight) * (found[value.next++] ?? 0n);
      steps++;
    }
    budget.spend(values.length * WORK_TO_PASS_OVER + steps * work);
    if (weight === 0n) continue;
    weight /= k * first;
    budget.store(1, words);
    totals.push(total);
    found.push(weight);
    weights.set(low * count + total, weight);
    sum += weight;
  }
  return { weights, denominator: power(die.denominator, count, budget) };
}
