import { printable } from "../../core/quote.js";
import { scientific } from "./figures.js";
import { reusing } from "./repeats.js";
import { type Cell, everyRow } from "./rows.js";
import { type Series, share } from "./series.js";

const COLUMNS: readonly (readonly [keyof Cell, string])[] = [
  ["weight", "chance"],
  ["atLeast", "at least"],
  ["atMost", "at most"],
];

/** The formula comes after a word, since a spreadsheet would run a cell that starts with - or @. */
function heading(what: string, { name, trials, omitted, denominator }: Series): string {
  const leeway = omitted === 0n ? "" : ` (truly up to ${scientific(omitted, denominator, 2, true)} more)`;
  // Where a spreadsheet splits at semicolons, what follows one starts a cell too.
  const text = `${trials ? "estimated " : ""}${what}${leeway}: ${printable(name).replace(/;(?=\s*[-+=@"])/g, ";'")}`;
  return `"${text.replaceAll('"', '""')}"`;
}

function chance(weight: bigint, series: Series): string {
  // What is not certain must not round to 1.
  const number = Math.min(share(weight, series), weight < series.denominator ? 1 - 2 ** -53 : 1);
  return weight === 0n || number > 1e-300 ? String(number) : scientific(weight, series.denominator, 15);
}

/** Every total, with chances from 0 to 1. */
export function* csvLines(series: readonly Series[]): Generator<string> {
  const header = [
    "total",
    ...series.flatMap((each) => COLUMNS.map(([, what]) => heading(what, each))),
  ].join();
  // Excel takes a file for UTF-8 only if it starts with a byte order mark.
  yield /[^ -~]/.test(header) ? `\ufeff${header}` : header;
  const columns = series.flatMap((each, place) =>
    COLUMNS.map(([key]) => ({ place, key, show: reusing((weight) => chance(weight, each)) })),
  );
  for (const { low, cells } of everyRow(series)) {
    let line = String(low);
    for (const { place, key, show } of columns) line += `,${show((cells[place] as Cell)[key])}`;
    yield line;
  }
}
