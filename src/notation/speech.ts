// Tells a player's talk from words that would change a roll.
import type { Span } from "../core/errors.js";

const NOTATION = [
  // Dice, in any of the languages that are read.
  /(?<![\p{L}\d])(?:\d{0,9}d(?:[\d%({]|f(?!\p{L}))|\d{1,9}[wktкд][\d%])/u,
  // An operator. A hyphen or a slash inside words is none, and nor is a dash between them.
  /[+*^<>=≠@{}]|[-/%] {0,3}[\d(]|(?<!\p{L})x ?\d/u,
  // A modifier.
  /(?<![\p{L}\d])(?:[kd][hl]\d{0,9}|(?:k|r[or]?|min|max)\d{1,9})(?![\p{L}\d])/u,
  // The same, in words.
  /\b(?:plus|minus|add|subtract|times|(?:divided|multiplied) by) \d|\bexplod(?:e|es|ing)(?: on| \d|$)/,
  /\b(?:drop|keep|take|discard|remove)(?:p?ing)?(?: the)?(?: \S{1,5})? (?:high|low|best|worst|top|bottom)/,
  /\b(?:drop|keep|best|worst|highest|lowest|re-?roll(?:ing)?(?: all| any)?) (?:\d|ones\b)/,
];

const ADVANTAGE = /(?<![\p{L}\d_'’-])(?:(adv(?:antage)?)|dis(?:adv(?:antage)?|ad)?)(?![\p{L}\d_'’-])/gu;

/** The first dice, operator or modifier among some words. They are plain and in lower case, or may as well be. */
export function notationIn(words: string): Span | undefined {
  const found = NOTATION.flatMap((pattern) => [pattern.exec(words.toLowerCase())]).filter(
    (match) => match !== null,
  );
  const first = found.sort((a, b) => a.index - b.index)[0];
  return first && { start: first.index, end: first.index + first[0].length };
}

export function saysAdvantage(words: string): boolean {
  return words.toLowerCase().search(ADVANTAGE) >= 0;
}
