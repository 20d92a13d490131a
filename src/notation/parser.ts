import type { DiceError, Span } from "../core/errors.js";
import type { Comparison, Exact, Operator } from "../core/exact.js";
import { MAX_NESTING, tooDeep } from "../core/limits.js";
import { howMany, numberedFaces } from "../rules/faces.js";
import { FUNCTIONS, isFunction } from "../rules/functions/index.js";
import { constant } from "../rules/known.js";
import { arithmetic, call, dice, FATE_FACES, labelled, literal } from "../tree/build.js";
import type {
  Compare,
  End,
  FaceList,
  FunctionName,
  Node,
  Operation,
  Result,
  Rule,
  Step,
  Term,
} from "../tree/nodes.js";
import { leftOver, missingValue } from "./complaints.js";
import type { Dialect, Reader, Suffixes, Written } from "./dialect.js";
import { readNumberFaces } from "./face-list.js";
import { VARIABLE } from "./names.js";
import { joinsPastedText, neededAt, type Use } from "./pasting.js";
import { Scanner } from "./scanner.js";
import { readLabels, readSuffixes, type SuffixReader } from "./suffixes.js";
import { modifierAhead, seesWords } from "./words.js";

// Dialects nest without brackets, as when `a // b` becomes floor(a / b), and the stack has a limit too.
const MAX_WRAPS = 500;

const ROLL_COMMAND = / *\/r(?:oll)?(?![a-z])/y;
const COMPARISON = /[<>!=]=|[<>=≠]/y;

export interface Parsed {
  readonly rule: Rule;
  /** By step, where there are any. */
  readonly comments: ReadonlyMap<Step | Result, string> | undefined;
}

/** Reads a formula in any dialect. Its methods go from the loosest precedence to the tightest. */
export class Parser implements Reader, SuffixReader {
  readonly scanner: Scanner;
  readonly dialect: Dialect;
  readonly uses: Use[] = [];
  notes: string[] | undefined;
  /** The deepest nesting so far. */
  deepest = 0;
  /** How many brackets of any kind are open. */
  protected open = 0;
  /** The cursor just after the last name or variable. */
  protected nameEnd = -1;
  readonly #bracketed: Node[] = [];
  #nesting = 0;
  #wraps = 0;

  constructor(text: string, dialect: Dialect) {
    this.scanner = new Scanner(text);
    this.dialect = dialect;
  }

  whole(): Parsed {
    const { scanner, dialect } = this;
    const { end } = scanner.span(0, scanner.text.length);
    scanner.take(dialect.command ?? ROLL_COMMAND);
    const labels = dialect.opening?.(scanner);
    const trees = [labelled(this.expression(), labels)];
    while (dialect.partsResults?.(scanner)) trees.push(this.expression());
    if (scanner.peek() && !scanner.eat("#")) {
      if (!dialect.trailingWords || scanner.peek(-1) !== " " || !seesWords(scanner, dialect))
        throw this.#leftOver();
    }
    const { start } = scanner.span(scanner.at);
    const rest = { start, end: Math.max(start, end) };
    const rule = trees.map((tree): Result => {
      const value = dialect.finish?.(tree, rest, this) ?? tree;
      return { type: "result", name: undefined, value, span: tree.span };
    });
    const comment = scanner.slice(rest).trim();
    return { rule, comments: comment ? new Map([[rule.at(-1) as Result, comment]]) : undefined };
  }

  #leftOver(): DiceError {
    const { scanner, nameEnd } = this;
    const afterVariable = nameEnd >= 0 && scanner.text.slice(nameEnd, scanner.at).trim() === "";
    const joined =
      scanner.sees(/@|\?\{/y) ||
      (afterVariable && (scanner.sees(/(?<! )[\w!(.]/y) || this.modifierWord(true, false)));
    return this.dialect.pastes && joined ? joinsPastedText(scanner) : leftOver(scanner);
  }

  note(sentence: string): void {
    this.notes ??= [];
    this.notes.push(sentence);
  }

  protected expression(): Node {
    return this.comparison();
  }

  protected comparison(): Node {
    const { scanner } = this;
    const start = scanner.skipSpace();
    const left = this.#chain(true);
    const at = scanner.at;
    const operator = scanner.peek() && scanner.take(COMPARISON);
    if (!operator) return left;
    const operatorSpan = scanner.span(at);
    const touching = scanner.text[at - 1] !== " " && !this.isBracketed(left);
    const comparison = (operator === "==" ? "=" : operator === "≠" ? "!=" : operator) as Comparison;
    const right = this.#chain(true);
    if (scanner.sees(COMPARISON))
      throw scanner.error("Comparisons cannot be chained. Put one in round brackets.");
    const compare = { type: "compare", left, comparison, right, span: scanner.span(start) } as const;
    this.compared(compare, operatorSpan, touching);
    return compare;
  }

  protected compared(compare: Compare, operator: Span, _touching: boolean): void {
    this.dialect.compare?.(compare, operator, this);
  }

  /** A sum of products, or a product of signed values. */
  #chain(sum: boolean): Node {
    const { scanner } = this;
    const start = scanner.skipSpace();
    let first = sum ? this.#chain(false) : this.#signed();
    let rest: Operation[] | undefined;
    for (;;) {
      const build = sum ? undefined : this.dialect.product?.(scanner);
      const operator = build ? undefined : sum ? this.#plusOrMinus() : this.#timesOrOver();
      if (operator) {
        rest ??= [];
        rest.push({ operator, operand: sum ? this.#chain(false) : this.#signed() });
        continue;
      }
      if (rest) first = { type: "arithmetic", first, rest, span: scanner.span(start) };
      if (!build) return first;
      first = this.deepened(build(first, this.#signed(), scanner.span(start)));
      rest = undefined;
    }
  }

  #plusOrMinus(): Operator | undefined {
    const next = this.scanner.peek();
    if (next !== "+" && next !== "-") return undefined;
    this.scanner.at++;
    return next;
  }

  #timesOrOver(): Operator | undefined {
    const { scanner } = this;
    const next = scanner.peek();
    const operator = next === "x" && scanner.sees(/x *\.?\d/y) && !this.startsStep() ? "*" : next;
    if (operator !== "*" && operator !== "/" && operator !== "%") return undefined;
    if (
      operator === "%" &&
      scanner.at !== this.nameEnd &&
      (scanner.sees(/(?<=\d)%(?:\+| +[-+])|(?<=[^s]d)%/y) || this.endsStepWithPercent())
    ) {
      throw scanner.error("This % takes a remainder. For 50% write 0.5, and to add dice, +d%.");
    }
    scanner.at++;
    return operator;
  }

  /** Signs and powers. Ends past any space. */
  #signed(): Node {
    const { scanner } = this;
    const start = scanner.skipSpace();
    const sign = this.#plusOrMinus();
    if (sign) {
      const operand = this.nested(start, this.#signed);
      return sign === "-" ? { type: "negate", operand, span: scanner.span(start) } : operand;
    }
    const base = labelled(this.value(), readLabels(scanner));
    if (!scanner.eat("**") && !scanner.eat("^")) return base;
    return arithmetic(base, "**", this.nested(start, this.#signed), scanner.span(start));
  }

  protected value(): Node {
    const start = this.scanner.at;
    return this.diceOr(this.#numeral() ?? this.call(), start);
  }

  /** Dice, of which `amount` is the count; or else that amount, or braces. */
  protected diceOr(amount: Node | undefined, start: number): Node {
    const { scanner, dialect } = this;
    if (this.takeD(amount)) {
      const count = amount ?? literal(1, scanner.span(start));
      const read = dice(count, this.sides(start), scanner.span(start));
      const term = dialect.dice?.(read, scanner) ?? read;
      howMany(constant(term.count) ?? 0, count.span);
      if (term.sides.type !== "faces" && term.sides.type !== "runs")
        numberedFaces(constant(term.sides) ?? 1, term.sides.span);
      return this.modified(term);
    }
    if (amount) return amount;
    if (!dialect.braces || !scanner.eat("{")) throw missingValue(scanner);
    const { items, commas } = this.list(start, "}");
    return dialect.braces(items, commas, scanner.span(start), this);
  }

  /** Moves past the letter that makes dice, if it comes next. */
  protected takeD(count: Node | undefined): boolean {
    return count ? this.scanner.eat("d") : this.scanner.take(/d(?![a-eg-z])/y) !== undefined;
  }

  takeDropped(): End | undefined {
    return undefined;
  }

  /** A number as a size or a modifier takes it. */
  amount(_optional?: boolean): Node | undefined {
    return this.#numeral();
  }

  /** Digits, a variable or round brackets. */
  #numeral(): Node | undefined {
    const { scanner } = this;
    const start = scanner.at;
    const own = this.dialect.value?.(this);
    if (own) return own;
    const number = scanner.takeNumber();
    if (number !== undefined) return literal(number, scanner.span(start));
    if (scanner.eat("(")) return this.brackets(start, ")");
    if (!scanner.eat("@")) return undefined;
    if (!scanner.take(VARIABLE)) throw scanner.error("A name should follow this, as in @str.", start);
    return this.variable(scanner.cased.slice(start + 1, scanner.at), start);
  }

  variable(name: string, start: number, given?: Exact | string): Node {
    const { scanner } = this;
    const first = this.uses.find((use) => use.variable.name === name)?.variable;
    // Text stands for every use of a name, so only the first use can give it.
    const fallback = first?.fallback ?? (first && typeof given === "string" ? undefined : given);
    const variable = { type: "variable", name, fallback, span: scanner.span(start) } as const;
    this.uses.push({ variable, needs: this.dialect.pastes ? neededAt(scanner, start) : undefined });
    this.nameEnd = scanner.at;
    return variable;
  }

  takesNoDice(node: Node): void {
    const use = this.uses.findLast(({ variable }) => variable === node);
    if (use?.needs) use.needs = { ...use.needs, dice: false };
  }

  protected call(): Node | undefined {
    const { scanner } = this;
    const start = scanner.at;
    const name = scanner.sees(/[a-z]+(?= *\()/y);
    if (!name || !isFunction(name) || !this.knows(name)) return undefined;
    scanner.take(/[a-z]+ *\(/y);
    const { items, commas } = this.list(start, ")");
    const { arity, example } = FUNCTIONS[name];
    if (items.length < arity[0] || items.length > arity[1] || (commas && items.length === 1))
      throw scanner.error(
        `This should look like ${name}(${example}).${arity[1] > 2 ? " For one die of a pool, use kh1 or kl1." : ""}`,
        start,
      );
    return call(name, items, scanner.span(start));
  }

  protected knows(name: FunctionName): boolean {
    return FUNCTIONS[name].takes === "number";
  }

  protected sides(start: number): Node | FaceList {
    const { scanner } = this;
    const amount = this.amount(true);
    if (amount) return amount;
    if (scanner.eat("%")) return literal(100, scanner.span(start));
    if (scanner.eat("f")) return FATE_FACES;
    const faces = readNumberFaces(scanner);
    if (faces) return faces;
    throw scanner.error("Sides should follow the d, as in 2d6, 4dF or d{1,1,2}.", start);
  }

  modifierWord(spaced: boolean, _rolled: boolean): string | undefined {
    return modifierAhead(this.scanner, this.dialect, spaced);
  }

  /** Whether a new step starts at the cursor, though the text there could carry on the last. */
  protected startsStep(): boolean {
    return false;
  }

  /** As in `r <= 60%`, where the next line would be taken for what to divide by. */
  protected endsStepWithPercent(): boolean {
    return false;
  }

  suffixes(): Suffixes {
    return readSuffixes(this);
  }

  modified(term: Term): Node {
    const { written, labels } = readSuffixes(this);
    return labelled(this.withModifiers(term, written), labels);
  }

  protected withModifiers(term: Term, written: readonly Written[]): Node {
    return this.dialect.term(term, written, this);
  }

  brackets(start: number, close: string): Node {
    this.open++;
    const inner = this.nested(start, this.inBrackets);
    this.close(start, close);
    this.#bracketed.push(inner);
    return inner;
  }

  protected inBrackets(): Node {
    return this.expression();
  }

  isBracketed(node: Node): boolean {
    return this.#bracketed.includes(node);
  }

  list(start: number, close: string): { items: Node[]; commas: boolean } {
    const { scanner } = this;
    const items: Node[] = [];
    let commas = false;
    this.open++;
    do {
      items.push(this.nested(start, this.expression));
      // The comma of 1,000 must not make two items.
      if (!scanner.take(/,(?!0\d\d)|(?<!\d),/y)) break;
      scanner.skipSpace();
      commas = true;
    } while (items.length > 1 || scanner.peek() !== close);
    this.close(start, close);
    return { items, commas };
  }

  protected close(start: number, close: string): void {
    const { scanner } = this;
    this.open--;
    if (scanner.eat(close)) return;
    throw scanner.sees(/[^#]/y)
      ? this.#leftOver()
      : scanner.error(`This bracket is never closed. Add ${close}.`, start);
  }

  protected nested<Value>(start: number, read: () => Value): Value {
    if (++this.#nesting > MAX_NESTING) throw tooDeep(this.scanner.span(start));
    if (this.#nesting > this.deepest) this.deepest = this.#nesting;
    const value = read.call(this);
    this.#nesting--;
    return value;
  }

  deepened<Wrapper extends Node>(node: Wrapper): Wrapper {
    if (++this.#wraps > MAX_WRAPS) throw tooDeep(node.span);
    return node;
  }
}
