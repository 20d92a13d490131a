import { hasNumber, numberIn } from "../items.js";
import { matchingSets } from "./hand.js";
import { type HandFunction, ONE_POOL } from "./row.js";

const BY_NUMBER = {
  ...ONE_POOL,
  gives: "pool",
  matches: "numbers",
  takesWords: true,
} as const;

export const sets: HandFunction = {
  ...BY_NUMBER,
  holds: "numbers",
  words: { noun: (p) => `the sizes of the matching sets in ${p}` },
  apply: (hand) => matchingSets(hand).map(({ length }) => length),
  fold: {
    start: [],
    ignoresValues: true,
    next(state, _, ours, __, give) {
      if (ours > 0) give(ours, 1);
      return state;
    },
  },
};

/** Faces with only symbols stay as they are. */
export const unique: HandFunction = {
  ...BY_NUMBER,
  holds: "values",
  ignoresCopiesIn: [0],
  words: { noun: (p) => `one of each value in ${p}` },
  apply: (hand) => matchingSets(hand).map(([first]) => (hasNumber(first) ? numberIn(first) : first)),
  fold: { stays: (ours) => Math.min(ours, 1) },
};

export const size: HandFunction = {
  ...ONE_POOL,
  gives: "number",
  matches: "nothing",
  takesWords: true,
  additive: true,
  words: { noun: (p) => `the number of dice in ${p}` },
  apply: (hand) => hand.length,
};
