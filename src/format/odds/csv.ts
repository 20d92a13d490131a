import { scientific } from "../../core/figures.js";
import { printable } from "../../core/quote.js";
import { reusing } from "./repeats.js";
import { type Cell, everyRow } from "./rows.js";
import { type Series, share } from "./series.js";
import { wordRows } from "./word-rows.js";

const COLUMNS: readonly (readonly [keyof Cell, string])[] = [
  ["weight", "chance"],
  ["atLeast", "at least"],
  ["atMost", "at most"],
];

export const UNDER_BEST_PLAY = " under best play";
export const OF_CONDITION = "chance of the condition";

const CALENDAR =
  "january february march april may june july august september october november december " +
  "monday tuesday wednesday thursday friday saturday sunday";
const DATE_WORDS = new Set(["sept", ...CALENDAR.split(" ").flatMap((name) => [name, name.slice(0, 3)])]);
// As in 1e5, 5th May, 3 pm and 2024-01-05T10:00Z.
const AFTER_DIGIT = /(?<=\d)(?:[etz]|st|nd|rd|th| ?[ap]m?)(?!\p{L})/gu;

/** Whether a spreadsheet would run the text, or take it for a number, a date, a truth value or an error. */
function isConverted(text: string): boolean {
  const plain = text.normalize("NFKC").trim().toLowerCase();
  if (/^(?:[-+=@]|(?:true|false|#n\/a|#[a-z/0]+[!?])$)/.test(plain)) return true;
  const words = plain.replace(AFTER_DIGIT, " ").match(/\p{L}+/gu) ?? [];
  return /\p{Nd}/u.test(plain) && words.every((word) => DATE_WORDS.has(word));
}

/** A cell that stays text in a spreadsheet, by starting with an apostrophe where it must. */
export function textCell(text: string): string {
  // Where a spreadsheet splits at semicolons, what follows one starts a cell too.
  const parts = printable(text.replaceAll("\n", " ⏎ "))
    .split(";")
    .map((part, index) => {
      const unsafe = index === 0 ? isConverted(part) : /^[-+=@"]/.test(part.trimStart());
      return unsafe ? `'${part}` : part;
    });
  return `"${parts.join(";").replaceAll('"', '""')}"`;
}

/** Excel takes a file for UTF-8 only if it starts with a byte order mark. */
export function firstLine(header: string, laterText = ""): string {
  return /[^ -~]/.test(header + laterText) ? `\ufeff${header}` : header;
}

function heading(what: string, { name, trials, omitted, denominator, bestPlay }: Series): string {
  const leeway = omitted === 0n ? "" : ` (truly up to ${scientific(omitted, denominator, 2, true)} more)`;
  return textCell(`${trials ? "estimated " : ""}${what}${bestPlay ? UNDER_BEST_PLAY : ""}${leeway}: ${name}`);
}

export function chanceCell(weight: bigint, series: Pick<Series, "denominator">): string {
  const nearest = share(weight, series);
  // What is not certain must not round to 1.
  const number = nearest === 1 && weight < series.denominator ? 1 - 2 ** -53 : nearest;
  return number > 1e-300 || weight === 0n ? digitsOf(number) : scientific(weight, series.denominator, 15);
}

/** The same text as `String` gives, but quicker where most numbers come only once. */
function digitsOf(number: number): string {
  return JSON.stringify(number);
}

/** Every total, then every word, with chances from 0 to 1. A cell is empty where its result is of the other sort. */
export function* csvLines(series: readonly Series[]): Generator<string> {
  const [numeric, worded] = [series.filter(({ words }) => !words), series.filter(({ words }) => words)];
  const columns = series.flatMap((each) =>
    COLUMNS.slice(0, each.words ? 1 : undefined).map(([key, what]) => ({
      heading: heading(what, each),
      ofWords: each.words !== undefined,
      index: (each.words ? worded : numeric).indexOf(each),
      key,
      show: reusing((weight) => chanceCell(weight, each)),
    })),
  );
  const conditional = series.filter(({ given }) => given);
  const conditions = conditional.map(({ given }) => `,${given?.chance}`).join("");
  const words = wordRows(worded);
  const first = worded.length === 0 ? "total" : numeric.length === 0 ? "word" : "total or word";
  yield firstLine(
    [
      first,
      ...columns.map((each) => each.heading),
      ...conditional.map((each) => heading(OF_CONDITION, each)),
    ].join(),
    words.map(({ word }) => word).join(),
  );
  for (const { low, cells } of everyRow(numeric)) {
    let line = digitsOf(low);
    for (const { ofWords, index, key, show } of columns)
      line += ofWords ? "," : `,${show((cells[index] as Cell)[key])}`;
    yield line + conditions;
  }
  for (const { word, weights } of words) {
    const cells = columns.map(({ ofWords, index, show }) => (ofWords ? show(weights[index] as bigint) : ""));
    yield [textCell(word), ...cells].join() + conditions;
  }
}
