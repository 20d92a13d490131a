// Tells a player's talk from words that would change a roll.
import type { Span } from "../core/errors.js";
import type { End } from "../tree/nodes.js";

// A number in words counts only at the end, as "drop one torch" is speech.
const AMOUNT = "(?:\\d+|(?:one|two|three|four|five|six|seven|eight|nine|ten)$)";

const NOTATION = [
  // Dice, in any of the languages that are read.
  /(?<![\p{L}\d])(?:\d{0,9}d(?:\d+|[%({]|f(?!\p{L}))|\d{1,9}[wktкд][\d%])/u,
  // A recipe's call, which has dice too.
  /(?<![\p{L}\d_])\p{L}[\p{L}\d_]{0,99}\([-\d, ]{0,99}\)/u,
  // An operator. A hyphen or a slash inside words is none, and nor is a dash between them.
  /[+*^<>=≠@{}]|[-/%] {0,3}[\d(]|(?<!\p{L})x ?\d|(?<= )-\p{L}+/u,
  // A modifier.
  /(?<![\p{L}\d])(?:[kd][hl]\d{0,9}|(?:k|r[or]?|min|max)\d{1,9}|(?:r[or]|minimum|maximum) \d{1,9})(?![\p{L}\d])/u,
  // The same, in words.
  new RegExp(`\\b(?:plus|minus|add|subtract|times|(?:divided|multiplied) by) ${AMOUNT}`),
  /^(?:plus|minus) \S+|\bexplod(?:e|es|ing)(?: on| \d| sixes| tens|$)/,
  /\b(?:drop|keep|take|discard|remove)(?:p?ing)?(?: the)?(?: \S{1,5})? (?:high|low|best|worst|top|bottom)\w*/,
  new RegExp(
    `\\b(?:drop|keep|best|worst|highest|lowest|re-?roll(?:ing)?(?: all| any)?) (?:${AMOUNT}|ones\\b)`,
  ),
  /^(?:(?:high|low)(?:est|er)|halved|doubled|twice)$/,
];

// With "with" before it, or brackets round it.
const ADVANTAGE =
  /(?<![\p{L}\d_'’-])\(?(?:with |w\/ ?|at )?(?:(adv(?:antage)?)|dis(?:adv(?:antage)?|ad)?)(?![\p{L}\d_'’-])(?:(?<=\([a-z/ ]{3,17})\))?/gu;

const DENIAL = /(?:\b(?:no|not|without|never)|n['’]t)(?: have| get| with)? $/;

/** Not as a number does, or another tool's modifier such as `t6`. The words are plain and in lower case. */
export function startsAsSpeech(words: string): boolean {
  if (/^(?![ad]c)[a-z]{1,2}\d/.test(words)) return false;
  return /^(?:[("'‘]?\p{L}|\d{1,2}(?:st|nd|rd|th) |\p{Extended_Pictographic})/u.test(words);
}

/** The first dice, operator or modifier among some words. They are plain and in lower case, or may as well be. */
export function notationIn(words: string): Span | undefined {
  const found = NOTATION.flatMap((pattern) => [pattern.exec(words.toLowerCase())]).filter(
    (match) => match !== null,
  );
  const first = found.sort((a, b) => a.index - b.index)[0];
  return first && { start: first.index, end: first.index + first[0].length };
}

/** Each adv or dis among some words. "No advantage" is none, and nor is "take advantage of". */
export function advantagesIn(words: string): (Span & { readonly keep: End })[] {
  const lower = words.toLowerCase();
  return [...lower.matchAll(ADVANTAGE)]
    .filter(({ 0: all, index }) => {
      const before = lower.slice(Math.max(index - 16, 0), index);
      const idiom = /\b(?:takes?|taking|took) $/.test(before) && lower.startsWith(" of ", index + all.length);
      return !idiom && !DENIAL.test(before);
    })
    .map(({ 0: all, 1: higher, index }) => ({
      start: index,
      end: index + all.length,
      keep: higher ? "highest" : "lowest",
    }));
}
