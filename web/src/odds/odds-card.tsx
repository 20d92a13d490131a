import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { printable } from "../../../src/internal.js";
import { MEASURES, type Measure } from "../address.js";
import { Announcer } from "../announcer.js";
import { Switch } from "../switch.js";
import type { Panel } from "./panels.js";
import type { Marker } from "./plot.js";
import { ResultPanel } from "./result-panel.js";
import { Saving } from "./saving.js";
import { TrendPanel } from "./trend-panel.js";
import type { Odds } from "./use-odds.js";

interface Props {
  readonly odds: Odds;
  readonly measure: Measure;
  readonly onMeasure: (measure: Measure) => void;
  /** Each result of the latest roll, to mark on its chart. */
  readonly markers: readonly Marker[];
}

const FORMS = { chart: "Chart", table: "Table" } as const;
const MOST_SPOKEN_WORDS = 8;

export function OddsCard({ odds, measure, onMeasure, markers }: Props): JSX.Element {
  const [form, setForm] = useState<keyof typeof FORMS>("chart");
  const { panels = [], unshown = 0, premises = [] } = odds.answer ?? {};
  const estimated = panels.some(({ figures }) => figures?.columns.some((column) => column.estimated));
  const measurable = panels.length === 0 || panels.some(({ figures }) => figures && !figures.worded);
  const look = { asTable: form === "table", short: panels.length > 1 };
  return (
    <section class="card odds" aria-labelledby="odds-title">
      <div class="card-head">
        <h2 id="odds-title">{estimated ? "Estimated odds" : "Exact odds"}</h2>
        <div class="row">
          {measurable && (
            <Switch legend="Chance of a total" choices={MEASURES} chosen={measure} onChoose={onMeasure} />
          )}
          <Switch legend="Shown as" choices={FORMS} chosen={form} onChoose={setForm} />
        </div>
      </div>
      {odds.pending && <p class="pending">Working out the odds…</p>}
      <div class={look.short ? "figures several" : "figures"} aria-busy={odds.pending}>
        {premises.map((premise) => (
          <p key={premise} class="premise">
            {premise}
          </p>
        ))}
        {panels.map(({ title, figures, outputs, trend }, index) => (
          <div key={index} class="panel">
            {title !== undefined && <h3>{printable(title)}</h3>}
            {figures ? (
              <ResultPanel
                figures={figures}
                title={title}
                measure={measure}
                outputs={outputs}
                markers={markers}
                {...look}
              />
            ) : (
              <TrendPanel trend={trend} {...look} />
            )}
          </div>
        ))}
        {unshown > 0 && <p class="hint">The CSV has {unshown} more results.</p>}
        {odds.failure ? (
          <div class="empty failure" role="alert">
            <p>{odds.failure}</p>
            <button type="button" onClick={odds.retry}>
              Try again
            </button>
          </div>
        ) : (
          panels.length === 0 && !odds.pending && <p class="empty">The odds of a formula appear here.</p>
        )}
      </div>
      <Saving
        odds={odds}
        asTable={look.asTable}
        copied={panels.some(({ trend, outputs }) => trend ?? outputs)}
      />
      <Announcer text={odds.pending ? "" : panels.flatMap(spoken).join(" ")} />
    </section>
  );
}

function spoken({ title, figures, trend }: Panel): string[] {
  if (trend) return [`${title ?? "The result"} is plotted across @${trend.axis.name}.`];
  return figures.columns.map(({ name, summary, passes, estimated }, column) => {
    const words = figures.bars
      .slice(0, MOST_SPOKEN_WORDS)
      .map(({ labels, chances }) => `${labels.exactly} ${chances[column]?.exactly.percent}`);
    const said = !summary
      ? words.join(", ")
      : passes
        ? `passes ${passes}`
        : `mean ${summary.mean}, range ${summary.range}`;
    return `${estimated ? "Simulation of " : ""}${name}: ${said}.`;
  });
}
