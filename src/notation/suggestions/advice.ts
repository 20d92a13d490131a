// The parser words its advice before any mend has been tried. Here the advice that proves false is taken out.
import { DiceError } from "../../core/errors.js";
import { printable } from "../../core/quote.js";
import type { Dialect } from "../dialect.js";
import { LINE_BREAK } from "../scanner.js";
import { type Edit, edited, offeredBy, wantsGuess } from "./edits.js";
import type { Mended } from "./follow.js";
import { tryReading } from "./worth.js";

// A longer text is shown only round the fault, as the parser had it.
const LONGEST_SHOWN = 80;

/** The message, in which each "To count dice, write ..." gives a text that is worth offering. */
export function withTrueAdvice(
  error: DiceError,
  typed: string,
  dialect: Dialect,
  mendsOf: () => readonly Mended[],
): string {
  const { message } = error;
  const edits = offeredBy(error).filter((edit) => message.includes(openingOf(edit)));
  if (edits.length === 0 && !wantsGuess(error)) return message;
  const mends = mendsOf();
  const starts = edits.map((edit) => message.indexOf(openingOf(edit)));
  const advice = edits.map((edit, index) => {
    const worded = message.slice(starts[index], starts[index + 1]);
    const text = mends.find((mend) => mend.edit === edit)?.reading.text;
    if (text === undefined) return mends.length === 0 && failsOnLaterLine(edit, typed, dialect) ? worded : "";
    return canBeShown(text) ? `${openingOf(edit)}${printable(text.trim())}.` : worded;
  });
  const guess = mends[0]?.reading.text;
  const instead = guess !== undefined && canBeShown(guess) ? ` Did you mean ${printable(guess.trim())}?` : "";
  return message.slice(0, starts[0]) + (advice.join("") || instead);
}

function openingOf({ sense }: Edit): string {
  return ` To ${sense}, write `;
}

function canBeShown(text: string): boolean {
  return text.length <= LONGEST_SHOWN && !LINE_BREAK.test(text.trim());
}

/** A message shows one line, so a fault further down does not make its advice false. */
function failsOnLaterLine(edit: Edit, typed: string, dialect: Dialect): boolean {
  const text = edited(typed, edit);
  const next = tryReading(text, dialect);
  return (
    next instanceof DiceError && LINE_BREAK.test(text.slice(edit.changes[0]?.start, next.span?.start ?? 0))
  );
}
