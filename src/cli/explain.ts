import type { Command } from "commander";
import { DiceError } from "../core/errors.js";
import { chanceInFull } from "../core/figures.js";
import { excerpt, printable } from "../core/quote.js";
import { linesOf } from "../format/error.js";
import { sentencesOf, stepsInWords } from "../format/explain/explain.js";
import { premises } from "../format/odds/notes.js";
import { headingsOf, type ResultHeading } from "../format/odds/results.js";
import { exactSeries, passChance } from "../format/odds/series.js";
import { wordLabel, wordRows } from "../format/odds/word-rows.js";
import { printRule } from "../notation/print-rule.js";
import { DIALECT_NAMES, type DialectName } from "../notation/read.js";
import { type Reading, variablesOf } from "../notation/reading.js";
import { type Ready, withVariables } from "../notation/variables.js";
import { Budget, TooMuchWork } from "../odds/distribution/budget.js";
import { oddsWithin } from "../odds/odds.js";
import type { Odds } from "../odds/result.js";
import { sameOdds } from "../odds/same.js";
import { choicesIn } from "../tree/traverse.js";
import { complain, type Input, moreEffort, showNotes, suggestionLines } from "./complain.js";
import { dieOnInterrupt } from "./exit.js";
import {
  type EffortFlag,
  effortOption,
  type FormulaFlags,
  formulaCommand,
  inputOf,
  readingIn,
} from "./formula-options.js";
import { examples } from "./options.js";

type Flags = FormulaFlags & EffortFlag;

/** What a dialect makes of the text. It has odds, or a fault, or else a reason for having no odds. */
interface Opinion {
  readonly reading: Reading;
  readonly found?: { readonly headings: readonly ResultHeading[]; readonly odds: readonly Odds[] };
  readonly fault?: DiceError;
  readonly reason?: string;
}

// A quarter of the usual effort, so that the four dialects together cost no more than one call of `odds`.
const CHEAP = 0.25;

export function addExplain(program: Command): void {
  formulaCommand(program, "explain")
    .description("say what a formula does, and where other tables would read it differently")
    .addOption(effortOption())
    .addHelpText(
      "after",
      examples(
        "explain 4d6kh3+2",
        "explain 1d6r1",
        "explain '2d6ro<2+3' --dialect roll20",
        "explain --file attack.dice",
      ),
    )
    .action(async (words: string[], flags: Flags, command: Command) => {
      const input = await inputOf(words, flags, command);
      dieOnInterrupt();
      explainText(input, flags);
    });
}

export function explainText(input: Input, flags: Flags): void {
  const { text } = input;
  const main = opinionOf(text, flags.dialect, flags);
  // A rule is not tried in other dialects, which could read it only by taking most of it for a comment.
  const isRule = linesOf(text.trim()).length > 1 || !(main instanceof DiceError || main.reading.plain);
  const others = (flags.dialect || isRule ? [] : DIALECT_NAMES.slice(1)).flatMap((name) => {
    const other = opinionOf(text, name, flags);
    return other instanceof DiceError || agree(main, other) ? [] : [{ name, other }];
  });
  if (!(main instanceof DiceError)) {
    const parts = [...describe(main, stepsInWords), main.reason ? [main.reason] : []].filter(
      ({ length }) => length > 0,
    );
    const spaced = main.reading.rule.length > 1;
    console.log(parts.map((lines) => lines.join("\n")).join(spaced ? "\n\n" : "\n"));
    showNotes(main.reading, flags.var, input, process.stdout);
    if (main.fault) complain(main.fault, input);
  } else if (main.code === "AMBIGUOUS" && others.length > 0) {
    const message = `In the standard notation this is ambiguous. ${main.message}`;
    console.log([message, ...suggestionLines(main, input)].join("\n"));
  } else complain(main, input);
  for (const { name, other } of others) {
    const [spelling, ...rest] = [
      ...describe(other, sentencesOf).flat(),
      ...(other.fault ? [other.fault.message] : []),
    ];
    console.log([`\nIn ${name} it is ${spelling}`, ...rest].join("\n  "));
  }
}

function opinionOf(text: string, dialect: DialectName | undefined, flags: Flags): Opinion | DiceError {
  const { var: variables = {}, effort } = flags;
  let reading: Reading | undefined;
  let ready: Ready | undefined;
  try {
    reading = readingIn({ text }, { ...flags, dialect });
    ready = withVariables(reading, variables);
    const odds = oddsWithin(new Budget(effort ?? CHEAP), reading, variables);
    return { reading, found: { headings: headingsOf(ready), odds } };
  } catch (error) {
    if (!(error instanceof DiceError)) throw error;
    if (!reading) return error;
    if (error instanceof TooMuchWork)
      return {
        reading,
        reason: ["Its odds are too costly to give here.", ...moreEffort(error, effort)].join(" "),
      };
    const used = new Set([reading, ...(ready?.texts ?? [])].flatMap(variablesOf));
    const unknown = [...used].filter((name) => !Object.hasOwn(variables, name));
    if (unknown.length === 0 || (error.message.startsWith("In @") && !ready))
      return { reading, fault: error };
    return {
      reading,
      reason: `For its odds, give ${unknown.map((name) => `--var ${excerpt(name)}=…`).join(" ")}`,
    };
  }
}

/** Without odds to compare, only the spelling can tell. */
function agree(a: Opinion | DiceError, b: Opinion): boolean {
  if (a instanceof DiceError) return false;
  return a.found && b.found
    ? sameOdds(a.found.odds[0] as Odds, b.found.odds[0] as Odds)
    : printRule(a.reading.rule) === printRule(b.reading.rule);
}

/** The lines of the spelling, of the words and of the figures. */
function describe({ reading, found }: Opinion, inWords: (reading: Reading) => string[]): string[][] {
  const figures = found?.headings.map((heading, index, { length }) => {
    const line = figuresOf(heading, found.odds[index] as Odds);
    if (length > 1 || heading.name !== undefined)
      return `${printable(heading.name ?? `Result ${index + 1}`)}: ${line}`;
    return line.replace(/^mean/, "Mean");
  });
  const notes = premises(
    found?.odds.map((odds) => ({ ...exactSeries("", odds), bestPlay: choicesIn(reading.rule).length > 0 })) ??
      [],
  );
  return [linesOf(reading.canonical).map(printable), inWords(reading), [...(figures ?? []), ...notes]];
}

function figuresOf({ label, kind, words }: ResultHeading, odds: Odds): string {
  const series = exactSeries(label, odds, words);
  if (words) {
    const chances = wordRows([series]).map(
      ({ word, weights: [weight = 0n] }) =>
        `${word ? `"${wordLabel(word)}"` : "blank"} ${chanceInFull(weight, series.denominator, series.omitted)}`,
    );
    return chances.join(", ");
  }
  const passes = kind === "check" ? `; passes ${passChance(series)}` : "";
  return `mean ${series.summary.mean}, range ${series.summary.range}${passes}`;
}
