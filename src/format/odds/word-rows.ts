// Lines several series up by word. A word's place means nothing outside its own result.
import { printable } from "../../core/quote.js";
import type { Series } from "./series.js";

export interface WordRow {
  readonly word: string;
  /** One for each series. */
  readonly weights: readonly bigint[];
}

/** In written order, the first series' words first. */
export function wordRows(series: readonly Series[]): WordRow[] {
  const columns = series.map(({ outcomes }) => new Map(outcomes.map(({ word, weight }) => [word, weight])));
  return [...new Set(series.flatMap(({ words }) => words ?? []))].map((word) => ({
    word,
    weights: columns.map((column) => column.get(word) ?? 0n),
  }));
}

export function wordLabel(word: string): string {
  return word === "" ? "blank" : printable(word);
}
