// A roll's one line of text.
import { onOneLine } from "../../notation/comments.js";
import type { StoredRoll } from "../result.js";
import { putDice } from "./dice.js";
import type { Layout } from "./page.js";
import { type Style, TEXT } from "./style.js";
import { Writer } from "./writer.js";

const PLAIN: Layout = { style: TEXT };

type Total = Pick<StoredRoll, "kind" | "total" | "word" | "tally">;

export function showTotal({ kind, total, word, tally }: Total, style: Style): string {
  if (word !== undefined) return style.total(word === "" ? "blank" : style.words(word));
  const number = style.total(`${total}`);
  if (kind === "check") return `${number} (${total ? "pass" : "fail"})`;
  if (kind === "count") return `${number} success${total === 1 ? "" : "es"}`;
  if (!tally || total === 0) return number;
  const symbols = Object.entries(tally).flatMap(([symbol, count]) =>
    count > 0 ? [`${count} ${style.words(symbol)}`] : [],
  );
  return `${number} (${symbols.join(", ")})`;
}

/** The formula as it was read, its working, and the total. It throws `NO_ROOM` if that is past the layout's room. */
export function rollLine(roll: StoredRoll, layout = PLAIN): string {
  const { working } = roll;
  if (!working) return flatLine(roll, layout);
  const line = startLine(roll, layout);
  line.putResult(working);
  return endLine(roll, line);
}

/** With the dice in a plain list: for a roll that was stored without its working, or has no room for it. */
export function flatLine(
  roll: StoredRoll,
  layout: Layout,
  indexes: readonly number[] = [...roll.dice.keys()],
): string {
  const line = startLine(roll, layout);
  line.putWords(textOf(roll));
  if (indexes.length > 0) line.put(": ");
  putDice(line, indexes);
  line.put(" = ");
  return endLine(roll, line);
}

/** The result's own text, with no comment. */
export function textOf({ formula, comment, working }: StoredRoll): string {
  const ending = ` # ${comment}`;
  return working?.text ?? (comment && formula.endsWith(ending) ? formula.slice(0, -ending.length) : formula);
}

/** Begins with the result's name. */
export function startLine({ dice, name }: Pick<StoredRoll, "dice" | "name">, layout: Layout): Writer {
  const line = new Writer(dice, layout);
  if (name !== undefined) line.put(`${layout.style.words(name)}: `);
  return line;
}

/** Ends with the total and the comment. */
export function endLine(roll: StoredRoll, line: Writer): string {
  line.put(showTotal(roll, line.style));
  if (roll.comment) line.putWords(` # ${onOneLine(roll.comment)}`);
  return line.text;
}
