import { matchingSets } from "./hand.js";
import { type HandFunction, ONE_POOL } from "./row.js";

/** The dice of the largest set. The highest value wins a tie. */
export const alike: HandFunction = {
  ...ONE_POOL,
  gives: "pool",
  matches: "numbers",
  takesWords: true,
  holds: "faces",
  words: { noun: (p) => `the largest matching set in ${p}` },
  apply: (hand) =>
    matchingSets(hand)
      .toReversed()
      .sort((a, b) => b.length - a.length)[0] ?? [],
  fold: {
    start: [0, 0],
    next: (best, value, ours) => (ours > Number(best[0]) ? [ours, value] : best),
    finish: ([size, value = 0], give) => give(value, Number(size)),
  },
};
