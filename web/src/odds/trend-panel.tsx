import * as Plot from "@observablehq/plot";
import type { JSX } from "preact";
import { useCallback } from "preact/hooks";
import { Chart } from "./chart.js";
import type { Point } from "./findings.js";
import { frame, slotWidthOf, Y_AXIS } from "./frame.js";
import type { Trend } from "./panels.js";
import { colourOf, dashOf, Legend } from "./series-key.js";

const MOST_LINES = 12;
const NARROWEST_DOTTED = 10;

interface Props {
  readonly trend: Trend;
  readonly asTable: boolean;
  readonly short: boolean;
}

export function TrendPanel({ trend, asTable, short }: Props): JSX.Element {
  const { axis, figure } = trend;
  const lines = trend.lines.slice(0, MOST_LINES);
  const caption = `${figure} as @${axis.name} goes from ${axis.values[0]} to ${axis.values.at(-1)}`;
  const draw = useCallback((width: number) => plot({ ...trend, lines }, width, short), [trend, short]);
  const readout = (slot: number): string =>
    `@${axis.name} = ${axis.values[slot]}: ${lines.map(({ name, points }) => `${name} ${points[slot]?.text}`).join(" · ")}`;
  return (
    <>
      <p class="caption">{caption}</p>
      {asTable ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a table that scrolls must be reachable by keyboard
        <div class="scroller" tabIndex={0}>
          <table aria-label={caption}>
            <thead>
              <tr>
                {[`@${axis.name}`, ...lines.map(({ name }) => name)].map((name, column) => (
                  <th key={column} scope="col">
                    {name}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {axis.values.map((value, row) => (
                <tr key={value}>
                  <th scope="row">{value}</th>
                  {lines.map(({ points }, column) => (
                    <td key={column}>{points[row]?.text}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      ) : (
        <>
          {lines[0]?.name !== figure && <Legend lines={lines} />}
          <Chart
            label={`Chart: ${caption}`}
            data={trend}
            slots={axis.values.length}
            draw={draw}
            readout={readout}
            hint="Point at the chart for its figures."
          />
        </>
      )}
      {trend.lines.length > MOST_LINES && (
        <p class="hint">These are the first {MOST_LINES} words. The CSV has them all.</p>
      )}
      {lines.some(({ points }) => points.some(({ value }) => value === undefined)) && (
        <p class="hint">A mean is unknown where too much lies in the rare rolls that are left out.</p>
      )}
    </>
  );
}

function plot(
  { axis: { values }, figure, lines, reach = [] }: Trend,
  width: number,
  short: boolean,
): Element {
  const slotWidth = slotWidthOf(values.length, width);
  const needed = (8 * Math.max(...values.map((value) => String(value).length)) + 10) / slotWidth;
  const every = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((step) => step >= needed) ?? 1000;
  const round = [...values.entries()].filter(([, value]) => value % every === 0);
  const ticks = round.length > 0 ? round : [...values.entries()].slice(0, 1);
  const at = { x: (_: Point, slot: number) => slot, y: ({ value }: Point) => value ?? Number.NaN };
  return Plot.plot({
    ...frame(values.length, new Map(ticks.map(([slot, value]) => [slot, String(value)])), width, short),
    y: { ...Y_AXIS, tickFormat: figure === "Mean" ? shortTick : "~%" },
    marks: [
      Plot.ruleY([0]),
      Plot.ruleY(reach, { stroke: "none" }),
      ...lines.flatMap(({ style, points }) => [
        Plot.line(points, {
          ...at,
          stroke: colourOf(style),
          strokeWidth: 2.5,
          strokeDasharray: dashOf(style),
          strokeLinecap: "butt",
        }),
        slotWidth < NARROWEST_DOTTED ? null : Plot.dot(points, { ...at, fill: colourOf(style), r: 3.5 }),
      ]),
    ],
  });
}

/** Fits the margin. */
function shortTick(mean: number): string {
  return mean.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
}
