import { DiceError } from "../../core/errors.js";
import { checkNoBareNumber, checkOptions } from "../../core/options.js";
import { quote } from "../../core/quote.js";
import { FinishedRoll } from "../../roll/finished-roll.js";
import { TEXT } from "../../roll/line/style.js";
import type { StoredRoll } from "../../roll/result.js";
import { checkRoll } from "../../roll/stored.js";
import { DETAILS } from "./details.js";
import { MARKDOWN } from "./markdown.js";
import { fittedLines } from "./shorten.js";

export interface FormatOptions {
  readonly style?: "text" | "markdown" | undefined;
  /**
   * `"full"`, the default, tells all of the working. `"brief"` gives the name, the dice and the result, with a line
   * for each repeat. `"result"` gives the result alone, and so hides the dice and any target number.
   */
  readonly detail?: "full" | "brief" | "result" | undefined;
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
  const { style = "text", detail = "full", maxLength = Infinity } = options ?? {};
  const all = Array.isArray(rolls) ? Array.from(rolls, checkRoll) : [checkRoll(rolls)];
  if (style !== "text" && style !== "markdown") {
    throw new DiceError("INVALID", `The style is "text" or "markdown", not ${quote(style)}.`);
  }
  if (typeof maxLength !== "number" || !(maxLength >= 0)) {
    throw new DiceError("INVALID", `maxLength must be a number of characters, not ${quote(maxLength)}.`);
  }
  const told = DETAILS.get(detail);
  if (!told)
    throw new DiceError("INVALID", `The detail is "full", "brief" or "result", not ${quote(detail)}.`);
  const layout = { style: style === "text" ? TEXT : MARKDOWN };
  if (maxLength === Infinity && detail === "full")
    return all.map((roll) => told.whole(roll)(layout)).join("\n");
  const lazy = all.map((roll) => (roll instanceof FinishedRoll ? FinishedRoll.abridgeable(roll) : roll));
  return fittedLines(lazy, told, layout.style, Math.floor(Math.min(maxLength, Number.MAX_SAFE_INTEGER))).join(
    "\n",
  );
}
