// Gives a rule its variables: numbers, or dice as text or as a `Formula`.
import { DiceError } from "../core/errors.js";
import { type Exact, fromDecimal } from "../core/exact.js";
import { MAX_LENGTH, MAX_NESTING, tooDeep } from "../core/limits.js";
import { excerpt, quote } from "../core/quote.js";
import { checkRule } from "../rules/check.js";
import { type VariableValue, withinVariable } from "../rules/variables.js";
import type { Node, Variable } from "../tree/nodes.js";
import type { Type } from "../tree/types.js";
import { tooLongSpelledOut, withDefaults } from "./defaults.js";
import { readingBehind } from "./formula-readings.js";
import { Memo } from "./memo.js";
import { asPasted, checkPasting, type Pasted } from "./pasting.js";
import { printRule } from "./print-rule.js";
import { clashingPrompts } from "./prompts.js";
import { readIn } from "./read.js";
import { checkOneResult, type Reading, withPromptsApart } from "./reading.js";
import { advisedLater } from "./suggestions/suggest.js";
import { advisedOfName } from "./suggestions/variable-names.js";

/** Numbers, text or formulas by name, nested or not: `@a.b` is `{ a: { b: 1 } }` or `{ "a.b": 1 }`. */
export type Variables = object;

/** A rule with its variables, ready for the roller or the odds. */
export interface Ready {
  /** Its tree is the one to walk, as variables may have changed it. */
  readonly reading: Reading;
  /** Of each result. */
  readonly types: readonly Type[];
  readonly variable: VariableValue;
  /** The texts of the variables that hold dice. */
  readonly texts: readonly Reading[];
  readonly memo: Memo;
}

/** A variable's text, with what it comes to once its own variables are spelled out. */
interface Expansion extends Pasted {
  readonly reading: Reading;
  readonly length: number;
  readonly nesting: number;
}

const NO_TEXTS: readonly Reading[] = [];

function own(holder: unknown, key: string): unknown {
  const holds = typeof holder === "object" && holder !== null && Object.hasOwn(holder, key);
  return holds ? (holder as Record<string, unknown>)[key] : undefined;
}

function lookUp(name: string, variables: Variables | undefined): unknown {
  return own(variables, name) ?? name.split(".").reduce<unknown>(own, variables);
}

export function givenFor({ name, fallback }: Variable, variables: Variables | undefined): unknown {
  const given = lookUp(name, variables);
  return given === undefined ? fallback : given;
}

export function isGiven(variable: Variable, variables: Variables | undefined): boolean {
  return givenFor(variable, variables) !== undefined;
}

/** A number is looked up only when it is needed, so a branch that is not taken cannot fail. */
function numberFor(variable: Variable, variables: Variables | undefined, reading: Reading): Exact {
  const { name, fallback, span } = variable;
  const value = givenFor(variable, variables);
  if (Number.isSafeInteger(value)) return (value as number) + 0;
  if (Number.isFinite(value)) return fromDecimal(String(value), span);
  if (value !== undefined && value === fallback) return value as Exact;
  const cause = value === undefined ? "has no value" : `must be a finite number or dice, not ${quote(value)}`;
  const error = new DiceError("INVALID", `The variable @${excerpt(name)} ${cause}.`, span);
  const typed = value === undefined && reading.uses.some((use) => use.variable === variable);
  throw typed ? advisedOfName(error, variable, variables, reading) : error;
}

function holdsDice(value: unknown): boolean {
  return typeof value === "string" || (typeof value === "object" && readingBehind(value) !== undefined);
}

/** A roll must not show a default in place of the answer that was rolled. */
function answered(reading: Reading, variables: Variables | undefined): Reading {
  const { rule, comments, defaults } = reading;
  if (!defaults) return reading;
  const left = new Map([...defaults].filter(([name]) => lookUp(name, variables) === undefined));
  if (left.size === defaults.size) return reading;
  return { ...reading, canonical: printRule(...withDefaults(rule, comments, left)) };
}

/** For a formula whose variables, if it has any, are all numbers. */
export function withNumbers(reading: Reading, variable: (variable: Variable) => Exact): Ready {
  return { reading, types: reading.types, variable, texts: NO_TEXTS, memo: reading.memo };
}

export function withVariables(reading: Reading, variables: Variables | undefined): Ready {
  const { uses, plain } = reading;
  const number = (variable: Variable): Exact => numberFor(variable, variables, reading);
  if (uses.length === 0 || (plain && !uses.some(({ variable }) => holdsDice(givenFor(variable, variables)))))
    return withNumbers(answered(reading, variables), number);

  return withTexts(reading, variables);
}

/** `attributes` are the names that a prompt in one text shares with an attribute in another. */
function withTexts(
  typed: Reading,
  variables: Variables | undefined,
  attributes?: ReadonlySet<string>,
): Ready {
  const expansions = new Expansions(variables, attributes);
  const reading = withPromptsApart(typed, attributes);
  expansions.measure(reading);
  const texts = expansions.texts();
  const clashing = clashingPrompts([reading, ...texts]);
  if (clashing && [...clashing].some((name) => !attributes?.has(name)))
    return withTexts(typed, variables, new Set([...(attributes ?? []), ...clashing]));
  const number = (variable: Variable): Exact => numberFor(variable, variables, reading);
  const diceOf = (variable: Variable): Node | undefined => expansions.diceOf(variable);
  const review = (node: Node, type: Type): void => {
    for (const text of texts) text.review(node, type);
    try {
      reading.review(node, type);
    } catch (error) {
      throw error instanceof DiceError ? advisedLater(error, reading) : error;
    }
  };
  return {
    reading: answered(reading, variables),
    types: checkRule(reading.rule, { diceOf, review }),
    variable(variable) {
      const dice = diceOf(variable);
      return dice === undefined ? number(variable) : dice.type === "number" ? dice.value : dice;
    },
    texts,
    // A text that is cached must not hold on to every variable that it was ever given.
    memo: texts.length > 0 ? new Memo() : reading.memo,
  };
}

class Expansions {
  readonly #variables: Variables | undefined;
  readonly #attributes: ReadonlySet<string> | undefined;
  readonly #byName = new Map<string, Expansion>();
  readonly #open: string[] = [];

  constructor(variables: Variables | undefined, attributes: ReadonlySet<string> | undefined) {
    this.#variables = variables;
    this.#attributes = attributes;
  }

  diceOf({ name }: Variable): Node | undefined {
    return this.#byName.get(name)?.value;
  }

  texts(): Reading[] {
    return [...this.#byName.values()].map(({ reading }) => reading);
  }

  /** Reads the text of each variable that a text uses, and holds the whole to the limits. */
  measure(reading: Reading): Pick<Expansion, "length" | "nesting"> {
    let [length, nesting] = [reading.text.length, reading.nesting];
    for (const use of reading.uses) {
      const { span } = use.variable;
      const expansion = this.#expand(use.variable, reading);
      if (!expansion) continue;
      checkPasting(use, expansion);
      length += Math.max(expansion.length - (span.end - span.start), 1);
      nesting = Math.max(nesting, reading.nesting + 1 + expansion.nesting);
      if (nesting > MAX_NESTING) throw tooDeep(span);
      if (length > MAX_LENGTH) throw tooLongSpelledOut(span);
    }
    return { length, nesting };
  }

  #expand(variable: Variable, { dialect }: Reading): Expansion | undefined {
    const { name, span } = variable;
    const given = givenFor(variable, this.#variables);
    if (!holdsDice(given) || this.#byName.has(name)) return this.#byName.get(name);
    if (this.#open.includes(name))
      throw new DiceError("INVALID", `The variable @${excerpt(name)} uses itself.`, span);
    if (this.#open.push(name) > MAX_NESTING) throw tooDeep(span);
    const expansion = withinVariable(variable, (): Expansion => {
      const reading = withPromptsApart(
        readingBehind(given) ?? readIn(given as string, dialect),
        this.#attributes,
      );
      checkOneResult(reading, "A variable holds one.");
      const size = this.measure(reading);
      return { reading, ...asPasted(reading, (each) => this.#byName.get(each.name)), ...size };
    });
    this.#open.pop();
    this.#byName.set(name, expansion);
    return expansion;
  }
}
