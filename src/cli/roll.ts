import { type Command, Option } from "commander";
import { RealDice } from "../roll/real-dice.js";
import { drawFrom } from "../roll/roll.js";
import { complain } from "./complain.js";
import { effortOption, formulaCommand, inputOf } from "./formula-options.js";
import { examples, randomFrom, type SeedFlag, seedOption, wholeNumber } from "./options.js";
import { caughtUp } from "./output.js";
import { pipedLines } from "./piped-lines.js";
import { openPrompt } from "./prompt.js";
import { readFaces } from "./real-dice.js";
import { type RollFlags, rollText } from "./roll-lines.js";
import { Sitting } from "./sitting.js";
import { isInteractive } from "./terminal.js";

export function addRoll(program: Command): void {
  formulaCommand(program, "roll")
    .description("roll a formula or a rule or, with none, each line of input")
    .option("--times <count>", "roll this many times", wholeNumber(1, 1e12), 1)
    .addOption(seedOption())
    .addOption(
      new Option("--faces <values>", "score real dice or cards, by the numbers or words printed on them")
        .argParser((text) => new RealDice(readFaces(text)))
        .conflicts("seed"),
    )
    .addOption(new Option("--draw", "draw the dice").conflicts("json"))
    .option("--json", "print one JSON object a result")
    .addOption(effortOption())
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
    .action(async (words: string[], flags: RollFlags & SeedFlag, command: Command) => {
      const draw = flags.faces?.draw ?? drawFrom(randomFrom(flags));
      if (words.length > 0 || flags.file !== undefined)
        return rollText(await inputOf(words, flags, command), draw, flags);
      if (flags.faces) command.error("error: --faces needs a formula to score");
      if (isInteractive()) return openPrompt(new Sitting(draw, flags));
      let number = 0;
      for await (const line of pipedLines()) {
        number++;
        if (typeof line !== "string") complain(line, { text: "", line: number });
        else if (!/^[\s\p{Default_Ignorable_Code_Point}]*([#＃]|$)/u.test(line))
          await rollText({ text: line, line: number }, draw, flags);
        await caughtUp();
      }
    });
}
