import { type Command, Option } from "commander";
import { DiceError } from "../core/errors.js";
import { headingsOf } from "../format/odds/results.js";
import { estimatedSeries, exactSeries } from "../format/odds/series.js";
import { togetherCsvLines, togetherLines } from "../format/odds/together.js";
import { formulaOf } from "../notation/formula.js";
import { type Ready, withVariables } from "../notation/variables.js";
import { type Budget, TooMuchWork } from "../odds/distribution/budget.js";
import { oddsWithin } from "../odds/odds.js";
import type { Odds } from "../odds/result.js";
import type { Axis } from "../odds/sweep.js";
import { togetherWithin } from "../odds/together.js";
import type { Random } from "../random/random.js";
import { seededRandom } from "../random/seeded.js";
import { drawFrom, rollWith } from "../roll/roll.js";
import { type Estimate, MAX_TRIALS, Simulation } from "../simulate/simulate.js";
import { type Answer, answerLines, checkComparable, type Shape } from "./answers.js";
import { showProgram } from "./anydice.js";
import { bestPlayLines, hasChoices, playingBest } from "./best-play.js";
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
import { jsonLine, writeLines } from "./output.js";
import { withBudget, withProgress } from "./progress.js";
import { addAxis, showSweep } from "./sweep.js";
import { terminalWidth } from "./terminal.js";

export interface OddsFlags extends FormulaFlags, SeedFlag, EffortFlag, Shape {
  readonly vs?: readonly string[];
  readonly for?: readonly Axis[];
  readonly simulate?: number;
  readonly together?: true;
  readonly strategy?: true;
}

const FOR_CHARTS = ["vs", "for", "svg", "simulate"];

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
        "odds 'let p = 2d6; high: p kh1; low: p kl1' --together",
        "odds pig --strategy",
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
    .addOption(
      new Option("--together", "show the chance of each mix of the results").conflicts([
        ...FOR_CHARTS,
        "strategy",
      ]),
    )
    .addOption(new Option("--strategy", "show the best play of a rule with choices").conflicts(FOR_CHARTS))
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
  const texts: Ready[] = [];
  let input = inputs[0] as Input;
  /** Keeps track of the text that a refusal would be about. */
  function* eachText(): Generator<Ready> {
    for (const [index, ready] of texts.entries()) {
      input = inputs[index] as Input;
      yield ready;
    }
  }
  try {
    for (input of inputs) texts.push(withVariables(readingIn(input, flags), flags.var));
    if (!flags.csv && !flags.json) checkComparable(texts.map(headingsOf));
    if (flags.strategy) await writeLines(bestPlayLines(texts[0] as Ready, flags));
    else if (flags.together) await writeLines(jointLines(texts[0] as Ready, flags));
    else if (flags.simulate) {
      const random = randomFrom(flags);
      const answers: Answer[] = [];
      for (const ready of eachText()) answers.push(await simulated(ready, flags.simulate, flags, random));
      await writeLines(answerLines(answers, flags));
    } else {
      // One budget, so that many formulas cannot together take what one may not.
      const answers = withBudget(flags.effort, (budget) =>
        Array.from(eachText(), (ready) => exact(ready, flags, budget)),
      );
      await writeLines(answerLines(answers, flags));
    }
    return true;
  } catch (error) {
    complain(error, input, error instanceof TooMuchWork ? tooLarge(error, texts, flags) : undefined);
    return false;
  }
}

function exact(ready: Ready, flags: OddsFlags, budget: Budget): Answer {
  const found = oddsWithin(budget, ready.reading, flags.var);
  const results = headingsOf(ready).map((heading, index) => {
    const odds = found[index] as Odds;
    const series = { ...exactSeries(heading.label, odds, heading.words), bestPlay: hasChoices(ready) };
    return { ...heading, series, json: () => odds.toJSON() };
  });
  return { formula: ready.reading.canonical, results };
}

async function simulated(ready: Ready, trials: number, flags: OddsFlags, random: Random): Promise<Answer> {
  const options = { variables: flags.var, random, ...playingBest(ready, flags) };
  const simulation = new Simulation(formulaOf(ready.reading), options);
  await withProgress(trials, "rolls", () => simulation.roll());
  const estimates = simulation.estimates();
  const results = headingsOf(ready).map((heading, index) => {
    const estimate = estimates[index] as Estimate;
    const series = {
      ...estimatedSeries(heading.label, estimate, heading.words),
      bestPlay: hasChoices(ready),
    };
    return { ...heading, series, json: () => estimate };
  });
  return { formula: ready.reading.canonical, results };
}

function jointLines(ready: Ready, flags: OddsFlags): Iterable<string> {
  const found = withBudget(flags.effort, (budget) => togetherWithin(budget, ready.reading, flags.var));
  const bestPlay = hasChoices(ready);
  if (flags.json)
    return [jsonLine({ formula: ready.reading.canonical, ...(bestPlay && { bestPlay }), ...found.toJSON() })];
  const joint = { ...found, headings: headingsOf(ready), bestPlay };
  return flags.csv ? togetherCsvLines(joint) : togetherLines(joint, terminalWidth(), flags.all ?? false);
}

function tooLarge(error: TooMuchWork, texts: readonly Ready[], { effort, together }: OddsFlags): string {
  const rolls = texts.every(canRoll);
  const estimate = together
    ? "Without --together, each result may fit."
    : "For an estimate, add --simulate 10000.";
  const ways = [...moreEffort(error, effort), ...(rolls ? [estimate] : [])];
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
