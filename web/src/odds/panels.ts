// Which results share a chart, and what each chart shows.
import { type Axis, excerpt, letterOf, type ResultHeading, wordLabel } from "../../../src/internal.js";
import { type Figures, figuresOf } from "./figures.js";
import type { Finding, Point } from "./findings.js";
import { figureOf } from "./trend.js";

/** A result, with where it comes from. */
export type Placed = Finding & {
  /** Of its formula among the fields. */
  readonly place: number;
  /** Its place among that formula's results. */
  readonly result: number;
  /** Whether it is that formula's only one. */
  readonly alone: boolean;
};

export interface Trend {
  readonly axis: Axis;
  readonly figure: ReturnType<typeof figureOf>;
  readonly lines: readonly {
    readonly name: string;
    /** Picks its colour and dash. */
    readonly style: number;
    readonly points: readonly Point[];
  }[];
}

export type Panel = { readonly title: string | undefined } & (
  | { readonly figures: Figures; readonly trend?: never }
  | { readonly trend: Trend; readonly figures?: never }
);

const sortOf = ({ kind }: ResultHeading): string => (kind === "count" ? "sum" : kind);

function canShare(a: Placed, b: Placed): boolean {
  if (a.place === b.place) return false;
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
  return groups.map((group) => group.toSorted((a, b) => a.place - b.place));
}

export function panelOf(group: readonly Placed[], axis: Axis | undefined, compared: boolean): Panel {
  const titles = group.flatMap(({ heading, alone }) => heading.name ?? (alone ? [] : excerpt(heading.label)));
  const title = [...new Set(titles)].join(" · ") || undefined;
  if (!axis) return { title, figures: figuresOf(group.flatMap((each) => (each.series ? [each] : []))) };
  const lines = group.flatMap(({ place, heading, curves = [] }) => {
    const letter = compared ? `${letterOf(place)} ` : "";
    return curves.map(({ word, points }, at) =>
      word === undefined
        ? { name: compared ? letter + excerpt(heading.label) : figureOf(heading), style: place, points }
        : { name: letter + wordLabel(word), style: at, points },
    );
  });
  return { title, trend: { axis, figure: figureOf((group[0] as Placed).heading), lines } };
}
