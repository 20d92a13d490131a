import { DiceError } from "../../core/errors.js";
import { checkNoBareNumber, checkOptions } from "../../core/options.js";
import { quote } from "../../core/quote.js";
import type { StoredRoll } from "../../roll/result.js";
import { TEXT } from "../../roll/style.js";
import { MARKDOWN } from "./markdown.js";
import { fittedLines } from "./shorten.js";
import { checkRoll } from "./stored.js";

export interface FormatOptions {
  readonly style?: "text" | "markdown" | undefined;
  /** Shortens the dice, then the words, to fit. No total is ever cut, even if the totals alone are longer. */
  readonly maxLength?: number | undefined;
}

/** One line a roll: the formula as it was read, its working, and the total. */
export function formatRoll(rolls: StoredRoll | readonly StoredRoll[], options?: FormatOptions): string;
export function formatRoll(
  rolls: StoredRoll | readonly StoredRoll[],
  options?: FormatOptions,
  list?: unknown,
): string {
  checkOptions(options, "style");
  checkNoBareNumber(options, list, "maxLength");
  const { style = "text", maxLength = Infinity } = options ?? {};
  const all = Array.isArray(rolls) ? Array.from(rolls, checkRoll) : [checkRoll(rolls)];
  if (style !== "text" && style !== "markdown") {
    throw new DiceError("INVALID", `The style is "text" or "markdown", not ${quote(style)}.`);
  }
  if (typeof maxLength !== "number" || !(maxLength >= 0)) {
    throw new DiceError("INVALID", `maxLength must be a number of characters, not ${quote(maxLength)}.`);
  }
  return fittedLines(all, style === "text" ? TEXT : MARKDOWN, maxLength).join("\n");
}
