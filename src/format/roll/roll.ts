import { DiceError } from "../../core/errors.js";
import { quote } from "../../core/quote.js";
import { rollLine, type Style, showDice, showTotal, TEXT } from "../../roll/line.js";
import type { RollData } from "../../roll/result.js";
import { MARKDOWN } from "./markdown.js";

export interface FormatOptions {
  readonly style?: "text" | "markdown" | undefined;
  /** Shortens the dice, then the words, to fit. The total is never cut, even if it alone is longer. */
  readonly maxLength?: number | undefined;
}

/** One line: the formula as it was read, the dice with their fates, and the total. */
export function formatRoll(roll: RollData, options?: FormatOptions): string {
  const { style = "text", maxLength = Infinity } = options ?? {};
  if (!isRoll(roll)) throw new DiceError("INVALID", `formatRoll takes a roll, not ${quote(roll)}.`);
  if (style !== "text" && style !== "markdown") {
    throw new DiceError("INVALID", `The style is "text" or "markdown", not ${quote(style)}.`);
  }
  if (typeof maxLength !== "number" || !(maxLength >= 0)) {
    throw new DiceError("INVALID", `maxLength must be a number of characters, not ${quote(maxLength)}.`);
  }
  const dress = style === "text" ? TEXT : MARKDOWN;
  const whole = roll.dice.length <= maxLength ? rollLine(roll, dress) : undefined;
  return whole !== undefined && whole.length <= maxLength ? whole : shortened(roll, dress, maxLength);
}

function isRoll(roll: RollData): boolean {
  const hasDice = Array.isArray(roll?.dice) && roll.dice.every((die) => Array.isArray(die?.marks));
  return hasDice && typeof roll.formula === "string" && Number.isFinite(roll.total);
}

function shortened(roll: RollData, style: Style, maxLength: number): string {
  const { dice } = roll;
  const fewerDice = (most: number): string => {
    const more = dice.length > most ? ` … ${dice.length - most} more` : "";
    return rollLine(roll, style, showDice(dice.slice(0, most), style) + more);
  };
  const fewerWords = (most: number): string => {
    const cut = (text: string): string =>
      text.length > most ? `${text.slice(0, most).replace(/\p{Cs}$/u, "")}…` : text;
    return rollLine(roll, { ...style, words: (text) => style.words(cut(text)) }, "");
  };
  const total = showTotal(roll, style);
  return (
    longest(fewerDice, maxLength) ??
    longest(fewerWords, maxLength) ??
    (total.length <= maxLength ? total : String(roll.total))
  );
}

/** The fullest text that fits, where `render` gives more for a larger number. */
function longest(render: (most: number) => string, maxLength: number): string | undefined {
  let best: string | undefined;
  for (let low = 0, high = Math.floor(maxLength); low <= high; ) {
    const middle = Math.floor((low + high) / 2);
    const text = render(middle);
    if (text.length > maxLength) high = middle - 1;
    else {
      best = text;
      low = middle + 1;
    }
  }
  return best;
}
