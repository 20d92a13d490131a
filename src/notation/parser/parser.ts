// What the parser's functions share while they read one text. Each construct has a file, and docs/grammar.md lists them.
import type { Span } from "../../core/errors.js";
import { MAX_NESTING, tooDeep } from "../../core/limits.js";
import type { Assignment, Draw, Node, RecipeCall, Step, Term, Variable } from "../../tree/nodes.js";
import type { Comment } from "../comments.js";
import type { Dialect, Prompt, Reader, Suffixes, Written } from "../dialect.js";
import { neededAt, type Use } from "../pasting.js";
import type { ResultsCall, WrittenStep } from "../recipes/written.js";
import type { Doubt } from "../rule-ambiguity.js";
import { Scanner } from "../scanner.js";
import { Scope } from "./scope.js";

// Dialects nest without brackets, as when `a // b` becomes floor(a / b), and the stack has a limit too.
const MAX_WRAPS = 500;

export interface List {
  readonly items: Node[];
  readonly commas: boolean;
}

/** The recursive constructs. Files call them through this object, so that no import is a cycle. */
export interface Grammar {
  expression(parser: Parser): Node;
  /** Steps, up to a closing bracket or up to and past a value. */
  contents(parser: Parser, limits?: ContentLimits): Contents;
  brackets(parser: Parser, start: number, close: string): Node;
  list(parser: Parser, start: number, close: string): List;
  suffixes(parser: Parser): Suffixes;
  modified(parser: Parser, term: Term): Node;
  /** Whether a text of its own is a plain formula. */
  isFormula(text: string, parser: Parser): boolean;
}

export interface ContentLimits {
  /** What to say where a value starts, if none may. */
  readonly complaint?: string;
  /** Whether to stop before a named result, or a call that gives some. */
  readonly untilResult?: boolean;
}

export interface Contents {
  readonly steps: readonly Step[];
  readonly value: Node | undefined;
}

/** What a look ahead found of an opening bracket. */
export interface Ahead {
  /** The cursor after the bracket that closes it. */
  end?: number;
  /** The NAME of a `for NAME in` directly inside it. */
  eachName?: string;
  /** Whether a named result, or a call that gives some, is directly inside it. */
  hasResults?: boolean;
}

export class Parser implements Reader {
  readonly scanner: Scanner;
  readonly dialect: Dialect;
  readonly grammar: Grammar;
  /** A step that stands before the text, so that the text can use its name. */
  readonly before: Assignment | undefined;
  /** The text's own steps so far. */
  readonly rule: WrittenStep[] = [];
  readonly uses: Use[] = [];
  /** Every call of a recipe. */
  calls: (RecipeCall | ResultsCall)[] | undefined;
  comments: Comment[] | undefined;
  notes: Map<string, Span> | undefined;
  /** What can be settled only once types are known. */
  doubts: Map<Node, Doubt> | undefined;
  /** The deepest nesting so far. */
  deepest = 0;
  /** How many brackets of any kind are open. */
  open = 0;
  /** The cursor just after the last name or variable. */
  nameEnd = -1;
  /** The letters other than d that dice have been written with. */
  dieLetters = "";
  /** The modifiers of the last term that had any. */
  lastModifiers: readonly Written[] | undefined;
  /** Draws from a name that have not yet turned out to be the whole value of a step. */
  looseDraws: Set<Draw> | undefined;
  /** What each pair of round brackets held, and the cursor after it, by the cursor at its opening. */
  pairs: Map<number, { readonly inner: Node; readonly end: number }> | undefined;
  /** By the cursor at each opening bracket, up to the cursor `end`. */
  lookahead: { readonly brackets: Map<number, Ahead>; end: number } | undefined;
  /** The offset up to which the text is known to be a plain formula, or undefined once it is known not to be. */
  formulaEnd: number | undefined = 0;
  // Made on first use: most texts need none of these, and making them would be much of the time to read one.
  #scope: Scope | undefined;
  #bracketed: Set<Node> | undefined;
  #prompts: Map<string, Variable> | undefined;
  #useOf: Map<Node, Use> | undefined;
  #nesting = 0;
  #wraps = 0;

  constructor(text: string, dialect: Dialect, grammar: Grammar, before: Assignment | undefined) {
    this.scanner = new Scanner(text);
    this.dialect = dialect;
    this.grammar = grammar;
    this.before = before;
    if (dialect.recipes) this.#scope = new Scope(dialect.recipes);
  }

  get scope(): Scope {
    this.#scope ??= new Scope();
    return this.#scope;
  }

  /** False only if no name can be in sight. */
  get hasNames(): boolean {
    return this.#scope !== undefined;
  }

  isName(word: string): boolean {
    return this.#scope?.find(word) !== undefined;
  }

  expression(): Node {
    return this.grammar.expression(this);
  }

  brackets(start: number, close: string): Node {
    return this.grammar.brackets(this, start, close);
  }

  list(start: number, close: string): List {
    return this.grammar.list(this, start, close);
  }

  suffixes(): Suffixes {
    return this.grammar.suffixes(this);
  }

  modified(term: Term): Node {
    return this.grammar.modified(this, term);
  }

  variable(name: string, start: number, prompt?: Prompt): Node {
    const { scanner } = this;
    // The default of `?{Step|@{Step}}` is the variable that it takes anyway.
    const given = prompt?.fallback === `@{${name}}` ? undefined : prompt?.fallback;
    const first = prompt && this.#prompts?.get(name);
    // A default that is text applies to every use of the name, so only the first use may give one.
    const fallback = first?.fallback ?? (first && typeof given === "string" ? undefined : given);
    const variable = { type: "variable", name, fallback, span: scanner.span(start) } as const;
    const use = { variable, prompt, needs: this.dialect.pastes ? neededAt(scanner, start) : undefined };
    this.uses.push(use);
    if (use.needs) this.#useOf = (this.#useOf ?? new Map()).set(variable, use);
    if (prompt && !first) this.#prompts = (this.#prompts ?? new Map()).set(name, variable);
    this.nameEnd = scanner.at;
    return variable;
  }

  takesNoDice(node: Node): void {
    const use = this.#useOf?.get(node);
    if (use?.needs) use.needs = { ...use.needs, dice: false };
  }

  note(message: string, span: Span): void {
    this.notes ??= new Map();
    if (!this.notes.has(message)) this.notes.set(message, span);
  }

  called<Call extends RecipeCall | ResultsCall>(call: Call): Call {
    this.calls ??= [];
    this.calls.push(call);
    return call;
  }

  doubt(node: Node, doubt: Doubt): void {
    this.doubts = (this.doubts ?? new Map()).set(node, doubt);
  }

  /** Records brackets from `start` to the cursor. */
  bracketed(inner: Node, start: number): Node {
    this.#bracketed = (this.#bracketed ?? new Set<Node>()).add(inner);
    this.pairs = (this.pairs ?? new Map()).set(start, { inner, end: this.scanner.at });
    return inner;
  }

  isBracketed(node: Node): boolean {
    return this.#bracketed?.has(node) ?? false;
  }

  /** Reads one level deeper, within the limit on nesting. */
  nested<Value>(start: number, read: (parser: Parser) => Value): Value {
    if (++this.#nesting > MAX_NESTING) throw tooDeep(this.scanner.span(start));
    if (this.#nesting > this.deepest) this.deepest = this.#nesting;
    const value = read(this);
    this.#nesting--;
    return value;
  }

  deepened<Wrapper extends Node>(node: Wrapper): Wrapper {
    if (++this.#wraps > MAX_WRAPS) throw tooDeep(node.span);
    return node;
  }
}
