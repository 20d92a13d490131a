import { DiceError, type Span } from "../core/errors.js";
import { type Exact, fromDecimal } from "../core/exact.js";
import { excerpt, printable } from "../core/quote.js";

const PLAIN = /^[ -~]*$/;
// Left out rather than read as spaces, since a space can change what a formula means.
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/u;
const LOOKALIKES: readonly (readonly [RegExp, string])[] = [
  [/\p{White_Space}/u, " "],
  [/[\u2010-\u2015−﹘﹣➖]/, "-"],
  [/[﹢➕]/, "+"],
  [/[×✕✖⨯∗⋅]/, "*"],
  [/[÷∕➗]/, "/"],
  [/[≥≧⩾]/, ">="],
  [/[≤≦⩽]/, "<="],
  [/[“”„‟«»]/, '"'],
];

export const LINE_BREAK = /[\n\r\v\f\x85\u2028\u2029]/;

/** One character as it would be typed on a plain keyboard. */
function plainly(character: string): string {
  const code = character.charCodeAt(0);
  if (code >= 0x20 && code <= 0x7e) return character;
  if (code >= 0xff01 && code <= 0xff5e) return String.fromCharCode(code - 0xfee0);
  if (INVISIBLE.test(character)) return "";
  return LOOKALIKES.find(([lookalike]) => lookalike.test(character))?.[1] ?? character;
}

/** A cursor over a formula's plain, lower-case form, which reports spans of the text as typed. */
export class Scanner {
  readonly typed: string;
  /** Plain, but in its own case, for the names of variables. */
  readonly cased: string;
  text: string;
  at = 0;
  /** Where a comment may stand between parts: is called once at each `#`, and gives the cursor where it ends. */
  comment: (() => number) | undefined;
  /** Where each plain character was typed, if the two differ. */
  readonly #offsets: number[] | undefined;
  /** 1 for each character of the comments so far, which count as spaces. */
  #commented: Uint8Array | undefined;

  constructor(typed: string) {
    this.typed = typed;
    this.cased = typed;
    this.text = typed.toLowerCase();
    if (PLAIN.test(typed)) return;
    this.#offsets = [];
    this.cased = "";
    for (let offset = 0; offset < typed.length; offset++) {
      this.cased += plainly(typed.charAt(offset));
      while (this.#offsets.length < this.cased.length) this.#offsets.push(offset);
    }
    this.text = this.cased.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  }

  /** Whether it was typed on one line, with a plain keyboard. */
  get isAscii(): boolean {
    return !this.#offsets;
  }

  /** The next character, or "" at the end. */
  peek(ahead = 0): string {
    // Reading past the end of a string would put the engine on a slow path.
    return this.at + ahead < this.text.length ? this.text.charAt(this.at + ahead) : "";
  }

  /** Where the cursor stood at an offset in the text as typed. */
  cursorAt(offset: number): number {
    if (!this.#offsets) return offset;
    let [low, high] = [0, this.#offsets.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#offsets[middle] as number) < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Where the spaces and comments before a cursor start. */
  endBefore(cursor = this.at): number {
    let at = cursor;
    while (at > 0 && (this.text[at - 1] === " " || this.#commented?.[at - 1])) at--;
    return at;
  }

  /** The last character before a cursor, spaces and comments aside. */
  before(cursor = this.at): string {
    return this.text.charAt(this.endBefore(cursor) - 1);
  }

  /** The text between two cursors, with spaces for its comments. */
  between(start: number, end: number): string {
    const [text, commented] = [this.text.slice(start, end), this.#commented];
    return commented ? text.replace(/./gs, (each, along) => (commented[start + along] ? " " : each)) : text;
  }

  /** Whether only spaces and comments lie between a line break and a cursor. */
  startsLine(cursor = this.at): boolean {
    return this.#offsets !== undefined && this.#breaksBetween(this.endBefore(cursor), cursor);
  }

  /** The first line break from a cursor, or else the end. */
  lineEnd(cursor: number): number {
    if (!this.#offsets) return this.text.length;
    let at = cursor;
    while (at < this.text.length && !this.breaksAt(at)) at++;
    return at;
  }

  breaksAt(cursor: number): boolean {
    const offset = this.#offsets?.[cursor];
    return offset !== undefined && this.text[cursor] === " " && LINE_BREAK.test(this.typed.charAt(offset));
  }

  #breaksBetween(start: number, end: number): boolean {
    for (let at = start; at < end; at++) if (this.breaksAt(at)) return true;
    return false;
  }

  /** Moves past spaces and comments, and returns where the next thing starts. */
  skipSpace(): number {
    for (; ; this.at++) {
      const next = this.peek();
      if (next === " " || this.#commented?.[this.at]) continue;
      if (next !== "#" || !this.comment) return this.at;
      this.#commented ??= new Uint8Array(this.text.length);
      this.#commented.fill(1, this.at, this.comment());
    }
  }

  eat(expected: string): boolean {
    const found = this.peek() === expected[0] && this.text.startsWith(expected, this.at);
    if (found) this.at += expected.length;
    return found;
  }

  /** What a sticky pattern matches here, without moving on. */
  sees(pattern: RegExp, at = this.at): string | undefined {
    pattern.lastIndex = at;
    return pattern.test(this.text) ? this.text.slice(at, pattern.lastIndex) : undefined;
  }

  take(pattern: RegExp): string | undefined {
    const found = this.sees(pattern);
    if (found) this.at += found.length;
    return found;
  }

  /** Digits, perhaps with decimals. */
  takeNumber(): Exact | undefined {
    const start = this.at;
    let whole = 0;
    for (; this.at < this.text.length; this.at++) {
      const digit = this.text.charCodeAt(this.at) - 48;
      if (digit < 0 || digit > 9) break;
      whole = whole * 10 + digit;
    }
    const decimals = this.peek() === "." && this.take(/\.\d+/y);
    if (decimals || this.at - start > 15)
      return fromDecimal(this.text.slice(start, this.at), this.span(start));
    return this.at > start ? whole : undefined;
  }

  /** Words in quotes, as typed. */
  takeQuoted(): string | undefined {
    const start = this.at;
    if (!this.eat('"')) return undefined;
    const end = this.text.indexOf('"', this.at);
    if (end < 0 || this.#breaksBetween(start, end))
      throw this.error('This quote is never closed on its line. Add ".', start);
    this.at = end + 1;
    const quoted = this.span(start);
    return this.typed
      .slice(quoted.start + 1, quoted.end - 1)
      .trim()
      .normalize();
  }

  /** From `start` to the cursor, less any space at the end. */
  span(start: number, cursor = this.at): Span {
    const end = cursor > start ? Math.max(this.endBefore(cursor), start) : cursor;
    if (!this.#offsets) return { start, end };
    const first = this.#offsets[start] ?? this.typed.length;
    return { start: first, end: end > start ? (this.#offsets[end - 1] as number) + 1 : first };
  }

  /** The text of a span, as typed. */
  slice({ start, end }: Span): string {
    return this.typed.slice(start, end);
  }

  /** The formula with a span replaced, to suggest in a message. */
  mend({ start, end }: Span, replacement: string): string {
    const line = this.typed.slice(0, start).split(LINE_BREAK).at(-1) as string;
    const before = line.length > 25 ? `…${line.slice(-24)}` : line;
    const after = this.typed.slice(end).split(LINE_BREAK, 1)[0] as string;
    return printable(`${before}${excerpt(replacement)}`.trimStart()) + excerpt(after.trimEnd());
  }

  /** A syntax error from `start` to the cursor, or else at the next word or character. */
  error(message: string, start?: number): DiceError {
    const end = start === undefined ? this.at + (this.sees(/\p{L}+|./suy)?.length ?? 0) : this.at;
    return new DiceError("SYNTAX", message, this.span(start ?? this.at, end));
  }
}
