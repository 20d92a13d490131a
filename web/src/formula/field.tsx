import type { JSX } from "preact";
import { around } from "../../../src/format/error.js";
import { letterOf } from "../../../src/format/odds/series.js";
import type { Refusal } from "./messages.js";
import { SeriesKey } from "./series-key.js";

interface Props {
  readonly place: number;
  readonly text: string;
  /** Whether other formulas stand beside it. */
  readonly compared: boolean;
  readonly words: string | undefined;
  readonly refusal: Refusal | undefined;
  readonly onInput: (text: string) => void;
  readonly onRoll: () => void;
  readonly onRemove: () => void;
  readonly onSimulate: () => void;
}

export function fieldId(place: number): string {
  return `formula-${place}`;
}

/** One formula, with how it was read or why it was not. */
export function Field({
  place,
  text,
  compared,
  words,
  refusal,
  onInput,
  onRoll,
  onRemove,
  onSimulate,
}: Props): JSX.Element {
  const id = fieldId(place);
  const name = compared ? `formula ${letterOf(place)}` : "formula";
  const faulty = refusal && !refusal.simulable;
  return (
    <form
      class={compared ? "field compared" : "field"}
      onSubmit={(event) => {
        event.preventDefault();
        onRoll();
      }}
    >
      <div class="entry">
        {compared && <SeriesKey place={place} />}
        <input
          id={id}
          value={text}
          placeholder="2d6+3"
          aria-label={name.replace("f", "F")}
          aria-invalid={Boolean(faulty)}
          aria-describedby={`${id}-reading`}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          enterKeyHint="go"
          onInput={(event) => onInput(event.currentTarget.value)}
        />
        <button type="submit" class="primary" aria-label={compared ? `Roll ${name}` : undefined}>
          Roll
        </button>
        {compared && (
          <button type="button" class="remove" aria-label={`Remove ${name}`} onClick={onRemove}>
            ×
          </button>
        )}
      </div>
      <div id={`${id}-reading`} class="reading">
        {words && <p class="words">{words}</p>}
        <div aria-live="polite">
          {faulty && (
            <div class="refusal">
              {refusal.span && <Underlined text={text} span={refusal.span} />}
              <p>{refusal.message}</p>
            </div>
          )}
          {refusal?.simulable && (
            <div class="offer">
              <p>{refusal.message}</p>
              <button type="button" onClick={onSimulate}>
                Simulate it
              </button>
            </div>
          )}
        </div>
      </div>
    </form>
  );
}

function Underlined({
  text,
  span,
}: {
  readonly text: string;
  readonly span: NonNullable<Refusal["span"]>;
}): JSX.Element {
  const [before, place, after] = around(text, span);
  return (
    <code>
      {before}
      <mark>{place || "\u00a0"}</mark>
      {after}
    </code>
  );
}
