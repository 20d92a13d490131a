import { setImmediate } from "node:timers/promises";
import { type Command, Option } from "commander";
import { Fraction } from "../core/fraction.js";
import { grouped } from "../core/quote.js";
import { answerLines, chartLines } from "../format/odds/chart.js";
import { csvLines } from "../format/odds/csv.js";
import { estimatedSeries, exactSeries, type Series } from "../format/odds/series.js";
import { versus } from "../format/odds/versus.js";
import { type Formula, parse, readingOf } from "../notation/formula.js";
import { checkOneResult } from "../notation/reading.js";
import { Budget, TooMuchWork } from "../odds/distribution/budget.js";
import { oddsWithin } from "../odds/odds.js";
import type { Odds } from "../odds/result.js";
import type { Random } from "../random/random.js";
import { type Estimate, MAX_TRIALS, Simulation } from "../simulate/simulate.js";
import { type FormulaFlags, formulaCommand, joined } from "./formula-options.js";
import { examples, randomFrom, type SeedFlag, seedOption, wholeNumber } from "./options.js";
import { jsonLine, writeLines } from "./output.js";
import { complain, terminalWidth } from "./terminal.js";

interface Flags extends FormulaFlags, SeedFlag {
  readonly vs?: readonly string[];
  readonly all?: true;
  readonly json?: true;
  readonly csv?: true;
  readonly simulate?: number;
}

interface Answer {
  readonly formula: Formula;
  readonly series: Series;
  readonly json: () => object;
}

const PROGRESS_EVERY_MS = 250;

export function addOdds(program: Command): void {
  formulaCommand(program, "odds", "<formula...>")
    .description("show the exact chance of each total")
    .option("--vs <formula>", "set another formula beside it; repeatable", (text, others: string[] = []) => [
      ...others,
      text,
    ])
    .option("--all", "list every total, with no folding or binning")
    .addOption(new Option("--json", "print the weights as JSON").conflicts("csv"))
    .option("--csv", "print every total for a spreadsheet")
    .option("--simulate <rolls>", "estimate from this many rolls instead", wholeNumber(1, MAX_TRIALS))
    .addOption(seedOption())
    .addHelpText(
      "after",
      examples(
        "odds 4d6kh3",
        "odds '1d20+5 >= 15'",
        "odds 2d6 --vs 1d12",
        "odds 1000d1000kh500 --simulate 10000",
      ),
    )
    .action(async (words: string[], flags: Flags, command: Command) => {
      if (flags.seed !== undefined && !flags.simulate)
        command.error("error: --seed needs --simulate, as exact odds roll nothing");
      const answers = await answersFor([joined(words), ...(flags.vs ?? [])], flags);
      if (answers) await writeLines(lines(answers, flags));
    });
}

async function answersFor(texts: readonly string[], flags: Flags): Promise<Answer[] | undefined> {
  const random = randomFrom(flags);
  // Shared, so that many formulas cannot together take what one may not.
  const budget = new Budget();
  const answers: Answer[] = [];
  for (const text of texts) {
    try {
      answers.push(await answer(parse(text, flags), flags, random, budget));
    } catch (error) {
      complain(error, text);
      if (error instanceof TooMuchWork) console.error("Add --simulate 10000.");
      return undefined;
    }
  }
  return answers;
}

async function answer(formula: Formula, flags: Flags, random: Random, budget: Budget): Promise<Answer> {
  checkOneResult(readingOf(formula, undefined), "Ask for the odds of one at a time.");
  const name = String(formula);
  if (flags.simulate) {
    const estimate = await withProgress(
      new Simulation(formula, { variables: flags.var, random }),
      flags.simulate,
    );
    return { formula, series: estimatedSeries(name, estimate), json: () => ({ formula: name, ...estimate }) };
  }
  const found = oddsWithin(budget, readingOf(formula, undefined), flags.var)[0] as Odds;
  return { formula, series: exactSeries(name, found), json: () => ({ formula: name, ...found.toJSON() }) };
}

async function withProgress(simulation: Simulation, trials: number): Promise<Estimate> {
  const show = (text: string): unknown => process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`);
  let shown = false;
  try {
    for (let due = performance.now() + PROGRESS_EVERY_MS; simulation.trials < trials; ) {
      simulation.roll();
      if (simulation.trials % 16 !== 0 || performance.now() < due) continue;
      shown = true;
      show(
        `Rolled ${grouped(simulation.trials)} of ${grouped(trials)} (${Math.floor((100 * simulation.trials) / trials)}%)`,
      );
      // Lets Ctrl-C be noticed.
      await setImmediate();
      due = performance.now() + PROGRESS_EVERY_MS;
    }
  } finally {
    if (shown) show("");
  }
  return simulation.estimates()[0] as Estimate;
}

function lines(answers: readonly Answer[], flags: Flags): Iterable<string> {
  const series = answers.map((each) => each.series);
  if (flags.json) return [jsonLine(answers.length === 1 ? answers[0]?.json() : sideBySide(answers))];
  if (flags.csv) return csvLines(series);
  if (answers.every(({ formula }) => formula.kind === "check")) return answerLines(series, terminalWidth());
  return chartLines(series, terminalWidth(), flags.all ?? false);
}

function sideBySide(answers: readonly Answer[]): object {
  const formulas = answers.map(({ json }) => json());
  const [first, second, third] = answers.map(({ series }) => series);
  if (!first || !second || third) return { formulas };
  const { higher, equal, lower, denominator } = versus(first, second);
  const chance = (weight: bigint): Fraction | number => {
    const fraction = new Fraction(weight, denominator);
    return first.trials ? fraction.toNumber() : fraction;
  };
  return { formulas, higher: chance(higher), equal: chance(equal), lower: chance(lower) };
}
