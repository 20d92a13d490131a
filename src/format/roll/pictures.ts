import { excerpt } from "../../core/quote.js";
import { framed, pipLines, showsPips } from "../../die/pips.js";
import type { RollData, RolledDie } from "../../roll/result.js";
import { columnsOf, padded } from "../columns.js";
import { fateOf } from "./fate.js";

const GAP = "  ";

function centred(text: string, width: number): string {
  return padded(padded(text, (width + columnsOf(text)) >> 1, "right"), width, "left");
}

function picture(die: RolledDie): string[] {
  const { face, sides, word, symbols = "" } = die;
  const numbered = !die.listed;
  const shown = word === undefined ? `${face}` : excerpt(word);
  const below = numbered ? `d${sides}` : excerpt(symbols);
  const width = Math.max(5, columnsOf(shown), columnsOf(below));
  const lines =
    numbered && showsPips(face, sides)
      ? pipLines(face)
      : framed(["", shown, below].map((row) => centred(row, width)));
  const all = [...lines, ...fateOf(die)];
  const widest = Math.max(...all.map(columnsOf));
  return all.map((line) => centred(line, widest));
}

function sideBySide(row: readonly (readonly string[])[]): string[] {
  return Array.from({ length: Math.max(...row.map((lines) => lines.length)) }, (_, line) =>
    row
      .map((lines) => lines[line] ?? " ".repeat(lines[0]?.length ?? 0))
      .join(GAP)
      .trimEnd(),
  );
}

/** Dice side by side with each one's fate below it, wrapped to `width` columns. */
export function* pictures(roll: RollData, width: number): Generator<string> {
  let row: string[][] = [];
  let used = 0;
  for (const die of roll.dice) {
    const lines = picture(die);
    const needed = lines[0]?.length ?? 0;
    if (row.length > 0 && used + needed > width) {
      yield* sideBySide(row);
      row = [];
      used = 0;
    }
    row.push(lines);
    used += needed + GAP.length;
  }
  if (row.length > 0) yield* sideBySide(row);
}
