// A sweep as text for a terminal: a table for one variable, and a grid of each figure for two.
import { excerpt, printable } from "../../core/quote.js";
import type { Axis } from "../../odds/sweep.js";
import { wrapped } from "../columns.js";
import { titleLines } from "./chart.js";
import { type Group, gridLines } from "./grid.js";
import { leftOutNotes } from "./notes.js";
import type { SweepCell, SweepColumn, SweepTable } from "./sweep.js";
import { wordLabel } from "./word-rows.js";

export function* sweepLines(sweep: SweepTable, width: number): Generator<string> {
  const { rows } = sweep;
  const [down, across] = sweep.axes as [Axis, Axis?];
  const labels = [`@${printable(down.name)}`, ...down.values.map(String)];
  const textsAt = (index: number): string[] => rows.map(({ cells }) => (cells[index] as SweepCell).text);
  const several = new Set(sweep.columns.map(({ result }) => result)).size > 1;
  const titleOf = ({ result }: SweepColumn): string => (several ? result.label : (result.name ?? ""));
  if (across) {
    for (const [index, column] of sweep.columns.entries()) {
      const texts = textsAt(index);
      const columns = across.values.map((value, at) => [
        String(value),
        ...down.values.map((_, line) => texts[line * across.values.length + at] as string),
      ]);
      const figure = column.word === undefined ? column.figure : `chance of ${wordLabel(column.word)}`;
      if (index > 0) yield "";
      yield* titleLines([titleOf(column), figure].filter(Boolean).join(": "), width);
      yield* gridLines(labels, [{ title: `@${printable(across.name)}`, columns }], width);
    }
  } else {
    const groups = new Map<SweepColumn["result"], Group & { columns: string[][] }>();
    for (const [index, column] of sweep.columns.entries()) {
      const group = groups.get(column.result) ?? { title: excerpt(titleOf(column)), columns: [] };
      group.columns.push([
        column.word === undefined ? column.figure : wordLabel(column.word),
        ...textsAt(index),
      ]);
      groups.set(column.result, group);
    }
    yield* gridLines(labels, [...groups.values()], width);
  }
  const notes = leftOutNotes(rows.flatMap(({ cells }) => cells.map(({ omitted }) => omitted)));
  if (sweep.columns.some(({ ofCondition }) => ofCondition))
    notes.unshift("These are the odds given a condition, whose own chance is shown too.");
  for (const note of notes) yield* ["", ...wrapped(note, width)];
}
