import type { Exact } from "../../core/exact.js";
import { type Hand, matchingSets } from "./hand.js";

/** The first hand, less one equal die for each die of the second. */
export function cancel(hand: Hand, others: Hand): Exact[] {
  // By text, as equal fractions are different objects.
  const left = new Map(matchingSets(others).map(({ value, size }) => [String(value), size]));
  return hand.filter((value) => {
    const cancels = left.get(String(value)) ?? 0;
    left.set(String(value), cancels - 1);
    return cancels <= 0;
  });
}

/** The first hand, less every die whose value is in the second. */
export function without(hand: Hand, others: Hand): Exact[] {
  const gone = new Set(others.map(String));
  return hand.filter((value) => !gone.has(String(value)));
}
