// Finds players' habits at the place of a fault.
import type { Span } from "../../core/errors.js";
import { LINE_BREAK, Scanner } from "../scanner.js";
import type { Change, Edit } from "./edits.js";

/** A match in the plain form of a line, where what labels, quotes and comments hold is blanked out. */
export interface Found extends Span {
  readonly line: string;
  /** The same line, with nothing blanked out. */
  readonly typed: string;
  /** Whether it starts where the fault does. */
  readonly isFault: boolean;
}

/** Text in place of the match, or changes anywhere in the line. */
export type Mend = string | readonly Change[];

export interface Habit {
  readonly pattern: RegExp;
  /** The likeliest first. A group that did not match is "". */
  readonly mends: (found: Found, ...groups: string[]) => readonly Mend[];
}

// Only so much on each side of a fault is searched, which keeps a refusal quick.
const REACH = 200;
const UNREAD = /\[[^[\]]*\]|"[^"]*"|(?<!\d)#.*|#(?!\d*d[\d%]).*/gi;

export const DIE = String.raw`(?<![\p{L}\d_@.])(\d*)[dwktкд](\d+|%|f(?!\p{L}))`;
/** Modifiers that touch their dice, short of a count. */
export const MODIFIERS = String.raw`(?:(?:![po]?|ro?|[kd][hl]?|min|max)(?:[<>=]{0,2}\d+)?)*`;
export const STEP_START = String.raw`(?<=(?:^|[;:]|\blet \S+ ?=) *)`;
export const STEP_END = "(?= *(?:$|;))";

/** Patterns are written raw, and match in either case. */
export function habit(source: string, mends: Habit["mends"]): Habit {
  return { pattern: new RegExp(source, "giu"), mends };
}

/** The edits of each habit that touches the fault. */
export function editsAt(typed: string, fault: Span, habits: readonly Habit[]): Edit[] {
  const before = typed
    .slice(Math.max(fault.start - REACH, 0), fault.start)
    .split(LINE_BREAK)
    .at(-1) as string;
  const after = typed.slice(fault.start, fault.start + REACH).split(LINE_BREAK, 1)[0] as string;
  const scanner = new Scanner(before + after);
  const line = scanner.cased.replace(UNREAD, (text) =>
    text[0] === "#" ? " ".repeat(text.length) : text.charAt(0).padEnd(text.length - 1, "_") + text.at(-1),
  );
  const typedAt = (cursor: number): number =>
    fault.start - before.length + scanner.span(cursor, cursor).start;

  return habits.flatMap(({ pattern, mends }) =>
    [...line.matchAll(pattern)].flatMap((match) => {
      const [all, ...groups] = match;
      const [start, end] = [match.index, match.index + all.length];
      if (typedAt(start) > fault.end || typedAt(end) < fault.start) return [];
      const found = { line, typed: scanner.cased, start, end, isFault: typedAt(start) === fault.start };
      return mends(found, ...groups.map((group) => group ?? "")).map((mend) => ({
        changes: (typeof mend === "string" ? [{ start, end, text: mend }] : mend).map((change) => ({
          start: typedAt(change.start),
          end: typedAt(change.end),
          text: change.text,
        })),
      }));
    }),
  );
}
