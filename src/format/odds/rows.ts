// Lines several series up by total, folding tails and binning where there are too many totals.
import { shortTotal } from "../../core/figures.js";
import type { Series } from "./series.js";

type Weights = Pick<Series, "outcomes" | "denominator" | "omitted">;

export interface Cell {
  readonly weight: bigint;
  /** Of the row's lowest total or more. */
  readonly atLeast: bigint;
  /** Of the row's highest total or less. */
  readonly atMost: bigint;
}

export interface Row {
  readonly low: number;
  readonly high: number;
  /** Set on the one row that holds a whole tail. */
  readonly tail: "low" | "high" | undefined;
  /** One for each series. */
  readonly cells: readonly Cell[];
}

export interface Rows {
  readonly rows: readonly Row[];
  /** The width of the bins, if totals share rows. */
  readonly binWidth: number | undefined;
}

type Band = Omit<Row, "cells">;

// A tail is folded while its chance is under 1 in this many.
const FOLD = 2000n;
const FEW_TOTALS = 42;
// Steps between totals are counted in this many parts of 1. The usual denominators and 1,000 all divide it.
const STRIDE_PARTS = 63_000;

/** A row for each total, made as it is read, so that a long table need not be held. */
export function* everyRow(series: readonly Weights[]): Generator<Row> {
  const fill = filler(series);
  for (const total of totalsOf(series)) yield fill({ low: total, high: total, tail: undefined });
}

export function rowsOf(series: readonly Weights[], most = Infinity): Rows {
  const totals = most === Infinity ? [] : totalsOf(series);
  if (totals.length <= Math.min(most, FEW_TOTALS))
    return { rows: [...everyRow(series)], binWidth: undefined };
  const from = Math.min(...series.map((each) => tailEnd(each.outcomes, each.denominator)));
  const to = Math.max(...series.map((each) => tailEnd(each.outcomes.toReversed(), each.denominator)));
  const body = totals.filter((total) => total >= from && total <= to);
  const stride = strideOf(body);
  const binWidth = body.length > most - 2 ? widthFor(body, stride, most - 2) : undefined;
  const binOf = (total: number): number => (binWidth ? binNumber(total, binWidth) : total);
  const [firstBin, lastBin] = [binOf(from), binOf(to)];
  const bands: { -readonly [Key in keyof Band]: Band[Key] }[] = [];
  for (const total of totals) {
    const tail = binOf(total) < firstBin ? "low" : binOf(total) > lastBin ? "high" : undefined;
    const last = bands.at(-1);
    if (last && (tail ? last.tail === tail : binOf(last.high) === binOf(total))) {
      last.high = total;
      continue;
    }
    // An empty bin is shown too, or two humps would look like one.
    for (
      let bin = binOf(last?.high ?? total) + 1;
      binWidth && !tail && !last?.tail && bin < binOf(total);
      bin++
    ) {
      bands.push({ low: (bin - 1) * binWidth + Math.min(stride, binWidth), high: bin * binWidth, tail });
    }
    bands.push({ low: total, high: total, tail });
  }
  return { rows: bands.map(filler(series)), binWidth };
}

/** Every total that any series has, ascending. */
function totalsOf(series: readonly Weights[]): number[] {
  const all = new Float64Array(series.reduce((count, { outcomes }) => count + outcomes.length, 0));
  let index = 0;
  for (const { outcomes } of series) for (const { value } of outcomes) all[index++] = value;
  const totals: number[] = [];
  for (const total of all.sort()) if (total !== totals.at(-1)) totals.push(total);
  return totals;
}

/** Whole totals are binned as 1 to 5, 6 to 10; the nudge keeps a decimal out of the wrong bin. */
export function binNumber(total: number, binWidth: number): number {
  return Math.ceil(total / binWidth - 1e-9);
}

/** The first total, from one end, that is too likely to fold. */
function tailEnd(outcomes: Series["outcomes"], denominator: bigint): number {
  const limit = denominator / FOLD;
  let tail = 0n;
  const end = outcomes.find(({ weight }) => {
    tail += weight;
    return tail > limit;
  });
  return end?.value ?? 0;
}

/** The step that the totals share, such as 10 for `2d6*10`, or 1 if they share none. */
function strideOf(totals: readonly number[]): number {
  const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));
  const gaps = totals.map((total) => (total - (totals[0] as number)) * STRIDE_PARTS);
  const even = gaps.every((gap) => Math.abs(gap - Math.round(gap)) < 1e-4);
  return (even && gaps.reduce((so, gap) => gcd(Math.round(gap), so), 0) / STRIDE_PARTS) || 1;
}

/** The width of a bin: the stride times 1, 2 or 5 and a power of ten, so that all bins hold equally many totals. */
function widthFor(totals: readonly number[], stride: number, most: number): number {
  const first = totals[0] as number;
  const least = ((totals.at(-1) as number) - first) / stride / (most - 1);
  const power = 10 ** Math.floor(Math.log10(least));
  return stride * Number((power * ([1, 2, 5].find((step) => step * power >= least) ?? 10)).toPrecision(1));
}

/** Makes a row of each band, when given them in ascending order. */
function filler(series: readonly Weights[]): (band: Band) => Row {
  const columns = series.map(({ outcomes, denominator, omitted }) => {
    const listed = denominator - omitted;
    let [index, atMost] = [0, 0n];
    return (high: number): Cell => {
      const below = atMost;
      for (let next = outcomes[index]; next && next.value <= high; next = outcomes[++index])
        atMost += next.weight;
      return { weight: atMost - below, atLeast: listed - below, atMost };
    };
  });
  return ({ low, high, tail }) => ({ low, high, tail, cells: columns.map((cellUpTo) => cellUpTo(high)) });
}

export function rowLabel({ low, high, tail }: Row, show: (total: number) => string = shortTotal): string {
  if (low === high) return show(low);
  if (tail) return tail === "low" ? `≤ ${show(high)}` : `≥ ${show(low)}`;
  return `${show(low)} to ${show(high)}`;
}

/** What a reader must know about how the rows were made, and `where` every total can be had. */
export function rowNotes({ rows, binWidth }: Rows, where?: string): string[] {
  const binned = binWidth ? `Totals are binned, ${shortTotal(binWidth)} wide. ` : "";
  const folded = rows.some(({ tail, low, high }) => tail && low < high) ? "Long tails are folded. " : "";
  return binned || folded ? [`${binned}${folded}${where ? `${where} lists every total.` : ""}`.trim()] : [];
}
