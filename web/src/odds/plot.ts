// Draws the chart. Bars stand in numbered slots, so that a folded tail or a bin is as wide as any total.
import * as Plot from "@observablehq/plot";
import { binNumber, letterOf, shortTotal } from "../../../src/internal.js";
import type { Measure } from "../address.js";
import type { Bar, Chance, Figures } from "./figures.js";
import { frame, slotWidthOf, Y_AXIS } from "./frame.js";
import { colourOf, dashOf, fillOf } from "./series-key.js";

// Thinner bars than this cannot show their fill, so comparisons become lines.
const THINNEST_BAR = 5;

/** One result of a roll, with its index and that of its formula. */
export interface Marker {
  readonly index: number;
  readonly result: number;
  readonly total: number;
  readonly word: string | undefined;
}

/** Where a bar holds several totals, its tick names the edge that its chance is measured from. */
function tickOf(bar: Bar, edge: number, { binWidth }: Figures, measure: Measure): string {
  if (measure === "exactly") return bar.tail ? bar.labels.exactly : shortTotal(edge);
  const sign = measure === "at-least" ? "≥ " : "≤ ";
  return (binWidth || bar.tail ? sign : "") + shortTotal(measure === "at-least" ? bar.low : bar.high);
}

function ticksOf(figures: Figures, measure: Measure, slotWidth: number): Map<number, string> {
  const { bars, binWidth } = figures;
  // A bin goes by its edge, which is rounder than any total in it: the lower one for "at least".
  const below = measure === "at-least" ? 1 : 0;
  const edges = bars.map(({ high }) =>
    binWidth ? Number(((binNumber(high, binWidth) - below) * binWidth).toPrecision(15)) : high,
  );
  const labels = bars.map((bar, slot) => tickOf(bar, edges[slot] as number, figures, measure));
  const needed = (8 * Math.max(...labels.map((label) => label.length)) + 8) / slotWidth;
  const every = [1, 2, 5, 10, 20, 25, 50].find((step) => step >= needed) ?? bars.length;
  // Start where the ticks fall on round totals.
  const stride = (edges[2] ?? 0) - (edges[1] ?? 0) || 1;
  const anchor = Math.max(
    0,
    bars.findIndex(({ tail }, slot) => !tail && (edges[slot] as number) % (every * stride) === 0),
  );
  const ticks = [...labels.entries()];
  const regular = ticks.filter(([slot]) => (slot - anchor) % every === 0);
  // One label gives no scale, so long labels go a quarter of the way in from each end.
  const quarter = Math.floor(ticks.length / 4);
  return new Map(
    regular.length > 1
      ? regular
      : ticks.filter(([slot]) => slot === quarter || slot === ticks.length - 1 - quarter),
  );
}

export function plot(
  figures: Figures,
  measure: Measure,
  rolled: Marker | undefined,
  width: number,
  short: boolean,
  /** As AnyDice's users know a program's outputs: a line through a dot for each total. */
  dotted: boolean,
): Element {
  const { bars, columns } = figures;
  const count = bars.length;
  const slotWidth = slotWidthOf(count, width);
  const share = 0.84 / columns.length;
  const ticks = ticksOf(figures, measure, slotWidth);

  const series = columns.map(({ index }, column) => {
    const chance = (bar: Bar): Chance => (bar.chances[column] as Record<Measure, Chance>)[measure];
    const y = (bar: Bar): number => chance(bar).share;
    if (dotted) {
      const drawn = [...bars.entries()].filter(([, bar]) => measure !== "exactly" || y(bar) > 0);
      const at = { x: ([slot]: [number, Bar]) => slot, y: ([, bar]: [number, Bar]) => y(bar) };
      return [
        Plot.line(drawn, {
          ...at,
          stroke: colourOf(index),
          strokeWidth: 2,
          strokeDasharray: dashOf(index),
          strokeLinecap: "butt",
        }),
        Plot.dot(drawn, { ...at, fill: colourOf(index), r: Math.max(1.5, Math.min(3, slotWidth / 3)) }),
      ];
    }
    if (columns.length > 1 && slotWidth * share < THINNEST_BAR) {
      return Plot.line(bars, {
        x: (_: Bar, slot: number) => slot,
        // A slope between two totals would show chances that neither has.
        curve: "step",
        y,
        stroke: colourOf(index),
        strokeWidth: 2.5,
        strokeDasharray: dashOf(index),
        strokeLinecap: "butt",
      });
    }
    const left = (_: Bar, slot: number): number => slot - 0.42 + column * share;
    return Plot.rectY(bars, {
      x1: left,
      x2: (bar: Bar, at: number) => left(bar, at) + share,
      y,
      fill: index === 0 ? colourOf(index) : fillOf(index),
      stroke: index === 0 ? "none" : colourOf(index),
      title: (bar: Bar) => `${bar.labels[measure]}: ${chance(bar).percent} (${chance(bar).fraction})`,
    });
  });

  const found = bars.findIndex(({ high }) => rolled !== undefined && rolled.total <= high);
  const hit = found < 0 ? count - 1 : found;
  const side = (hit + 0.5) / count;
  const marker =
    rolled === undefined
      ? []
      : [
          Plot.ruleX([hit], { stroke: "var(--ink)", strokeWidth: 2, strokeDasharray: "4 3" }),
          Plot.text([hit], {
            x: Plot.identity,
            text: () =>
              `${columns.length > 1 ? `${letterOf(rolled.index)} rolled` : "Rolled"} ${shortTotal(rolled.total)}`,
            frameAnchor: "top",
            textAnchor: side < 0.15 ? "start" : side > 0.85 ? "end" : "middle",
            dy: -18,
            fill: "var(--ink)",
            fontWeight: 700,
          }),
        ];

  return Plot.plot({
    ...frame(count, ticks, width, short),
    y: { ...Y_AXIS, tickFormat: "~%" },
    marks: [...series, Plot.ruleY([0]), ...marker],
  });
}
