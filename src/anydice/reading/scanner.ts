import { DiceError, type Span } from "../../core/errors.js";
import { MAX_LENGTH } from "../../core/limits.js";
import { grouped } from "../../core/quote.js";
import type { Variable } from "./syntax.js";

const MOST_NESTING = 200;

export interface Token extends Span {
  /** The operator `d` is a symbol, and so is any character that the language does not have. */
  readonly type: "number" | "variable" | "word" | "string" | "symbol" | "end";
  readonly text: string;
}

/** White space, or a comment. */
const GAP = /[\s\p{Default_Ignorable_Code_Point}]+|\\[^\\]*\\/uy;

/** The first that fits is taken. */
const PATTERNS: readonly { readonly type: Token["type"]; readonly pattern: RegExp }[] = [
  { type: "number", pattern: /\d+/y },
  { type: "variable", pattern: /[A-Z_]+/y },
  { type: "word", pattern: /[a-z]{2,}|[a-ce-z]/y },
  { type: "string", pattern: /"[^"]*"|[“„][^"“”]*["“”]/y },
  { type: "symbol", pattern: /\.\s*\.|[<>!]=|./suy },
];

/** What editors and forums make of the signs that were typed. */
const RETYPED: Readonly<Record<string, string>> = {
  "−": "-",
  "–": "-",
  "×": "*",
  "≤": "<=",
  "≥": ">=",
  "≠": "!=",
};

// As an East Asian keyboard types them. The quote and the backslash are left, as a name or a comment may hold them.
const FULL_WIDTH = /[\uff01\uff03-\uff3b\uff3d-\uff5e]/g;

/** The two dots of a range may stand apart. */
function plainSymbol(text: string): string {
  return RETYPED[text] ?? (text.length > 2 ? ".." : text);
}

/** The tokens of a program, one at a time. */
export class Scanner {
  readonly text: string;
  next: Token;
  /** The last token that was taken. */
  last: Token = { type: "end", text: "", start: 0, end: 0 };
  readonly #typed: string;
  readonly #slots = new Map<string, number>();
  #nesting = 0;

  constructor(text: string) {
    if (text.length > MAX_LENGTH) {
      const message = `A program can have at most ${grouped(MAX_LENGTH)} characters.`;
      throw new DiceError("LIMIT", message, { start: MAX_LENGTH, end: text.length });
    }
    this.#typed = text;
    this.text = text.replace(FULL_WIDTH, (character) => character.normalize("NFKC"));
    this.next = this.after(this.last);
  }

  get slotCount(): number {
    return this.#slots.size;
  }

  /** The token that follows another. */
  after(before: Span): Token {
    let start = before.end;
    for (GAP.lastIndex = start; GAP.test(this.text); ) start = GAP.lastIndex;
    for (const { type, pattern } of PATTERNS) {
      pattern.lastIndex = start;
      if (!pattern.test(this.text)) continue;
      const end = pattern.lastIndex;
      const text = (type === "string" ? this.#typed : this.text).slice(start, end);
      return { type, text: type === "symbol" ? plainSymbol(text) : text, start, end };
    }
    return { type: "end", text: "", start: before.end, end: before.end };
  }

  take(): Token {
    this.last = this.next;
    this.next = this.after(this.last);
    return this.last;
  }

  sees(text: string): boolean {
    return this.next.text === text;
  }

  /** Takes the next token if it is this word or symbol. */
  takes(text: string): boolean {
    return this.sees(text) && Boolean(this.take());
  }

  /** From the start of something to the end of the last token. */
  since({ start }: Span): Span {
    return { start, end: this.last.end };
  }

  variable(name: string, { start, end }: Span): Variable {
    const slot = this.#slots.get(name) ?? this.#slots.size;
    this.#slots.set(name, slot);
    return { name, slot, span: { start, end } };
  }

  /** Reads something that lies inside something else. */
  nested<Read>(read: () => Read): Read {
    if (++this.#nesting > MOST_NESTING) {
      const message = `A program can nest at most ${MOST_NESTING} brackets, blocks and operators.`;
      throw new DiceError("LIMIT", message, this.since(this.last));
    }
    const inside = read();
    this.#nesting--;
    return inside;
  }
}
