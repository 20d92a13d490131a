// The odds of one text, or of several side by side, as charts, a picture, CSV or JSON.
import { DiceError } from "../core/errors.js";
import { Fraction } from "../core/fraction.js";
import { MOST_ROWS, reportLines, type Section, titleLines } from "../format/odds/chart.js";
import { csvLines } from "../format/odds/csv.js";
import type { ResultHeading } from "../format/odds/results.js";
import { letterOf, type Series } from "../format/odds/series.js";
import { svgOf } from "../format/odds/svg.js";
import { versus } from "../format/odds/versus.js";
import { jsonLine } from "./output.js";
import { terminalWidth } from "./terminal.js";

export interface Shape {
  readonly all?: true;
  readonly json?: true;
  readonly csv?: true;
  readonly svg?: true;
}

interface Found extends ResultHeading {
  readonly series: Series;
  readonly json: () => object;
}

export interface Answer {
  readonly formula: string;
  readonly results: readonly Found[];
}

/** Charts set results side by side in written order, so they must be of a kind. */
export function checkComparable([first = [], ...others]: readonly (readonly ResultHeading[])[]): void {
  const refusal = (cause: string): DiceError =>
    new DiceError("INVALID", `--vs cannot chart ${cause}. --csv and --json can list them.`);
  for (const other of others) {
    if (other.length !== first.length)
      throw refusal(`texts with different numbers of results, here ${first.length} and ${other.length}`);
    if (first.length > 1 && other.some(({ name }, index) => name !== first[index]?.name))
      throw refusal("several results unless they have the same names, in the same order");
    if (other.some(({ words }, index) => !words !== !first[index]?.words))
      throw refusal("words beside numbers");
  }
}

export function* answerLines(answers: readonly Answer[], { all, json, csv, svg }: Shape): Generator<string> {
  if (json) return yield jsonLine(answers.length === 1 ? dataOf(answers[0] as Answer) : sideBySide(answers));
  // Compared rules have results of the same names, so each rule gets a letter.
  const lettered = answers.length > 1 && answers.some(({ results }) => results.length > 1);
  const seriesOf = ({ formula, results }: Answer, index: number, lead = ""): Series => {
    const { series, name, label } = results[index] as Found;
    const ownName = results.length > 1 || (name !== undefined && answers.length === 1);
    return { ...series, name: lead + (ownName ? label : formula) };
  };
  if (csv) {
    return yield* csvLines(
      answers.flatMap((answer, at) =>
        answer.results.map((_, index) => seriesOf(answer, index, lettered ? `${letterOf(at)}: ` : "")),
      ),
    );
  }
  const width = terminalWidth();
  const { results } = answers[0] as Answer;
  const sections = results.map(
    ({ name }, index): Section => ({
      series: answers.map((answer) => seriesOf(answer, index)),
      checks: answers.every((answer) => answer.results[index]?.kind === "check"),
      named: name !== undefined || results.length > 1,
      title: lettered ? (name ?? `Result ${index + 1}`) : undefined,
    }),
  );
  if (svg)
    return yield svgOf(
      sections,
      all ? Infinity : MOST_ROWS,
      lettered ? answers.map(({ formula }) => formula) : [],
    );
  if (lettered)
    yield* [...answers.flatMap(({ formula }, at) => titleLines(formula, width, letterOf(at))), ""];
  yield* reportLines(sections, width, all ?? false);
}

function dataOf({ formula, results }: Answer): object {
  const data = results.map(({ json }) => json());
  const head = { formula, ...(results[0]?.series.bestPlay && { bestPlay: true }) };
  return data.length === 1 ? { ...head, ...data[0] } : { ...head, results: data };
}

function sideBySide(answers: readonly Answer[]): object {
  const formulas = answers.map(dataOf);
  const [first, second, third] = answers.flatMap(({ results }) => results.map(({ series }) => series));
  if (!first || !second || third || first.words || second.words) return { formulas };
  const { higher, equal, lower, denominator } = versus(first, second);
  const chance = (weight: bigint): Fraction | number => {
    const fraction = new Fraction(weight, denominator);
    return first.trials ? fraction.toNumber() : fraction;
  };
  return { formulas, higher: chance(higher), equal: chance(equal), lower: chance(lower) };
}
