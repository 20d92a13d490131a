// A roll's one line of text.
import { onOneLine } from "../notation/comments.js";
import type { StoredRoll } from "./result.js";
import { type Showing, showDice } from "./show-dice.js";
import { signBefore, tell } from "./show-working.js";
import { type Style, TEXT } from "./style.js";

export function showTotal({ kind, total, word, tally }: StoredRoll, style: Style): string {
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

/** The formula as it was read, its working, and the total. */
export function rollLine(roll: StoredRoll, style = TEXT, shows?: Showing["shows"]): string {
  const { working, dice } = roll;
  if (!working) return flatLine(roll, style, shows);
  const told = tell(working, { dice, style, shows });
  if (working.type === "if" || working.type === "steps" || working.type === "recipe") {
    // A branch that is just a word or a number need not be said twice.
    const value = roll.word === undefined ? `; ${roll.total}` : `; "${style.words(roll.word)}"`;
    if (told.endsWith(value)) return finished(roll, `${told.slice(0, -value.length)} → `, style);
  }
  return finished(roll, told + signBefore(working), style);
}

/** With the dice in a plain list: for a roll that was stored without its working, or has no room for it. */
export function flatLine(roll: StoredRoll, style: Style, shows?: Showing["shows"], withDice = true): string {
  const { dice, formula, comment, working } = roll;
  const ending = ` # ${comment}`;
  const text =
    working?.text ?? (comment && formula.endsWith(ending) ? formula.slice(0, -ending.length) : formula);
  const listed = withDice ? showDice([...dice.keys()], { dice, style, shows }) : "";
  return finished(roll, `${style.words(text)}${listed && `: ${listed}`} = `, style);
}

function finished(roll: StoredRoll, working: string, style: Style): string {
  const { name, comment } = roll;
  const line = (name === undefined ? working : `${style.words(name)}: ${working}`) + showTotal(roll, style);
  return comment ? line + style.words(` # ${onOneLine(comment)}`) : line;
}
