// Lines several series up by word. A word's number means nothing outside its own result.
import { printable } from "../../core/quote.js";
import type { Series } from "./series.js";

interface WordRow {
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

/** Keeps the likeliest words in their order, and puts the rest in one last row. */
export function likeliestWords(series: Series, most: number): Series {
  if (!series.words || series.outcomes.length <= most) return series;
  const ranked = series.outcomes.toSorted((a, b) => Number(b.weight - a.weight));
  const rest = ranked.splice(most - 1);
  const outcomes = [
    ...ranked.sort((a, b) => a.value - b.value),
    {
      value: series.words.length + 1,
      word: `(${rest.length} others)`,
      weight: rest.reduce((sum, { weight }) => sum + weight, 0n),
    },
  ];
  return { ...series, outcomes, words: outcomes.map(({ word = "" }) => word) };
}
