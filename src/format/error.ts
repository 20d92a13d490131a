import type { Span } from "../core/errors.js";
import { printable } from "../core/quote.js";

const LEAD = 30;
const MOST_SHOWN = 72;

const TAKES_NO_COLUMN = /[\p{Mn}\p{Me}\p{Default_Ignorable_Code_Point}]/gu;
const TAKES_TWO_COLUMNS =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\p{Emoji_Presentation}]/gu;

/** How many columns of a terminal the text fills. */
function columnsOf(text: string): number {
  return [...text.replace(TAKES_NO_COLUMN, "").replace(TAKES_TWO_COLUMNS, "..")].length;
}

/** At most a line's worth of the text, split at a span. */
export function around(text: string, { start, end }: Span): [before: string, place: string, after: string] {
  const from = text.length > MOST_SHOWN ? Math.max(0, start - LEAD) : 0;
  const to = from + MOST_SHOWN;
  const show = (a: number, b: number): string => printable(text.slice(a, b).replace(/[\t\r\n]/g, " "));
  const before = (from > 0 ? "…" : "") + show(from, start);
  const place = show(start, Math.min(end, to));
  const after = show(end, to) + (to < text.length ? "…" : "");
  return [before, place, after];
}

/** The text, and carets to go under the span. */
export function underline(text: string, span: Span): [line: string, carets: string] {
  const [before, place, after] = around(text, span);
  return [before + place + after, " ".repeat(columnsOf(before)) + "^".repeat(Math.max(1, columnsOf(place)))];
}
