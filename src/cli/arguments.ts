import type { Command } from "commander";
import { isInteractive } from "./terminal.js";
import { PAIR } from "./verify.js";

const OPTION = /^(?!-df)--?[a-z][a-z-]*(=|$)|^--$/i;
// `dF` is the one formula that is all letters.
const COMMAND_NAME = /^(?!df)[a-z][a-z-]*$/i;
const PROGRAM_OPTIONS = ["-h", "--help", "-V", "--version"];

/** Puts `roll` before a bare formula, and keeps commander from taking `-1d4` or a value for an option. */
export function prepared(args: readonly string[], program: Command): string[] {
  const [first, ...rest] = args;
  if (first === undefined && isInteractive()) return ["roll"];
  if (first === undefined || PROGRAM_OPTIONS.includes(first)) return [...args];
  if (first === "verify") return [first, ...asSecrets(rest)];
  const words = withValuesJoined(args, program).map((word) =>
    word.startsWith("-") && !OPTION.test(word) ? ` ${word}` : word,
  );
  const misplaced = OPTION.test(first) && program.commands.some((command) => words.includes(command.name()));
  return COMMAND_NAME.test(first) || misplaced ? words : ["roll", ...words];
}

/** As `--seed=-V`, a value cannot pass for an option or a command. */
function withValuesJoined(args: readonly string[], program: Command): string[] {
  const options = program.commands.flatMap((command) => command.options);
  const words: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const word = args[index] as string;
    if (word === "--") return [...words, ...args.slice(index)];
    const takesValue = options.some(({ long, required }) => required && long === word);
    words.push(takesValue && index + 1 < args.length ? `${word}=${args[++index]}` : word);
  }
  return words;
}

/** Makes every word a value. Otherwise a secret such as `--help` would exit with 0, as if it had matched. */
function asSecrets(args: readonly string[]): readonly string[] {
  if (args.length === 1 && PROGRAM_OPTIONS.includes(args[0] as string)) return args;
  const separator = args[0] === PAIR ? -1 : args.indexOf("--");
  return ["--", ...args.filter((_, index) => index !== separator)];
}
