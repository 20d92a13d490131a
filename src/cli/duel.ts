import type { Command } from "commander";
import { IllegalArgumentException } from "../core/errors.js";
import { printable } from "../core/quote.js";
import { checkComputerName, checkUsername } from "../die/rules.js";
import { DIE1_SIDES, Duel, MAX_ROLLS } from "../games/duel.js";
import { MAX_SIDES } from "../random/random.js";
import { EXIT } from "./exit.js";
import { examples, randomFrom, type SeedFlag, seedOption, wholeNumber } from "./options.js";
import { writeLines } from "./output.js";
import { Prompter } from "./prompter.js";

interface Flags extends SeedFlag {
  readonly computer?: string;
  readonly user?: string;
  readonly rolls: number;
  readonly sides?: number;
}

export function addDuel(program: Command): void {
  program
    .command("duel")
    .description("roll against the computer")
    .option("--computer <name>", "the computer's name, like abc-1234", (name) =>
      checkComputerName(name.trim()),
    )
    .option("--user <name>", "your name", (name) => checkUsername(name.trim()))
    .option("--rolls <count>", "how many rolls", wholeNumber(1, 1e9), MAX_ROLLS)
    .option("--sides <count>", `sides on each die (default: ${DIE1_SIDES})`, wholeNumber(2, MAX_SIDES))
    .addOption(seedOption())
    .addHelpText("after", examples("duel", "duel --computer yza-3512 --user Johny --rolls 5 --sides 20"))
    .action(play);
}

async function play(flags: Flags): Promise<void> {
  let { computer, user } = flags;
  if (computer === undefined || user === undefined) {
    const prompter = new Prompter();
    computer ??= await askName(prompter, "Enter computer name: ", checkComputerName);
    if (computer !== undefined) user ??= await askName(prompter, "Enter username: ", checkUsername);
    prompter.close();
    if (computer === undefined || user === undefined) {
      const missing = computer === undefined ? "a computer name (--computer)" : "a username (--user)";
      console.error(`The input ended before the duel had ${missing}.`);
      process.exitCode = EXIT.failed;
      return;
    }
    console.log();
  }
  const duel = new Duel(computer, user, { sides: flags.sides, random: randomFrom(flags) });
  await writeLines(transcript(duel, flags.rolls));
}

async function askName(
  prompter: Prompter,
  question: string,
  check: (name: string) => string,
): Promise<string | undefined> {
  for (;;) {
    const answer = await prompter.ask(question);
    try {
      return answer === undefined ? undefined : check(answer);
    } catch (error) {
      if (!(error instanceof IllegalArgumentException)) throw error;
      console.log(error.message);
    }
  }
}

function* transcript(duel: Duel, rolls: number): Generator<string> {
  const width = Math.max("Die1".length, String(duel.die1.getSide()).length);
  yield `This simulates the rolling of a ${duel.die1.getSide()}-sided die and a ${duel.die2.getSide()}-sided die`;
  yield `Rolling the dice ${rolls} times`;
  yield "";
  yield `${"Die1".padEnd(width)} Die2`;
  for (let roll = 0; roll < rolls; roll++) {
    const { die1, die2 } = duel.roll();
    yield `${String(die1).padEnd(width)} ${die2}`;
  }
  yield "";
  yield duel.score();
  yield printable(duel.verdict());
}
