// A table that is copied from a book has the same fault in every row, so all of its rows are mended at once.
import type { Span } from "../../core/errors.js";
import type { Change, Edit } from "./edits.js";

const ROW = /(?:"[^"\n]*"|[^,\n{}"])+/g;
const KEY =
  /^([<>]=|[≤≥])? ?(\d+)(?: ?(?:[-–—]|to|\.\.) ?(\d+)| ?([-+]|or (?:more|less|higher|lower)))? ?(?::|=>|->)/;
const ELSE = /^(?:default|otherwise|other|_) ?(?::|=>|->)|^else ?(?:=>|->)/;
const WORDS = /^\p{L}[\p{L}\p{M}'’ !?.-]*$/u;

/** For a fault in a row's key, or in its words. */
export function rowEdits(typed: string, fault: Span): Edit[] {
  const opening = Math.max(typed.lastIndexOf("on {", fault.start), typed.lastIndexOf("on{", fault.start));
  if (opening < 0) return [];
  const rows = [...typed.slice(opening).matchAll(ROW)].map(({ 0: row, index }) => ({
    text: row.trim(),
    start: opening + index + row.length - row.trimStart().length,
  }));
  return [rows.flatMap(mendedKey), rows.flatMap(quotedWords)]
    .filter((changes) => changes.some(({ start, end }) => start <= fault.start && fault.start < end))
    .map((changes) => ({ changes }));
}

interface Row {
  readonly text: string;
  readonly start: number;
}

function mendedKey({ text, start }: Row): Change[] {
  const [all, sign, from, to, after] = KEY.exec(text) ?? ELSE.exec(text) ?? [];
  if (!all) return [];
  const number = (digits: string): number => (digits === "00" ? 100 : Number(digits));
  const open = sign ?? after;
  let key = from === undefined ? "else" : String(number(from));
  if (to !== undefined) key = `${from === "00" ? 0 : key}..${number(to)}`;
  else if (open) key = /[<≤-]|less|lower/.test(open) ? `..${key}` : `${key}..`;
  return [{ start, end: start + all.length, text: `${key}:` }];
}

function quotedWords({ text, start }: Row): Change[] {
  const colon = text.indexOf(":");
  const words = text.slice(colon + 1).trimStart();
  if (!/^(?:[-\d.]|else)/.test(text) || colon < 0 || !WORDS.test(words)) return [];
  return [{ start: start + text.length - words.length, end: start + text.length, text: `"${words}"` }];
}
