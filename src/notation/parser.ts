import { DiceError, type Span } from "../core/errors.js";
import {
  type Comparison,
  type Exact,
  FUNCTIONS,
  type FunctionName,
  type Operator,
  tooLarge,
} from "../core/exact.js";
import { howMany, numberedFaces } from "../rules/faces.js";
import {
  arithmetic,
  call,
  dice,
  FATE_FACES,
  type FaceList,
  labelled,
  literal,
  type Node,
  type Step,
  type Term,
  type Variable,
} from "../tree/nodes.js";
import { leftOver, missingValue } from "./complaints.js";
import type { Dialect } from "./dialect.js";
import { constant } from "./known.js";
import { Scanner } from "./scanner.js";
import { readLabels, readModifiers } from "./suffixes.js";
import { seesWords } from "./words.js";

const MAX_NESTING = 100;
// Dialects nest without brackets, as when `a // b` becomes floor(a / b), and the stack has a limit too.
const MAX_WRAPS = 500;

const NAME = /[\p{L}\p{M}\p{Nd}_]+(?:\.[\p{L}\p{M}\p{Nd}_]+)*/uy;
const COMPARISON = /[<>!=]=|[<>=≠]/y;

export function isName(name: string): boolean {
  return new Scanner(name).take(NAME)?.length === name.length;
}

/** The one parser. Its methods go from the loosest precedence to the tightest. */
export class Parser {
  readonly scanner: Scanner;
  readonly dialect: Dialect;
  /** The first use of each variable. */
  readonly variables: Variable[] = [];
  /** The tree keeps no brackets, but they settle what would be ambiguous. */
  readonly bracketed: Node[] = [];
  #nesting = 0;
  #wraps = 0;

  constructor(text: string, dialect: Dialect) {
    this.scanner = new Scanner(text);
    this.dialect = dialect;
  }

  formula(): { tree: Node; comment: string | undefined } {
    const { scanner, dialect } = this;
    if (!dialect.noCommand) scanner.take(/ *\/r(oll)?(?![a-z])/y);
    const tree = this.#comparison();
    if (scanner.peek() && !scanner.eat("#")) {
      if (!dialect.trailingWords || scanner.peek(-1) !== " " || !seesWords(scanner, dialect))
        throw leftOver(scanner);
    }
    const rest = scanner.span(scanner.at, scanner.text.length);
    return {
      tree: dialect.finish?.(tree, rest, this) ?? tree,
      comment: scanner.slice(rest).trim() || undefined,
    };
  }

  #comparison(): Node {
    const { scanner } = this;
    const start = scanner.skipSpace();
    const left = this.#chain(true);
    const at = scanner.at;
    const operator = scanner.peek() && scanner.take(COMPARISON);
    if (!operator) return left;
    const operatorSpan = scanner.span(at);
    const comparison = ({ "==": "=", "≠": "!=" }[operator] ?? operator) as Comparison;
    const right = this.#chain(true);
    if (scanner.sees(COMPARISON))
      throw scanner.error("Comparisons cannot be chained. Put one in round brackets.");
    const compare = { type: "compare", left, comparison, right, span: scanner.span(start) } as const;
    this.dialect.compare?.(compare, operatorSpan, this);
    return compare;
  }

  /** A sum of products, or a product of signed values. */
  #chain(sum: boolean): Node {
    const { scanner } = this;
    const start = scanner.skipSpace();
    let first = sum ? this.#chain(false) : this.#signed();
    let steps: Step[] = [];
    for (;;) {
      const build = sum ? undefined : this.dialect.product?.(this);
      const operator = build ? undefined : this.#operator(sum);
      if (operator) {
        steps.push({ operator, operand: sum ? this.#chain(false) : this.#signed() });
        continue;
      }
      if (steps.length > 0) first = { type: "arithmetic", first, steps, span: scanner.span(start) };
      if (!build) return first;
      first = this.deepened(build(first, this.#signed(), scanner.span(start)));
      steps = [];
    }
  }

  #operator(sum: boolean): Operator | undefined {
    const { scanner } = this;
    const next = scanner.peek();
    const operator = next === "x" && scanner.sees(/x *\.?\d/y) ? "*" : next;
    if (!operator || !(sum ? "+-" : "*/%").includes(operator)) return undefined;
    if (operator === "%" && scanner.sees(/(?<=\d)%(?:\+| +[-+])|(?<=[^s]d)%/y)) {
      throw scanner.error("This % takes a remainder. For 50% write 0.5, and to add dice, +d%.");
    }
    scanner.at++;
    return operator as Operator;
  }

  /** Signs and powers. Ends past any space. */
  #signed(): Node {
    const { scanner } = this;
    const start = scanner.skipSpace();
    const negative = scanner.eat("-");
    if (negative || scanner.eat("+")) {
      const operand = this.#nested(start, this.#signed);
      return negative ? { type: "negate", operand, span: scanner.span(start) } : operand;
    }
    const base = labelled(this.#value(), readLabels(scanner));
    if (!scanner.eat("**") && !scanner.eat("^")) return base;
    return arithmetic(base, "**", this.#nested(start, this.#signed), scanner.span(start));
  }

  #value(): Node {
    const { scanner, dialect } = this;
    const start = scanner.at;
    const amount = this.amount() ?? this.#call();
    if (amount ? scanner.eat("d") : scanner.take(/d(?![a-eg-z])/y)) {
      const count = amount ?? literal(1, scanner.span(start));
      const read = dice(count, this.#sides(start), scanner.span(start));
      const term = dialect.dice?.(read, this) ?? read;
      howMany(constant(term.count) ?? 0, count.span);
      if (term.sides.type !== "faces") numberedFaces(constant(term.sides) ?? 1, term.sides.span);
      return this.modified(term);
    }
    if (amount) return amount;
    if (!dialect.braces || !scanner.eat("{")) throw missingValue(scanner);
    const { items, commas } = this.list(start, "}");
    return dialect.braces(items, commas, scanner.span(start), this);
  }

  /** A number as a count, a size or a modifier takes it: digits, a variable or round brackets. */
  amount(): Node | undefined {
    const { scanner } = this;
    const start = scanner.at;
    const own = this.dialect.value?.(this);
    if (own) return own;
    const number = scanner.takeNumber();
    if (number !== undefined) return literal(number, scanner.span(start));
    if (scanner.eat("(")) return this.brackets(start, ")");
    if (!scanner.eat("@")) return undefined;
    if (!scanner.take(NAME)) throw scanner.error("A name should follow this, as in @str.", start);
    return this.variable(scanner.cased.slice(start + 1, scanner.at), start);
  }

  variable(name: string, start: number, given?: Exact): Node {
    const first = this.variables.find((variable) => variable.name === name);
    const variable = {
      type: "variable",
      name,
      fallback: first?.fallback ?? given,
      span: this.scanner.span(start),
    } as const;
    if (!first) this.variables.push(variable);
    return variable;
  }

  #call(): Node | undefined {
    const { scanner } = this;
    const start = scanner.at;
    const name = scanner.sees(/[a-z]+(?= *\()/y) as FunctionName;
    if (!Object.hasOwn(FUNCTIONS, name)) return undefined;
    scanner.take(/[a-z]+ *\(/y);
    const { items, commas } = this.list(start, ")");
    const single = FUNCTIONS[name].length === 1;
    if (single ? commas : items.length < 2 || (name === "mod" && items.length > 2)) {
      throw scanner.error(`This should look like ${name}(${single ? "1d6/2" : "1d6, 4"}).`, start);
    }
    return call(name, items, scanner.span(start));
  }

  #sides(start: number): Node | FaceList {
    const { scanner } = this;
    const amount = this.amount();
    if (amount) return amount;
    if (scanner.eat("%")) return literal(100, scanner.span(start));
    if (scanner.eat("f")) return FATE_FACES;
    const faces = scanner.take(/\{ *[-+]?\d+ *(,(?!0\d\d) *[-+]?\d+ *)*\}/y);
    if (!faces) throw scanner.error("Sides should follow the d, as in 2d6, 4dF or d{1,1,2}.", start);
    // Adding 0 turns -0 into 0.
    const list = faces
      .slice(1, -1)
      .split(",")
      .map((face) => Number(face) + 0);
    if (!list.every(Number.isSafeInteger)) throw tooLarge(scanner.span(start));
    return { type: "faces", list };
  }

  /** Reads a term's modifiers, and has the dialect say what they mean. */
  modified(term: Term): Node {
    const { written, labels } = readModifiers(this);
    return labelled(this.dialect.term(term, written, this), labels);
  }

  /** What stands between a bracket that opened at `start` and its `close`. */
  brackets(start: number, close: string): Node {
    const inner = this.list(start, close, false).items[0] as Node;
    this.bracketed.push(inner);
    return inner;
  }

  /** As `brackets`, with commas. One item may end in a comma, which makes it a list of one. */
  list(start: number, close: string, several = true): { items: Node[]; commas: boolean } {
    const { scanner } = this;
    const items: Node[] = [];
    let commas = false;
    do {
      items.push(this.#nested(start, this.#comparison));
      // The comma of 1,000 must not make two items.
      if (!several || !scanner.take(/(?:,(?!0\d\d)|(?<!\d),) */y)) break;
      commas = true;
    } while (items.length > 1 || scanner.peek() !== close);
    if (scanner.eat(close)) return { items, commas };
    throw scanner.sees(/[^#]/y)
      ? leftOver(scanner)
      : scanner.error(`This bracket is never closed. Add ${close}.`, start);
  }

  #nested(start: number, read: () => Node): Node {
    if (++this.#nesting > MAX_NESTING) throw tooDeep(this.scanner.span(start));
    const node = read.call(this);
    this.#nesting--;
    return node;
  }

  /** For a node that a dialect wraps around what was read. */
  deepened<Wrapper extends Node>(node: Wrapper): Wrapper {
    if (++this.#wraps > MAX_WRAPS) throw tooDeep(node.span);
    return node;
  }

  unsupported(what: string, span: Span): DiceError {
    return new DiceError("UNSUPPORTED", `Not supported: ${what}.`, span);
  }
}

function tooDeep(span: Span): DiceError {
  return new DiceError(
    "LIMIT",
    `A formula can nest at most ${MAX_NESTING} brackets, signs and powers.`,
    span,
  );
}
