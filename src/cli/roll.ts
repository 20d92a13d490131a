import { type Command, Option } from "commander";
import { pictures } from "../format/roll/pictures.js";
import type { Reading } from "../notation/reading.js";
import { withVariables } from "../notation/variables.js";
import { rollLine } from "../roll/line/line.js";
import { type Style, TEXT } from "../roll/line/style.js";
import { RealDice } from "../roll/real-dice.js";
import { drawFrom, rollWith } from "../roll/roll.js";
import type { Draw } from "../roll/throws.js";
import { complain, type Input, showNotes } from "./complain.js";
import { type FormulaFlags, formulaCommand, inputOf, readingIn } from "./formula-options.js";
import { examples, randomFrom, type SeedFlag, seedOption, wholeNumber } from "./options.js";
import { caughtUp, jsonLine, writeLines } from "./output.js";
import { type Line, pipedLines } from "./piped-lines.js";
import { Prompter } from "./prompter.js";
import { readFaces } from "./real-dice.js";
import { paint, terminalWidth } from "./terminal.js";

interface Flags extends FormulaFlags, SeedFlag {
  readonly times: number;
  readonly faces?: RealDice;
  readonly draw?: true;
  readonly json?: true;
}

const TERMINAL: Style = {
  words: TEXT.words,
  discarded: (die, why) => paint("dim", TEXT.discarded(die, why)),
  total: (text) => paint("bold", text),
};

export function addRoll(program: Command): void {
  formulaCommand(program, "roll")
    .description("roll a formula or a rule or, with none, each line of input")
    .option("--times <count>", "roll this many times", wholeNumber(1, 1e12), 1)
    .addOption(seedOption())
    .addOption(
      new Option("--faces <values>", "score real dice, by the numbers or words printed on them")
        .argParser((text) => new RealDice(readFaces(text)))
        .conflicts("seed"),
    )
    .addOption(new Option("--draw", "draw the dice").conflicts("json"))
    .option("--json", "print one JSON object a result")
    .addHelpText(
      "after",
      examples(
        "roll 4d6kh3 --times 6",
        "roll 1d20 + @str --var str=3",
        "roll 4d6kh3 --faces 3,6,2,4",
        "roll --file attack.dice --var weapon=1d8",
        "roll < formulas.txt",
      ),
    )
    .action(async (words: string[], flags: Flags, command: Command) => {
      const draw = flags.faces?.draw ?? drawFrom(randomFrom(flags));
      if (words.length > 0 || flags.file !== undefined)
        return rollText(await inputOf(words, flags, command), draw, flags);
      if (flags.faces) command.error("error: --faces needs a formula to score");
      let number = 0;
      for await (const line of inputLines()) {
        number++;
        if (typeof line !== "string") complain(line, { text: "", line: number });
        else if (!/^[\s\p{Default_Ignorable_Code_Point}]*([#＃]|$)/u.test(line))
          await rollText({ text: line, line: number }, draw, flags);
        await caughtUp();
      }
    });
}

async function rollText(input: Input, draw: Draw, flags: Flags): Promise<void> {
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

function* rolls(reading: Reading, draw: Draw, flags: Flags): Generator<string> {
  const ready = withVariables(reading, flags.var);
  for (let time = 0; time < flags.times; time++) {
    const results = rollWith(ready, draw);
    if (time > 0 && results.length > 1 && !flags.json) yield "";
    for (const [index, roll] of results.entries()) {
      if (flags.draw && index > 0) yield "";
      if (flags.draw) yield* pictures(roll, terminalWidth());
      yield flags.json ? jsonLine(roll) : rollLine(roll, { style: TERMINAL });
    }
  }
  flags.faces?.checkAllUsed();
}

async function* inputLines(): AsyncGenerator<Line> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    yield* pipedLines();
    return;
  }
  console.log("Type a formula, such as 4d6kh3. Ctrl-D or quit ends.");
  const prompter = new Prompter();
  for (;;) {
    const line = await prompter.ask("> ");
    if (line === undefined || /^(quit|exit)$/i.test(line)) return prompter.close();
    yield line;
  }
}
