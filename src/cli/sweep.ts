// `odds --for`.
import { InvalidArgumentError } from "commander";
import { DiceError } from "../core/errors.js";
import { grouped } from "../core/quote.js";
import { wrapped } from "../format/columns.js";
import { titleLines } from "../format/odds/chart.js";
import { BEST_PLAY } from "../format/odds/notes.js";
import type { ResultHeading } from "../format/odds/results.js";
import { letterOf } from "../format/odds/series.js";
import {
  type FinishedSweep,
  readRange,
  type Sweep,
  type SweepRow,
  sweepFigures,
  sweepTable,
} from "../format/odds/sweep.js";
import { sweepCsvLines, sweepRowData } from "../format/odds/sweep-data.js";
import { sweepLines } from "../format/odds/sweep-table.js";
import { TooMuchWork } from "../odds/distribution/budget.js";
import { budgetFor, MOST_EFFORT } from "../odds/odds.js";
import { type Axis, checkUsed } from "../odds/sweep.js";
import { hasChoices } from "./best-play.js";
import { complain, type Input, moreEffort } from "./complain.js";
import { assignment, type EffortFlag, type FormulaFlags, readingIn } from "./formula-options.js";
import { jsonLine, writeLines } from "./output.js";
import { withProgress } from "./progress.js";
import { terminalWidth } from "./terminal.js";

interface Flags extends FormulaFlags, EffortFlag {
  readonly json?: true;
  readonly csv?: true;
}

export function addAxis(text: string, axes: readonly Axis[] = []): Axis[] {
  const [name, range] = assignment(text) ?? [];
  if (name === undefined || range === undefined)
    throw new InvalidArgumentError("It must be a name and a range, as in ac=10..20.");
  try {
    return [...axes, { name, values: readRange(range) }];
  } catch (error) {
    throw error instanceof DiceError ? new InvalidArgumentError(error.message) : error;
  }
}

/** Gives false if a text was refused. */
export async function showSweep(
  inputs: readonly Input[],
  axes: readonly Axis[],
  flags: Flags,
): Promise<boolean> {
  const budget = budgetFor(flags.effort);
  const plans: Sweep[] = [];
  const finished: FinishedSweep[] = [];
  let input = inputs[0] as Input;
  let done = 0;
  try {
    for (input of inputs) plans.push(sweepFigures(readingIn(input, flags), axes, flags.var, budget));
    checkUsed(
      axes,
      plans.map(({ ready }) => ready),
    );
    for (const [index, plan] of plans.entries()) {
      input = inputs[index] as Input;
      const rows: SweepRow[] = [];
      const coming = plan.rows[Symbol.iterator]();
      await withProgress(plan.rowCount, "rows", () => {
        rows.push(coming.next().value);
        done++;
      });
      finished.push({ ...plan, rows });
    }
    await writeLines(flags.json ? [jsonLine(dataOf(finished))] : linesOf(finished, flags));
    return true;
  } catch (error) {
    const rowCount = plans.reduce((sum, plan) => sum + plan.rowCount, 0);
    if (!(error instanceof TooMuchWork)) complain(error, input);
    // If some rows fitted the budget, the fault is the number of rows, so the text gets no caret.
    else
      complain(
        error,
        done > 0 ? { text: "" } : input,
        tooLarge(error, done, rowCount, flags.effort).join("\n"),
      );
    return false;
  }
}

function dataOf(sweeps: readonly FinishedSweep[]): object {
  const formulas = sweeps.map((sweep) => ({
    formula: sweep.ready.reading.canonical,
    ...(hasChoices(sweep.ready) && { bestPlay: true }),
    rows: sweep.rows.map((row) => sweepRowData(sweep, row)),
  }));
  return formulas.length === 1 ? { ...formulas[0] } : { formulas };
}

function* linesOf(sweeps: readonly FinishedSweep[], { csv }: Flags): Generator<string> {
  const width = terminalWidth();
  const labelOf = ({ name, label }: ResultHeading, index: number): string => {
    if (sweeps.length === 1) return label;
    const alone = name === undefined && sweeps[index]?.ready.types.length === 1;
    return alone && !csv ? letterOf(index) : `${letterOf(index)}: ${label}`;
  };
  const table = sweepTable(sweeps, labelOf);
  const bestPlay = sweeps.some(({ ready }) => hasChoices(ready));
  if (csv) return yield* sweepCsvLines(table, bestPlay);
  if (sweeps.length > 1)
    yield* [
      ...sweeps.flatMap(({ ready }, index) => titleLines(ready.reading.canonical, width, letterOf(index))),
      "",
    ];
  yield* sweepLines(table, width);
  if (bestPlay) yield* ["", ...wrapped(BEST_PLAY, width)];
}

function tooLarge(error: TooMuchWork, done: number, rowCount: number, effort = 1): string[] {
  if (done === 0)
    return ["Even the first row is too large to work out exactly.", ...moreEffort(error, effort)];
  // Twice the effort that the finished rows suggest, as later rows are often larger.
  const times = (2 * rowCount) / done;
  return [
    `Only ${grouped(done)} of the ${grouped(rowCount)} rows can be worked out within the budget. Sweep fewer values.`,
    ...(effort * rowCount <= MOST_EFFORT * (done + 1) ? moreEffort(error, effort, times) : []),
  ];
}
