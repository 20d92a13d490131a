import type { ComponentChildren, JSX } from "preact";
import { excerpt } from "../../../src/core/quote.js";
import { letterOf } from "../../../src/format/odds/series.js";
import type { Refusal } from "../odds/messages.js";
import { SeriesKey } from "../odds/series-key.js";
import { breakLine, Editor, hasLines } from "./editor.js";

interface Props {
  readonly place: number;
  readonly text: string;
  /** Whether other formulas stand beside it. */
  readonly compared: boolean;
  readonly words: string | undefined;
  readonly fault: Refusal | undefined;
  readonly onInput: (text: string) => void;
  readonly onRoll: () => void;
  readonly onRemove: () => void;
  /** What is offered for this formula. */
  readonly children: ComponentChildren;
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
  fault,
  onInput,
  onRoll,
  onRemove,
  children,
}: Props): JSX.Element {
  const id = fieldId(place);
  const name = compared ? `formula ${letterOf(place)}` : "formula";
  return (
    <div class={compared ? "field compared" : "field"}>
      <div class="entry">
        {compared && <SeriesKey place={place} />}
        <Editor
          id={id}
          label={name.replace("f", "F")}
          text={text}
          invalid={fault !== undefined}
          fault={fault?.span}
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
        {words && <p class="words">{words}</p>}
        <div aria-live="polite">{fault && <Fault text={text} fault={fault} />}</div>
      </div>
      {children}
    </div>
  );
}

function Fault({ text, fault }: { readonly text: string; readonly fault: Refusal }): JSX.Element {
  const { span, message } = fault;
  const marked = span && text.slice(span.start, span.end).trim();
  return (
    <div class="refusal">
      {span && hasLines(text) && <strong>Line {text.slice(0, span.start).split("\n").length}</strong>}
      {marked && <span class="unseen">At {excerpt(marked.replaceAll("\n", " "))}:</span>}
      <p>{message}</p>
    </div>
  );
}
