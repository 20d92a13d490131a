// Which other tables read a text that was refused.
import { DiceError } from "../../core/errors.js";
import type { Dialect } from "../dialect.js";
import * as others from "../dialects/index.js";
import type { Reading } from "../reading.js";
import { advantagesIn, notationIn } from "../speech.js";
import { standard } from "../standard.js";
import { cannotRoll, canVary, explodesInVain, meaningOf, readsAll, tryReading } from "./worth.js";

export interface Opinion {
  readonly name: string;
  readonly reading: Reading;
}

/** A chat command with a slash, or an inline roll. */
export function isFromAnotherTable(text: string): boolean {
  return /^(?:\/|\[\[)/.test(text.trimStart());
}

/** Those that read all of it as dice, with a result that can vary. */
export function opinionsOn(text: string, refuser: Dialect): Opinion[] {
  const marked = isFromAnotherTable(text);
  // A text with `/r` or `[[` was not written for Avrae, which would read `/r 4d6k3` as keeping the 3s.
  const dialects = marked
    ? { standard, roll20: others.roll20, foundry: others.foundry }
    : { standard, ...others };
  return Object.entries<Dialect>(dialects).flatMap(([name, dialect]) => {
    const reading = dialect.modifiers === refuser.modifiers ? undefined : tryReading(text, dialect);
    if (!reading || reading instanceof DiceError) return [];
    const whole = readsAll(reading) || (marked && onlyTalksAfter(reading));
    return whole && canVary(reading) && !cannotRoll(reading) && !explodesInVain(reading)
      ? [{ name, reading }]
      : [];
  });
}

function onlyTalksAfter({ comments }: Reading): boolean {
  return [...(comments?.values() ?? [])].every(
    (words) => !notationIn(words) && advantagesIn(words).length === 0 && !/\d/.test(words),
  );
}

export function differ(opinions: readonly Opinion[]): boolean {
  return new Set(opinions.map(({ reading }) => meaningOf(reading))).size > 1;
}

/** A sentence to end a message with. */
export function namingDialects(opinions: readonly Opinion[]): string {
  const names = opinions.map(({ name }) => name).join(", ");
  return ` Or name a dialect that reads it: ${names}.${differ(opinions) ? " They read it differently." : ""}`;
}
