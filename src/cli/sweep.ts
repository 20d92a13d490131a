// `odds --for`.
import { InvalidArgumentError } from "commander";
import { DiceError } from "../core/errors.js";
import { grouped } from "../core/quote.js";
import { type Axis, readRange, type Sweep, type SweepRow, sweep } from "../format/odds/sweep.js";
import { sweepCsvLines, sweepRowData } from "../format/odds/sweep-data.js";
import { sweepLines } from "../format/odds/sweep-table.js";
import { read } from "../notation/read.js";
import { TooMuchWork } from "../odds/distribution/budget.js";
import { budgetFor, MOST_EFFORT } from "../odds/odds.js";
import { complain, moreEffort, type Source } from "./complain.js";
import { assignment, type EffortFlag, type FormulaFlags } from "./formula-options.js";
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

export async function showSweep(source: Source, axes: readonly Axis[], flags: Flags): Promise<void> {
  const rows: SweepRow[] = [];
  let plan: Sweep | undefined;
  try {
    const reading = read(source.text, flags.dialect);
    const swept = sweep(reading, axes, flags.var, budgetFor(flags.effort));
    plan = swept;
    const coming = swept.rows[Symbol.iterator]();
    await withProgress(swept.rowCount, "rows", () => rows.push(coming.next().value));
    await writeLines(
      flags.json
        ? [jsonLine({ formula: reading.canonical, rows: rows.map((row) => sweepRowData(swept, row)) })]
        : flags.csv
          ? sweepCsvLines(swept, rows)
          : sweepLines(swept, rows, terminalWidth()),
    );
  } catch (error) {
    if (!(error instanceof TooMuchWork && plan)) return complain(error, source);
    // Once a row is done, no place in the text is at fault.
    complain(
      error,
      rows.length > 0 ? { text: "" } : source,
      tooLarge(error, rows.length, plan.rowCount, flags.effort).join("\n"),
    );
  }
}

function tooLarge(error: TooMuchWork, done: number, rowCount: number, effort = 1): string[] {
  if (done === 0)
    return ["Even the first row is too large to work out exactly.", ...moreEffort(error, effort)];
  // With some to spare, as later rows are often the larger.
  const times = (2 * rowCount) / done;
  return [
    `Only ${grouped(done)} of the ${grouped(rowCount)} rows can be worked out within the budget. Sweep fewer values.`,
    ...(effort * rowCount <= MOST_EFFORT * (done + 1) ? moreEffort(error, effort, times) : []),
  ];
}
