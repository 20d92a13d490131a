// Odds as text for a terminal.
import { printable } from "../../core/quote.js";
import { caveats } from "./notes.js";
import { everyRow, rowNotes, rowsOf } from "./rows.js";
import { letterOf, passChance, type Series } from "./series.js";
import { tables } from "./table.js";
import { versusInWords } from "./versus.js";

const MOST_ROWS = 42;

function wrapped(text: string, width: number): string[] {
  if (text.length <= width) return [text];
  return text.match(new RegExp(`\\S.{0,${Math.max(width - 1, 0)}}(?= |$)|\\S+`, "gu")) ?? [];
}

export function answerLines(series: readonly Series[], width: number): string[] {
  const answers = series.map(
    (each) => `${series.length > 1 ? `${printable(each.name)}: ` : ""}${passChance(each)}`,
  );
  const notes = [...contestLines(series), ...caveats(series.filter(({ trials }) => trials))];
  return [...answers, ...notes].flatMap((line) => wrapped(line, width));
}

function contestLines(series: readonly Series[], [a, b] = ["The first", "the second"]): string[] {
  const [first, second, third] = series;
  if (!first || !second || third) return [];
  const { higher, equal, lower } = versusInWords(first, second);
  return [
    "",
    `${a} is higher than ${b}: ${higher}`,
    `${a} is equal to ${b}: ${equal}`,
    `${a} is lower than ${b}: ${lower}`,
  ];
}

export function* chartLines(series: readonly Series[], width: number, all: boolean): Generator<string> {
  const several = series.length > 1;
  for (const [place, { name, summary }] of series.entries()) {
    yield* wrapped(`${several ? `${letterOf(place)}: ` : ""}${printable(name)}`, width);
    const figures = [
      `mean ${summary.mean}`,
      `standard deviation ${summary.deviation}`,
      `median ${summary.median}`,
      `range ${summary.range}`,
    ];
    // Each figure stays on one line, where it can.
    const line = figures
      .map((figure) => (figure.length < width ? figure.replaceAll(" ", "\0") : figure))
      .join(", ");
    yield* wrapped(line, width).map((part) => part.replaceAll("\0", " "));
    yield "";
  }
  const layout = all ? undefined : rowsOf(series, MOST_ROWS);
  yield* tables(series, layout?.rows ?? everyRow(series), width, all);
  const notes = [...(layout ? rowNotes(layout, "--all") : []), ...caveats(series)];
  const closing = [...contestLines(series, ["A", "B"]), ...(notes.length > 0 ? ["", ...notes] : [])];
  yield* closing.flatMap((note) => wrapped(note, width));
}
