import { DiceError } from "../../core/errors.js";
import { checkNoBareNumber, checkOptions } from "../../core/options.js";
import { grouped, printable, quote } from "../../core/quote.js";
import type { Odds, OddsData } from "../../odds/result.js";
import { isPassOrFail } from "../../odds/summary.js";
import type { Estimate } from "../../simulate/simulate.js";
import { MARKDOWN } from "../roll/markdown.js";
import { MOST_ROWS, type Section } from "./chart.js";
import { caveats, premises } from "./notes.js";
import { rowNotes, rowsOf } from "./rows.js";
import { answerParts, type Series } from "./series.js";
import { seriesIn } from "./stored.js";
import { svgOf } from "./svg.js";
import { tables, wordTables } from "./table.js";
import { likeliestWords } from "./word-rows.js";

export interface FormatOddsOptions {
  readonly style?: "text" | "markdown" | "svg" | undefined;
  /** Gives charts fewer rows, and then leaves them out, to fit. */
  readonly maxLength?: number | undefined;
}

type Shown = Odds | OddsData | Estimate;

/** How a style dresses each part of the text. */
interface Dress {
  readonly name: (name: string) => string;
  readonly words: (text: string) => string;
  readonly chart: (lines: readonly string[]) => readonly string[];
}

const DRESSES: Readonly<Record<"text" | "markdown", Dress>> = {
  text: { name: printable, words: printable, chart: (lines) => lines },
  markdown: {
    name: (name) => `**${MARKDOWN.words(name.trim() || "blank")}**`,
    words: MARKDOWN.words,
    // Chat programs have no tables. Zero-width spaces keep a word from ending the block or mentioning anyone.
    chart: (lines) => ["```", ...lines.map((line) => line.replace(/[`@]/g, "$&\u200b")), "```"],
  },
};

// Fits a chat window on a phone.
const WIDTH = 44;
const ROW_LIMITS = [24, 14, 8];

/** Odds or estimates for people: a summary and a chart of each. It takes one or a list, or their JSON. */
export function formatOdds(odds: Shown | readonly Shown[], options?: FormatOddsOptions): string;
export function formatOdds(
  odds: Shown | readonly Shown[],
  options?: FormatOddsOptions,
  list?: unknown,
): string {
  checkOptions(options, "style");
  checkNoBareNumber(options, list, "maxLength");
  const { style = "text", maxLength = Infinity } = options ?? {};
  if (style !== "text" && style !== "markdown" && style !== "svg")
    throw new DiceError("INVALID", `The style is "text", "markdown" or "svg", not ${quote(style)}.`);
  if (typeof maxLength !== "number" || !(maxLength >= 0))
    throw new DiceError("INVALID", `maxLength must be a number of characters, not ${quote(maxLength)}.`);
  const all = Array.from(Array.isArray(odds) ? odds : [odds], seriesIn).map((series, index, { length }) =>
    series.name || length === 1 ? series : { ...series, name: `Result ${index + 1}` },
  );
  for (const most of [Infinity, ...ROW_LIMITS]) {
    // Totals never get more than `MOST_ROWS` rows. Words are all listed, unless that does not fit.
    const rows = Math.min(most, MOST_ROWS);
    const shown = all.map((series) => likeliestWords(series, most));
    const text =
      style === "svg" ? svgOf(shown.map(sectionOf), rows) : withCharts(shown, DRESSES[style], rows);
    if (text.length <= maxLength) return text;
  }
  if (style !== "svg") return withoutCharts(all, DRESSES[style], maxLength);
  throw new DiceError("LIMIT", `The picture does not fit in ${grouped(maxLength)} characters.`);
}

function sectionOf(series: Series): Section {
  return { series: [series], checks: isPassOrFail(series), named: true };
}

function leadOf({ name }: Series, dress: Dress): string {
  return name && `${dress.name(name)}: `;
}

function withCharts(all: readonly Series[], dress: Dress, most: number): string {
  const notes = premises(all);
  const blocks = all.map((series) => {
    if (series.words)
      return [
        ...(series.name ? [dress.name(series.name)] : []),
        ...dress.chart([...wordTables([series], WIDTH)]),
      ];
    const line = leadOf(series, dress) + answerParts(series).join(", ");
    if (isPassOrFail(series) || series.outcomes.length === 1) return [line];
    const layout = rowsOf([series], most);
    notes.push(...rowNotes(layout));
    return [line, ...dress.chart([...tables([series], layout.rows, WIDTH, false)])];
  });
  blocks.push([...new Set([...notes, ...caveats(all)])].map(dress.words));
  return blocks.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
}

/** A line for each result. Later figures are left out, and then later results, but no figure is cut. */
function withoutCharts(all: readonly Series[], dress: Dress, maxLength: number): string {
  const notes = premises(all).map(dress.words);
  const results = all.map((series) => ({
    lead: leadOf(series, dress),
    parts: answerParts(series).map((part) => (series.words ? dress.words(part) : part)),
  }));
  const linesWith = (most: number): string[] =>
    results.map(
      ({ lead, parts }) => lead + [...parts.slice(0, most), ...(parts.length > most ? ["…"] : [])].join(", "),
    );
  for (const most of [...ROW_LIMITS, 4, 2, 1]) {
    const text = [...linesWith(most), ...notes].join("\n");
    if (text.length <= maxLength) return text;
  }
  let text = "";
  for (const line of [...notes, ...linesWith(1)]) {
    if (text.length + line.length + 2 > maxLength) break;
    text += `${line}\n`;
  }
  return `${text}…`.slice(0, maxLength);
}
