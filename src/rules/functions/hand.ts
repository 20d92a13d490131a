import { type Exact, order } from "../../core/exact.js";

/** The values of a pool, in any order. */
export type Hand = readonly Exact[];

export interface MatchingSet {
  readonly value: Exact;
  size: number;
}

/** Each value once, from the lowest, with how many dice show it. */
export function matchingSets(hand: Hand): MatchingSet[] {
  const found: MatchingSet[] = [];
  for (const value of hand.toSorted(order)) {
    const last = found.at(-1);
    if (last && order(last.value, value) === 0) last.size++;
    else found.push({ value, size: 1 });
  }
  return found;
}
