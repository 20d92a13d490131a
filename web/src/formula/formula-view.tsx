import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { DiceError, type Suggestion } from "../../../src/index.js";
import { excerpt, letterOf } from "../../../src/internal.js";
import { addressOf } from "../address.js";
import { CopyLink } from "../copy-link.js";
import { ignoreDoubleClick } from "../double-click.js";
import { NotationCard } from "../guide/notation-card.js";
import type { Example } from "../guide/recipes.js";
import { RecipesCard } from "../guide/recipes-card.js";
import { Offer } from "../jobs/offer.js";
import { useJobs } from "../jobs/use-jobs.js";
import { LANGUAGES, languageOf, nameOf, titled } from "../language.js";
import type { Refusal } from "../odds/findings.js";
import type { Pair } from "../odds/heat.js";
import { OddsCard } from "../odds/odds-card.js";
import type { Marker } from "../odds/plot.js";
import { SERIES_STYLES, SeriesFills } from "../odds/series-key.js";
import { useOdds } from "../odds/use-odds.js";
import { StrategyCard } from "../play/strategy-card.js";
import { storedHistory } from "../rolls/history.js";
import { HistoryCard } from "../rolls/history-card.js";
import { RollCard } from "../rolls/roll-card.js";
import { useStored } from "../storage/use-stored.js";
import type { Address } from "../use-address.js";
import { Field, fieldId } from "./field.js";
import { changedBy, type Line, linesOf } from "./lines.js";
import { UndoBar } from "./undo-bar.js";
import { useRolling } from "./use-rolling.js";
import { VariableFields } from "./variables.js";

export function FormulaView({ state, draft, change, undo }: Address): JSX.Element {
  const { formulas, program } = state;
  const lines = linesOf(state);
  const entries = useStored(storedHistory);
  const newest = entries.at(-1);
  const { rolled, refused, ranged, solving, roll, canPlay } = useRolling(newest);
  const [pair, setPair] = useState<Pair>();
  const jobs = useJobs(lines.map(({ subject }) => subject));
  const odds = useOdds(
    lines
      .filter(
        ({ formula, badRange, subject }) =>
          !(formula instanceof DiceError || badRange) && subject.text.trim(),
      )
      .map(({ index, subject }) => ({ index, subject, parcel: jobs.jobOf(subject)?.parcel, pair })),
  );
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
    if (ranged === line.key && !refusal)
      return (
        <p class="note ranged" role="status">
          @{subject.axis?.name} is a range, which the odds plot. Give it one value to{" "}
          {line.choices ? "play" : "roll"}.
        </p>
      );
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

  const tookEffort = ({ subject }: Line): boolean => {
    const job = jobs.jobOf(subject);
    return job?.method === "effort" && job.state === "finished";
  };
  const rollLine = (line: Line): void => roll(line, tookEffort(line));

  function play(line: Line): void {
    ignoreDoubleClick();
    if (!canPlay(line)) return;
    change({ view: "games", game: letterOf(line.index) });
    scrollTo(0, 0);
  }

  function markers(): Marker[] {
    const line = lines.find(({ key }) => key === own?.key);
    if (!own || !line || odds.pending) return [];
    return own.entry.results.flatMap(({ roll }, result) =>
      roll ? { index: line.index, result, total: roll.total, word: roll.word } : [],
    );
  }

  /** Waits for the fields to be drawn. */
  function focusOn(index: number): void {
    setTimeout(() => document.getElementById(fieldId(index))?.focus());
  }

  function add(): void {
    ignoreDoubleClick();
    change({ formulas: [...formulas, ""] });
    focusOn(formulas.length);
  }

  function remove(index: number): void {
    ignoreDoubleClick();
    change({ formulas: formulas.toSpliced(index, 1) }, `Removed formula ${letterOf(index)}.`);
    focusOn(Math.max(index - 1, 0));
  }

  function take(index: number, { text, dialect: name = nameOf(state) }: Suggestion): void {
    ignoreDoubleClick();
    const language = languageOf(name);
    const changed = changedBy(language, state).filter((each) => each !== index);
    change(
      { formulas: formulas.with(index, text), ...language },
      name === nameOf(state) ? "Took the suggestion." : newLanguage(name, formulas.length, changed),
    );
    focusOn(index);
  }

  function tryExample({
    formulas,
    variables = {},
    language = "standard",
    title = formulas.join(),
  }: Example): void {
    ignoreDoubleClick();
    change(
      { formulas, ...languageOf(language), variables: new Map(Object.entries(variables)) },
      `Opened ${excerpt(title)}.`,
    );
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
            <div class="inline">
              <label for="dialect">Dialect</label>
              <select
                id="dialect"
                value={nameOf(state)}
                onChange={(event) => change(languageOf(event.currentTarget.value))}
              >
                {LANGUAGES.map((name) => (
                  <option key={name} value={name}>
                    {titled(name)}
                  </option>
                ))}
              </select>
            </div>
          </div>
          <UndoBar undo={undo} change={change} />
          {lines.map((line) => (
            <Field
              key={line.index}
              line={line}
              compared={lines.length > 1}
              fault={faultIn(line)}
              refused={refused?.key === line.key}
              warnings={odds.answer?.warnings.get(line.key)}
              onInput={(text) => change({ formulas: formulas.with(line.index, text) })}
              onTake={(suggestion) => take(line.index, suggestion)}
              onRoll={() => rollLine(line)}
              onPlay={() => play(line)}
              onRemove={() => remove(line.index)}
            >
              {offerFor(line)}
            </Field>
          ))}
          <VariableFields
            key={draft}
            draft={state}
            lines={lines}
            onInput={(name, typed) => change({ variables: new Map(state.variables).set(name, typed) })}
            onRoll={rollLine}
          />
          <div class="row more">
            {!program && formulas.length < SERIES_STYLES.length && (
              <button type="button" class="quiet" aria-label="Compare: add a formula" onClick={add}>
                + Compare
              </button>
            )}
            <CopyLink address={addressOf(state)} />
            <button type="button" class="quiet onward" onClick={() => goTo("recipes-title")}>
              Recipes
            </button>
            <button type="button" class="quiet" onClick={() => goTo("notation-title")}>
              Notation
            </button>
          </div>
        </section>
        {!program && (
          <RollCard
            entry={own?.entry ?? newest}
            fresh={own !== undefined}
            solving={solving}
            refused={refused !== undefined && refused.after === newest?.key}
          />
        )}
        <HistoryCard entries={entries} />
      </div>
      <div class="column">
        <OddsCard
          odds={odds}
          measure={state.measure}
          onMeasure={(measure) => change({ measure })}
          markers={markers()}
          pair={pair}
          onPair={setPair}
        />
        {lines
          .filter(
            (line) =>
              line.choices && !line.subject.axis && !faultIn(line) && (!refusalOf(line) || tookEffort(line)),
          )
          .map((line) => (
            <StrategyCard
              key={line.index}
              rules={{ text: line.subject.text, variables: line.subject.variables }}
              letter={lines.length > 1 ? letterOf(line.index) : undefined}
              mostEffort={tookEffort(line)}
            />
          ))}
        <RecipesCard onChoose={tryExample} />
      </div>
      <NotationCard onChoose={tryExample} />
    </>
  );
}

/** Not by a link to a fragment, which would be a step in the address's history. */
function goTo(heading: string): void {
  document.getElementById(heading)?.focus({ preventScroll: true });
  document.getElementById(heading)?.closest("section")?.scrollIntoView();
}

function newLanguage(name: string, count: number, changed: readonly number[]): string {
  const now = `${count > 1 ? "Every formula is" : "It is"} now read as ${titled(name)}`;
  if (changed.length === 0) return `${now}.`;
  return `${now}, which changes what ${changed.map(letterOf).join(" and ")} ${changed.length > 1 ? "mean" : "means"}.`;
}
