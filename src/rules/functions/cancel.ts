import { keyOfItem } from "../items.js";
import { type HandFunction, TWO_POOLS } from "./row.js";

const BY_FACE = {
  ...TWO_POOLS,
  gives: "pool",
  matches: "faces",
  takesWords: true,
  holds: "faces",
} as const;

/** The first hand, less one equal die for each die of the second. */
export const cancel: HandFunction = {
  ...BY_FACE,
  words: { noun: (p, q) => `what is left of ${p} once each die of ${q} has cancelled an equal one` },
  apply(hand, others) {
    const left = new Map<string, number>();
    for (const key of others.map(keyOfItem)) left.set(key, (left.get(key) ?? 0) + 1);
    return hand.filter((item) => {
      const cancels = left.get(keyOfItem(item)) ?? 0;
      left.set(keyOfItem(item), cancels - 1);
      return cancels <= 0;
    });
  },
  fold: { stays: (ours, theirs) => Math.max(ours - theirs, 0) },
};

/** The first hand, less every die whose face is in the second. */
export const without: HandFunction = {
  ...BY_FACE,
  ignoresCopiesIn: [1],
  words: { noun: (p, q) => `the dice of ${p} whose values are not in ${q}` },
  apply(hand, others) {
    const gone = new Set(others.map(keyOfItem));
    return hand.filter((item) => !gone.has(keyOfItem(item)));
  },
  fold: { stays: (ours, theirs) => (theirs === 0 ? ours : 0) },
};
