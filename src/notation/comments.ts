import { DiceError } from "../core/errors.js";
import { NAME, RESULT_NAME } from "./names.js";
import type { WrittenStep } from "./recipes/written.js";
import { LINE_BREAK, Scanner } from "./scanner.js";
import { offering, replacing } from "./suggestions/edits.js";
import { leadsToDice, startsRoll } from "./words.js";

export interface Comment {
  readonly text: string;
  /** Of its `#`, in the text as typed. */
  readonly offset: number;
}

const LET = new RegExp(`let +${NAME.source} *=`, "uy");
const LOOKS_LIKE_A_STEP = new RegExp(`[-+] *[\\d@(]|define +${NAME.source}\\(`, "uy");

// As in "(2d6 gold is owed)".
const ASIDE = /^(?:[-+] *)?\([^#[]*\d \p{L}{2,} \p{L}/u;

function afterSpace(scanner: Scanner, cursor: number, end: number): number {
  let at = cursor;
  while (at < end && scanner.text[at] === " ") at++;
  return at;
}

/** Whether a line starts with dice, with a `let`, or with a named result that has dice. */
function endsSpeech(scanner: Scanner, start: number, end: number, kIsDie: boolean): boolean {
  if (scanner.sees(LET, start)) return true;
  const name = scanner.sees(RESULT_NAME, start);
  const value = afterSpace(scanner, start + (name?.length ?? 0), end);
  if (ASIDE.test(scanner.text.slice(value, end)) || (!kIsDie && scanner.sees(/k\d/y, value))) return false;
  if (name) return leadsToDice(scanner, value) || startsRoll(scanner, value);
  return startsRoll(scanner, start + (scanner.sees(/[-+] */y, start)?.length ?? 0));
}

/** Each line after the cursor's that is not blank: the cursors of the break before it, its start and its end. */
function* laterLines(scanner: Scanner): Generator<[lastEnd: number, start: number, end: number]> {
  const { length } = scanner.text;
  for (let lastEnd = scanner.lineEnd(scanner.at); lastEnd < length; ) {
    const start = afterSpace(scanner, lastEnd, length);
    const end = scanner.lineEnd(start);
    yield [lastEnd, start, end];
    lastEnd = end;
  }
}

/** A comment after an opening plain formula may be a player's speech of several lines, and runs on. */
export function runOnEnd(scanner: Scanner, kIsDie = false, isRecipe?: (word: string) => boolean): number {
  for (const [lastEnd, start, end] of laterLines(scanner)) {
    const value = afterSpace(scanner, start + (scanner.sees(RESULT_NAME, start)?.length ?? 0), end);
    const word = scanner.sees(NAME, value) ?? "";
    const calls = scanner.text[value + word.length] === "(" && isRecipe?.(word);
    if (calls || endsSpeech(scanner, start, end, kIsDie)) return lastEnd;
  }
  return scanner.text.length;
}

/** Where the text goes on after a comment, a line of notation inside that comment would be lost. */
export function checkNothingSwallowed(scanner: Scanner, end: number): void {
  if (end === scanner.text.length) return;
  for (const [lastEnd, start, lineEnd] of laterLines(scanner)) {
    if (lastEnd >= end) return;
    if (!scanner.sees(LOOKS_LIKE_A_STEP, start)) continue;
    const line = scanner.span(start, lineEnd);
    const message =
      "The comment above runs on over this line. Put a # before the line, or move that comment to the end.";
    const comment = scanner.span(scanner.at, scanner.lineEnd(scanner.at));
    throw offering(
      new DiceError("AMBIGUOUS", message, line),
      replacing(comment, ""),
      replacing({ ...line, end: line.start }, "# "),
    );
  }
}

export function onOneLine(comment: string): string {
  return comment
    .split(LINE_BREAK)
    .map((line) => line.trim())
    .filter(Boolean)
    .join(" ");
}

/** The comment as it can follow a plain formula, with no line that would be read as a step. */
export function afterFormula(comment: string): string {
  if (!LINE_BREAK.test(comment)) return comment;
  const scanner = new Scanner(comment);
  return runOnEnd(scanner) < scanner.text.length ? onOneLine(comment) : comment;
}

/** A comment belongs to the step on whose lines it stands, or else to the next. */
export function commentsByStep(
  comments: readonly Comment[],
  rule: readonly WrittenStep[],
  typed: string,
): Map<WrittenStep, string> {
  const byStep = new Map<WrittenStep, string>();
  // The result that stands for an aim is not written, nor is a step that the caller put before the text.
  const steps = rule.filter((step) => step.span.end > 0 && !(step.type === "result" && step.isAim));
  let next = 0;
  // From the end of the last step, so far as it has been searched.
  let [searched, apart] = [0, true];
  for (const { text, offset } of comments) {
    for (let step = steps[next]; step && step.span.start < offset; step = steps[++next])
      [searched, apart] = [step.span.end, false];
    apart ||= LINE_BREAK.test(typed.slice(searched, offset));
    searched = Math.max(searched, offset);
    const step = ((apart && steps[next]) || steps[next - 1]) as WrittenStep;
    const earlier = byStep.get(step);
    byStep.set(step, earlier === undefined ? text : `${earlier}; ${text}`);
  }
  return byStep;
}
