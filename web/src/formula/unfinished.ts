import { type DialectName, DiceError, parse } from "../../../src/index.js";
import { attempt } from "../attempt.js";

/** What a text may still be waiting for: a value or a result, or the rest of an `if` or a `repeat`. */
const NEXT_LINES = ["0", "else 0", "then 0 else 0", "until 1\n0"];

/** Whether a text is refused only because it stops too soon, as `let r = 2d6` is. */
export function isUnfinished(text: string, dialect: DialectName, error: DiceError): boolean {
  if (error.code !== "SYNTAX" || !text.trim()) return false;
  const count = (bracket: RegExp): number => text.match(bracket)?.length ?? 0;
  if (count(/[({]/g) > count(/[)}]/g)) return true;
  return NEXT_LINES.some((line) => {
    const longer = attempt(() => parse(`${text}\n${line}`, { dialect }));
    return !(longer instanceof DiceError && longer.code === "SYNTAX");
  });
}
