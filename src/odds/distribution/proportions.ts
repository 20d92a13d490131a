import { gcd } from "../../core/fraction.js";
import { type Item, orderItems } from "../../rules/items.js";
import type { Budget } from "./budget.js";
import type { Share } from "./distribution.js";
import { reductionWork, WORK, wordsIn } from "./work.js";

/** The weights as proportions in lowest terms, ascending, and the factor that they shared. */
export function proportions(from: Share<Item>, budget: Budget): { shape: Share<Item>; common: bigint } {
  budget.spend(WORK.case + from.weights.size * 2 * WORK.value + reductionWork(wordsIn(from.denominator)));
  const entries = [...from.weights].sort(([a], [b]) => orderItems(a, b));
  const common = entries.reduce((so, [, weight]) => (so === 1n ? so : gcd(weight, so)), 0n);
  const weights = new Map(entries.map(([value, weight]) => [value, weight / common]));
  return { shape: { weights, denominator: 1n }, common };
}
