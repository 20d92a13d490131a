// Tells why a text was refused, and what to try instead.
import { DiceError, type Suggestion } from "../core/errors.js";
import { printable } from "../core/quote.js";
import { lineAt, linesOf, underline } from "../format/error.js";
import type { TooMuchWork } from "../odds/distribution/budget.js";
import { MOST_EFFORT } from "../odds/odds.js";
import { EXIT } from "./exit.js";
import { paint } from "./terminal.js";

/** A text, and where it came from. */
export interface Input {
  readonly text: string;
  /** Whether it was an argument, so that another needs quotes. */
  readonly inShell?: true;
  /** Its number, if it is one line of a pipe. */
  readonly line?: number;
}

/** Reports a refusal with a caret under the fault. Any other error is thrown on. */
export function complain(error: unknown, input: Input, message?: string): void {
  if (!(error instanceof DiceError)) throw error;
  const { text } = input;
  const fault = error.span && text.trim() ? lineAt(text, error.span) : undefined;
  const number = input.line ?? (linesOf(text).length > 1 ? fault?.number : undefined);
  if (number) console.error(`Line ${number}:`);
  if (fault) {
    const [line, carets] = underline(fault.line, fault.span);
    console.error(`${line}\n${paint("red", carets, process.stderr)}`);
  }
  console.error([message ?? error.message, ...suggestionLines(error, input)].join("\n"));
  process.exitCode = EXIT.badUsage;
}

export function suggestionLines({ suggestions }: DiceError, input: Input): string[] {
  if (suggestions.length === 0) return [];
  const lines = suggestions.flatMap((each) => toCopy(each, input));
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
export function moreEffort(error: TooMuchWork, effort = 1, times = 10): string[] {
  if (effort >= MOST_EFFORT || !error.effortMayDo) return [];
  return [`More work may do it: try --effort ${Math.min(Math.ceil(effort * times), MOST_EFFORT)}.`];
}
