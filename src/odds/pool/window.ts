// Which of a pool's dice stay, by their rank.
import { orderItems } from "../../rules/items.js";
import { type Keep, survivors } from "../../rules/stages.js";
import type { Budget } from "../distribution/budget.js";
import type { LikeDice } from "./case.js";

/** Counting from the best die: those from `from` up to, but not including, `to` are kept. */
export interface Window {
  readonly highest: boolean;
  readonly from: number;
  readonly to: number;
}

/** Counted from whichever end ends the walk sooner, unless it must be the end that is kept. */
export function windowOf(keeps: readonly Keep[], size: number, fromKeptEnd: boolean): Window {
  let [from, to] = [0, size];
  for (const keep of keeps) {
    const count = survivors(keep, to - from);
    if (keep.highest) to = from + count;
    else from = to - count;
  }
  const highest = fromKeptEnd && keeps[0] ? keeps[0].highest : to <= size - from;
  return highest ? { highest, from, to } : { highest, from: size - to, to: size - from };
}

/** The groups that are kept however they fall, as exploded sixes are when the lowest die is dropped. */
export function surelyKept(
  groups: readonly LikeDice[],
  { highest, from, to }: Window,
  budget: Budget,
): LikeDice[] {
  budget.step(groups.length ** 2);
  const above = (a: LikeDice, b: LikeDice): boolean => orderItems(a.die.lowest, b.die.highest) > 0;
  const beats = (a: LikeDice, b: LikeDice): boolean => (highest ? above(a, b) : above(b, a));
  const countWhere = (test: (other: LikeDice) => boolean): number =>
    groups.reduce((sum, other) => sum + (test(other) ? other.count : 0), 0);
  return groups.filter(
    (each) =>
      countWhere((other) => beats(other, each)) >= from && countWhere((other) => !beats(each, other)) <= to,
  );
}
