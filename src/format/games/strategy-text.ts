// Best play for a terminal, a spreadsheet or a program.
import { printable } from "../../core/quote.js";
import { listLines } from "../columns.js";
import { firstLine, textCell } from "../odds/csv.js";
import type { StrategyCell, StrategyTable } from "./strategy.js";

export function* strategyLines(tables: readonly StrategyTable[]): Generator<string> {
  for (const [index, { name, columns, rows }] of tables.entries()) {
    if (index > 0) yield "";
    if (tables.length > 1) yield `Choice ${index + 1}`;
    const lines = [
      [...columns, `choose ${name}`],
      ...rows.map(({ cells, option }) => [...cells.map(({ text }) => text), option]),
    ];
    yield* listLines(
      lines.map((cells) => cells.map(printable)),
      "left",
    );
  }
}

/** One table for all the choices. A number has two columns, its lowest and highest; a cell that does not matter is empty. */
export function* strategyCsvLines(tables: readonly StrategyTable[]): Generator<string> {
  const records = tables.flatMap(({ name, columns, rows }, index) =>
    rows.map(({ cells, option }) => ({
      start: [index + 1, textCell(name)],
      seen: new Map(cells.flatMap((cell, column) => csvCells(columns[column] as string, cell))),
      option: plainOrText(option),
    })),
  );
  const headings = [...new Set(records.flatMap(({ seen }) => [...seen.keys()]))];
  const lines = records.map(({ start, seen, option }) =>
    [...start, ...headings.map((heading) => seen.get(heading) ?? ""), option].join(),
  );
  yield firstLine(["choice", "name", ...headings, "option"].map(textCell).join(), lines.join());
  yield* lines;
}

function csvCells(heading: string, { text, range }: StrategyCell): [string, string][] {
  if (!range) return [[heading, plainOrText(text)]];
  return [
    [`${heading} from`, String(range[0])],
    [`${heading} to`, String(range[1])],
  ];
}

function plainOrText(text: string): string {
  return text === String(Number.parseInt(text, 10)) ? text : textCell(text);
}

/** In a row, `when` has `{ from, to }` for each number, and the text of anything else. */
export function strategyData({ name, columns, rows }: StrategyTable): object {
  const dataOf = ({ text, range }: StrategyCell): unknown =>
    range ? { from: range[0], to: range[1] } : text;
  return {
    name,
    rows: rows.map(({ cells, option }) => ({
      when: Object.fromEntries(cells.map((cell, index) => [columns[index], dataOf(cell)])),
      option,
    })),
  };
}
