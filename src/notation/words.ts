// Tells modifiers from ordinary words: `kh3` is one, but `damage` is not a drop.
import { isFunction } from "../rules/functions/index.js";
import type { Dialect } from "./dialect.js";
import { NAME } from "./names.js";
import type { Scanner } from "./scanner.js";

const ENGLISH_DICE = /\d*d(?:[\d%({@?[]|f(?!\p{L}))/uy;

/** The d of other languages: Würfel, kość, tärning, кость, дайс. */
export const OTHER_D = "[wktкКдД]";

// With no count and with words after it, "T2 is next" is speech.
const OTHER_DICE = `\\d+${OTHER_D}[\\d%]|${OTHER_D}(?:\\d+|%)(?!\\d| \\p{L})`;

export const DICE = new RegExp(`(?:${ENGLISH_DICE.source}|${OTHER_DICE})`, "uy");

/** As a line or a result may start: `2d6`, `(1d4)d6`, `{1d6, 1d8}kh1` or `3#1d20`. */
export const DICE_AHEAD = new RegExp(`(?:\\d+#)?(?:[({] *)*${DICE.source}`, "uy");

const VARIABLE_AHEAD = /@[\p{L}\p{Nd}_{]/uy;
const DRAW_AHEAD = /draw +[^ ]{1,40} +from /y;
// What may stand before a formula's first dice: numbers, operators, brackets, labels, words in quotes and calls.
const LEAD = /\d+|[-+*/%^<>=!≠.,;({)} ]|x(?= *\d)|\[[^[\]]*\]|"[^"]*"|@[\p{L}\p{Nd}_.]+|[a-z]+(?=\()/uy;
const LEADING_KEYWORD = /(?:if|then|else|not|and|or|times|of|on)(?![\p{L}\d])|(?<=[(;] ?)let [^ =]+/uy;

/** Whether the line from a cursor is notation up to its first dice, or up to something else that `rolls`. */
export function leadsToDice(scanner: Scanner, cursor: number, rolls?: (cursor: number) => boolean): boolean {
  for (let at = cursor; !scanner.breaksAt(at); ) {
    if (scanner.sees(DICE, at) || scanner.sees(DRAW_AHEAD, at) || rolls?.(at)) return true;
    // The name of an each is used before it is given.
    if (scanner.sees(/\{[^{}#]{1,200} for [^ ]+ in /y, at)) return true;
    const called = scanner.sees(/[a-z]+(?= +\()/y, at);
    const lead =
      called && isFunction(called) ? called : (scanner.sees(LEAD, at) ?? scanner.sees(LEADING_KEYWORD, at));
    if (!lead) break;
    at += lead.length;
  }
  return false;
}

/** Whether a `#` that touches a count repeats what follows, as in `3#1d20` and `3#@attack`, and starts no comment. */
export function repeatsAfter(scanner: Scanner, hash: number, isName?: (word: string) => boolean): boolean {
  const rolls = (at: number): boolean =>
    Boolean(scanner.sees(VARIABLE_AHEAD, at) || isName?.(scanner.sees(NAME, at) ?? ""));
  // As in 2#6#4d6kh3.
  const start = hash + 1 + (scanner.sees(/(?:\d{1,9}#){1,9}/y, hash + 1)?.length ?? 0);
  return !scanner.sees(/ |(?:then|else|and|or|times|of|on) /y, start) && leadsToDice(scanner, start, rolls);
}

/** As `DICE_AHEAD`, or any repeat such as `3#@attack`. */
export function startsRoll(scanner: Scanner, cursor: number): boolean {
  const count = scanner.sees(/\d+(?=#)/y, cursor);
  return Boolean(scanner.sees(DICE_AHEAD, cursor) || (count && repeatsAfter(scanner, cursor + count.length)));
}

export const THOUSANDS = /(?<=(?:^|[^\da-z])\d{1,3}),\d{3}(?!\d)/y;

/** A whole word of up to eight modifiers. It needs a number or a `!`, since `keep` is not k, e, e, p. */
function wordOf(names: string): string {
  return `(?=[a-z]*[<>=]*[\\d!])(?:(?:${names}|x)[<>=]*\\d*){1,8}(?![\\p{L}\\d])`;
}

// Other tables' modifiers are notation too, and must not pass for a comment.
const NOTATION = new RegExp(
  `[("'“‘]* *(?:${ENGLISH_DICE.source}|${wordOf("count|crit|min|max|m[ias]|[kdp][hl]?|r[ora]?|[cd][sf]|xo|[ef]")}|` +
    "[\\d.]+(?![\\p{L}\\d])|[a-z]+\\(|x ?[(@]|[kdp][hl]\\b|d \\d|\\d+t\\[|[-*/%^!,)[\\]{}@&\\p{No}\\p{Sm}]|\\?\\{)",
  "uy",
);

const touchingPatterns = new Map<Dialect["modifiers"], RegExp>();
const spacedPatterns = new Map<Dialect["modifiers"], RegExp>();

/** The word for a modifier at the cursor, if the letters around it are all modifiers too. */
export function modifierAhead(scanner: Scanner, dialect: Dialect, spaced: boolean): string | undefined {
  const patterns = spaced ? spacedPatterns : touchingPatterns;
  if (!patterns.has(dialect.modifiers)) {
    const words = Object.keys(dialect.modifiers).filter(Boolean);
    const names = words.sort((a, b) => b.length - a.length).join("|");
    // An `x` may be times. Set apart, `!=` compares and `d8` is a die.
    const first = `(?:${names})(?=(?:${names}|x){0,8}(?![a-z]))`;
    const apart = `(?!!=|d(?![a-z<>=]))(?=(?:${names})(?![\\p{L}\\d'’])|${wordOf(names)})${first}`;
    patterns.set(dialect.modifiers, new RegExp(spaced ? apart : `${first}|(?=[<>=≠])`, "uy"));
  }
  return scanner.sees(patterns.get(dialect.modifiers) as RegExp);
}

/** Whether the rest of the text starts as words do, and not as any notation does. */
export function seesWords(scanner: Scanner, dialect: Dialect): boolean {
  return !scanner.sees(NOTATION) && !modifierAhead(scanner, dialect, true);
}
