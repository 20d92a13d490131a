// A loop that can come back to a state has no last roll to try. So the roller gives every way for one round to go
// from each state, and value iteration does the rest.
import assert from "node:assert/strict";
import { DiceError, odds } from "../../src/index.js";
import { options } from "./compare.js";
import { gameTree } from "./every-roll.js";
import { attempt } from "./refusal.js";

const STATES = [0, 1, 2].flatMap((row) => [0, 1].map((column) => [row, column]));
const ROUNDS = 1500;

/** The mean of `worth` at the end, from the first state, where the player takes the `best` of the options. */
function valueIteration(trees, worth, best) {
  let means = STATES.map(() => 0);
  const meanOf = ({ next, choice, end }) => {
    if (!next) return end[2] ? worth(end[0], end[1]) : means[2 * end[0] + end[1]];
    const after = next.map(meanOf);
    return choice ? best(...after) : after.reduce((a, b) => a + b) / after.length;
  };
  for (let round = 0; round < ROUNDS; round++) {
    const before = means;
    means = trees.map(meanOf);
    if (means.every((mean, state) => Math.abs(mean - before[state]) < 1e-14)) break;
  }
  return means[0];
}

function isPartial(tree) {
  return !tree || (tree.next ? tree.next.some(isPartial) : !Array.isArray(tree.end));
}

/** Returns whether there was anything to compare. */
export function compareLoop({ steps, until, aim }) {
  const start = (row, column) => `let row = ${row}; let column = ${column}`;
  const round = (state) => `${start(...state)}; ${steps}; row; column; over: ${until}`;
  const trees = attempt(() =>
    STATES.map((state) => gameTree(round(state), options, { most: 150, rarest: 1e6 })),
  );
  if (trees instanceof DiceError || trees.some(isPartial)) return false;
  const result = `${aim ? `aim ${aim} ` : ""}1+row+7*column`;
  const found = attempt(() => odds(`${start(0, 0)}; repeat (${steps}) until ${until}; ${result}`, options));
  const ends = valueIteration(trees, () => 1, Math.min);
  if (found instanceof DiceError) {
    assert(found.code === "INVALID" && ends < 1 - 1e-9, `The loop always ends, but: ${found.message}`);
    return false;
  }
  assert(ends > 0.5, "The loop may never end");
  assert.equal(found.omitted.numerator, 0n, "A loop with six states omits nothing");
  const mean = valueIteration(
    trees,
    (row, column) => 1 + row + 7 * column,
    aim === "low" ? Math.min : Math.max,
  );
  assert(
    Math.abs(found.mean.toNumber() - mean) < 1e-8 + 10 * (1 - ends),
    `The mean is rolled as ${mean}, and the odds say ${found.mean}`,
  );
  return true;
}
