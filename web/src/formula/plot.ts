// Draws the chart. Bars stand in numbered slots, so that a folded tail or a bin is as wide as any total.
import * as Plot from "@observablehq/plot";
import { shortTotal } from "../../../src/format/odds/figures.js";
import { binNumber } from "../../../src/format/odds/rows.js";
import { letterOf } from "../../../src/format/odds/series.js";
import type { Measure } from "../address.js";
import type { Bar, Chance, Figures } from "./figures.js";
import { colourOf, dashOf, fillOf } from "./series-key.js";

export const MARGIN = { left: 44, right: 12, top: 28, bottom: 28 };

const MOST_SLOTS = 160;
// Thinner bars than this cannot show their fill, so comparisons become lines.
const THINNEST_BAR = 5;

/** A roll to mark, and the place of the formula that made it. */
export interface Marker {
  readonly place: number;
  readonly total: number;
}

/** Slots that leave a gap for each total that cannot come up, if the totals keep a stride and there is room. */
function scaledSlots({ bars, binWidth }: Figures): number[] | undefined {
  const steps = bars.map((bar, place) => {
    const before = bars[place - 1];
    return before && !before.tail && !bar.tail && !binWidth ? bar.low - before.low : Number.NaN;
  });
  const stride = Math.min(...steps.filter((step) => step > 0));
  const strides = steps.map((step) => step / stride || 1);
  let slot = -1;
  const slots = strides.map((count) => {
    slot += Math.round(count);
    return slot;
  });
  return slot < MOST_SLOTS && strides.every((count) => Math.abs(count - Math.round(count)) < 0.01)
    ? slots
    : undefined;
}

export function isToScale(figures: Figures): boolean {
  return scaledSlots(figures) !== undefined;
}

export function slotsOf(figures: Figures): number[] {
  return scaledSlots(figures) ?? figures.bars.map((_, place) => place);
}

export function slotWidthOf(slots: readonly number[], width: number): number {
  return (width - MARGIN.left - MARGIN.right) / ((slots.at(-1) as number) + 1);
}

function ticksOf(
  { bars, binWidth }: Figures,
  slots: readonly number[],
  slotWidth: number,
): Map<number, string> {
  // A bin goes by its upper edge, which is rounder than the highest total in it.
  const edges = bars.map(({ high }) =>
    binWidth ? Number((binNumber(high, binWidth) * binWidth).toPrecision(15)) : high,
  );
  const labels = bars.map((bar, place) => (bar.tail ? bar.label : shortTotal(edges[place] as number)));
  const needed = (8 * Math.max(...labels.map((label) => label.length)) + 8) / slotWidth;
  const every = [1, 2, 5, 10, 20, 25, 50].find((step) => step >= needed) ?? MOST_SLOTS;
  // Start where the ticks fall on round totals.
  const stride = (edges[2] ?? 0) - (edges[1] ?? 0) || 1;
  const anchor =
    slots[bars.findIndex(({ tail }, place) => !tail && (edges[place] as number) % (every * stride) === 0)] ??
    0;
  const ticks = slots.map((slot, place): [number, string] => [slot, labels[place] as string]);
  const regular = ticks.filter(([slot]) => (slot - anchor) % every === 0);
  // One label gives no scale, so long labels go a quarter of the way in from each end.
  const quarter = Math.floor(ticks.length / 4);
  return new Map(
    regular.length > 1
      ? regular
      : ticks.filter((_, place) => place === quarter || place === ticks.length - 1 - quarter),
  );
}

export function plot(figures: Figures, measure: Measure, rolled: Marker | undefined, width: number): Element {
  const { bars, columns } = figures;
  const slots = slotsOf(figures);
  const count = (slots.at(-1) as number) + 1;
  const slotWidth = slotWidthOf(slots, width);
  const share = 0.84 / columns.length;
  const ticks = ticksOf(figures, slots, slotWidth);
  const slotOf = (_: Bar, place: number): number => slots[place] as number;

  const series = columns.map(({ place }, column) => {
    const chance = (bar: Bar): Chance => (bar.chances[column] as Record<Measure, Chance>)[measure];
    const y = (bar: Bar): number => chance(bar).share;
    if (columns.length > 1 && slotWidth * share < THINNEST_BAR) {
      return Plot.line(bars, {
        x: slotOf,
        y,
        stroke: colourOf(place),
        strokeWidth: 2.5,
        strokeDasharray: dashOf(place),
        strokeLinecap: "butt",
      });
    }
    const left = (bar: Bar, at: number): number => slotOf(bar, at) - 0.42 + column * share;
    return Plot.rectY(bars, {
      x1: left,
      x2: (bar: Bar, at: number) => left(bar, at) + share,
      y,
      fill: place === 0 ? colourOf(place) : fillOf(place),
      stroke: place === 0 ? "none" : colourOf(place),
      title: (bar: Bar) => `${bar.label}: ${chance(bar).percent} (${chance(bar).fraction})`,
    });
  });

  const hit =
    rolled === undefined
      ? undefined
      : (slots[bars.findIndex(({ high }) => rolled.total <= high)] ?? count - 1);
  const side = hit === undefined ? 0 : (hit + 0.5) / count;
  const marker =
    rolled === undefined
      ? []
      : [
          Plot.ruleX([hit], { stroke: "var(--ink)", strokeWidth: 2, strokeDasharray: "4 3" }),
          Plot.text([hit], {
            x: Plot.identity,
            text: () =>
              `${columns.length > 1 ? `${letterOf(rolled.place)} rolled` : "Rolled"} ${shortTotal(rolled.total)}`,
            frameAnchor: "top",
            textAnchor: side < 0.15 ? "start" : side > 0.85 ? "end" : "middle",
            dy: -18,
            fill: "var(--ink)",
            fontWeight: 700,
          }),
        ];

  return Plot.plot({
    width,
    height: width < 480 ? 240 : 340,
    marginLeft: MARGIN.left,
    marginRight: MARGIN.right,
    marginTop: MARGIN.top,
    marginBottom: MARGIN.bottom,
    style: { fontSize: "12px", fontFamily: "inherit", overflow: "visible" },
    x: {
      type: "linear",
      domain: [-0.5, count - 0.5],
      ticks: [...ticks.keys()],
      tickFormat: (slot: number) => ticks.get(slot),
      tickSize: 4,
      label: null,
    },
    y: { grid: true, ticks: 5, nice: true, zero: true, tickFormat: "~%", tickSize: 0, label: null },
    marks: [...series, Plot.ruleY([0]), ...marker],
  });
}
