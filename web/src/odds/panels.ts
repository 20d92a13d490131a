// Which results share a chart, and what each chart shows.
import { type Axis, excerpt, letterOf, type ResultHeading, wordLabel } from "../../../src/internal.js";
import { type Column, columnOf, type Figures, figuresOf } from "./figures.js";
import type { Finding, Point } from "./findings.js";
import { figureOf } from "./trend.js";

const MOST_OUTPUTS_CHARTED = 24;

/** A result, with where it comes from. */
export type Placed = Finding & {
  /** Of its formula among the fields. */
  readonly index: number;
  /** Its index among that formula's results. */
  readonly result: number;
  /** Whether it is that formula's only one. */
  readonly alone: boolean;
  /** Of that formula's variables, as in "@ac = 15". */
  readonly values: string;
};

export interface Trend {
  readonly axis: Axis;
  readonly figure: ReturnType<typeof figureOf>;
  /** Figures that its scale must take in, besides its own. */
  readonly reach?: readonly number[];
  readonly lines: readonly {
    readonly name: string;
    /** Picks its colour and dash. */
    readonly style: number;
    readonly points: readonly Point[];
  }[];
}

export type Panel = { readonly title: string | undefined } & (
  | { readonly figures: Figures; readonly outputs?: readonly Column[]; readonly trend?: never }
  | { readonly trend: Trend; readonly figures?: never; readonly outputs?: never }
);

const sortOf = ({ kind }: ResultHeading): string => (kind === "count" ? "sum" : kind);

function canShare(a: Placed, b: Placed): boolean {
  if (a.index === b.index) return false;
  const [one, other] = [sortOf(a.heading), sortOf(b.heading)];
  // Across a range, a chance and a mean have different scales, and words need every colour for themselves.
  return a.curves ? one === other && one !== "word" : (one === "word") === (other === "word");
}

/**
 * Results of one name share a chart, and those with none share in their order. A formula's only result joins
 * other such results or, if it has no name, the first result of its sort.
 */
export function grouped(results: readonly Placed[]): Placed[][] {
  const groups: Placed[][] = [];
  for (const result of results.toSorted((a, b) => Number(a.alone) - Number(b.alone))) {
    const { heading, alone } = result;
    const open = groups.filter((group) => group.every((each) => canShare(each, result)));
    const alike = open.filter(([first]) => first && sortOf(first.heading) === sortOf(heading));
    const group =
      [...alike, ...open].find(([first]) => first?.heading.name === heading.name) ??
      (alone ? open.find(([first]) => first?.alone) : undefined) ??
      (alone && heading.name === undefined ? alike[0] : undefined);
    if (group) group.push(result);
    else groups.push([result]);
  }
  return groups.map((group) => group.toSorted((a, b) => a.index - b.index));
}

export function panelOf(group: readonly Placed[], axis: Axis | undefined, compared: boolean): Panel {
  const titles = group.flatMap(({ heading, alone }) => heading.name ?? (alone ? [] : excerpt(heading.label)));
  const title = [...new Set(titles)].join(" · ") || undefined;
  if (!axis)
    return {
      title,
      figures: figuresOf(
        group.flatMap((each) =>
          each.series ? { ...each, label: compared ? letterOf(each.index) : "" } : [],
        ),
      ),
    };
  const lines = group.flatMap(({ index, heading, curves = [] }) => {
    const letter = compared ? `${letterOf(index)} ` : "";
    return curves.map(({ word, points }, at) =>
      word === undefined
        ? { name: compared ? letterOf(index) : figureOf(heading), style: index, points }
        : { name: letter + wordLabel(word), style: at, points },
    );
  });
  return { title, trend: { axis, figure: figureOf((group[0] as Placed).heading), lines } };
}

/** A program's outputs share one chart, where they go by their names. */
export function programPanel(results: readonly Placed[]): Panel {
  const outputs = results.flatMap((each, index) =>
    each.series ? { ...each, index, label: results.length > 1 ? excerpt(each.heading.label) : "" } : [],
  );
  const figures = figuresOf(outputs.slice(0, MOST_OUTPUTS_CHARTED));
  return outputs.length === 1
    ? { title: outputs[0]?.heading.label, figures }
    : { title: undefined, figures, outputs: outputs.map(columnOf) };
}

/** Formulas that are compared across a range, but in charts of their own, get one scale for each kind of figure. */
export function onOneScale(panels: readonly Panel[], groups: readonly Placed[][]): Panel[] {
  const formulas = new Set(groups.flat().map(({ index }) => index)).size;
  const apart = panels.filter((_, at) => (groups[at] as Placed[]).length < formulas);
  return panels.map((panel) => {
    const { title, trend } = panel;
    if (!trend || !apart.includes(panel)) return panel;
    const values = apart
      .flatMap((other) => (other.trend && isMean(other.trend) === isMean(trend) ? other.trend.lines : []))
      .flatMap(({ points }) => points.flatMap(({ value }) => value ?? []));
    const reach = [Math.min, Math.max].map((end) => values.reduce((a, b) => end(a, b), 0));
    return { title, trend: { ...trend, reach } };
  });
}

const isMean = ({ figure }: Trend): boolean => figure === "Mean";
