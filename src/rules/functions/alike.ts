import type { Exact } from "../../core/exact.js";
import { type Hand, matchingSets } from "./hand.js";

/** The dice of the largest set. The highest value wins a tie. */
export function alike(hand: Hand): Exact[] {
  const { value, size } = matchingSets(hand).reduce((best, set) => (set.size >= best.size ? set : best), {
    value: 0,
    size: 0,
  });
  return Array<Exact>(size).fill(value);
}
