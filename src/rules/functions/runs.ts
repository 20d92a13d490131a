import { add, type Exact, order } from "../../core/exact.js";
import type { Hand } from "./hand.js";
import { unique } from "./sets.js";

/** Whether a run goes on from one value to the next. */
export function follows(higher: Exact, lower: Exact): boolean {
  return order(higher, add(lower, 1)) === 0;
}

export function runs(hand: Hand): number[] {
  const values = unique(hand);
  const lengths: number[] = [];
  for (const [place, value] of values.entries()) {
    const goesOn = place > 0 && follows(value, values[place - 1] as Exact);
    lengths.push(goesOn ? (lengths.pop() as number) + 1 : 1);
  }
  return lengths;
}
