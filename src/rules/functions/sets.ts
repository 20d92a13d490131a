import type { Exact } from "../../core/exact.js";
import { type Hand, matchingSets } from "./hand.js";

export function sets(hand: Hand): number[] {
  return matchingSets(hand).map(({ size }) => size);
}

export function unique(hand: Hand): Exact[] {
  return matchingSets(hand).map(({ value }) => value);
}
