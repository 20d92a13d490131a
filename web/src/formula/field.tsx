import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { DiceError, notes, type Suggestion } from "../../../src/index.js";
import { letterOf, looksLikeAnyDice, read, stepsInWords } from "../../../src/internal.js";
import { attempt } from "../attempt.js";
import { ANYDICE } from "../language.js";
import type { Refusal } from "../odds/findings.js";
import { SeriesKey } from "../odds/series-key.js";
import type { Subject } from "../odds/subject.js";
import { breakLine, Editor, hasLines } from "./editor.js";
import { Fault } from "./fault.js";
import type { Line } from "./lines.js";

const LONGEST_UNFOLDED = 300;

interface Props {
  readonly line: Line;
  /** Whether other formulas stand beside it. */
  readonly compared: boolean;
  readonly fault: Refusal | undefined;
  /** Whether its last roll was refused, which makes a fault of a text that stops too soon. */
  readonly refused: boolean;
  /** Of an AnyDice program. */
  readonly warnings: readonly string[] | undefined;
  readonly onInput: (text: string) => void;
  readonly onTake: (suggestion: Suggestion) => void;
  readonly onRoll: () => void;
  readonly onPlay: () => void;
  readonly onRemove: () => void;
  /** What is offered for this formula. */
  readonly children: ComponentChildren;
}

export function fieldId(index: number): string {
  return `formula-${index}`;
}

/** One formula, with how it was read or why it was not. */
export function Field(props: Props): JSX.Element {
  const {
    line,
    compared,
    refused,
    warnings = [],
    onInput,
    onTake,
    onRoll,
    onPlay,
    onRemove,
    children,
  } = props;
  const { index, subject, formula, unfinished, choices, key } = line;
  const { text, program } = subject;
  const id = fieldId(index);
  const name = compared ? `formula ${letterOf(index)}` : "formula";
  const reads = formula !== undefined && !(formula instanceof DiceError);
  const waiting = unfinished && !refused;
  const foreign = useMemo(() => props.fault && otherLanguage(line), [props.fault, key]);
  const fault = foreign ? undefined : props.fault;
  const found = useMemo(() => (reads ? notesOn(subject) : []), [key]);
  const remarks = [foreign ?? [], found, warnings.map((message): Refusal => ({ message }))].flat();
  const noted = found.find(({ span }) => span && span.end - span.start < text.length)?.span;
  return (
    <div
      class={["field", compared ? "compared" : "", choices || text.includes("\n") ? "wide" : ""].join(" ")}
    >
      <div class="entry">
        {compared && !program && <SeriesKey index={index} />}
        <Editor
          id={id}
          label={name.replace("f", "F")}
          placeholder={program ? "output 2d6+3" : "2d6+3"}
          text={text}
          invalid={fault !== undefined && !waiting}
          fault={waiting ? undefined : (fault?.span ?? noted)}
          unfinished={unfinished}
          onInput={onInput}
          onRoll={program ? undefined : onRoll}
        />
        <div class="actions">
          {!program && (
            <button
              type="button"
              class={choices ? undefined : "primary"}
              aria-label={compared ? `Roll ${name}` : undefined}
              title={choices ? "Rolls it with best play" : undefined}
              onClick={onRoll}
            >
              Roll
            </button>
          )}
          {choices && (
            <button
              type="button"
              class="primary"
              aria-label={compared ? `Play ${name}` : undefined}
              onClick={onPlay}
            >
              Play
            </button>
          )}
        </div>
      </div>
      <div class="tools">
        {program ? (
          <p class="hint">A program's odds appear as you type. It is not rolled.</p>
        ) : (
          <>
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
          </>
        )}
        {compared && (
          <button type="button" class="quiet remove" aria-label={`Remove ${name}`} onClick={onRemove}>
            × Remove
          </button>
        )}
      </div>
      <div id={`${id}-reading`} class="reading">
        {reads && <InWords subject={subject} />}
        <div aria-live="polite">
          {fault && (
            <Fault text={text} fault={fault} tone={waiting ? "unfinished" : "refusal"} onTake={onTake} />
          )}
          {remarks.map((note, at) => (
            <Fault key={at} text={text} fault={note} tone="note" onTake={onTake} />
          ))}
        </div>
      </div>
      {children}
    </div>
  );
}

/** A fault in a variable is reported elsewhere. */
function notesOn({ text, dialect, variables }: Subject): readonly Refusal[] {
  const found = attempt(() => notes(text, { dialect, variables }));
  return found instanceof DiceError ? [] : found;
}

/** For a text that was refused: the offer to take a program for a formula's text, or the other way round. */
function otherLanguage({ formula, subject: { text, program } }: Line): Refusal | undefined {
  if (formula instanceof DiceError && looksLikeAnyDice(text))
    return { message: "This looks like an AnyDice program.", suggestions: [{ text, dialect: ANYDICE }] };
  if (!program || attempt(() => read(text)) instanceof DiceError) return undefined;
  return {
    message: 'This is a formula, and not an AnyDice program such as "output 3d6".',
    suggestions: [{ text, dialect: "standard" }],
  };
}

/** Many words are folded away, or they would push the variables out of view. */
function InWords({ subject: { text, dialect } }: { readonly subject: Subject }): JSX.Element {
  const sentences = useMemo(() => stepsInWords(read(text, dialect)), [text, dialect]);
  return sentences.length === 1 && sentences.join().length <= LONGEST_UNFOLDED ? (
    <p class="words">{sentences}</p>
  ) : (
    <details class="words">
      <summary>In words</summary>
      {sentences.map((sentence, index) => (
        <p key={index}>{sentence}</p>
      ))}
    </details>
  );
}
