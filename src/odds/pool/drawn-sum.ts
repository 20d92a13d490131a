import type { Budget } from "../distribution/budget.js";
import { massOf, type Share } from "../distribution/distribution.js";
import { choose } from "../distribution/weights.js";
import { ranksIn } from "./ranks.js";
import { type Reader, walk } from "./walk.js";

/** The sum of so many cards, as a walk whose state is the sum so far. A value is whole, and its weight is its copies. */
export function drawnSum(deck: Share, count: number, budget: Budget): Share {
  const groups = [{ source: 0, count, die: deck, earlier: [] }];
  const reader: Reader<number> = {
    start: 0,
    words: 0,
    movesAt({ value }) {
      return ({ size }) => [{ next: (sum) => sum + size * Number(value), weight: 1n }];
    },
    settledAfter: () => undefined,
  };
  const sums = walk(groups, ranksIn(groups, true, budget), reader, budget);
  return sums.over(choose(Number(massOf(deck)), count, budget));
}
