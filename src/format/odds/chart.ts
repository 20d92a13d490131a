// Odds as text for a terminal.
import { printable } from "../../core/quote.js";
import { summaryParts } from "../../odds/summary.js";
import { wrapped } from "../columns.js";
import { caveats, premises } from "./notes.js";
import { everyRow, rowNotes, rowsOf } from "./rows.js";
import { letterOf, passChance, type Series } from "./series.js";
import { tables, wordTables } from "./table.js";
import { versusInWords } from "./versus.js";

export const MOST_ROWS = 42;

/** One result, of each of the formulas that are compared. Either all are words or none is. */
export interface Section {
  readonly series: readonly Series[];
  /** Whether all are checks, so that one chance each says it all. */
  readonly checks: boolean;
  /** Whether a lone check is shown with its name. */
  readonly named: boolean;
  /** The heading, where the series go by letters that have been explained above. */
  readonly title?: string | undefined;
}

export function* reportLines(sections: readonly Section[], width: number, all: boolean): Generator<string> {
  const notes = premiseLines(sections);
  for (const [index, section] of sections.entries()) {
    const { series, checks, title } = section;
    const brief = checks && series.length === 1 && sections[index - 1]?.checks;
    if (index > 0 && !brief) yield "";
    if (title !== undefined) yield* titleLines(title, width);
    if (checks) {
      yield* answerLines(section).flatMap((line) => wrapped(line, width));
      continue;
    }
    yield* headingLines(section, width);
    if (series[0]?.words) {
      yield* wordTables(series, width);
      continue;
    }
    const layout = all ? undefined : rowsOf(series, MOST_ROWS);
    yield* tables(series, layout?.rows ?? everyRow(series), width, all);
    notes.push(...(layout ? rowNotes(layout, "--all") : []));
    yield* contestLines(series, ["A", "B"]).flatMap((line) => wrapped(line, width));
  }
  const charted = sections.some(({ checks }) => !checks);
  notes.push(...caveats(sections.flatMap(({ series }) => series).filter(({ trials }) => charted || trials)));
  if (charted && notes.length > 0) yield "";
  yield* [...new Set(notes)].flatMap((note) => wrapped(note, width));
}

/** All the results of one formula have the same premise, so the first says it for each formula. */
export function premiseLines(sections: readonly Section[]): string[] {
  const [first] = sections;
  if (!first || first.series.length === 1) return premises(sections.flatMap(({ series }) => series));
  const lettered = !first.checks || first.title !== undefined;
  return premises(first.series.map((each, index) => (lettered ? { ...each, name: letterOf(index) } : each)));
}

/** A text of several lines keeps them, each under the first. */
export function titleLines(name: string, width: number, letter?: string): string[] {
  const lead = letter ? `${letter}: ` : "";
  const lines = name.split("\n").flatMap((line) => wrapped(printable(line), width - lead.length));
  return lines.map((line, index) => (index === 0 ? lead : " ".repeat(lead.length)) + line);
}

function answerLines({ series, named, title }: Section): string[] {
  const answers = series.map((each, index) => {
    const name = title === undefined ? each.name : letterOf(index);
    return (named || series.length > 1 ? `${name}: ` : "") + passChance(each);
  });
  return [
    ...answers.flatMap((answer) => answer.split("\n").map(printable)),
    ...contestLines(series, title === undefined ? ["The first", "the second"] : ["A", "B"]),
  ];
}

export function contestLines(series: readonly Series[], [a, b]: [string, string]): string[] {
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

function* headingLines({ series, title }: Section, width: number): Generator<string> {
  for (const [index, { name, summary, words }] of series.entries()) {
    if (title === undefined) yield* titleLines(name, width, series.length > 1 ? letterOf(index) : undefined);
    if (words) continue;
    const [mean, ...others] = summaryParts(summary);
    const figures = [`${title === undefined ? "" : `${letterOf(index)}: `}${mean}`, ...others];
    // Each figure stays on one line, where it can.
    const line = figures
      .map((figure) => (figure.length < width ? figure.replaceAll(" ", "\0") : figure))
      .join(", ");
    yield* wrapped(line, width).map((part) => part.replaceAll("\0", " "));
    if (title === undefined && index < series.length - 1) yield "";
  }
  yield "";
}
