import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { printable } from "../../../src/internal.js";
import { MEASURES, type Measure } from "../address.js";
import { Announcer } from "../announcer.js";
import { Switch } from "../switch.js";
import type { Pair } from "./heat.js";
import { HeatPanel } from "./heat-panel.js";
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
  readonly pair: Pair | undefined;
  readonly onPair: (pair: Pair | undefined) => void;
}

const FORMS = { chart: "Chart", table: "Table" } as const;
const MOST_SPOKEN_WORDS = 8;

export function OddsCard({ odds, measure, onMeasure, markers, pair, onPair }: Props): JSX.Element {
  const [form, setForm] = useState<keyof typeof FORMS>("chart");
  const { premises = [], pairable, heat } = odds.answer ?? {};
  const { panels = [], unshown = 0 } = (typeof heat !== "object" && odds.answer) || {};
  const estimated = panels.some(({ figures }) => figures?.columns.some((column) => column.estimated));
  const measurable =
    (panels.length === 0 && !heat) || panels.some(({ figures }) => figures && !figures.worded);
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
      {pairable && <PairChoice names={pairable} pair={pair} onPair={onPair} />}
      {odds.pending && <p class="pending">Working out the odds…</p>}
      <div class={look.short ? "figures several" : "figures"} aria-busy={odds.pending}>
        {premises.map((premise) => (
          <p key={premise} class="premise">
            {premise}
          </p>
        ))}
        {typeof heat === "string" && <p class="note">{heat}</p>}
        {typeof heat === "object" && (
          <div class="panel">
            <HeatPanel heat={heat} asTable={look.asTable} />
          </div>
        )}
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
          panels.length === 0 &&
          !heat &&
          !odds.pending && <p class="empty">The odds of a formula appear here.</p>
        )}
      </div>
      <Saving
        odds={odds}
        asTable={look.asTable}
        copied={typeof heat === "object" || panels.some(({ trend, outputs }) => trend ?? outputs)}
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

interface PairProps extends Pick<Props, "pair" | "onPair"> {
  readonly names: readonly string[];
}

function PairChoice({ names, pair, onPair }: PairProps): JSX.Element {
  const shown = pair?.every((index) => index < names.length) ? pair : ([0, 1] as const);
  return (
    <div class="row pairing">
      <label class="inline">
        <input
          type="checkbox"
          checked={pair !== undefined}
          onChange={() => onPair(pair ? undefined : shown)}
        />
        See two together
      </label>
      {pair &&
        ["Down", "Across"].map((label, side) => (
          <select
            key={label}
            aria-label={label}
            value={shown[side]}
            onChange={({ currentTarget: { selectedIndex: index } }) => {
              // Taking the other one's result swaps the two.
              const other = shown[1 - side] === index ? shown[side] : shown[1 - side];
              onPair(side === 0 ? [index, other as number] : [other as number, index]);
            }}
          >
            {names.map((name, index) => (
              <option key={index} value={index}>
                {name}
              </option>
            ))}
          </select>
        ))}
    </div>
  );
}
