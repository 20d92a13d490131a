import type { JSX } from "preact";
import { useCallback } from "preact/hooks";
import { printable } from "../../../src/internal.js";
import { MEASURES, type Measure } from "../address.js";
import { Chart } from "./chart.js";
import type { Bar, Column, Figures } from "./figures.js";
import { OddsTable } from "./odds-table.js";
import { Outputs } from "./outputs.js";
import { type Marker, plot } from "./plot.js";
import { Legend, SeriesKey } from "./series-key.js";
import { WordBars } from "./word-bars.js";

interface Props {
  readonly figures: Figures;
  readonly title: string | undefined;
  readonly asTable: boolean;
  /** Whether other charts need room too. */
  readonly short: boolean;
  readonly measure: Measure;
  /** All the outputs of a program that has several. The chart may have only the first. */
  readonly outputs: readonly Column[] | undefined;
  /** Each result of the latest roll. */
  readonly markers: readonly Marker[];
}

/** The odds of one result, beside those that it is compared with. */
export function ResultPanel({
  figures,
  title,
  asTable,
  short,
  measure,
  outputs,
  markers,
}: Props): JSX.Element {
  const { columns, bars, worded } = figures;
  const compared = columns.some(({ label }) => label);
  const of = title === undefined ? "odds" : `the odds of ${title}`;
  const rolled = markers.find((marker) =>
    columns.some(({ index, result }) => index === marker.index && result === marker.result),
  );
  const draw = useCallback(
    (width: number) => plot(figures, measure, rolled, width, short, outputs !== undefined),
    [figures, measure, rolled?.index, rolled?.total, short],
  );
  const summaries = columns.map((column) => (
    // Under a name, a check's two bars say it all.
    <Summary key={column.index} column={column} compared={compared} brief={worded && short} />
  ));

  function readout(slot: number): string {
    const bar = bars[slot] as Bar;
    const chances = columns.map(({ label }, at) => {
      const chance = bar.chances[at]?.[measure];
      const fraction = outputs && columns.length > 2 ? "" : ` (${chance?.fraction})`;
      return `${label && `${label} `}${chance?.percent}${fraction}`;
    });
    return `${bar.labels[measure]}: ${chances.join(" · ")}`;
  }

  return (
    <>
      {/* Several summaries would push the chart out of view. */}
      {!compared && summaries}
      {outputs && <p class="caption">The chance of {MEASURES[measure].toLowerCase()} each total</p>}
      {outputs && !asTable && (
        <Legend lines={columns.map(({ label, index }) => ({ name: label, style: index }))} />
      )}
      {asTable ? (
        <OddsTable figures={figures} label={`Table of ${of}`} measure={worded ? "exactly" : measure} />
      ) : worded ? (
        <WordBars figures={figures} label={`Chart of ${of}`} rolled={rolled} />
      ) : (
        <Chart
          label={`Chart of ${of}`}
          data={figures}
          slots={bars.length}
          draw={draw}
          readout={readout}
          hint={outputs ? "Point at the chart for its figures." : "Point at a bar for its fraction."}
        />
      )}
      {!asTable && !figures.toScale && <p class="hint">The totals are in order, but not to scale.</p>}
      {outputs ? <Outputs outputs={outputs} charted={columns.length} /> : compared && summaries}
      <Versus figures={figures} />
      {figures.notes.map((note) => (
        <p key={note} class="hint">
          {note}
        </p>
      ))}
    </>
  );
}

interface SummaryProps {
  readonly column: Column;
  readonly compared: boolean;
  readonly brief: boolean;
}

function Summary({ column, compared, brief }: SummaryProps): JSX.Element | null {
  const { index, name, summary, passes, estimated } = column;
  const figures =
    !summary || (brief && !estimated)
      ? undefined
      : passes
        ? { "Chance to pass": passes, Mean: summary.mean }
        : {
            Mean: summary.mean,
            "Spread (SD)": summary.deviation,
            Median: summary.median,
            Range: summary.range,
          };
  if (!figures && !estimated) return null;
  return (
    <div class={compared ? "summary compared" : "summary"}>
      {(compared || estimated) && (
        <p class="subject">
          {compared && <SeriesKey index={index} />} <code>{printable(name)}</code>{" "}
          {estimated && <span class="badge">Simulation</span>}
        </p>
      )}
      {figures && (
        <dl>
          {Object.entries(figures).map(([term, figure]) => {
            const [main, aside] = figure.split(/ \(([^()]*)\)$/);
            return (
              <div key={term}>
                <dt>{term}</dt>
                <dd>
                  <strong>{main}</strong> {aside && <small>{aside}</small>}
                </dd>
              </div>
            );
          })}
        </dl>
      )}
    </div>
  );
}

function Versus({ figures }: { readonly figures: Figures }): JSX.Element | null {
  const [a, b] = figures.columns.map(({ label }) => label);
  if (!figures.versus) return null;
  const { higher, equal, lower } = figures.versus;
  return (
    <p class="versus">
      {a} is higher than {b} <strong>{higher}</strong>, equal <strong>{equal}</strong>, lower{" "}
      <strong>{lower}</strong>.
    </p>
  );
}
