// Names the cause of a typing error. The slips are those that saved programs most often have.
import { DiceError, type Span } from "../../core/errors.js";
import { excerpt, quote } from "../../core/quote.js";
import { nearest } from "../../notation/nearest.js";
import type { Scanner, Token } from "./scanner.js";
import type { Variable } from "./syntax.js";

const KEYWORDS = ["output", "named", "function", "result", "if", "else", "loop", "over", "set", "to"];

/** Each pattern is tried on the text from the token that does not fit. */
const SLIPS: readonly (readonly [RegExp, string])[] = [
  [/^\\/, "This comment has no end. A comment lies between two backslashes, \\ like this \\."],
  [/^["“„”]/, 'This text has no closing ".'],
  [/^(\/\/|\/\*|#\s*[A-Za-z][a-z])/, "A comment lies between two backslashes, \\ like this \\."],
  [/^https?:/, "A link cannot be opened from here. Paste the program's own text."],
  [/^['‘’]/, 'Text goes in double quotes, "like this".'],
  [/^%/, "AnyDice has no %. A percentile die is d100, and the remainder of A / B is A - A / B * B."],
  [/^;/, "AnyDice has no semicolons. A space or a new line parts two statements."],
  [/^\.\d/, "AnyDice has only whole numbers. For half of something, write / 2."],
  [/^[.…]/, "A range has two dots and goes in braces, as in {1..6}."],
  [/^x\s*[\d(]/, "To multiply, write *."],
  [
    /^(k[hl]?|d?[hl])\d|^(k[hl]|keep|drop|(dis)?advantage)\b/,
    "To keep dice, write [highest 3 of 4d6] or [lowest 1 of 2d20].",
  ],
  [
    /^(highest|lowest|middle|count|explode|absolute|maximum)\b/,
    "A call goes in square brackets, as in [highest 3 of 4d6].",
  ],
  [/^and\b/, 'For "and", write &, or + to add.'],
  [/^or\b/, 'For "or", write |.'],
];

/** The same, for an operator that was read as two: each is tried from the token before. */
const PAIRS: readonly (readonly [RegExp, string])[] = [
  [/^==/, "To compare, write one =."],
  [/^=[<>]/, "Write <= or >=, with the = last."],
  [/^<>/, 'For "is not", write !=.'],
  [/^(&&|\|\|)/, 'Write one & for "and", and one | for "or".'],
  [/^\*\*/, "For a power, write ^."],
  [/^\/[/*]/, "A comment lies between two backslashes, \\ like this \\."],
  [/^\.\.\./, "A range has two dots, as in {1..6}."],
];

export function syntaxError(message: string, { start, end }: Span): DiceError {
  return new DiceError("SYNTAX", message, { start, end });
}

/** The next token does not fit. `wanted` is a sentence that says what would. */
export function unexpected(scanner: Scanner, wanted: string): DiceError {
  const { text, last, next } = scanner;
  // Where a line just stops, the slip is at its end, and not at what starts the next.
  const stops = next.type === "end" || (KEYWORDS.includes(next.text) && startsLine(text, last, next));
  if (stops) return syntaxError(`${wanted}.`, last);
  const found = next.type === "string" ? excerpt(next.text) : quote(next.text);
  return slipAt(scanner) ?? syntaxError(`${wanted}, but here is ${found}.`, next);
}

/** Where the text near the next token shows what was meant. */
function slipAt(scanner: Scanner): DiceError | undefined {
  const { text, last, next } = scanner;
  if (next.type === "end") return undefined;
  const from = ({ start }: Span): string => text.slice(start, start + 40);
  const pair = last.end === next.start && PAIRS.find(([pattern]) => pattern.test(from(last)));
  if (pair) return syntaxError(pair[1], { start: last.start, end: next.end });
  const slip = next.type !== "string" && SLIPS.find(([pattern]) => pattern.test(from(next)));
  return slip ? syntaxError(slip[1], next) : misspelled(text, next);
}

/** A word whose letters and digits are of more than one sort is several tokens. */
function misspelled(text: string, { start }: Token): DiceError | undefined {
  const span = { start, end: start };
  while (/\w/.test(text[span.start - 1] ?? "")) span.start--;
  while (/\w/.test(text[span.end] ?? "")) span.end++;
  if (span.end === start) return undefined;
  const word = text.slice(span.start, span.end);
  const small = word.toLowerCase();
  if (word !== small && KEYWORDS.includes(small))
    return syntaxError(`Write "${small}" in small letters.`, span);
  if (/^\d*D\d+$/.test(word)) return syntaxError(`Dice take a small d: ${excerpt(small)}.`, span);
  const [, keyword] = /^(output|result)d\d/.exec(word) ?? [];
  if (keyword) return syntaxError(`Put a space after "${keyword}".`, span);
  // A small d may be the operator, as in Nd6.
  if (!/^[A-Z_]+(\d|[a-ce-z]|d[a-z])|^[a-ce-z][a-z]*[A-Z_]/.test(word)) return undefined;
  const rule = "A variable has only capital letters and _, and a function's words have only small letters";
  return syntaxError(`${rule}, so ${quote(word)} is neither.`, span);
}

/** Takes the bracket that closes `opening`. */
export function close(scanner: Scanner, opening: Token, closing: string): void {
  if (scanner.takes(closing)) return;
  const { next } = scanner;
  if (next.type === "end" || next.type === "string" || /^(output|function|named)$/.test(next.text))
    throw syntaxError(`This ${opening.text} has no closing ${closing}.`, opening);
  if (opening.text !== "{" && /^(,|\.\.)$/.test(next.text))
    throw syntaxError("Commas and ranges belong in braces, as in d{0, 1, 1} or {1..6}.", next);
  const comma = opening.text === "{" ? "a comma or " : "";
  throw unexpected(scanner, `The ${opening.text} before this needs ${comma}its closing ${closing}`);
}

/** What is wrong with each of these at the start of a statement. */
const STRAYS: Readonly<Record<string, string>> = {
  ")": "This ) closes nothing.",
  "]": "This ] closes nothing.",
  "}": "This } closes nothing.",
  ",": 'Commas belong in braces, as in {1, 2, 3}. Each output needs its own "output".',
  "..": "A range goes in braces, as in {1..6}.",
  ":": "A colon follows a variable, as in X: 3d6.",
  "!": "To explode a die, write [explode d6].",
  else: '"else" must come straight after the } of an "if".',
  named: '"named" must come straight after the value of an output.',
};

/** The next token cannot start a statement. */
export function notAStatement(scanner: Scanner, inFunction: boolean): DiceError {
  const { next, last, text } = scanner;
  const slip = slipAt(scanner);
  if (slip) return slip;
  const following = scanner.after(next);
  const lead = inFunction ? '"result:"' : '"output"';
  if (Object.hasOwn(STRAYS, next.text)) return syntaxError(STRAYS[next.text] as string, next);
  if (next.type === "string") return syntaxError('Put "named" before the name of an output.', next);
  if (next.type === "word") return strayWord(next);
  if (next.type === "variable" && following.text === "=")
    return syntaxError(`To set a variable, write a colon, as in ${excerpt(next.text)}: 3.`, following);
  if (next.type === "symbol" && !/^[-+d([{]$/.test(next.text))
    return syntaxError(`${quote(next.text)} means nothing here.`, next);
  const goesOn = last.type !== "end" && !/^[{}]$/.test(last.text) && !startsLine(text, last, next);
  const message = `This value needs an operator before it, such as + or *, or its own ${lead}.`;
  return syntaxError(goesOn ? message : `Put ${lead} before this value.`, next);
}

/** The next token cannot start a value. */
export function notAValue(scanner: Scanner): DiceError {
  const { last, next } = scanner;
  if (next.type === "word" && !KEYWORDS.includes(next.text)) return slipAt(scanner) ?? strayWord(next);
  if (next.text === ":" && last.text === "output") return syntaxError('No colon follows "output".', next);
  return unexpected(scanner, `A value must follow ${quote(last.text)}`);
}

function strayWord(word: Token): DiceError {
  const meant = nearest(word.text, KEYWORDS);
  const hint =
    meant?.slips === 1 && word.text.length > 3
      ? `Did you mean "${meant.word}"?`
      : "A variable is in capitals, and a call goes in square brackets.";
  return syntaxError(`${quote(word.text)} means nothing here. ${hint}`, word);
}

function startsLine(text: string, before: Span, token: Span): boolean {
  return /[\r\n]/.test(text.slice(before.end, token.start));
}

/** `known` are the signatures of the functions that there are. */
export function noSuchFunction(signature: string, known: readonly string[]): DiceError {
  const lead = `There is no function [${excerpt(signature)}], where each ? is a value.`;
  return new DiceError("INVALID", `${lead} ${functionHint(signature, known)}`);
}

function functionHint(signature: string, known: readonly string[]): string {
  const joined = (each: string): string => each.replace(/\?( \?)+/g, "?");
  const longer = known.find((each) => each.length > signature.length && joined(each) === joined(signature));
  if (longer)
    return `[${excerpt(longer)}] takes more. d6 d8 and 1 -2 are each one value: for two, write (d6) (d8).`;
  if (signature === "?") return "Square brackets call a function. To group, write round ones.";
  const meant = nearest(signature, known);
  if (meant && meant.slips <= signature.length / 2) return `The nearest is [${excerpt(meant.word)}].`;
  return "A function must be defined before it is called.";
}

export function noSuchVariable({ name, span }: Variable): DiceError {
  const hint = name === "F" ? "A Fudge die is d{-1, 0, 1}." : `Set it first, as in ${excerpt(name)}: 3.`;
  return new DiceError("INVALID", `The variable ${excerpt(name)} has no value here. ${hint}`, span);
}
