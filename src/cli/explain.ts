import type { Command } from "commander";
import { DiceError } from "../core/errors.js";
import { printable } from "../core/quote.js";
import { sentencesOf } from "../format/explain/explain.js";
import { exactSeries, passChance } from "../format/odds/series.js";
import { printRule } from "../notation/print-rule.js";
import { DIALECT_NAMES, type DialectName, read } from "../notation/read.js";
import { type Reading, variablesOf } from "../notation/reading.js";
import { Budget, TooMuchWork } from "../odds/distribution/budget.js";
import { oddsWithin } from "../odds/odds.js";
import type { Odds } from "../odds/result.js";
import { sameOdds } from "../odds/same.js";
import { kindOf, type Type } from "../tree/types.js";
import { type FormulaFlags, formulaCommand, joined } from "./formula-options.js";
import { examples } from "./options.js";
import { complain } from "./terminal.js";

/** What a dialect makes of the text. It has neither odds nor a fault if they are costly or need a variable. */
interface Opinion {
  readonly reading: Reading;
  readonly odds?: Odds;
  readonly fault?: DiceError;
}

// Four dialects' odds together cost no more than one call of `odds`.
const CHEAP = 0.25;

export function addExplain(program: Command): void {
  formulaCommand(program, "explain", "<formula...>")
    .description("say what a formula does, and where other tables would read it differently")
    .addHelpText(
      "after",
      examples("explain 4d6kh3+2", "explain 1d6r1", "explain '2d6ro<2+3' --dialect roll20"),
    )
    .action((words: string[], flags: FormulaFlags) => explainText(joined(words), flags));
}

function explainText(text: string, flags: FormulaFlags): void {
  const main = opinionOf(text, flags.dialect, flags);
  const others = DIALECT_NAMES.slice(1).flatMap((name) => {
    const other = flags.dialect ? undefined : opinionOf(text, name, flags);
    return !other || other instanceof DiceError || agree(main, other) ? [] : [{ name, other }];
  });
  if (!(main instanceof DiceError)) {
    console.log(describe(main).join("\n"));
    if (main.fault) complain(main.fault, text);
  } else if (main.code === "AMBIGUOUS" && others.length > 0) {
    console.log(`In the standard notation this is ambiguous. ${main.message}`);
  } else complain(main, text);
  for (const { name, other } of others) {
    const [spelling, ...rest] = [...describe(other), ...(other.fault ? [other.fault.message] : [])];
    console.log([`\nIn ${name} it is ${spelling}`, ...rest].join("\n  "));
  }
}

function opinionOf(
  text: string,
  dialect: DialectName | undefined,
  { var: variables }: FormulaFlags,
): Opinion | DiceError {
  let reading: Reading | undefined;
  try {
    reading = read(text, dialect);
    return { reading, odds: oddsWithin(new Budget(CHEAP), reading, variables)[0] as Odds };
  } catch (error) {
    if (!(error instanceof DiceError)) throw error;
    if (!reading) return error;
    const unknown = variablesOf(reading).some((name) => !Object.hasOwn(variables ?? {}, name));
    return error instanceof TooMuchWork || unknown ? { reading } : { reading, fault: error };
  }
}

/** Without odds to compare, only the spelling can tell. */
function agree(a: Opinion | DiceError, b: Opinion): boolean {
  if (a instanceof DiceError) return false;
  return a.odds && b.odds
    ? sameOdds(a.odds, b.odds)
    : printRule(a.reading.rule) === printRule(b.reading.rule);
}

function describe({ reading, odds }: Opinion): string[] {
  const lines = [printable(reading.canonical), ...sentencesOf(reading)];
  if (!odds) return lines;
  const series = exactSeries(reading.canonical, odds);
  const passes = kindOf(reading.types[0] as Type) === "check" ? `; passes ${passChance(series)}` : "";
  return [...lines, `Mean ${series.summary.mean}, range ${series.summary.range}${passes}`];
}
