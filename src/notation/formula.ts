import { DiceError } from "../core/errors.js";
import { checkOptions } from "../core/options.js";
import { quote } from "../core/quote.js";
import { type Kind, kindOf } from "../tree/types.js";
import { type DialectName, read } from "./read.js";
import { type Reading, resultsOf, variablesOf } from "./reading.js";

export interface ParseOptions {
  readonly dialect?: DialectName | undefined;
}

export interface FormulaResult {
  readonly name?: string;
  readonly kind: Kind;
}

/** A formula as plain data, as `JSON.stringify` writes it. */
export interface FormulaData {
  /** Of the first result. */
  readonly kind: Kind;
  /** Each name once, in the order written. */
  readonly variables: readonly string[];
  readonly results: readonly FormulaResult[];
  /** Standard notation that parses to the same thing. */
  readonly formula: string;
}

export interface Formula extends Omit<FormulaData, "formula"> {
  /** Standard notation that parses to the same thing. */
  toString(): string;
  toJSON(): FormulaData;
}

// Kept apart from the formulas, so that no caller can come to depend on the tree.
const readings = new WeakMap<object, Reading>();

class ParsedFormula implements Formula {
  readonly kind: Kind;
  readonly variables: readonly string[];
  readonly results: readonly FormulaResult[];
  readonly #canonical: string;

  constructor(reading: Reading) {
    const kinds = reading.types.map(kindOf);
    this.kind = kinds[0] as Kind;
    this.variables = variablesOf(reading);
    this.results = resultsOf(reading).map(({ name }, place) => ({
      ...(name !== undefined && { name }),
      kind: kinds[place] as Kind,
    }));
    this.#canonical = reading.canonical;
  }

  toString(): string {
    return this.#canonical;
  }

  toJSON(): FormulaData {
    return { ...this, formula: this.#canonical };
  }
}

/** Reads a formula or a rule as it was meant, or throws a `DiceError` with the cause. */
export function parse(text: string, options?: ParseOptions): Formula {
  return formulaOf(readingOf(text, options));
}

export function formulaOf(reading: Reading): Formula {
  const formula = new ParsedFormula(reading);
  readings.set(formula, reading);
  return formula;
}

/** If it is a `Formula`. */
export function readingBehind(value: unknown): Reading | undefined {
  return readings.get(value as object);
}

export function readingOf(formula: string | Formula, options: ParseOptions | undefined): Reading {
  checkOptions(options);
  const reading = typeof formula === "string" ? read(formula, options?.dialect) : readings.get(formula);
  if (reading) return reading;
  throw new DiceError("INVALID", `A formula must be text or from parse(), not ${quote(formula)}.`);
}
