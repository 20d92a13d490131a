import { DiceError } from "../core/errors.js";
import { quote } from "../core/quote.js";
import type { Kind } from "./known.js";
import { type DialectName, type Reading, read } from "./read.js";

export interface ParseOptions {
  readonly dialect?: DialectName | undefined;
}

export interface Formula {
  readonly kind: Kind;
  /** Each name once, in the order written. */
  readonly variables: readonly string[];
  /** Standard notation that parses to the same thing. */
  toString(): string;
}

// Kept apart from the formulas, so that no caller can come to depend on the tree.
const readings = new WeakMap<Formula, Reading>();

class ParsedFormula implements Formula {
  readonly kind: Kind;
  readonly variables: readonly string[];
  readonly #canonical: string;

  constructor({ kind, variables, canonical }: Reading) {
    this.kind = kind;
    this.variables = [...variables];
    this.#canonical = canonical;
  }

  toString(): string {
    return this.#canonical;
  }
}

/** Reads a formula as it was meant, or throws a `DiceError` with the cause. */
export function parse(text: string, options?: ParseOptions): Formula {
  const reading = readingOf(text, options);
  const formula = new ParsedFormula(reading);
  readings.set(formula, reading);
  return formula;
}

export function readingOf(formula: string | Formula, options: ParseOptions | undefined): Reading {
  const reading = typeof formula === "string" ? read(formula, options?.dialect) : readings.get(formula);
  if (reading) return reading;
  throw new DiceError("INVALID", `A formula must be text or from parse(), not ${quote(formula)}.`);
}
