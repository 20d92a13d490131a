import { areAlike, type Item, orderItems } from "../items.js";
import type { Hand } from "./row.js";

/** The items that are alike, from the lowest set. No set is empty. */
export function matchingSets(hand: Hand): [Item, ...Item[]][] {
  const found: [Item, ...Item[]][] = [];
  for (const item of hand.toSorted(orderItems)) {
    const last = found.at(-1);
    if (last && areAlike(last[0], item)) last.push(item);
    else found.push([item]);
  }
  return found;
}
