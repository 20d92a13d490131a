import type { JSX } from "preact";
import type { Suggestion } from "../../../src/index.js";
import { excerpt, printable } from "../../../src/internal.js";
import { ANYDICE, titled } from "../language.js";
import type { Refusal } from "../odds/findings.js";
import { hasLines } from "./editor.js";

const LONGEST_SHOWN = 60;
const LEAD = 20;

interface Props {
  readonly text: string;
  readonly fault: Refusal;
  /** A "note" is about a text that reads, and "unfinished" about one that is still being typed. */
  readonly tone?: "refusal" | "note" | "unfinished";
  readonly onTake: (suggestion: Suggestion) => void;
}

/** Why a text was refused, and what to try instead. */
export function Fault({ text, fault, tone = "refusal", onTake }: Props): JSX.Element {
  const { span, message, suggestions = [] } = fault;
  const marked = span && text.slice(span.start, span.end).trim();
  return (
    <div class={tone}>
      {span && tone !== "unfinished" && hasLines(text) && (
        <strong>Line {text.slice(0, span.start).split("\n").length}</strong>
      )}
      {marked && <span class="unseen">At {excerpt(marked.replaceAll("\n", " "))}:</span>}
      <p>{message}</p>
      <Suggestions text={text} suggestions={suggestions} onTake={onTake} />
    </div>
  );
}

function Suggestions({
  text,
  suggestions,
  onTake,
}: Omit<Props, "fault"> & { readonly suggestions: readonly Suggestion[] }): JSX.Element | null {
  if (suggestions.length === 0) return null;
  return (
    <div class="suggestions">
      {suggestions.map((suggestion, index) => (
        <button key={index} type="button" onClick={() => onTake(suggestion)}>
          {suggestion.dialect === ANYDICE ? (
            "Run it"
          ) : (
            <>
              Use <code>{changedPart(text, suggestion.text)}</code>
            </>
          )}
          {suggestion.dialect && ` as ${titled(suggestion.dialect)}`}
        </button>
      ))}
    </div>
  );
}

/** A suggestion is a whole text. Of a long one, this is the stretch where it first differs. */
function changedPart(text: string, next: string): string {
  if (next.length <= LONGEST_SHOWN && !hasLines(next)) return printable(next.trim());
  let at = 0;
  while (at < next.length && text[at] === next[at]) at++;
  if (at === next.length && at === text.length) at = 0;
  const start = Math.max(next.lastIndexOf("\n", at - 1) + 1, at - LEAD);
  const line = next.slice(start, start + LONGEST_SHOWN).split("\n")[0] as string;
  return printable(`${start > 0 ? "…" : ""}${line}${start + line.length < next.length ? "…" : ""}`);
}
