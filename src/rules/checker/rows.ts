// Checks the keys of a table: each value has at most one row, and each key can meet what is looked up.
import { type Exact, order } from "../../core/exact.js";
import type { Row, Table } from "../../tree/nodes.js";
import { isWord, type Type, wordsOn } from "../../tree/types.js";
import { COUNT_A_SYMBOL, describe, misfit } from "./misfits.js";
import type { Pass } from "./pass.js";
import { checkLetterCase } from "./symbols.js";

interface NumberedRow {
  readonly from: Exact | undefined;
  readonly to: Exact | undefined;
  readonly row: Row;
}

export function checkRows({ subject, rows }: Table, type: Type, pass: Pass): void {
  if (type.is === "symbols" && !type.single)
    throw misfit(
      `A table looks up one number or word, and these are dice with symbols. ${COUNT_A_SYMBOL}`,
      subject,
    );
  const ranges: NumberedRow[] = [];
  const seen = new Set<string | undefined>();
  let byWord = type.is === "unknown" ? undefined : isWord(type);
  for (const row of rows) {
    const { key } = row;
    if (key !== "else") {
      byWord ??= "word" in key;
      if (byWord !== "word" in key) throw wrongKey(row, byWord, type);
    }
    if (key !== "else" && !("word" in key)) ranges.push({ ...key, row });
    else {
      const word = key === "else" ? undefined : key.word;
      if (seen.has(word)) throw misfit("An earlier row has the same key. Each value has only one row.", row);
      seen.add(word);
      if (word !== undefined) checkLetterCase(word, row, type, pass);
    }
  }
  checkRanges(ranges);
}

function wrongKey(row: Row, byWord: boolean, type: Type): Error {
  const key = `This row's key is ${byWord ? "a number" : "a word"}`;
  if (type.is === "unknown") return misfit(`${key}, and an earlier one is not. They do not mix.`, row);
  const advice =
    !byWord && wordsOn(type).size > 0 ? ` A face with a number is looked up by it. ${COUNT_A_SYMBOL}` : "";
  return misfit(`${key}, but the table looks up ${byWord ? describe(type) : "a number"}.${advice}`, row);
}

function checkRanges(ranges: NumberedRow[]): void {
  for (const { from, to, row } of ranges) {
    if (from === undefined || to === undefined || order(from, to) <= 0) continue;
    const advice = to === 0 ? "For the 00 of percentile dice, write 100." : "Write the lower number first.";
    throw misfit(`This row's range runs backward, so it has no values. ${advice}`, row);
  }
  ranges.sort((a, b) =>
    a.from === undefined || b.from === undefined
      ? Number(b.from === undefined) - Number(a.from === undefined)
      : order(a.from, b.from),
  );
  for (const [index, { from, to, row }] of ranges.entries()) {
    const lower = ranges[index - 1];
    if (!lower || (lower.to !== undefined && from !== undefined && order(lower.to, from) < 0)) continue;
    const shared =
      from ?? (to === undefined || (lower.to !== undefined && order(lower.to, to) < 0) ? lower.to : to);
    const later = row.span.start > lower.row.span.start ? row : lower.row;
    throw misfit(
      `This row and an earlier one both hold ${shared ?? "every number"}. Each value has only one row.`,
      later,
    );
  }
}
