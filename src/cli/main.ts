#!/usr/bin/env node
import { fstatSync } from "node:fs";
import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { DiceError } from "../core/errors.js";
import { printable } from "../core/quote.js";
import { addAdvise } from "./advise.js";
import { prepared } from "./arguments.js";
import { addDriver } from "./driver.js";
import { addDuel } from "./duel.js";
import { EXIT } from "./exit.js";
import { addExplain } from "./explain.js";
import { QUOTING } from "./formula-options.js";
import { addOdds } from "./odds.js";
import { examples } from "./options.js";
import { addParadise } from "./paradise.js";
import { addPlay } from "./play.js";
import { addRoll } from "./roll.js";
import { addSecret } from "./secret.js";
import { addVerify } from "./verify.js";

const { version, description } = createRequire(import.meta.url)("../../package.json") as {
  version: string;
  description: string;
};

process.on("SIGINT", () => {
  if (process.stderr.isTTY) console.error();
  process.exit(EXIT.interrupted);
});

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has all that it wants.
  if (error.code === "EPIPE") process.exit();
  console.error(`Could not write the output: ${error.message}`);
  process.exit(EXIT.failed);
});

process.stderr.on("error", () => {
  // After `2>&1 | head` nobody reads at all. Otherwise the results are still wanted.
  if (fstatSync(1).ino === fstatSync(2).ino) process.exit();
});

const program = new Command("astragal")
  .description(description)
  .version(version)
  .exitOverride()
  .configureOutput({ outputError: (text, write) => write(text.split("\n").map(printable).join("\n")) })
  .usage(
    "[command] [options]\n       astragal <formula> [options]   (short for: astragal roll)\n       astragal                       (on a terminal: a prompt)",
  )
  .addHelpText(
    "after",
    examples(
      "4d6kh3+2",
      "roll 2d6 + 3 --times 5",
      "odds 4d6kh3 --vs 3d6",
      "explain 1d6r1",
      "play pig",
      "duel",
    ),
  )
  .addHelpText("after", QUOTING);

for (const add of [
  addRoll,
  addOdds,
  addExplain,
  addPlay,
  addAdvise,
  addSecret,
  addVerify,
  addDuel,
  addParadise,
  addDriver,
])
  add(program);

try {
  await program.parseAsync(prepared(process.argv.slice(2), program), { from: "user" });
} catch (error) {
  if (error instanceof DiceError) console.error(error.message);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT.badUsage;
}
