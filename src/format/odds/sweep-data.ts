// A sweep for a spreadsheet or a program.
import { chanceCell, firstLine, textCell, UNDER_BEST_PLAY } from "./csv.js";
import type { Sweep, SweepCell, SweepColumn, SweepRow, SweepTable } from "./sweep.js";

/** A line for each row, with chances from 0 to 1. A figure that is unknown is left empty. */
export function* sweepCsvLines({ axes, columns, rows }: SweepTable, bestPlay: boolean): Generator<string> {
  const headings = columns.map(({ result, figure, word }, index) => {
    const about = rows.some(({ cells }) => cells[index]?.omitted.numerator) ? "approximate " : "";
    const what = figure === "deviation" ? "standard deviation" : figure;
    return `${about}${what}${word === undefined ? "" : ` of ${word || "blank"}`}${bestPlay ? UNDER_BEST_PLAY : ""}: ${result.label}`;
  });
  yield firstLine([...axes.map(({ name }) => name), ...headings].map(textCell).join());
  for (const { values, cells } of rows) {
    const figures = cells.map(({ value, exact }, index) =>
      columns[index]?.figure === "chance" ? chanceCell(exact.numerator, exact) : (value ?? ""),
    );
    yield [...values, ...figures].join();
  }
}

/** Each result has `chance`, or `words`, or `mean` and `variance`, as exact fractions. */
export function sweepRowData({ axes, columns }: Sweep, { values, cells, given }: SweepRow): object {
  const results = new Map<
    SweepColumn["result"],
    Record<string, unknown> & { words?: object[] | undefined }
  >();
  for (const [index, { result, figure, word }] of columns.entries()) {
    const { exact, omitted } = cells[index] as SweepCell;
    const data = results.get(result) ?? { name: result.name, words: result.words && [], omitted };
    if (data.words) data.words.push({ word, chance: exact });
    else Object.assign(data, { [figure === "deviation" ? "variance" : figure]: exact });
    results.set(result, data);
  }
  return {
    variables: Object.fromEntries(axes.map(({ name }, index) => [name, values[index]])),
    given: given?.exact,
    results: [...results.values()],
  };
}
