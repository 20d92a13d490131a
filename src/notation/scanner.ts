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

/** A cursor over a formula's plain, lower-case form, which reports places in the text as typed. */
export class Scanner {
  readonly typed: string;
  /** Plain, but in its own case, for the names of variables. */
  readonly cased: string;
  text: string;
  at = 0;
  /** Where a comment may stand between parts: is called at each `#`, and gives the place where it ends. */
  comment: (() => number | undefined) | undefined;
  /** Where each plain character was typed, if the two differ. */
  readonly #places: number[] | undefined;

  constructor(typed: string) {
    this.typed = typed;
    this.cased = typed;
    this.text = typed.toLowerCase();
    if (PLAIN.test(typed)) return;
    this.#places = [];
    this.cased = "";
    for (let place = 0; place < typed.length; place++) {
      this.cased += plainly(typed.charAt(place));
      while (this.#places.length < this.cased.length) this.#places.push(place);
    }
    this.text = this.cased.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  }

  /** Whether it was typed on one line, with a plain keyboard. */
  get plain(): boolean {
    return !this.#places;
  }

  /** The next character, or "" at the end. */
  peek(ahead = 0): string {
    // Reading past the end of a string would put the engine on a slow path.
    return this.at + ahead < this.text.length ? this.text.charAt(this.at + ahead) : "";
  }

  /** Where the cursor stood at a place in the text as typed. */
  cursorAt(place: number): number {
    return this.#places ? this.#places.indexOf(place) : place;
  }

  /** The last character, spaces aside, before a place of the cursor. */
  before(cursor = this.at): string {
    let at = cursor - 1;
    while (this.text[at] === " ") at--;
    return this.text.charAt(at);
  }

  /** Whether only spaces and comments lie between a line break and a place of the cursor. */
  startsLine(cursor = this.at): boolean {
    for (let at = cursor - 1; this.#places && this.text[at] === " "; at--)
      if (this.#breaksAt(at)) return true;
    return false;
  }

  /** The first line break from a place of the cursor, or else the end. */
  lineEnd(cursor: number): number {
    if (!this.#places) return this.text.length;
    let at = cursor;
    while (at < this.text.length && !this.#breaksAt(at)) at++;
    return at;
  }

  #breaksAt(at: number): boolean {
    return this.text[at] === " " && LINE_BREAK.test(this.typed.charAt(this.#places?.[at] as number));
  }

  /** Returns where the next thing starts. */
  skipSpace(): number {
    for (;;) {
      const next = this.peek();
      const end = next === "#" ? this.comment?.() : undefined;
      // A comment becomes spaces, so that nothing after this need know of it.
      if (end !== undefined) this.text = this.text.slice(0, this.at).padEnd(end) + this.text.slice(end);
      else if (next !== " ") return this.at;
      this.at++;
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
    if (end < 0 || this.#places?.slice(start, end).some((_, along) => this.#breaksAt(start + along)))
      throw this.error('This quote is never closed on its line. Add ".', start);
    this.at = end + 1;
    const quoted = this.span(start);
    return this.typed
      .slice(quoted.start + 1, quoted.end - 1)
      .trim()
      .normalize();
  }

  /** From `start` to the cursor, less any space at the end. */
  span(start: number, end = this.at): Span {
    while (end > start && this.text[end - 1] === " ") end--;
    if (!this.#places) return { start, end };
    const first = this.#places[start] ?? this.typed.length;
    return { start: first, end: end > start ? (this.#places[end - 1] as number) + 1 : first };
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
