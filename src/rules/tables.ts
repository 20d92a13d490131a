import { DiceError } from "../core/errors.js";
import { type Exact, order } from "../core/exact.js";
import { excerpt, quote } from "../core/quote.js";
import type { Row, RowKey, Table } from "../tree/nodes.js";

/** The row for a number or a word. With none, that is a fault of the roll, as a division by zero is. */
export function rowFor({ rows, span }: Table, value: Exact | string): Row {
  const row = rows.find(({ key }) => covers(key, value)) ?? rows.find(({ key }) => key === "else");
  if (row) return row;
  const shown = typeof value === "string" ? quote(value) : excerpt(`${value}`);
  throw new DiceError("INVALID", `This table has no row for ${shown}. Add one, or a row for else.`, span);
}

function covers(key: RowKey, value: Exact | string): boolean {
  if (key === "else") return false;
  if ("word" in key) return key.word === value;
  const { from, to } = key;
  return (
    typeof value !== "string" &&
    (from === undefined || order(from, value) <= 0) &&
    (to === undefined || order(value, to) <= 0)
  );
}
