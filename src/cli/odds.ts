import { type Command, Option } from "commander";
import { DiceError } from "../core/errors.js";
import { headingsOf } from "../format/odds/results.js";
import { estimatedSeries, exactSeries } from "../format/odds/series.js";
import { formulaOf } from "../notation/formula.js";
import { type Ready, withVariables } from "../notation/variables.js";
import { type Budget, TooMuchWork } from "../odds/distribution/budget.js";
import { budgetFor, oddsWithin } from "../odds/odds.js";
import type { Odds } from "../odds/result.js";
import type { Axis } from "../odds/sweep.js";
import type { Random } from "../random/random.js";
import { seededRandom } from "../random/seeded.js";
import { drawFrom, rollWith } from "../roll/roll.js";
import { type Estimate, MAX_TRIALS, Simulation } from "../simulate/simulate.js";
import { type Answer, answerLines, checkComparable, type Shape } from "./answers.js";
import { showProgram } from "./anydice.js";
import { complain, type Input, moreEffort, showNotes } from "./complain.js";
import { dieOnInterrupt } from "./exit.js";
import {
  type EffortFlag,
  effortOption,
  type FormulaFlags,
  formulaCommand,
  inputOf,
  isAnyDice,
  readingIn,
} from "./formula-options.js";
import { examples, randomFrom, type SeedFlag, seedOption, wholeNumber } from "./options.js";
import { writeLines } from "./output.js";
import { withProgress } from "./progress.js";
import { addAxis, showSweep } from "./sweep.js";

export interface OddsFlags extends FormulaFlags, SeedFlag, EffortFlag, Shape {
  readonly vs?: readonly string[];
  readonly for?: readonly Axis[];
  readonly simulate?: number;
}

export function addOdds(program: Command): void {
  withOddsOptions(formulaCommand(program, "odds"))
    .description("show the exact chance of each total or word")
    .addHelpText(
      "after",
      examples(
        "odds 4d6kh3",
        "odds '1d20+5 >= 15'",
        "odds 2d6 --vs 1d12",
        "odds 4d6kh3 --svg > chart.svg",
        "odds --file attack.dice --for ac=10..20",
        "odds --dialect anydice 'output [highest 3 of 4d6]'",
        "odds 1000d1000kh500 --simulate 10000",
      ),
    )
    .action(async (words: string[], flags: OddsFlags, command: Command) => {
      const input = await inputOf(words, flags, command);
      if (!flags.simulate) dieOnInterrupt();
      if (isAnyDice(command)) return showProgram(input, flags);
      await showOdds([input, ...(flags.vs ?? []).map((text): Input => ({ text, inShell: true }))], flags);
    });
}

export function withOddsOptions(command: Command): Command {
  return command
    .option("--vs <formula>", "set another formula beside it; repeatable", (text, others: string[] = []) => [
      ...others,
      text,
    ])
    .option("--for <name=from..to>", "give a row for each value of @name; two give a grid", addAxis)
    .option("--all", "list every total, with no folding or binning")
    .addOption(new Option("--json", "print the weights as JSON").conflicts("csv"))
    .option("--csv", "print every total for a spreadsheet")
    .addOption(new Option("--svg", "print the chart as a picture").conflicts(["json", "csv", "for"]))
    .addOption(effortOption())
    .option("--simulate <rolls>", "estimate from this many rolls instead", wholeNumber(1, MAX_TRIALS))
    .addOption(seedOption())
    .hook("preAction", () => {
      const clash = clashIn(command.opts());
      if (clash) command.error(`error: ${clash}`);
    });
}

export async function showOdds(inputs: readonly Input[], flags: OddsFlags): Promise<void> {
  const shown = flags.for ? await showSweep(inputs, flags.for, flags) : await showAnswers(inputs, flags);
  if (shown) for (const input of inputs) showNotes(readingIn(input, flags), flags.var, input);
}

function clashIn(flags: OddsFlags): string | undefined {
  if (flags.seed !== undefined && !flags.simulate)
    return "--seed needs --simulate, as exact odds roll nothing";
  if (flags.for && flags.simulate)
    return "--for gives exact odds only. Simulate one value at a time, with --var";
  return undefined;
}

/** Gives false if a text was refused. */
async function showAnswers(inputs: readonly Input[], flags: OddsFlags): Promise<boolean> {
  const random = randomFrom(flags);
  // Shared, so that many formulas cannot together take what one may not.
  const budget = budgetFor(flags.effort);
  const texts: Ready[] = [];
  const answers: Answer[] = [];
  let input = inputs[0] as Input;
  try {
    for (input of inputs) texts.push(withVariables(readingIn(input, flags), flags.var));
    if (!flags.csv && !flags.json) checkComparable(texts.map(headingsOf));
    for (const [index, ready] of texts.entries()) {
      input = inputs[index] as Input;
      answers.push(await answer(ready, flags, random, budget));
    }
    await writeLines(answerLines(answers, flags));
    return true;
  } catch (error) {
    complain(error, input, error instanceof TooMuchWork ? tooLarge(error, texts, flags) : undefined);
    return false;
  }
}

async function answer(ready: Ready, flags: OddsFlags, random: Random, budget: Budget): Promise<Answer> {
  const { reading } = ready;
  const [formula, headings] = [reading.canonical, headingsOf(ready)];
  if (!flags.simulate) {
    const found = oddsWithin(budget, reading, flags.var);
    const results = headings.map((heading, index) => {
      const odds = found[index] as Odds;
      return {
        ...heading,
        series: exactSeries(heading.label, odds, heading.words),
        json: () => odds.toJSON(),
      };
    });
    return { formula, results };
  }
  const simulation = new Simulation(formulaOf(reading), { variables: flags.var, random });
  await withProgress(flags.simulate, "rolls", () => simulation.roll());
  const estimates = simulation.estimates();
  const results = headings.map((heading, index) => {
    const estimate = estimates[index] as Estimate;
    return {
      ...heading,
      series: estimatedSeries(heading.label, estimate, heading.words),
      json: () => estimate,
    };
  });
  return { formula, results };
}

function tooLarge(error: TooMuchWork, texts: readonly Ready[], { effort }: OddsFlags): string {
  const ways = [
    ...moreEffort(error, effort),
    ...(texts.every(canRoll) ? ["For an estimate, add --simulate 10000."] : []),
  ];
  return [`This is too large to work out exactly${ways.length > 0 ? "" : ", or to roll"}.`, ...ways].join(
    "\n",
  );
}

function canRoll(ready: Ready): boolean {
  try {
    rollWith(ready, drawFrom(seededRandom("trial")));
    return true;
  } catch (error) {
    if (error instanceof DiceError) return false;
    throw error;
  }
}
