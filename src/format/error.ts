import type { Span } from "../core/errors.js";
import { printable } from "../core/quote.js";
import { columnsOf } from "./columns.js";

const LEAD = 30;
const MOST_SHOWN = 72;

/** At most a line's worth of the text, split at a span. */
function around(text: string, { start, end }: Span): [before: string, marked: string, after: string] {
  const from = text.length > MOST_SHOWN ? Math.max(0, start - LEAD) : 0;
  const to = from + MOST_SHOWN;
  const show = (a: number, b: number): string => printable(text.slice(a, b).replace(/[\t\r\n]/g, " "));
  const before = (from > 0 ? "…" : "") + show(from, start);
  const marked = show(start, Math.min(end, to));
  const after = show(end, to) + (to < text.length ? "…" : "");
  return [before, marked, after];
}

/** The text, and carets to go under the span. */
export function underline(text: string, span: Span): [line: string, carets: string] {
  const [before, marked, after] = around(text, span);
  return [
    before + marked + after,
    " ".repeat(columnsOf(before)) + "^".repeat(Math.max(1, columnsOf(marked))),
  ];
}

export function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

/** The line where a span starts, with its number from 1, and the part of the span that is on it. */
export function lineAt(text: string, { start, end }: Span): { number: number; line: string; span: Span } {
  const before = linesOf(text.slice(0, start));
  const column = (before.at(-1) as string).length;
  const line = linesOf(text.slice(start - column))[0] as string;
  return {
    number: before.length,
    line,
    span: { start: column, end: Math.min(column + end - start, line.length) },
  };
}
