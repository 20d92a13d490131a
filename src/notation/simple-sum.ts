// The fast path of reading: a sum of numbers and of dice with at most one usual modifier, in lower case.
// It builds the tree that the parser would, and gives up on anything else, so it never refuses.
import type { Span } from "../core/errors.js";
import type { Comparison } from "../core/exact.js";
import { dice, literal } from "../tree/build.js";
import type { Literal, Modifier, Node, Operation } from "../tree/nodes.js";

// So short a number is exact, and is not too many sides.
const MOST_DIGITS = 9;
const NO_MODIFIERS: readonly Modifier[] = [];

interface SimpleSum {
  readonly tree: Node;
  /** Whether the text is as it would be printed. */
  readonly canonical: boolean;
}

export function readSimpleSum(text: string): SimpleSum | undefined {
  const reader = new SumReader(text);
  const tree = reader.sum();
  return tree && { tree, canonical: reader.canonical };
}

class SumReader {
  canonical = true;
  readonly #text: string;
  #at = 0;

  constructor(text: string) {
    this.#text = text;
  }

  sum(): Node | undefined {
    const first = this.#term();
    if (!first || this.#at === this.#text.length) return first;
    const rest: Operation[] = [];
    while (this.#at < this.#text.length) {
      this.#skipSpace();
      const operator = this.#eat("+") ? "+" : this.#eat("-") ? "-" : undefined;
      this.#skipSpace();
      const operand = operator && this.#term();
      if (!operator || !operand) return undefined;
      rest.push({ operator, operand });
    }
    return { type: "arithmetic", first, rest, span: this.#from(0) };
  }

  #term(): Node | undefined {
    const start = this.#at;
    const number = this.#number();
    if (!this.#eat("d")) return number;
    if (!number) this.canonical = false;
    const count = number ?? literal(1, this.#from(start));
    const sides = this.#number();
    if (!sides || sides.value === 0) return undefined;
    const before = this.#at;
    const modifier = this.#modifier();
    if (!modifier && this.#at > before) return undefined;
    return dice(count, sides, this.#from(start), modifier ? [modifier] : NO_MODIFIERS);
  }

  #modifier(): Modifier | undefined {
    if (this.#eat("!")) return { kind: "explode", style: "explode", test: "highest" };
    const kind = this.#eat("k") ? "keep" : this.#eat("d") ? "drop" : undefined;
    if (kind) {
      const end = this.#eat("h") ? "highest" : this.#eat("l") ? "lowest" : undefined;
      const amount = this.#number();
      return end && amount && { kind, end, amount };
    }
    if (!this.#text.startsWith("count", this.#at)) return undefined;
    this.#at += "count".length;
    const comparison = this.#comparison();
    const target = this.#number();
    return comparison && target && { kind: "success", test: { comparison, target } };
  }

  #comparison(): Comparison | undefined {
    if (this.#eat(">")) return this.#eat("=") ? ">=" : ">";
    if (this.#eat("<")) return this.#eat("=") ? "<=" : "<";
    return this.#eat("=") ? "=" : undefined;
  }

  /** It stops after a leading zero or too many digits, where what is left makes the sum give up. */
  #number(): Literal | undefined {
    const start = this.#at;
    const end = Math.min(this.#text.length, start + MOST_DIGITS);
    let value = 0;
    while (this.#at < end && (value > 0 || this.#at === start)) {
      const digit = this.#text.charCodeAt(this.#at) - 48;
      if (digit < 0 || digit > 9) break;
      value = value * 10 + digit;
      this.#at++;
    }
    return this.#at > start ? literal(value, this.#from(start)) : undefined;
  }

  #eat(character: string): boolean {
    const found = this.#at < this.#text.length && this.#text[this.#at] === character;
    if (found) this.#at++;
    return found;
  }

  #skipSpace(): void {
    while (this.#eat(" ")) this.canonical = false;
  }

  #from(start: number): Span {
    return { start, end: this.#at };
  }
}
