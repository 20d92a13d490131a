import { DiceError } from "../core/errors.js";
import type { Result, Rule, Step } from "../tree/nodes.js";
import { NAME } from "./names.js";
import { LINE_BREAK, Scanner } from "./scanner.js";
import { offering, replacing } from "./suggestions/edits.js";
import { DICE_AHEAD } from "./words.js";

export interface Comment {
  readonly text: string;
  /** Of its `#`, in the text as typed. */
  readonly place: number;
}

const ENDS_RUN_ON = new RegExp(` *(?:[-+] *)?${DICE_AHEAD.source}| *let +${NAME.source} *=`, "uy");

// As in "(2d6 gold is owed)".
const ASIDE = /^ *[-+]? *\([^#[]*\d \p{L}{2,} \p{L}/u;
const LOOKS_LIKE_A_STEP = new RegExp(
  ` *(?:[-+] *[\\d@(]|define +${NAME.source}\\(|${NAME.source} *: *${DICE_AHEAD.source})`,
  "uy",
);

/** A comment after an opening plain formula may be a player's speech of several lines, and runs on. */
export function runOnEnd(scanner: Scanner, kIsDie = false): number {
  const ends = (at: number): boolean =>
    scanner.sees(ENDS_RUN_ON, at) !== undefined &&
    !ASIDE.test(scanner.text.slice(at, scanner.lineEnd(at + 1))) &&
    (kIsDie || !scanner.sees(/ *k\d/y, at));
  let end = scanner.lineEnd(scanner.at);
  while (end < scanner.text.length && !ends(end)) end = scanner.lineEnd(end + 1);
  return end;
}

/** Where the text goes on after a comment, a line of notation inside that comment would be lost. */
export function checkNothingSwallowed(scanner: Scanner, end: number): void {
  if (end === scanner.text.length) return;
  for (let at = scanner.lineEnd(scanner.at); at < end; at = scanner.lineEnd(at + 1)) {
    const start = scanner.sees(LOOKS_LIKE_A_STEP, at);
    if (start === undefined) continue;
    const line = scanner.span(at + start.length - start.trimStart().length, scanner.lineEnd(at + 1));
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
  rule: Rule,
  typed: string,
): Map<Step | Result, string> {
  const byStep = new Map<Step | Result, string>();
  for (const { text, place } of comments) {
    const at = rule.findLastIndex(({ span }) => span.start < place && span.end > 0);
    const apart = at < 0 || LINE_BREAK.test(typed.slice(rule[at]?.span.end, place));
    const step = ((apart && rule.find(({ span }) => span.start > place)) || rule[at]) as Step | Result;
    const earlier = byStep.get(step);
    byStep.set(step, earlier === undefined ? text : `${earlier}; ${text}`);
  }
  return byStep;
}
