import { type Exact, order } from "../../core/exact.js";
import type { Hand } from "./hand.js";

/** Pairs highest with highest, and counts the pairs that the first hand wins outright. */
export function beats(hand: Hand, others: Hand): number {
  const highestFirst = (values: Hand): Exact[] => values.toSorted((a, b) => order(b, a));
  const theirs = highestFirst(others);
  return highestFirst(hand).filter(
    (value, place) => place < theirs.length && order(value, theirs[place] as Exact) > 0,
  ).length;
}
