import { DiceError } from "../core/errors.js";
import { grouped, quote } from "../core/quote.js";
import type { Node } from "../tree/nodes.js";
import type { Dialect } from "./dialect.js";
import * as others from "./dialects/index.js";
import { type Kind, kindOf } from "./known.js";
import { Parser } from "./parser.js";
import { print } from "./print.js";
import { standard } from "./standard.js";

export type DialectName = "standard" | keyof typeof others;

/** A formula as it was understood. */
export interface Reading {
  readonly tree: Node;
  readonly kind: Kind;
  readonly variables: readonly string[];
  readonly comment: string | undefined;
  /** Standard notation, comment included. */
  readonly canonical: string;
}

const MAX_LENGTH = 10_000;
const MOST_CACHED = 500;
const LONGEST_CACHED = 200;
// Keeping every reading would slow text that never repeats. Text that does is soon the one kept.
const MISSES_PER_CACHED = 16;
let misses = 0;

const readers = new Map<string, { dialect: Dialect; cache: Map<string, Reading> }>(
  Object.entries({ standard, ...others }).map(([name, dialect]) => [name, { dialect, cache: new Map() }]),
);

export const DIALECT_NAMES = [...readers.keys()] as readonly DialectName[];

export function read(text: string, name: DialectName = "standard"): Reading {
  const reader = readers.get(name);
  if (!reader)
    throw new DiceError("INVALID", `The dialects are ${DIALECT_NAMES.join(", ")}, not ${quote(name)}.`);
  if (text.length > MAX_LENGTH) {
    const message = `A formula can have at most ${grouped(MAX_LENGTH)} characters.`;
    throw new DiceError("LIMIT", message, { start: MAX_LENGTH, end: text.length });
  }
  const { dialect, cache } = reader;
  let reading = cache.get(text);
  if (reading) return reading;
  try {
    reading = readAs(text, dialect);
  } catch (error) {
    throw dialect === standard && error instanceof DiceError ? namingDialects(error, text) : error;
  }
  if (cache.size === MOST_CACHED) cache.clear();
  if (++misses % MISSES_PER_CACHED === 0 && text.length <= LONGEST_CACHED) cache.set(text, reading);
  return reading;
}

function readAs(text: string, dialect: Dialect): Reading {
  const parser = new Parser(text, dialect);
  const { tree, comment } = parser.formula();
  const canonical = comment === undefined ? print(tree) : `${print(tree)} # ${comment}`;
  return {
    tree,
    kind: kindOf(tree),
    variables: parser.variables.map(({ name }) => name),
    comment,
    canonical,
  };
}

function namingDialects(error: DiceError, text: string): DiceError {
  if (error.code === "LIMIT") return error;
  const names = Object.entries<Dialect>(others).flatMap(([name, dialect]) => {
    try {
      new Parser(text, dialect).formula();
      return [name];
    } catch {
      return [];
    }
  });
  if (names.length === 0) return error;
  return new DiceError(
    error.code,
    `${error.message} Or name a dialect that reads it: ${names.join(", ")}.`,
    error.span,
  );
}
