// Odds as text for a terminal.
import { printable } from "../../core/quote.js";
import { caveats } from "./notes.js";
import { type Cell, type Row, rowLabel, rowNotes, rowsOf } from "./rows.js";
import { letterOf, passChance, percentIn, type Series, share } from "./series.js";
import { versusInWords } from "./versus.js";

const MOST_ROWS = 42;
const SHORTEST_BAR = 6;
const LONGEST_BAR = 60;
const GAP = "  ";
const EIGHTHS = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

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
  const layout = rowsOf(series, all ? Infinity : MOST_ROWS);
  yield* tables(series, layout.rows, width, all);
  const notes = [...rowNotes(layout, "--all"), ...caveats(series)];
  const closing = [...contestLines(series, ["A", "B"]), ...(notes.length > 0 ? ["", ...notes] : [])];
  yield* closing.flatMap((note) => wrapped(note, width));
}

/** A heading and its cells, padded to one width. */
function column(heading: string, cells: readonly string[]): string[] {
  const width = cells.reduce((most, cell) => Math.max(most, cell.length), heading.length);
  return [heading, ...cells].map((cell) => cell.padStart(width));
}

/** As many series to a table as fit the width. */
function* tables(
  series: readonly Series[],
  rows: readonly Row[],
  width: number,
  all: boolean,
): Generator<string> {
  const totals = column(
    "total",
    rows.map((row) => rowLabel(row, all ? String : undefined)),
  );
  const blocks = series.map((each, place) => {
    const cells = rows.map((row) => row.cells[place] as Cell);
    const show = (weight: bigint): string => percentIn(weight, each).replace("under ", "<");
    const chances = column(
      series.length > 1 ? `${letterOf(place)} chance` : "chance",
      cells.map(({ weight }) => show(weight)),
    );
    const atLeast = column(
      "at least",
      cells.map((cell) => show(cell.atLeast)),
    );
    return {
      figures: chances.map((chance, line) => GAP + chance + GAP + atLeast[line]),
      shares: cells.map(({ weight }) => share(weight, each)),
    };
  });
  const tallest = blocks.flatMap(({ shares }) => shares).reduce((most, each) => Math.max(most, each));
  const room = width - (totals[0] as string).length;
  const figuresWidth = Math.max(...blocks.map(({ figures }) => (figures[0] as string).length)) + 1;
  const across = Math.max(1, Math.min(blocks.length, Math.floor(room / (figuresWidth + SHORTEST_BAR))));
  const barWidth = Math.max(0, Math.min(LONGEST_BAR, Math.floor(room / across) - figuresWidth));
  const bar = (chance = 0): string => {
    const eighths = Math.round((8 * barWidth * chance) / tallest);
    return ` ${"█".repeat(eighths >> 3)}${EIGHTHS[eighths & 7]}`.padEnd(barWidth + 1);
  };
  for (let first = 0; first < blocks.length; first += across) {
    if (first > 0) yield "";
    const shown = blocks.slice(first, first + across);
    for (const [line, total] of totals.entries()) {
      yield (
        total + shown.map(({ figures, shares }) => figures[line] + bar(shares[line - 1])).join("")
      ).trimEnd();
    }
  }
}
