// Columns of figures beside a margin of labels, under titles.
import { columnsOf, padded } from "../columns.js";

const GAP = "  ";

/** Columns that share a title. Each starts with its heading. */
export interface Group {
  readonly title: string;
  readonly columns: readonly (readonly string[])[];
}

function aligned(cells: readonly string[]): string[] {
  const widest = cells.reduce((most, cell) => Math.max(most, columnsOf(cell)), 0);
  return cells.map((cell) => padded(cell, widest, "right"));
}

/** Columns that do not fit the width go on in another table below. */
export function* gridLines(
  labels: readonly string[],
  groups: readonly Group[],
  width: number,
): Generator<string> {
  const margin = aligned(["", ...labels]);
  const room = width - columnsOf(margin[0] as string) - 2 * GAP.length;
  const blocks = groups.flatMap(({ title, columns }) =>
    inRuns(columns.map(aligned), room, GAP).map((run) => titled(title, sideBySide(run, GAP))),
  );
  for (const [index, run] of inRuns(blocks, room, GAP + GAP).entries()) {
    const lines = sideBySide([margin, ...run], GAP + GAP).map((line) => line.trimEnd());
    if (index > 0) yield "";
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
