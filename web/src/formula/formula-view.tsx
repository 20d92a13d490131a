import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { type DialectName, DiceError, type Roll, rollAll, type Suggestion } from "../../../src/index.js";
import { DIALECT_NAMES } from "../../../src/internal.js";
import type { State } from "../address.js";
import { attempt } from "../attempt.js";
import { ignoreDoubleClick } from "../double-click.js";
import { NotationCard } from "../guide/notation-card.js";
import type { Example } from "../guide/recipes.js";
import { RecipesCard } from "../guide/recipes-card.js";
import { Offer } from "../jobs/offer.js";
import { useJobs } from "../jobs/use-jobs.js";
import type { Refusal } from "../odds/findings.js";
import { OddsCard } from "../odds/odds-card.js";
import type { Marker } from "../odds/plot.js";
import { SERIES_STYLES, SeriesFills } from "../odds/series-key.js";
import type { Subject } from "../odds/subject.js";
import { useOdds } from "../odds/use-odds.js";
import { addToHistory, type KeptEntry, storedHistory } from "../rolls/history.js";
import { HistoryCard } from "../rolls/history-card.js";
import { RollCard } from "../rolls/roll-card.js";
import { useStored } from "../storage/use-stored.js";
import type { Change } from "../use-address.js";
import { titled } from "./fault.js";
import { Field, fieldId } from "./field.js";
import { type Line, linesOf } from "./lines.js";
import { VariableFields } from "./variables.js";

interface Props {
  readonly state: State;
  readonly change: Change;
}

export function FormulaView({ state, change }: Props): JSX.Element {
  const { formulas, dialect } = state;
  const lines = useMemo(() => linesOf(state), [formulas, dialect, state.variables]);
  const entries = useStored(storedHistory);
  // Of this tab's last roll and its last refusal, with the key of what was rolled.
  const [rolled, setRolled] = useState<{ key: string; entry: KeptEntry }>();
  const [refused, setRefused] = useState<{ key: string; error: DiceError; after: string | undefined }>();
  const jobs = useJobs(lines.map(({ subject }) => subject));
  const odds = useOdds(
    lines
      .filter(({ formula, badRange }) => !(formula instanceof DiceError || badRange))
      .map(({ place, subject }) => ({ place, subject, parcel: jobs.jobOf(subject)?.parcel })),
  );
  const newest = entries.at(-1);
  const own = rolled?.entry.key === newest?.key ? rolled : undefined;

  function refusalOf({ subject, key }: Line): Refusal | undefined {
    return jobs.jobOf(subject)?.refusal ?? odds.answer?.refusals.get(key);
  }

  function faultIn(line: Line): Refusal | undefined {
    const { formula, badRange, subject, key } = line;
    if (refused?.key === key) return refused.error;
    if (formula instanceof DiceError) return subject.text.trim() ? formula : undefined;
    const refusal = badRange ?? refusalOf(line);
    return refusal && "methods" in refusal ? undefined : refusal;
  }

  function offerFor(line: Line): JSX.Element | undefined {
    const [{ subject }, refusal] = [line, refusalOf(line)];
    return (
      refusal?.methods && (
        <Offer
          refusal={refusal}
          job={jobs.jobOf(subject)}
          onStart={(method) => jobs.start(subject, method, refusal)}
          onStop={() => jobs.stop(subject)}
        />
      )
    );
  }

  function rollLine({ subject, badRange, key }: Line): void {
    const result = badRange ?? attempt(() => rollsOf(subject));
    setRefused(result instanceof DiceError ? { key, error: result, after: newest?.key } : undefined);
    if (!(result instanceof DiceError)) setRolled({ key, entry: addToHistory(result) });
  }

  function markers(): Marker[] {
    const line = lines.find(({ key }) => key === own?.key);
    if (!own || !line || odds.pending) return [];
    return own.entry.results.flatMap(({ roll }, result) =>
      roll ? { place: line.place, result, total: roll.total, word: roll.word } : [],
    );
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

  function take(place: number, { text, dialect: other = dialect }: Suggestion): void {
    ignoreDoubleClick();
    change({ formulas: formulas.with(place, text), dialect: other as DialectName }, "undoable");
    focusOn(place);
  }

  function tryExample({ formulas, variables = {} }: Example): void {
    ignoreDoubleClick();
    change({ formulas, dialect: "standard", variables: new Map(Object.entries(variables)) }, "undoable");
    document.getElementById(fieldId(0))?.focus({ preventScroll: true });
    scrollTo(0, 0);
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
              formula={line.formula instanceof DiceError ? undefined : line.formula}
              fault={faultIn(line)}
              onInput={(text) => change({ formulas: formulas.with(line.place, text) })}
              onTake={(suggestion) => take(line.place, suggestion)}
              onRoll={() => rollLine(line)}
              onRemove={() => remove(line.place)}
            >
              {offerFor(line)}
            </Field>
          ))}
          <VariableFields
            names={[...new Set(lines.flatMap(({ needs }) => needs))]}
            values={state.variables}
            onInput={(name, typed) => change({ variables: new Map(state.variables).set(name, typed) })}
            onRoll={(name) => rollLine(lines.find(({ needs }) => needs.includes(name)) as Line)}
          />
          <div class="row more">
            {formulas.length < SERIES_STYLES.length && (
              <button type="button" class="quiet" aria-label="Compare: add a formula" onClick={add}>
                + Compare
              </button>
            )}
            <button type="button" class="quiet onward" onClick={() => goTo("recipes-title")}>
              Recipes
            </button>
            <button type="button" class="quiet" onClick={() => goTo("notation-title")}>
              Notation
            </button>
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
          markers={markers()}
        />
        <RecipesCard onChoose={tryExample} />
      </div>
      <NotationCard onChoose={tryExample} />
    </>
  );
}

function rollsOf({ text, dialect, variables, axis }: Subject): Roll[] {
  if (axis && Object.hasOwn(variables, axis.name))
    throw new DiceError("INVALID", `@${axis.name} is a range. Give it one value to roll.`);
  return rollAll(text, { dialect, variables });
}

/** Not by a link to a fragment, which would be a step in the address's history. */
function goTo(heading: string): void {
  document.getElementById(heading)?.focus({ preventScroll: true });
  document.getElementById(heading)?.closest("section")?.scrollIntoView();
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
            {titled(name)}
          </option>
        ))}
      </select>
    </div>
  );
}
