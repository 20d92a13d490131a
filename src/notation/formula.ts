import { DiceError } from "../core/errors.js";
import { checkOptions } from "../core/options.js";
import { quote } from "../core/quote.js";
import { type Kind, kindOf } from "../tree/types.js";
import { readChat } from "./chat.js";
import type { Dialect } from "./dialect.js";
import { putBehind, readingBehind } from "./formula-readings.js";
import { type DialectName, dialectNamed, readIn } from "./read.js";
import { type Reading, resultsOf, variablesOf } from "./reading.js";
import { type Recipes, standardWith } from "./recipes/recipes.js";
import type { Variables } from "./variables.js";

export interface ParseOptions {
  readonly dialect?: DialectName | undefined;
  /** From `parseRecipes`. A text in the standard notation may call them. */
  readonly recipes?: Recipes | undefined;
  /** Takes words after a whole formula for its comment, and acts on `adv` or `dis` among them. */
  readonly chat?: boolean | undefined;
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

class ParsedFormula implements Formula {
  readonly kind: Kind;
  readonly variables: readonly string[];
  readonly results: readonly FormulaResult[];
  readonly #canonical: string;

  constructor(reading: Reading) {
    const kinds = reading.types.map(kindOf);
    this.kind = kinds[0] as Kind;
    this.variables = variablesOf(reading);
    this.results = resultsOf(reading).map(({ name }, index) => ({
      ...(name !== undefined && { name }),
      kind: kinds[index] as Kind,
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
  putBehind(formula, reading);
  return formula;
}

/** Only the standard notation can call a recipe. */
function dialectFor(options: ParseOptions | undefined): Dialect {
  const dialect = dialectNamed(options?.dialect);
  const withRecipes = standardWith(options?.recipes);
  return dialect.hasRules ? withRecipes : dialect;
}

export function readingOf(
  formula: string | Formula,
  options: (ParseOptions & { readonly variables?: Variables | undefined }) | undefined,
): Reading {
  checkOptions(options);
  if (typeof formula === "string") {
    const dialect = dialectFor(options);
    if (!options?.chat) return readIn(formula, dialect);
    return readChat(formula, (text) => readIn(text, dialect), options.variables);
  }
  const reading = readingBehind(formula);
  if (reading) return reading;
  throw new DiceError("INVALID", `A formula must be text or from parse(), not ${quote(formula)}.`);
}
