// One pass of the checker over a rule: the names' types so far, and the limits on its work.
import { DiceError, type Span } from "../../core/errors.js";
import { tooDeep } from "../../core/limits.js";
import type { Define, Name, Node, Rule, Step, Variable } from "../../tree/nodes.js";
import { FIXED, keyOf, SUM, type Type, type Words, wordsOn } from "../../tree/types.js";
import { symbolsIn } from "../items.js";
import { namesNeedingDice } from "../read-as-dice.js";
import { misfit, needNumber } from "./misfits.js";

export interface Context {
  /** What a variable stands for, where that is dice and not a number. Absent until variables are given. */
  readonly diceOf?: (variable: Variable) => Node | undefined;
  /**
   * May refuse a spelling that a type makes ambiguous. It gets each comparison with its left side's type, each
   * word that is compared with the other side's, and each modifier's number with its own.
   */
  readonly review: (node: Node, type: Type) => void;
}

interface Checks {
  value(node: Node, pass: Pass): Type;
  step(step: Step, pass: Pass): void;
}

/** What a recipe does with one mix of arguments. */
interface Call {
  readonly type: Type;
  readonly depth: number;
  readonly throws: number;
}

// In nodes, through recipes and variables. No formula within the limit on nesting is this deep by itself.
const DEEPEST = 800;
// A recipe is checked once for each mix of arguments, and a loop until its types settle.
const MOST_VISITS = 500_000;
const WORDS_IN_A_VISIT = 4;

/** What all passes share. */
export class Findings {
  /** The names that start as dice, and are set to a number. */
  readonly numbers = new Set<Name>();
  /** Every word and symbol that a `set` gives. */
  wordsSet: Set<string> | undefined;
  visits = 0;
  readonly #rule: Rule;
  #symbols: Map<Words, ReadonlySet<string>> | undefined;
  #needingDice: ReadonlySet<Name> | undefined;

  constructor(rule: Rule) {
    this.#rule = rule;
  }

  /** `""` is among them if a face is blank. */
  symbolsOn(faces: Words): ReadonlySet<string> {
    this.#symbols ??= new Map();
    let symbols = this.#symbols.get(faces);
    if (!symbols) {
      symbols = new Set([...faces.keys()].map(symbolsIn).flatMap((some) => (some.length > 0 ? some : [""])));
      this.#symbols.set(faces, symbols);
      this.visits += faces.size;
    }
    return symbols;
  }

  needsDice(name: Name): boolean {
    this.#needingDice ??= namesNeedingDice(this.#rule);
    return this.#needingDice.has(name);
  }
}

export class Pass {
  readonly context: Context;
  readonly findings: Findings;
  hadDoubts = false;
  /** How many dice and draws it has met, through recipes and variables. */
  throws = 0;
  readonly #checks: Checks;
  readonly #strict: boolean;
  #names: Map<Name, Type> | undefined;
  #calls: Map<Define, Map<string, Call>> | undefined;
  #depth = 0;
  #deepest = 0;

  constructor(checks: Checks, context: Context, findings: Findings, strict: boolean) {
    this.#checks = checks;
    this.context = context;
    this.findings = findings;
    this.#strict = strict;
  }

  typeOf(node: Node): Type {
    this.#reach(++this.#depth, node);
    const type = this.#checks.value(node, this);
    this.#depth--;
    this.#spend(1, node);
    return type;
  }

  step(step: Step): void {
    this.#checks.step(step, this);
    this.#spend(1, step);
  }

  number(node: Node): Type {
    const type = this.typeOf(node);
    needNumber(type, node);
    return type;
  }

  /** A number that must be known without a roll. */
  unrolledNumber(node: Node, complaint: string): void {
    const { throws } = this;
    this.number(node);
    if (this.throws > throws) throw misfit(complaint, node);
  }

  /** The type of what is given a name, with its value if that is written out. */
  named(node: Node): Type {
    const type = this.typeOf(node);
    return node.type === "number" && typeof node.value === "number" ? { ...FIXED, value: node.value } : type;
  }

  /** Undefined until the name is given a value. */
  held(name: Name): Type | undefined {
    return this.#names?.get(name);
  }

  hold(name: Name, type: Type): void {
    this.#names ??= new Map();
    const summed = type.is === "pool" && this.findings.numbers.has(name);
    this.#names.set(name, summed ? { ...SUM, ...(type.cards && { cards: type.cards }) } : type);
  }

  recipe(recipe: Define, given: readonly Type[]): Type {
    this.#calls ??= new Map();
    const calls = this.#calls.get(recipe) ?? new Map<string, Call>();
    this.#calls.set(recipe, calls);
    const key = this.keyOf(given, recipe);
    let call = calls.get(key);
    if (call) this.throws += Math.min(call.throws, 1);
    else {
      const [outer, throws] = [this.#deepest, this.throws];
      this.#deepest = this.#depth;
      for (const [index, name] of recipe.parameters.entries()) this.hold(name, given[index] as Type);
      const type = this.typeOf(recipe.body);
      call = { type, depth: this.#deepest - this.#depth, throws: this.throws - throws };
      calls.set(key, call);
      this.#deepest = Math.max(outer, this.#deepest);
    }
    this.#reach(this.#depth + call.depth, recipe.body);
    return call.type;
  }

  /** Runs a check that a later `set` may yet prove wrong. One about a word is dropped if any `set` gives that word. */
  doubt(check: () => void, word?: string): void {
    if (word !== undefined && this.findings.wordsSet?.has(word)) return;
    if (this.#strict) check();
    else if (!this.hadDoubts) this.hadDoubts = refuses(check);
  }

  /** Equal for equal types. */
  keyOf(types: readonly Type[], where: { readonly span: Span }): string {
    this.handleWords(types, where);
    return types.map(keyOf).join();
  }

  /** Pays for going through all the words of these types. */
  handleWords(types: readonly Type[], where: { readonly span: Span }): void {
    for (const words of new Set(types.map(wordsOn))) this.#spend(words.size / WORDS_IN_A_VISIT, where);
    this.#spend(types.length / WORDS_IN_A_VISIT, where);
  }

  #spend(visits: number, { span }: { readonly span: Span }): void {
    this.findings.visits += visits;
    if (this.findings.visits > MOST_VISITS) throw new DiceError("LIMIT", "This rule is too involved.", span);
  }

  #reach(depth: number, { span }: Node): void {
    if (depth > DEEPEST) throw tooDeep(span);
    if (depth > this.#deepest) this.#deepest = depth;
  }
}

function refuses(check: () => void): boolean {
  try {
    check();
    return false;
  } catch (error) {
    if (error instanceof DiceError) return true;
    throw error;
  }
}
