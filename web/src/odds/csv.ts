// The odds on show, as a file for a spreadsheet.
import {
  type Axis,
  csvLines,
  firstLine,
  letterOf,
  type ResultHeading,
  type Series,
  textCell,
} from "../../../src/internal.js";
import type { Curve } from "./findings.js";
import type { Placed } from "./panels.js";
import { figureOf } from "./trend.js";

const CHECK_WORDS = ["fail", "pass"];

export function csvOf(results: readonly Placed[], axis: Axis | undefined): Blob {
  const compared = results.some(({ index }) => index !== results[0]?.index);
  // Two rules may give a result the same name, or end in the same words.
  const shared = (label: string): boolean =>
    results.filter(({ heading }) => heading.label === label).length > 1;
  const named = results.map((result) => {
    const { index, heading, values } = result;
    const letter =
      compared && (heading.name !== undefined || shared(heading.label)) ? `${letterOf(index)} ` : "";
    return { ...result, name: letter + heading.label + (values && `, with ${values}`) };
  });
  const lines = axis
    ? trendCsv(
        axis,
        named.map(({ name, heading, curves = [] }) => ({ name, heading, curves })),
      )
    : csvLines(
        named.flatMap(({ name, heading, series }) =>
          series ? { ...(heading.kind === "check" ? inWords(series) : series), name } : [],
        ),
      );
  return new Blob([`${[...lines].join("\n")}\n`], { type: "text/csv;charset=utf-8" });
}

function inWords(check: Series): Series {
  const outcomes = check.outcomes.map(({ value, weight }) => ({
    value: value + 1,
    weight,
    word: CHECK_WORDS[value] as string,
  }));
  return { ...check, outcomes, words: CHECK_WORDS };
}

function trendCsv(
  axis: Axis,
  results: readonly { name: string; heading: ResultHeading; curves: readonly Curve[] }[],
): string[] {
  const headings = results.flatMap(({ name, heading, curves }) =>
    curves.map(({ word, points }) => {
      const about = points.some(({ text }) => /^[≈<]/.test(text)) ? "approximate " : "";
      const of = word === undefined ? "" : ` of "${word}"`;
      return `${about}${figureOf(heading).toLowerCase()}${of}: ${name}`;
    }),
  );
  const curves = results.flatMap(({ curves }) => curves);
  return [
    firstLine([axis.name, ...headings].map(textCell).join()),
    ...axis.values.map((value, row) =>
      [value, ...curves.map(({ points }) => points[row]?.value ?? "")].join(),
    ),
  ];
}
