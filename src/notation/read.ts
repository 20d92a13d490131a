import { DiceError } from "../core/errors.js";
import { MAX_LENGTH, tooLong } from "../core/limits.js";
import { quote } from "../core/quote.js";
import type { Dialect } from "./dialect.js";
import * as others from "./dialects/index.js";
import { type Reading, readAs } from "./reading.js";
import { standard } from "./standard.js";
import { advised } from "./suggestions/suggest.js";

export type DialectName = "standard" | keyof typeof others;

const MOST_CACHED = 500;
const LONGEST_CACHED = 1000;
// Caching every reading would slow text that never repeats, so one in this many is cached. A text that repeats is
// soon among them.
const MISSES_PER_CACHED = 64;
let misses = 0;

const DIALECTS = new Map<string, Dialect>(Object.entries({ standard, ...others }));
// Weak, as each set of shared recipes is a dialect, and its readings must be freed with it.
const caches = new WeakMap<Dialect, Map<string, Reading>>();

export const DIALECT_NAMES = [...DIALECTS.keys()] as readonly DialectName[];

export function read(text: string, name?: DialectName): Reading {
  return readIn(text, dialectNamed(name));
}

export function dialectNamed(name: DialectName = "standard"): Dialect {
  const dialect = name === "standard" ? standard : DIALECTS.get(name);
  if (dialect) return dialect;
  throw new DiceError("INVALID", `The dialects are ${DIALECT_NAMES.join(", ")}, not ${quote(name)}.`);
}

export function checkLength(text: string): void {
  if (text.length > MAX_LENGTH) throw tooLong({ start: MAX_LENGTH, end: text.length });
}

export function readIn(text: string, dialect: Dialect): Reading {
  checkLength(text);
  const cache = caches.get(dialect);
  let reading = cache?.get(text);
  if (reading) return reading;
  try {
    reading = readAs(text, dialect);
  } catch (error) {
    throw error instanceof DiceError ? advised(error, text, dialect) : error;
  }
  if (cache?.size === MOST_CACHED) cache.clear();
  if (
    ++misses % MISSES_PER_CACHED === 0 &&
    text.length <= LONGEST_CACHED &&
    reading.canonical.length <= 2 * LONGEST_CACHED
  )
    caches.set(dialect, (cache ?? new Map()).set(text, reading));
  return reading;
}
