// Which other tables read a text that was refused.
import { DiceError } from "../../core/errors.js";
import type { Dialect } from "../dialect.js";
import * as others from "../dialects/index.js";
import type { Reading } from "../reading.js";
import { standard } from "../standard.js";
import { cannotRoll, canVary, explodesInVain, readsAll, tryReading } from "./worth.js";

export interface Opinion {
  readonly name: string;
  readonly reading: Reading;
}

/** Those that read all of it as dice, with a result that can vary. */
export function opinionsOn(text: string, refuser: Dialect): Opinion[] {
  return Object.entries<Dialect>({ standard, ...others }).flatMap(([name, dialect]) => {
    // Avrae's commands do not start with a slash, and it would take the 3 of /r 4d6k3 for a face.
    if (dialect === refuser || (name === "avrae" && text.trimStart().startsWith("/"))) return [];
    const reading = tryReading(text, dialect);
    const reads =
      !(reading instanceof DiceError) &&
      readsAll(reading) &&
      canVary(reading) &&
      !cannotRoll(reading) &&
      !explodesInVain(reading);
    return reads ? [{ name, reading }] : [];
  });
}

export function differ(opinions: readonly Opinion[]): boolean {
  return new Set(opinions.map(({ reading }) => reading.canonical)).size > 1;
}

/** A sentence to end a message with. */
export function namingDialects(opinions: readonly Opinion[]): string {
  const names = opinions.map(({ name }) => name).join(", ");
  return ` Or name a dialect that reads it: ${names}.${differ(opinions) ? " They read it differently." : ""}`;
}
