// Rows of chances as columns of text, with bars.
import { remembered } from "../../core/remembered.js";
import { columnsOf, padded, wrapped } from "../columns.js";
import { reusing } from "./repeats.js";
import { type Cell, type Row, rowLabel } from "./rows.js";
import { letterOf, percentIn, type Series, share } from "./series.js";
import { wordLabel, wordRows } from "./word-rows.js";

const SHORTEST_BAR = 6;
const LONGEST_BAR = 60;
const GAP = "  ";
const EIGHTHS = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/** A heading and its cells, shown at one width. */
class Column {
  readonly #cells: string[];
  width: number;

  constructor(heading: string) {
    this.#cells = [heading];
    this.width = heading.length;
  }

  get length(): number {
    return this.#cells.length;
  }

  add(cell: string): void {
    this.#cells.push(cell);
    this.width = Math.max(this.width, cell.length);
  }

  at(line: number): string {
    return (this.#cells[line] as string).padStart(this.width);
  }
}

/** One series' part of a table. */
class Block {
  readonly #series: Series;
  readonly #chances: Column;
  readonly #atLeast = new Column("at least");
  readonly #showChance = reusing((weight) => this.#percent(weight));
  readonly #showAtLeast = reusing((weight) => this.#percent(weight));
  /** The length of each line's bar; the heading has none. */
  readonly shares = [0];

  constructor(series: Series, heading: string) {
    this.#series = series;
    this.#chances = new Column(heading);
  }

  /** With no weight, the line is left empty. */
  add(weight?: bigint, atLeast?: bigint): void {
    this.#chances.add(weight === undefined ? "" : this.#showChance(weight));
    if (atLeast !== undefined) this.#atLeast.add(this.#showAtLeast(atLeast));
    this.shares.push(share(weight ?? 0n, this.#series));
  }

  figures(line: number): string {
    return GAP + this.#chances.at(line) + (this.#series.words ? "" : GAP + this.#atLeast.at(line));
  }

  #percent(weight: bigint): string {
    return percentIn(weight, this.#series).replace("under ", "<");
  }
}

function blocksOf(series: readonly Series[]): Block[] {
  return series.map(
    (each, index) => new Block(each, series.length > 1 ? `${letterOf(index)} chance` : "chance"),
  );
}

export function tables(
  series: readonly Series[],
  rows: Iterable<Row>,
  width: number,
  all: boolean,
): Iterable<string> {
  const totals = new Column("total");
  const blocks = blocksOf(series);
  for (const row of rows) {
    totals.add(rowLabel(row, all ? String : undefined));
    for (let index = 0; index < blocks.length; index++) {
      const { weight, atLeast } = row.cells[index] as Cell;
      blocks[index]?.add(weight, atLeast);
    }
  }
  return laidOut(totals, blocks, width);
}

/** A long word, as in a random table, goes on over several lines. */
export function wordTables(series: readonly Series[], width: number): Iterable<string> {
  const blocks = blocksOf(series);
  const labels = ["word"];
  for (const { word, weights } of wordRows(series)) {
    for (const [line, part] of wrapped(wordLabel(word), width >> 1).entries()) {
      labels.push(line === 0 ? part : GAP + part);
      for (const [index, block] of blocks.entries()) block.add(line === 0 ? weights[index] : undefined);
    }
  }
  const widest = Math.max(...labels.map(columnsOf));
  const at = (line: number): string => padded(labels[line] as string, widest, "left");
  return laidOut({ width: widest, length: labels.length, at }, blocks, width);
}

/** As many series to a table as fit the width. */
function* laidOut(
  labels: Pick<Column, "width" | "length" | "at">,
  blocks: readonly Block[],
  width: number,
): Generator<string> {
  const tallest = Math.max(
    ...blocks.map(({ shares }) => shares.reduce((most, each) => Math.max(most, each))),
  );
  const room = width - labels.width;
  const figuresWidth = Math.max(...blocks.map((block) => block.figures(0).length)) + 1;
  const across = Math.max(1, Math.min(blocks.length, Math.floor(room / (figuresWidth + SHORTEST_BAR))));
  const barWidth = Math.max(0, Math.min(LONGEST_BAR, Math.floor(room / across) - figuresWidth));
  const bar = remembered((eighths: number) =>
    ` ${"█".repeat(eighths >> 3)}${EIGHTHS[eighths & 7]}`.padEnd(barWidth + 1),
  );
  for (let first = 0; first < blocks.length; first += across) {
    if (first > 0) yield "";
    const shown = blocks.slice(first, first + across);
    for (let line = 0; line < labels.length; line++) {
      let text = labels.at(line);
      for (const block of shown) {
        text +=
          block.figures(line) + bar(Math.round((8 * barWidth * (block.shares[line] as number)) / tallest));
      }
      yield text.trimEnd();
    }
  }
}
