import type { Result, Rule, Step } from "../tree/nodes.js";
import { NAME } from "./names.js";
import { LINE_BREAK, Scanner } from "./scanner.js";
import { DICE_AHEAD } from "./words.js";

export interface Comment {
  readonly text: string;
  /** Of its `#`, in the text as typed. */
  readonly place: number;
}

const ENDS_RUN_ON = new RegExp(` *(?:[-+] *)?${DICE_AHEAD.source}| *let +${NAME.source} *=`, "uy");

/** A comment after an opening plain formula may be a player's speech of several lines, and runs on. */
export function runOnEnd(scanner: Scanner, kIsDie = false): number {
  const ends = (at: number): boolean =>
    scanner.sees(ENDS_RUN_ON, at) !== undefined && (kIsDie || !scanner.sees(/ *k\d/y, at));
  let end = scanner.lineEnd(scanner.at);
  while (end < scanner.text.length && !ends(end)) end = scanner.lineEnd(end + 1);
  return end;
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
