// What every chart shares: numbered slots of one width, inside fixed margins.
import type * as Plot from "@observablehq/plot";

export const MARGIN = { left: 44, right: 12, top: 28, bottom: 28 };

export function slotWidthOf(slots: number, width: number): number {
  return (width - MARGIN.left - MARGIN.right) / slots;
}

/** A `short` chart leaves room for others in the window. */
export function frame(
  slots: number,
  ticks: ReadonlyMap<number, string>,
  width: number,
  short: boolean,
): Plot.PlotOptions {
  return {
    width,
    height: short ? 190 : width < 480 ? 240 : 320,
    marginLeft: MARGIN.left,
    marginRight: MARGIN.right,
    marginTop: MARGIN.top,
    marginBottom: MARGIN.bottom,
    style: { fontSize: "12px", fontFamily: "inherit", overflow: "visible" },
    x: {
      type: "linear",
      domain: [-0.5, slots - 0.5],
      ticks: [...ticks.keys()],
      tickFormat: (slot: number) => ticks.get(slot),
      tickSize: 4,
      label: null,
    },
  };
}

export const Y_AXIS = { grid: true, ticks: 5, nice: true, zero: true, tickSize: 0, label: null } as const;
