import { printable } from "../core/quote.js";
import type { RollData, RolledDie } from "./result.js";

/** How the parts of a roll are dressed. */
export interface Style {
  /** Users' text, which must stay text. */
  words(text: string): string;
  /** A die that does not count, and the word for why. */
  discarded(die: string, why: string): string;
  total(text: string): string;
}

export const TEXT: Style = {
  words: printable,
  discarded: (die, why) => `${die} ${why}`,
  total: (text) => text,
};

/** As `6!`, `1→2`, `3 dropped` or `9 success`. */
function showDie({ face, value, kept, marks, compounded }: RolledDie, style: Style): string {
  let text = `${face}${marks.includes("exploded") ? "!" : ""}${value === face ? "" : `→${value}`}`;
  if (compounded) text += " added";
  else if (!kept) text = style.discarded(text, marks.includes("rerolled") ? "rerolled" : "dropped");
  for (const mark of marks) if (mark !== "exploded" && mark !== "rerolled") text += ` ${mark}`;
  return text;
}

/** One list for each run of dice of one size and label. */
export function showDice(dice: readonly RolledDie[], style: Style): string {
  let text = "";
  let run = "";
  for (const [place, die] of dice.entries()) {
    const next = dice[place + 1];
    run += showDie(die, style);
    if (next?.sides === die.sides && next.label === die.label) run += ", ";
    else {
      text += ` [${run}]${die.label ? ` ${style.words(die.label)}` : ""}`;
      run = "";
    }
  }
  return text;
}

export function showTotal({ kind, total }: RollData, style: Style): string {
  const number = style.total(`${total}`);
  if (kind === "check") return `${number} (${total ? "pass" : "fail"})`;
  return kind === "count" ? `${number} success${total === 1 ? "" : "es"}` : number;
}

/** The formula as it was read, the dice with their fates, and the total. */
export function rollLine(roll: RollData, style = TEXT, dice = showDice(roll.dice, style)): string {
  const comment = roll.comment ? ` # ${roll.comment}` : "";
  const formula = roll.formula.slice(0, roll.formula.length - comment.length);
  return `${style.words(formula)}${dice && `:${dice}`} = ${showTotal(roll, style)}${style.words(comment)}`;
}
