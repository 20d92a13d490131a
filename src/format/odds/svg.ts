// Odds as a picture that stands alone: it has no script, style sheet, font or link.
import { printable } from "../../core/quote.js";
import { summaryParts } from "../../odds/summary.js";
import { columnsOf, wrapped } from "../columns.js";
import { contestLines, premiseLines, type Section } from "./chart.js";
import { caveats } from "./notes.js";
import { rowLabel, rowNotes, rowsOf } from "./rows.js";
import { letterOf, passChance, percentIn, type Series, share } from "./series.js";
import { wordLabel, wordRows } from "./word-rows.js";

const WIDTH = 640;
const MARGIN = 20;
const LINE = 20;
const BAR = 14;
const GAP = 14;
// A fixed-width font is the only kind whose text can be measured without a browser.
const FONT = 'font-family="Menlo, Consolas, \'DejaVu Sans Mono\', monospace" font-size="13"';
const LETTER = 7.9;
const LETTERS_ACROSS = Math.floor((WIDTH - 2 * MARGIN) / LETTER);
const LONGEST_LABEL = 28;
const [INK, FAINT] = ["#1c1c1c", "#595959"];
// From Okabe and Ito's set, which colour-blind readers can tell apart.
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];

/** A total or a word, with a bar for each series. */
interface BarRow {
  readonly label: string;
  readonly bars: readonly { readonly share: number; readonly figures: readonly string[] }[];
}

function escaped(text: string): string {
  // XML has no way to write these two characters.
  return printable(text)
    .replace(/[\ufffe\uffff]/g, "\ufffd")
    .replace(/[&<>"']/g, (each) => `&#${each.charCodeAt(0)};`);
}

/** Is drawn from the top down. */
class Picture {
  readonly #shapes: string[] = [];
  #y = MARGIN;

  space(height = LINE / 2): void {
    this.#y += height;
  }

  paragraph(text: string, look = ""): void {
    for (const line of text.split("\n").flatMap((each) => fitted(each, LETTERS_ACROSS))) {
      this.#text(line, MARGIN, look);
      this.space(LINE);
    }
  }

  /** `full` is the share that fills the width: by default the largest. */
  bars(headings: readonly string[], rows: readonly BarRow[], full?: number): void {
    const bars = rows.flatMap((row) => row.bars);
    const lettered = bars.length > rows.length;
    const columns = headings.map((heading, index) => [
      heading,
      ...(index === 0 ? rows.map(({ label }) => label) : bars.map(({ figures }) => figures[index - 1] ?? "")),
    ]);
    let right = MARGIN - GAP;
    const rights = columns.map((cells, index) => {
      const letters = cells.reduce((most, cell) => Math.max(most, columnsOf(cell)), 0);
      right += GAP + LETTER * (Math.min(letters, LONGEST_LABEL) + (lettered && index === 1 ? 2 : 0));
      return right;
    });
    const left = right + GAP;
    const scale =
      (WIDTH - MARGIN - left) / (full ?? bars.reduce((most, bar) => Math.max(most, bar.share), 0));
    const cell = (text: string, column: number, look = ""): void =>
      this.#text(text, rights[column] as number, ` text-anchor="end"${look}`);
    for (const [column, heading] of headings.entries()) cell(heading, column, ` fill="${FAINT}"`);
    this.space(LINE);
    for (const row of rows) {
      const labels = fitted(row.label, LONGEST_LABEL);
      for (let index = 0; index < Math.max(labels.length, row.bars.length); index++) {
        cell(labels[index] ?? "", 0);
        const bar = row.bars[index];
        const fill = ` fill="${colourOf(index)}"`;
        if (bar) {
          if (lettered) this.#text(letterOf(index), (rights[0] as number) + GAP, fill);
          for (const [column, figure] of bar.figures.entries()) cell(figure, column + 1);
          const size = `width="${(bar.share * scale).toFixed(1)}" height="${BAR}"`;
          this.#shapes.push(`<rect x="${Math.round(left)}" y="${this.#y + 2}" ${size}${fill}/>`);
        }
        this.space(BAR + 3);
      }
      if (lettered) this.space(5);
    }
  }

  finished(title: string): string {
    const height = this.#y + MARGIN;
    return [
      `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img" ${FONT} fill="${INK}">`,
      `<title>${escaped(title.replaceAll("\n", "; "))}</title>`,
      `<rect width="${WIDTH}" height="${height}" fill="#fff"/>`,
      ...this.#shapes,
      "</svg>",
    ].join("\n");
  }

  #text(text: string, x: number, look: string): void {
    if (text)
      this.#shapes.push(`<text x="${Math.round(x)}" y="${this.#y + BAR}"${look}>${escaped(text)}</text>`);
  }
}

function colourOf(index: number): string {
  return COLOURS[index % COLOURS.length] as string;
}

/** A picture cannot scroll, so even a word that is longer than a line is broken. */
function fitted(text: string, letters: number): string[] {
  const shown = printable(text);
  const most = Math.floor((letters * shown.length) / Math.max(columnsOf(shown), shown.length, 1)) || 1;
  return wrapped(shown, most).flatMap((line) => line.match(new RegExp(`.{1,${most}}`, "gu")) ?? []);
}

/** One chart under another, each with at most `most` rows of totals. */
export function svgOf(sections: readonly Section[], most: number, key: readonly string[] = []): string {
  const picture = new Picture();
  const notes = premiseLines(sections);
  for (const [index, name] of key.entries())
    picture.paragraph(`${letterOf(index)}: ${name}`, ` fill="${colourOf(index)}"`);
  for (const [index, section] of sections.entries()) {
    if (index > 0 || key.length > 0) picture.space(LINE);
    drawHeading(picture, section);
    notes.push(...drawBars(picture, section, most));
    const contest = section.series[0]?.words ? [] : contestLines(section.series, ["A", "B"]);
    if (contest.length > 0) picture.space();
    for (const line of contest) picture.paragraph(line);
  }
  const all = sections.flatMap(({ series }) => series);
  notes.push(...caveats(all));
  if (notes.length > 0) picture.space();
  for (const note of new Set(notes)) picture.paragraph(note, ` fill="${FAINT}"`);
  const names = [...new Set(all.map(({ name }) => name))].filter(Boolean);
  return picture.finished(names.length > 0 ? `Odds of ${names.join(", ")}` : "Odds");
}

function drawHeading(picture: Picture, { series, checks, title }: Section): void {
  const bold = ' font-weight="bold"';
  if (title !== undefined) picture.paragraph(title, bold);
  for (const [index, each] of series.entries()) {
    const lead = series.length > 1 ? `${letterOf(index)}: ` : "";
    const colour = lead && ` fill="${colourOf(index)}"`;
    if (title === undefined) picture.paragraph(lead + each.name, bold + colour);
    if (each.words) continue;
    const figures = checks ? `passes ${passChance(each)}` : summaryParts(each.summary).join(", ");
    picture.paragraph((title === undefined ? "" : lead) + figures);
  }
  picture.space();
}

/** Returns what a reader must know about the rows. */
function drawBars(picture: Picture, { series, checks }: Section, most: number): string[] {
  const barsOf = (weightsOf: (each: Series, index: number) => readonly bigint[]): BarRow["bars"] =>
    series.map((each, index) => {
      const weights = weightsOf(each, index);
      const figures = weights.map((weight) => percentIn(weight, each).replace("under ", "<"));
      return { share: share(weights[0] ?? 0n, each), figures };
    });
  if (checks) {
    const rows = ["0 (fail)", "1 (pass)"].map((label, total) => ({
      label,
      bars: barsOf(({ outcomes }) => [outcomes.find(({ value }) => value === total)?.weight ?? 0n]),
    }));
    picture.bars(["", "chance"], rows.reverse(), 1);
    return [];
  }
  if (series[0]?.words) {
    const rows = wordRows(series).map(({ word, weights }) => ({
      label: wordLabel(word),
      bars: barsOf((_, index) => [weights[index] ?? 0n]),
    }));
    picture.bars(["word", "chance"], rows);
    return [];
  }
  const layout = rowsOf(series, most);
  const rows = layout.rows.map((row) => ({
    label: rowLabel(row),
    bars: barsOf((_, index) => [row.cells[index]?.weight ?? 0n, row.cells[index]?.atLeast ?? 0n]),
  }));
  picture.bars(["total", "chance", "at least"], rows);
  return rowNotes(layout);
}
