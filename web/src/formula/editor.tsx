import type { JSX } from "preact";
import type { Span } from "../../../src/index.js";

const LONGEST_IN_LARGE_TYPE = 32;

interface Props {
  readonly id: string;
  readonly label: string;
  readonly placeholder: string;
  readonly text: string;
  readonly invalid: boolean;
  /** The text to mark. */
  readonly fault: Span | undefined;
  readonly onInput: (text: string) => void;
  /** Without it, Enter always breaks the line. */
  readonly onRoll?: (() => void) | undefined;
  /** A text that cannot end here gets a new line from Enter. */
  readonly unfinished?: boolean;
}

/** A line break that was pasted at an end makes no second line. */
export function hasLines(text: string): boolean {
  return text.trim().includes("\n");
}

export function breakLine(editor: HTMLElement): void {
  editor.focus();
  // Unlike a new value, this is an edit that the browser can undo.
  document.execCommand("insertText", false, "\n");
}

/** A textarea over an unseen copy of its text. The copy gives it its height, and carries the fault's mark. */
export function Editor({
  id,
  label,
  placeholder,
  text,
  invalid,
  fault,
  onInput,
  onRoll,
  unfinished,
}: Props): JSX.Element {
  const goesOn = unfinished || hasLines(text);
  const { start = text.length, end = start } = fault ?? {};
  const marked = text.slice(start, end);

  function press(event: KeyboardEvent): void {
    if (!onRoll || event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    const rolls = event.ctrlKey || event.metaKey || !(event.shiftKey || goesOn);
    if (rolls) onRoll();
    else breakLine(event.currentTarget as HTMLElement);
  }

  /** Some phones' keyboards name no key, and say only what it would do. */
  function type(event: InputEvent): void {
    if (!onRoll || event.inputType !== "insertLineBreak" || goesOn) return;
    event.preventDefault();
    onRoll();
  }

  return (
    <div
      class={
        text.includes("\n") ? "editor lines" : text.length > LONGEST_IN_LARGE_TYPE ? "editor long" : "editor"
      }
    >
      <div class="sheet">
        <div class="copy" aria-hidden="true">
          {text.slice(0, start)}
          {fault && <mark class={marked.trim() ? undefined : "point"}>{marked}</mark>}
          {`${text.slice(end)}\n`}
        </div>
        <textarea
          id={id}
          value={text}
          rows={1}
          placeholder={placeholder}
          aria-label={label}
          aria-invalid={invalid}
          aria-describedby={`${id}-reading`}
          autocomplete="off"
          autocapitalize="off"
          autocorrect="off"
          spellcheck={false}
          enterkeyhint={goesOn || !onRoll ? "enter" : "go"}
          onKeyDown={press}
          onBeforeInput={type}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      </div>
    </div>
  );
}
