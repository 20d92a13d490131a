// A sweep as text for a terminal: a table for one variable, and a grid of each figure for two.
import { excerpt, printable } from "../../core/quote.js";
import type { Axis } from "../../odds/sweep.js";
import { columnsOf, padded, wrapped } from "../columns.js";
import { titleLines } from "./chart.js";
import { leftOutNotes } from "./notes.js";
import type { SweepCell, SweepColumn, SweepTable } from "./sweep.js";
import { wordLabel } from "./word-rows.js";

const GAP = "  ";

/** Columns that share a title. Each starts with its heading. */
interface Group {
  readonly title: string;
  readonly columns: readonly (readonly string[])[];
}

export function* sweepLines(sweep: SweepTable, width: number): Generator<string> {
  const { rows } = sweep;
  const [down, across] = sweep.axes as [Axis, Axis?];
  const labels = [`@${printable(down.name)}`, ...down.values.map(String)];
  const textsAt = (place: number): string[] => rows.map(({ cells }) => (cells[place] as SweepCell).text);
  const several = new Set(sweep.columns.map(({ result }) => result)).size > 1;
  const titleOf = ({ result }: SweepColumn): string => (several ? result.label : (result.name ?? ""));
  if (across) {
    for (const [place, column] of sweep.columns.entries()) {
      const texts = textsAt(place);
      const columns = across.values.map((value, at) => [
        String(value),
        ...down.values.map((_, line) => texts[line * across.values.length + at] as string),
      ]);
      const figure = column.word === undefined ? column.figure : `chance of ${wordLabel(column.word)}`;
      if (place > 0) yield "";
      yield* titleLines([titleOf(column), figure].filter(Boolean).join(": "), width);
      yield* table(labels, [{ title: `@${printable(across.name)}`, columns }], width);
    }
  } else {
    const groups = new Map<SweepColumn["result"], Group & { columns: string[][] }>();
    for (const [place, column] of sweep.columns.entries()) {
      const group = groups.get(column.result) ?? { title: excerpt(titleOf(column)), columns: [] };
      group.columns.push([
        column.word === undefined ? column.figure : wordLabel(column.word),
        ...textsAt(place),
      ]);
      groups.set(column.result, group);
    }
    yield* table(labels, [...groups.values()], width);
  }
  const notes = leftOutNotes(rows.flatMap(({ cells }) => cells.map(({ omitted }) => omitted)));
  for (const note of notes) yield* ["", ...wrapped(note, width)];
}

function aligned(cells: readonly string[]): string[] {
  const widest = Math.max(...cells.map(columnsOf));
  return cells.map((cell) => padded(cell, widest, "right"));
}

/** Columns that do not fit the width go on in another table below. */
function* table(labels: readonly string[], groups: readonly Group[], width: number): Generator<string> {
  const margin = aligned(["", ...labels]);
  const room = width - columnsOf(margin[0] as string) - 2 * GAP.length;
  const blocks = groups.flatMap(({ title, columns }) =>
    inRuns(columns.map(aligned), room, GAP).map((run) => titled(title, sideBySide(run, GAP))),
  );
  for (const [place, run] of inRuns(blocks, room, GAP + GAP).entries()) {
    const lines = sideBySide([margin, ...run], GAP + GAP).map((line) => line.trimEnd());
    if (place > 0) yield "";
    yield* lines[0] ? lines : lines.slice(1);
  }
}

/** A rule on both sides shows which columns the title is over. */
function titled(title: string, lines: readonly string[]): string[] {
  const spare = columnsOf(lines[0] as string) - columnsOf(title) - 2;
  const ruled =
    title && spare > 1 ? `${"─".repeat(spare >> 1)} ${title} ${"─".repeat(spare - (spare >> 1))}` : title;
  return aligned([ruled, ...lines]);
}

function sideBySide(blocks: readonly (readonly string[])[], gap: string): string[] {
  return (blocks[0] ?? []).map((_, line) => blocks.map((block) => block[line]).join(gap));
}

/** As many blocks to a run as fit the room, and at least one. */
function inRuns(blocks: readonly string[][], room: number, gap: string): string[][][] {
  const runs: string[][][] = [];
  let used = Infinity;
  for (const block of blocks) {
    const needed = columnsOf(block[0] as string);
    if (used + needed > room) {
      runs.push([]);
      used = 0;
    }
    runs.at(-1)?.push(block);
    used += needed + gap.length;
  }
  return runs;
}
