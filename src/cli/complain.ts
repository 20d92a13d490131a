// Tells why a text was refused, or may not read as it was meant, and what to try instead.
import { looksLikeAnyDice } from "../anydice/looks-like.js";
import { DiceError, type Span, type Suggestion } from "../core/errors.js";
import { printable } from "../core/quote.js";
import { lineAt, linesOf, underline } from "../format/error.js";
import type { Game } from "../games/shipped.js";
import { notesOn } from "../notation/notes/notes.js";
import type { Reading } from "../notation/reading.js";
import type { Variables } from "../notation/variables.js";
import type { TooMuchWork } from "../odds/distribution/budget.js";
import { MOST_EFFORT } from "../odds/odds.js";
import { EXIT } from "./exit.js";
import { paint } from "./terminal.js";

/** A text, and where it came from. */
export interface Input {
  readonly text: string;
  /** Whether it came from the command line, so that a text which is offered instead needs quotes. */
  readonly inShell?: true;
  /** Its number, if it is one line of a pipe. */
  readonly line?: number;
  /** The steps that the prompt has put at the start of the text, for the names that it holds. */
  readonly held?: string;
  /** If the text is the rule of a game that was asked for by name. */
  readonly game?: Game;
}

/** Reports a refusal with a caret under the fault, in its own words or in `message`. Any other error is thrown on. */
export function complain(error: unknown, input: Input, message?: string): void {
  if (!(error instanceof DiceError)) throw error;
  const lines = caretLines(error.span, input, process.stderr);
  const isProgram = message === undefined && looksLikeAnyDice(input.text);
  const advice = isProgram ? anyDiceLines(input) : suggestionLines(error, input);
  console.error([...lines, message ?? error.message, ...advice].join("\n"));
  process.exitCode = EXIT.badUsage;
}

function anyDiceLines({ text, inShell }: Input): string[] {
  const program = inShell && linesOf(text).length === 1 ? printable(shellWord(text)) : "--file FILE";
  return [
    "This looks like an AnyDice program. For its odds, try:",
    `  astragal odds --dialect anydice ${program}`,
  ];
}

/** Each note after a blank line. Standard error keeps them out of what a script reads. */
export function showNotes(
  reading: Reading,
  variables: Variables | undefined,
  input: Input,
  stream: NodeJS.WriteStream = process.stderr,
): void {
  for (const note of notesOn(reading, variables)) {
    const { start, end } = note.span;
    if (end < (input.held?.length ?? 0)) continue;
    const lines = end - start < reading.text.length ? caretLines(note.span, input, stream) : [];
    stream.write(["", ...lines, `Note: ${note.message}`, ...suggestionLines(note, input), ""].join("\n"));
  }
}

function caretLines(span: Span | undefined, input: Input, stream: NodeJS.WriteStream): string[] {
  const skipped = input.held?.length ?? 0;
  const text = input.text.slice(skipped);
  const shown = span && span.start >= skipped && text.trim();
  const fault = shown ? lineAt(text, { start: span.start - skipped, end: span.end - skipped }) : undefined;
  const number = input.line ?? (linesOf(text).length > 1 ? fault?.number : undefined);
  const heading = number ? [`Line ${number}:`] : [];
  if (!fault) return heading;
  const [line, carets] = underline(fault.line, fault.span);
  return [...heading, line, paint("red", carets, stream)];
}

export function suggestionLines(advice: Pick<DiceError, "suggestions">, input: Input): string[] {
  const { held = "" } = input;
  const typed = { ...input, text: input.text.slice(held.length) };
  const suggestions = advice.suggestions.filter(({ text }) => text.startsWith(held));
  if (suggestions.length === 0) return [];
  const lines = suggestions.flatMap((each) => toCopy({ ...each, text: each.text.slice(held.length) }, typed));
  return [suggestions.length > 1 ? "Try one of:" : "Try:", ...lines.map((line) => `  ${printable(line)}`)];
}

/** Of a text on several lines, only those that change are shown. */
function toCopy({ text, dialect }: Suggestion, input: Input): string[] {
  const flag = dialect ? [`--dialect ${dialect}`] : [];
  const [before, after] = [linesOf(input.text), linesOf(text)];
  if (before.length === 1 && after.length === 1)
    return [[input.inShell || dialect ? shellWord(text) : text, ...flag].join(" ")];
  const changed = after.flatMap((line, index) =>
    line === before[index] ? [] : `line ${index + 1}: ${line}`,
  );
  return [...(before.length === after.length ? changed : after), ...flag];
}

function shellWord(text: string): string {
  return /^\w[\w+/@.%=-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** A line that points to --effort, unless the refusal is one that no effort would lift. */
export function moreEffort(error: TooMuchWork, effort = 1, times = error.effort ? 1 : 10): string[] {
  if (effort >= MOST_EFFORT || !error.effortMayDo) return [];
  const worthTrying = Math.max(effort * times, error.effort ?? 0);
  return [`More work may do it: try --effort ${Math.min(Math.ceil(worthTrying), MOST_EFFORT)}.`];
}
