// Rolls one text, and prints its results.
import { pictures } from "../format/roll/pictures.js";
import type { Reading } from "../notation/reading.js";
import { withVariables } from "../notation/variables.js";
import { rollLine } from "../roll/line/line.js";
import { type Style, TEXT } from "../roll/line/style.js";
import type { RealDice } from "../roll/real-dice.js";
import type { RollData } from "../roll/result.js";
import { rollWith } from "../roll/roll.js";
import type { Draw } from "../roll/throws.js";
import { playingBest } from "./best-play.js";
import { complain, type Input, showNotes } from "./complain.js";
import { type EffortFlag, type FormulaFlags, readingIn } from "./formula-options.js";
import { jsonLine, writeLines } from "./output.js";
import { paint, terminalWidth } from "./terminal.js";

export interface RollFlags extends FormulaFlags, EffortFlag {
  readonly times: number;
  readonly faces?: RealDice;
  readonly draw?: true;
  readonly json?: true;
}

export const TERMINAL: Style = {
  words: TEXT.words,
  discarded: (die, why) => paint("dim", TEXT.discarded(die, why)),
  total: (text) => paint("bold", text),
};

export async function rollText(input: Input, draw: Draw, flags: RollFlags): Promise<void> {
  try {
    const reading = readingIn(input, flags);
    const lines = rolls(reading, draw, flags);
    // No total is shown for real dice until their number is known to be right.
    await writeLines(flags.faces ? [...lines] : lines);
    if (process.stdout.isTTY) showNotes(reading, flags.var, input);
  } catch (error) {
    complain(error, input);
  }
}

function* rolls(reading: Reading, draw: Draw, flags: RollFlags): Generator<string> {
  const ready = withVariables(reading, flags.var);
  const options = playingBest(ready, flags);
  for (let time = 0; time < flags.times; time++) {
    const results = rollWith(ready, draw, options);
    if (time > 0 && results.length > 1 && !flags.json) yield "";
    yield* rollLines(results, flags);
  }
  flags.faces?.checkAllUsed();
}

export function* rollLines(results: readonly RollData[], flags: RollFlags): Generator<string> {
  for (const [index, roll] of results.entries()) {
    if (flags.draw && index > 0) yield "";
    if (flags.draw) yield* pictures(roll, terminalWidth());
    yield flags.json ? jsonLine(roll) : rollLine(roll, { style: TERMINAL });
  }
}
