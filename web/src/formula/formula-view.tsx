import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { DiceError, explain, type Formula, parse, roll } from "../../../src/index.js";
import { readNumber } from "../../../src/notation/number.js";
import { DIALECT_NAMES, type DialectName } from "../../../src/notation/read.js";
import type { State } from "../address.js";
import { attempt } from "../attempt.js";
import { ignoreDoubleClick } from "../double-click.js";
import { keyOf, type Refusal, type Subject } from "../odds/messages.js";
import { OddsCard } from "../odds/odds-card.js";
import type { Marker } from "../odds/plot.js";
import { SERIES_STYLES, SeriesFills } from "../odds/series-key.js";
import { useOdds } from "../odds/use-odds.js";
import { addToHistory, type KeptEntry, storedHistory } from "../rolls/history.js";
import { HistoryCard } from "../rolls/history-card.js";
import { RollCard } from "../rolls/roll-card.js";
import { SimulationOffer } from "../simulation/offer.js";
import { useSimulations } from "../simulation/use-simulations.js";
import { useStored } from "../storage/use-stored.js";
import type { Change } from "../use-address.js";
import { type Example, Examples } from "./examples.js";
import { Field, fieldId } from "./field.js";

interface Props {
  readonly state: State;
  readonly change: Change;
}

/** A field's text, as it was read. */
interface Line {
  readonly place: number;
  readonly formula: Formula | DiceError;
  readonly subject: Subject;
  readonly key: string;
}

export function FormulaView({ state, change }: Props): JSX.Element {
  const { formulas, dialect } = state;
  const lines = useMemo(() => linesOf(state), [formulas, dialect, state.variables]);
  const entries = useStored(storedHistory);
  // Of this tab's last roll and its last refusal, with the key of what was rolled.
  const [rolled, setRolled] = useState<{ key: string; entry: KeptEntry }>();
  const [refused, setRefused] = useState<{ key: string; error: DiceError; after: string | undefined }>();
  const simulations = useSimulations(lines.map(({ subject }) => subject));
  const odds = useOdds(
    lines
      .filter(({ formula }) => !(formula instanceof DiceError))
      .map(({ place, subject }) => ({ place, subject, estimate: simulations.runOf(subject)?.estimate })),
  );
  const names = [...new Set(lines.flatMap(({ formula }) => needsOf(formula)))];
  const newest = entries.at(-1);
  const own = rolled?.entry.key === newest?.key ? rolled : undefined;

  function faultIn({ formula, subject, key }: Line): Refusal | undefined {
    if (refused?.key === key) return refused.error;
    if (formula instanceof DiceError) return subject.text.trim() ? formula : undefined;
    const refusal = simulations.runOf(subject)?.refusal ?? odds.answer?.refusals.get(key);
    return refusal?.simulable ? undefined : refusal;
  }

  function offerFor({ subject, key }: Line): JSX.Element | undefined {
    const run = simulations.runOf(subject);
    const refusal = odds.answer?.refusals.get(key);
    if (run ? run.refusal : !refusal?.simulable) return undefined;
    const [start, stop] = [() => simulations.start(subject), () => simulations.stop(subject)];
    return <SimulationOffer reason={refusal?.message} run={run} onStart={start} onStop={stop} />;
  }

  function rollLine({ subject, key }: Line): void {
    const result = attempt(() => roll(subject.text, subject));
    setRefused(result instanceof DiceError ? { key, error: result, after: newest?.key } : undefined);
    if (!(result instanceof DiceError)) setRolled({ key, entry: addToHistory([result]) });
  }

  function marker(): Marker | undefined {
    const column = odds.answer?.figures?.columns.find(({ place }) => lines[place]?.key === own?.key);
    const total = own?.entry.results[0]?.roll?.total;
    return column && total !== undefined && !odds.pending ? { place: column.place, total } : undefined;
  }

  /** Waits for the fields to be drawn. */
  function focusOn(place: number): void {
    setTimeout(() => document.getElementById(fieldId(place))?.focus());
  }

  function add(): void {
    ignoreDoubleClick();
    change({ formulas: [...formulas, ""] });
    focusOn(formulas.length);
  }

  function remove(place: number): void {
    ignoreDoubleClick();
    change({ formulas: formulas.toSpliced(place, 1) }, "undoable");
    focusOn(Math.max(place - 1, 0));
  }

  function tryExample({ formulas, variables = {} }: Example): void {
    ignoreDoubleClick();
    change({ formulas, dialect: "standard", variables: new Map(Object.entries(variables)) }, "undoable");
    document.getElementById(fieldId(0))?.focus();
  }

  return (
    <>
      <SeriesFills />
      <div class="column">
        <section class="card formulas" aria-labelledby="formula-title">
          <div class="card-head">
            <h2 id="formula-title">Formula</h2>
            <DialectChoice dialect={dialect} onChoose={(dialect) => change({ dialect })} />
          </div>
          {lines.map((line) => (
            <Field
              key={line.place}
              place={line.place}
              text={line.subject.text}
              compared={lines.length > 1}
              words={line.formula instanceof DiceError ? undefined : explain(line.formula)}
              fault={faultIn(line)}
              onInput={(text) => change({ formulas: formulas.with(line.place, text) })}
              onRoll={() => rollLine(line)}
              onRemove={() => remove(line.place)}
            >
              {offerFor(line)}
            </Field>
          ))}
          <div class="row">
            {names.map((name) => (
              <label key={name} class="inline variable">
                <span>@{name}</span>
                <input
                  class="short"
                  onKeyDown={({ key }) =>
                    key === "Enter" &&
                    rollLine(lines.find(({ formula }) => needsOf(formula).includes(name)) as Line)
                  }
                  value={state.variables.get(name) ?? ""}
                  onInput={(event) =>
                    change({ variables: new Map(state.variables).set(name, event.currentTarget.value) })
                  }
                />
              </label>
            ))}
            {formulas.length < SERIES_STYLES.length && (
              <button type="button" class="quiet" onClick={add}>
                + Add a formula to compare
              </button>
            )}
          </div>
        </section>
        <RollCard
          entry={own?.entry ?? newest}
          fresh={own !== undefined}
          refused={refused !== undefined && refused.after === newest?.key}
        />
        <HistoryCard entries={entries} />
      </div>
      <div class="column">
        <OddsCard
          odds={odds}
          compared={formulas.length > 1}
          measure={state.measure}
          onMeasure={(measure) => change({ measure })}
          rolled={marker()}
        />
        <Examples onChoose={tryExample} />
      </div>
    </>
  );
}

function needsOf(formula: Formula | DiceError): readonly string[] {
  return formula instanceof DiceError ? [] : formula.variables;
}

function linesOf({ formulas, dialect, variables }: State): Line[] {
  return formulas.map((text, place) => {
    const formula = attempt(() => parse(text, { dialect }));
    // Text that is no number goes on as it is, so that the refusal quotes it.
    const values = needsOf(formula).flatMap((name) => {
      const typed = variables.get(name)?.trim();
      return typed ? [[name, readNumber(typed) ?? typed] as const] : [];
    });
    const subject = { text, dialect, variables: Object.fromEntries(values) };
    return { place, formula, subject, key: keyOf(subject) };
  });
}

interface ChoiceProps {
  readonly dialect: DialectName;
  readonly onChoose: (dialect: DialectName) => void;
}

function DialectChoice({ dialect, onChoose }: ChoiceProps): JSX.Element {
  return (
    <div class="inline">
      <label for="dialect">Dialect</label>
      <select
        id="dialect"
        value={dialect}
        onChange={(event) => onChoose(event.currentTarget.value as DialectName)}
      >
        {DIALECT_NAMES.map((name) => (
          <option key={name} value={name}>
            {name.charAt(0).toUpperCase() + name.slice(1)}
          </option>
        ))}
      </select>
    </div>
  );
}
