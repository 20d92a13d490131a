import { type Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { printable } from "../core/quote.js";
import { gameNamed } from "../games/shipped.js";
import { readingOf } from "../notation/formula.js";
import { readNumber } from "../notation/number.js";
import { DIALECT_NAMES, type DialectName } from "../notation/read.js";
import type { Reading } from "../notation/reading.js";
import { parseRecipes, type Recipes } from "../notation/recipes/recipes.js";
import { LEAST_EFFORT, MOST_EFFORT } from "../odds/odds.js";
import { complain, type Input } from "./complain.js";
import { EXIT } from "./exit.js";
import { ruleIn, textIn } from "./rule-file.js";

export interface FormulaFlags {
  readonly dialect?: DialectName | undefined;
  readonly file?: string;
  readonly recipes?: Recipes | undefined;
  readonly var?: Readonly<Record<string, number | string>>;
}

export interface EffortFlag {
  readonly effort?: number;
}

export const QUOTING =
  "\nShells act on > < ! * and brackets, so quote a formula that has them: '1d20+5 >= 15'.";

/** Adds a formula in any number of words, or in a file, and its variables. */
export function withFormula(command: Command, what = "dice notation or a rule"): Command {
  return command
    .argument("[formula...]", `${what}; several words are joined`)
    .option("--file <path>", "read one rule from a file, or with - from standard input")
    .option("--var <name=value>", "the value of @name, a number or dice; repeatable", addVariable)
    .option("--recipes <path>", "read define steps from a file, for the formula to call")
    .hook("preAction", loadRecipes)
    .addHelpText("after", QUOTING);
}

/** Puts the recipes in the place of their path. */
async function loadRecipes(command: Command): Promise<void> {
  const path: string | undefined = command.getOptionValue("recipes");
  if (path === undefined) return;
  const text = await textIn(path);
  try {
    command.setOptionValue("recipes", parseRecipes(text));
  } catch (error) {
    console.error(`In the recipes of "${printable(path)}":`);
    complain(error, { text });
    throw new CommanderError(EXIT.badUsage, "astragal.recipes", "");
  }
}

export function formulaCommand(program: Command, name: string): Command {
  const names = name === "odds" ? [...DIALECT_NAMES, "anydice"] : DIALECT_NAMES;
  const dialect = new Option("--dialect <name>", "whose notation it is").choices(names);
  const { parseArg } = dialect;
  // Where "anydice" is not a choice, it still gets a refusal that says where to go.
  dialect.argParser((text) => (text === "anydice" ? text : parseArg?.(text, undefined)));
  return withFormula(program.command(name)).addOption(dialect).hook("preAction", checkAnyDice);
}

/** AnyDice is a language of its own, and not one of the library's dialects. */
export function isAnyDice(command: Command): boolean {
  return command.getOptionValue("dialect") === "anydice";
}

function checkAnyDice(command: Command): void {
  if (!isAnyDice(command)) return;
  if (command.name() !== "odds")
    command.error(
      `error: ${command.name()} does not take an AnyDice program, which has only odds. Use astragal odds --dialect anydice`,
    );
  const taken = ["dialect", "file", "all", "json", "csv", "svg", "effort"];
  const other = Object.keys(command.opts()).find((flag) => !taken.includes(flag));
  if (other) command.error(`error: --${other} does not work with an AnyDice program`);
}

export function effortOption(): Option {
  return new Option(
    "--effort <times>",
    `allow exact odds ${LEAST_EFFORT} to ${MOST_EFFORT} times the usual work`,
  ).argParser((text) => {
    const effort = readNumber(text) ?? 0;
    if (effort >= LEAST_EFFORT && effort <= MOST_EFFORT) return effort;
    throw new InvalidArgumentError(`It must be a number from ${LEAST_EFFORT} to ${MOST_EFFORT}.`);
  });
}

export async function inputOf(
  words: readonly string[],
  { file }: FormulaFlags,
  command: Command,
): Promise<Input> {
  if (file !== undefined && words.length > 0) command.error("error: give a formula or --file, not both");
  if (file !== undefined) return { text: await ruleIn(file) };
  if (words.length === 0) command.error("error: missing a formula, or --file");
  const text = words.map((word) => word.trim()).join(" ");
  const game = gameNamed(text);
  return game ? { text: game.rule, game } : { text, inShell: true };
}

export function readingIn({ text }: Pick<Input, "text">, { dialect, recipes }: FormulaFlags): Reading {
  return readingOf(text, { dialect, recipes });
}

/** `name=value` or `@name = value`. */
export function assignment(text: string): [name: string, value: string] | undefined {
  const [before = "", ...after] = text.split("=");
  const [name, value] = [before.trim().replace(/^@(?=.)/s, ""), after.join("=").trimStart()];
  return name && value ? [name, value] : undefined;
}

export function addVariable(text: string, variables: FormulaFlags["var"]): FormulaFlags["var"] {
  const [name, typed] = assignment(text) ?? [];
  if (name === undefined || typed === undefined)
    throw new InvalidArgumentError("It must be a name and a number or dice, as in str=3 or weapon=1d8.");
  const number = readNumber(typed);
  if (number === undefined && /^[-+]?[\d.,\s]+$/.test(typed))
    throw new InvalidArgumentError("A number has up to 15 digits, and perhaps a point, as in str=3.");
  return { ...variables, [name]: number ?? typed };
}
