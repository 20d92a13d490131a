import { order } from "../../core/exact.js";
import { highestFirst, numberIn } from "../items.js";
import { type HandFunction, TWO_POOLS } from "./row.js";

/** Pairs highest with highest, and counts the pairs that the first hand wins outright. */
export const beats: HandFunction = {
  ...TWO_POOLS,
  gives: "number",
  matches: "numbers",
  takesWords: false,
  additive: false,
  words: {
    noun: (p, q) =>
      `the number of pairs that ${p} wins against ${q} (highest against highest and so on down)`,
  },
  apply(hand, others) {
    const theirs = highestFirst(others).map(numberIn);
    return highestFirst(hand).filter((item, index) => {
      const rival = theirs[index];
      return rival !== undefined && order(numberIn(item), rival) > 0;
    }).length;
  },
  // The state is how many more of our dice have come than of theirs. Those beat the next of theirs.
  fold: {
    start: [0],
    ignoresValues: true,
    next([state], _, ours, theirs, give) {
      const lead = Number(state);
      give(1, Math.min(Math.max(lead, 0), theirs));
      return [lead + ours - theirs];
    },
  },
};
