import type { ComponentChildren, JSX } from "preact";
import type { Formula, Suggestion } from "../../../src/index.js";
import { letterOf, readingOf, sentencesOf } from "../../../src/internal.js";
import type { Refusal } from "../odds/findings.js";
import { SeriesKey } from "../odds/series-key.js";
import { breakLine, Editor, hasLines } from "./editor.js";
import { Fault } from "./fault.js";

const LONGEST_UNFOLDED = 300;

interface Props {
  readonly index: number;
  readonly text: string;
  /** Whether other formulas stand beside it. */
  readonly compared: boolean;
  /** If the text reads. */
  readonly formula: Formula | undefined;
  readonly fault: Refusal | undefined;
  /** Whether the text stops too soon. */
  readonly unfinished: boolean;
  /** Whether its last roll was refused, which makes a fault of that too. */
  readonly refused: boolean;
  readonly onInput: (text: string) => void;
  readonly onTake: (suggestion: Suggestion) => void;
  readonly onRoll: () => void;
  readonly onRemove: () => void;
  /** What is offered for this formula. */
  readonly children: ComponentChildren;
}

export function fieldId(index: number): string {
  return `formula-${index}`;
}

/** One formula, with how it was read or why it was not. */
export function Field({
  index,
  text,
  compared,
  formula,
  fault,
  unfinished,
  refused,
  onInput,
  onTake,
  onRoll,
  onRemove,
  children,
}: Props): JSX.Element {
  const id = fieldId(index);
  const waiting = unfinished && !refused;
  const name = compared ? `formula ${letterOf(index)}` : "formula";
  return (
    <div class={compared ? "field compared" : "field"}>
      <div class="entry">
        {compared && <SeriesKey index={index} />}
        <Editor
          id={id}
          label={name.replace("f", "F")}
          placeholder="2d6+3"
          text={text}
          invalid={fault !== undefined && !waiting}
          fault={waiting ? undefined : fault?.span}
          unfinished={unfinished}
          onInput={onInput}
          onRoll={onRoll}
        />
        <button
          type="button"
          class="primary"
          aria-label={compared ? `Roll ${name}` : undefined}
          onClick={onRoll}
        >
          Roll
        </button>
      </div>
      <div class="tools">
        <button
          type="button"
          class="quiet"
          aria-label={compared ? `New line in ${name}` : undefined}
          // The focus stays in the editor, so a phone's keyboard stays up.
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => breakLine(document.getElementById(id) as HTMLElement)}
        >
          <span aria-hidden="true">↵</span> New line
        </button>
        <p class="hint keys">{hasLines(text) ? "Ctrl+Enter rolls" : !compared && "or Shift+Enter"}</p>
        {compared && (
          <button type="button" class="quiet remove" aria-label={`Remove ${name}`} onClick={onRemove}>
            × Remove
          </button>
        )}
      </div>
      <div id={`${id}-reading`} class="reading">
        {formula && <InWords formula={formula} />}
        <div aria-live="polite">
          {fault && (
            <Fault text={text} fault={fault} tone={waiting ? "unfinished" : "refusal"} onTake={onTake} />
          )}
        </div>
      </div>
      {children}
    </div>
  );
}

/** Many words are folded away, or they would push the variables out of view. Notes never are. */
function InWords({ formula }: { readonly formula: Formula }): JSX.Element {
  const reading = readingOf(formula, undefined);
  const sentences = sentencesOf(reading);
  const notes = sentences.splice(reading.rule.length);
  return (
    <>
      {sentences.length === 1 && sentences.join().length <= LONGEST_UNFOLDED ? (
        <p class="words">{sentences}</p>
      ) : (
        <details class="words">
          <summary>In words</summary>
          {sentences.map((sentence, index) => (
            <p key={index}>{sentence}</p>
          ))}
        </details>
      )}
      {notes.map((note) => (
        <p key={note} class="note">
          {note}
        </p>
      ))}
    </>
  );
}
