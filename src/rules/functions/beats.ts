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
  // The state is how many of our dice are still unpaired, or minus how many of theirs. Each of ours beats the next of
  // theirs, which is lower.
  fold: {
    start: [0],
    ignoresValues: true,
    takesTurns: true,
    next([state], _, ours, theirs, give) {
      const lead = Number(state);
      give(1, Math.min(Math.max(lead, 0), theirs));
      return [lead + ours - theirs];
    },
  },
};
