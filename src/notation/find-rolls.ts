import { DiceError } from "../core/errors.js";
import { quote } from "../core/quote.js";

/** A `[[...]]` in a message. */
export interface FoundRoll {
  /** What stands between the brackets. */
  readonly text: string;
  /** `message.slice(start, end)` is the whole, with its brackets. */
  readonly start: number;
  readonly end: number;
}

/** Each outermost `[[...]]` in a message, in order. */
export function findRolls(message: string): FoundRoll[] {
  if (typeof message !== "string") {
    throw new DiceError("INVALID", `Rolls are found in text, not ${quote(message)}.`);
  }
  // Brackets pair up one by one, as a label's do. A roll is a pair that fits tightly round another.
  const open: number[] = [];
  const found: { start: number; end: number }[] = [];
  let last = { start: -1, end: -1 };
  for (let at = 0; at < message.length; at++) {
    const character = message[at];
    if (character === "[" || character === "［") open.push(at);
    const start = character === "]" || character === "］" ? open.pop() : undefined;
    if (start === undefined) continue;
    const tight = last.start === start + 1 && last.end === at;
    last = { start, end: at + 1 };
    if (!tight) continue;
    while ((found.at(-1)?.start ?? -1) > start) found.pop();
    found.push(last);
  }
  return found.map(({ start, end }) => ({ text: message.slice(start + 2, end - 2), start, end }));
}
