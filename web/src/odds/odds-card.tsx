import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { printable } from "../../../src/core/quote.js";
import { letterOf } from "../../../src/format/odds/series.js";
import { Action } from "../action.js";
import { MEASURES, type Measure } from "../address.js";
import { Announcer } from "../announcer.js";
import { Chart } from "./chart.js";
import type { Column, Figures } from "./figures.js";
import { OddsTable } from "./odds-table.js";
import type { Marker } from "./plot.js";
import { SeriesKey } from "./series-key.js";
import type { Odds } from "./use-odds.js";

interface Props {
  readonly odds: Odds;
  readonly compared: boolean;
  readonly measure: Measure;
  readonly onMeasure: (measure: Measure) => void;
  /** The latest total, to mark on the chart. */
  readonly rolled: Marker | undefined;
}

const FORMS = { chart: "Chart", table: "Table" } as const;

export function OddsCard({ odds, compared, measure, onMeasure, rolled }: Props): JSX.Element {
  const [form, setForm] = useState<keyof typeof FORMS>("chart");
  const figures = odds.answer?.figures;
  const estimated = figures?.columns.some((column) => column.estimated);
  const shown = figures?.worded ? "exactly" : measure;
  const summaries = figures?.columns.map((column) => (
    <Summary key={column.place} column={column} compared={compared} />
  ));
  return (
    <section class="card odds" aria-labelledby="odds-title">
      <div class="card-head">
        <h2 id="odds-title">{estimated ? "Estimated odds" : "Exact odds"}</h2>
        <div class="row">
          <Switch legend="Shown as" choices={FORMS} chosen={form} onChoose={setForm} />
          <Action
            class="csv"
            can={Boolean(figures) && !odds.pending && !odds.writingCsv}
            onClick={odds.downloadCsv}
          >
            {odds.writingCsv ? "Writing…" : "Download CSV"}
          </Action>
          {!figures?.worded && (
            <Switch legend="Chance of a total" choices={MEASURES} chosen={measure} onChoose={onMeasure} />
          )}
        </div>
      </div>
      {odds.pending && <p class="working">Working out the odds…</p>}
      <div class="figures" aria-busy={odds.pending}>
        {figures ? (
          <>
            {/* Several summaries would push the chart out of view. */}
            {!compared && summaries}
            {form === "chart" ? (
              <Chart figures={figures} measure={shown} compared={compared} rolled={rolled} />
            ) : (
              <OddsTable figures={figures} measure={shown} compared={compared} />
            )}
            {compared && summaries}
            <Versus figures={figures} />
            {figures.notes.map((note) => (
              <p key={note} class="hint">
                {note}
              </p>
            ))}
          </>
        ) : odds.failure ? (
          <div class="empty failure" role="alert">
            <p>{odds.failure}</p>
            <button type="button" onClick={odds.retry}>
              Try again
            </button>
          </div>
        ) : (
          !odds.pending && <p class="empty">The odds of a formula appear here.</p>
        )}
      </div>
      <Announcer text={(!odds.pending && figures?.columns.map(spoken).join(" ")) || ""} />
    </section>
  );
}

function spoken({ name, summary, passes, estimated }: Column): string {
  const figures = passes ? `passes ${passes}` : `mean ${summary.mean}, range ${summary.range}`;
  return `${estimated ? "Simulation of " : ""}${name}: ${figures}.`;
}

interface SwitchProps<Choice extends string> {
  readonly legend: string;
  readonly choices: Readonly<Record<Choice, string>>;
  readonly chosen: Choice;
  readonly onChoose: (choice: Choice) => void;
}

function Switch<Choice extends string>({
  legend,
  choices,
  chosen,
  onChoose,
}: SwitchProps<Choice>): JSX.Element {
  return (
    <fieldset class="switch">
      <legend class="unseen">{legend}</legend>
      {(Object.keys(choices) as Choice[]).map((choice) => (
        <label key={choice}>
          <input type="radio" name={legend} checked={choice === chosen} onChange={() => onChoose(choice)} />
          {choices[choice]}
        </label>
      ))}
    </fieldset>
  );
}

function Summary({ column, compared }: { readonly column: Column; readonly compared: boolean }): JSX.Element {
  const { place, name, summary, passes, estimated } = column;
  const figures = passes
    ? { "Chance to pass": passes, Mean: summary.mean }
    : { Mean: summary.mean, "Spread (SD)": summary.deviation, Median: summary.median, Range: summary.range };
  return (
    <div class={compared ? "summary compared" : "summary"}>
      {(compared || estimated) && (
        <p class="subject">
          {compared && <SeriesKey place={place} />} <code>{printable(name)}</code>{" "}
          {estimated && <span class="badge">Simulation</span>}
        </p>
      )}
      <dl>
        {Object.entries(figures).map(([term, figure]) => {
          const [main, aside] = figure.split(/ \((.*)\)$/);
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
    </div>
  );
}

function Versus({ figures }: { readonly figures: Figures }): JSX.Element | null {
  const [a, b] = figures.columns.map(({ place }) => letterOf(place));
  if (!figures.versus) return null;
  const { higher, equal, lower } = figures.versus;
  return (
    <p class="versus">
      {a} is higher than {b} <strong>{higher}</strong>, equal <strong>{equal}</strong>, lower{" "}
      <strong>{lower}</strong>.
    </p>
  );
}
