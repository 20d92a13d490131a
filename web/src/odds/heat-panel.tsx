import * as Plot from "@observablehq/plot";
import type { JSX } from "preact";
import { useCallback } from "preact/hooks";
import { Chart } from "./chart.js";
import { frame, MARGIN } from "./frame.js";
import type { Heat } from "./heat.js";

const LETTER_WIDTH = 7;
const LONGEST_LABEL = 14;
const NARROWEST_WITH_FIGURE = 50;

/** Two results together: the stronger a cell's colour, the likelier its pair. */
export function HeatPanel({
  heat,
  asTable,
}: {
  readonly heat: Heat;
  readonly asTable: boolean;
}): JSX.Element {
  const { names, down, across, cells, notes } = heat;
  const caption = `The chance of each ${names[0]} (down) with each ${names[1]} (across)`;
  const most = cells
    .slice(0, -1)
    .flatMap((row) => row.slice(0, -1))
    .reduce((a, b) => (b.share > a.share ? b : a));
  const left = Math.max(
    MARGIN.left,
    12 + LETTER_WIDTH * Math.max(...down.map((label) => short(label).length)),
  );
  const draw = useCallback((width: number) => plot(heat, width, left), [heat]);
  const readout = (column: number): string => {
    const chances = down.flatMap((label, row) =>
      cells[row]?.[column]?.share ? `${label} ${cells[row][column].percent}` : [],
    );
    return `${names[1]} ${across[column]}, with ${names[0]}: ${chances.join(" · ") || "none"}`;
  };
  return (
    <>
      <p class="caption">{caption}</p>
      {!asTable && <p class="caption">The strongest colour is {most.percent}.</p>}
      {asTable ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a table that scrolls must be reachable by keyboard
        <div class="scroller" tabIndex={0}>
          <table aria-label={caption}>
            <thead>
              <tr>
                {[names[0], ...across, "any"].map((label, column) => (
                  <th key={column} scope="col">
                    {label}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {cells.map((row, index) => (
                <tr key={index}>
                  <th scope="row">{down[index] ?? "any"}</th>
                  {row.map(({ percent }, column) => (
                    <td key={column}>{percent}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      ) : (
        <Chart
          label={`Heat map: ${caption}`}
          data={heat}
          slots={across.length}
          left={left}
          draw={draw}
          readout={readout}
          hint="Point at a column for its chances."
        />
      )}
      {notes.map((note) => (
        <p key={note} class="hint">
          {note}
        </p>
      ))}
    </>
  );
}

function short(label: string, longest = LONGEST_LABEL): string {
  return label.length > longest ? `${label.slice(0, longest - 1)}…` : label;
}

function plot({ down, across, cells }: Heat, width: number, left: number): Element {
  const slotWidth = (width - left - MARGIN.right) / across.length;
  const shown = down
    .flatMap((_, row) =>
      across.map((_, column) => ({ row, column, share: 0, percent: "", ...cells[row]?.[column] })),
    )
    .filter(({ share }) => share > 0);
  const most = Math.max(...shown.map(({ share }) => share));
  // The root keeps rare pairs in sight beside a common one.
  const depth = ({ share }: { share: number }): number => 0.08 + 0.92 * Math.sqrt(share / most);
  const room = Math.max(LONGEST_LABEL / 2, Math.floor(slotWidth / LETTER_WIDTH) - 1);
  const labels = across.map((label) => short(label, room));
  const every = Math.ceil((LETTER_WIDTH * (1 + Math.max(...labels.map(({ length }) => length)))) / slotWidth);
  const ticks = new Map([...labels.entries()].filter(([column]) => column % every === 0));
  return Plot.plot({
    ...frame(across.length, ticks, width, false),
    height: MARGIN.top + MARGIN.bottom + Math.max(22 * down.length, 160),
    marginLeft: left,
    opacity: { type: "identity" },
    y: {
      domain: [down.length - 0.5, -0.5],
      ticks: [...down.keys()],
      tickFormat: (row: number) => short(down[row] ?? ""),
      tickSize: 0,
      label: null,
    },
    marks: [
      Plot.rect(shown, {
        x1: ({ column }) => column - 0.5,
        x2: ({ column }) => column + 0.5,
        y1: ({ row }) => row - 0.5,
        y2: ({ row }) => row + 0.5,
        inset: 0.5,
        fill: "var(--series-0)",
        fillOpacity: depth,
        title: ({ row, column, percent }) => `${down[row]} with ${across[column]}: ${percent}`,
      }),
      slotWidth < NARROWEST_WITH_FIGURE
        ? null
        : Plot.text(shown, {
            x: "column",
            y: "row",
            text: "percent",
            fill: (cell) => (depth(cell) > 0.75 ? "var(--card)" : "var(--ink)"),
          }),
    ],
  });
}
