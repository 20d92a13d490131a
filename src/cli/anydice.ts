// `odds --dialect anydice`: runs an AnyDice program, and prints its outputs as named results are printed.
import type { AnyDiceOutput as Output } from "../anydice/index.js";
import { DiceError } from "../core/errors.js";
import { decimal } from "../core/figures.js";
import { printable, quote } from "../core/quote.js";
import { columnsOf, listLines, padded, wrapped } from "../format/columns.js";
import { titleLines } from "../format/odds/chart.js";
import { exactSeries } from "../format/odds/series.js";
import { TooMuchWork } from "../odds/distribution/budget.js";
import { type Answer, answerLines, type Shape } from "./answers.js";
import { complain, type Input, moreEffort } from "./complain.js";
import { EXIT } from "./exit.js";
import type { EffortFlag } from "./formula-options.js";
import { jsonLine, writeLines } from "./output.js";
import { terminalWidth } from "./terminal.js";

const FEWEST_SUMMARISED = 3;
const NARROWEST_NAME = 12;

export async function showProgram(input: Input, flags: Shape & EffortFlag): Promise<void> {
  // Loaded only here, so that every other command starts sooner.
  const { anydice } = await import("../anydice/index.js");
  try {
    const { outputs, warnings } = anydice(input.text, { effort: flags.effort });
    if (outputs.length === 0) process.exitCode = EXIT.badUsage;
    else if (flags.json) await writeLines([jsonLine(dataOf(outputs, input.text))]);
    else if (flags.csv || flags.svg) {
      await writeLines(linesOf(outputs, flags));
      for (const { name, odds } of outputs)
        if (!odds) warnings.push(`${quote(name)} is empty, so it is left out.`);
    } else await writeLines(chartLines(outputs, flags));
    for (const warning of warnings) console.error(outputs.length > 0 ? `\nWarning: ${warning}` : warning);
  } catch (error) {
    if (!(error instanceof DiceError)) throw error;
    const tooLarge = error instanceof TooMuchWork && moreEffort(error, flags.effort);
    complain(
      error,
      input,
      tooLarge ? ["This is too large to work out exactly.", ...tooLarge].join("\n") : error.message,
    );
  }
}

/** The same JSON as for a rule: a lone output is given bare, and several go in `results`. */
function dataOf(outputs: readonly Output[], formula: string): object {
  const results = outputs.map(({ name, odds }) => odds?.toJSON() ?? { name, outcomes: [] });
  return results.length === 1 ? { formula, ...results[0] } : { formula, results };
}

/** Leaves out the empty outputs. */
function linesOf(outputs: readonly Output[], shape: Shape): Iterable<string> {
  const results = outputs.flatMap(({ name, odds }): Answer["results"] =>
    odds
      ? [
          {
            name,
            label: name,
            kind: "sum",
            words: undefined,
            series: exactSeries(name, odds),
            json: () => odds.toJSON(),
          },
        ]
      : [],
  );
  return results.length > 0 ? answerLines([{ formula: "", results }], shape) : [];
}

function* chartLines(outputs: readonly Output[], shape: Shape): Generator<string> {
  const width = terminalWidth();
  for (let start = 0, end = 1; start < outputs.length; start = end++) {
    if (start > 0) yield "";
    const { name, odds } = outputs[start] as Output;
    // Charts in a row are printed together, so that they share their footnotes.
    while (odds && outputs[end]?.odds) end++;
    if (odds) yield* linesOf(outputs.slice(start, end), shape);
    else yield* [...titleLines(name, width), "empty: it has no outcome"];
  }
  if (outputs.length >= FEWEST_SUMMARISED) yield* ["", ...summaryLines(outputs, width)];
}

/** A row for each output. A long name goes on below its figures. */
function summaryLines(outputs: readonly Output[], width: number): string[] {
  const figures = listLines(
    [["mean", "deviation", "median", "min", "max"], ...outputs.map(figuresOf)],
    "right",
  );
  const room = Math.max(width - (figures[0] as string).length - 2, NARROWEST_NAME);
  const names = ["output", ...outputs.map(({ name }) => printable(name.replace(/\s+/g, " ")))].map((name) =>
    wrapped(name, room),
  );
  const widest = names.flat().reduce((most, line) => Math.max(most, columnsOf(line)), 0);
  return names.flatMap(([first = "", ...rest], index) => [
    `${padded(first, widest, "left")}  ${figures[index]}`,
    ...rest,
  ]);
}

function figuresOf({ odds }: Output): string[] {
  if (!odds) return ["empty"];
  const { mean, variance, min, max } = odds;
  return [
    decimal(mean.toNumber()),
    decimal(Math.sqrt(variance.toNumber())),
    ...[odds.quantile(0.5), min, max].map(String),
  ];
}
