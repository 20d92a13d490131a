// Words at the cursor: keywords, and new names. A dialect without rules has none.
import type { DiceError, Span } from "../../core/errors.js";
import { isFunction } from "../../rules/functions/index.js";
import { NAME, SOFT_KEYWORDS } from "../names.js";
import type { Scanner } from "../scanner.js";
import type { Parser } from "./parser.js";

/** The word at the cursor, with A to Z in lower case. */
export function wordAt({ scanner, dialect }: Parser): string | undefined {
  const next = scanner.peek();
  return dialect.hasRules && next >= "a" && next !== "{" && next !== "}" ? scanner.sees(NAME) : undefined;
}

/** The word at the cursor as it was typed, and its span. Moves past it. */
export function takeWord(parser: Parser): [word: string, span: Span] {
  const { scanner } = parser;
  const start = scanner.at;
  scanner.take(NAME);
  parser.nameEnd = scanner.at;
  return [scanner.cased.slice(start, scanner.at), scanner.span(start)];
}

/** As `takeWord`, where a name must come. */
export function takeName(parser: Parser, example: string): [word: string, span: Span] {
  const { scanner } = parser;
  scanner.skipSpace();
  if (!scanner.sees(NAME)) throw scanner.error(`A name should come here, as in ${example}.`);
  return takeWord(parser);
}

export function takeNewName(parser: Parser, example: string): string {
  const [word, span] = takeName(parser, example);
  parser.scope.checkFree(word, span);
  return word;
}

/** A name in sight wins over a keyword that is not reserved. */
export function seesKeyword(parser: Parser, keyword: string): boolean {
  if (parser.scanner.peek() !== keyword[0] || wordAt(parser) !== keyword) return false;
  return !SOFT_KEYWORDS.has(keyword) || !parser.isName(keyword);
}

export function takeKeyword(parser: Parser, keyword: string): boolean {
  const found = seesKeyword(parser, keyword);
  if (found) parser.scanner.at += keyword.length;
  return found;
}

export function expectKeyword(parser: Parser, keyword: string, example: string): void {
  parser.scanner.skipSpace();
  if (!takeKeyword(parser, keyword))
    throw hiddenKeyword(parser) ?? parser.scanner.error(`${keyword} should come here, as in ${example}.`);
}

/** For text that makes no sense at the cursor, if the cause is a name that is spelled like a keyword. */
export function hiddenKeyword(parser: Parser): DiceError | undefined {
  const word = wordAt(parser);
  if (!word || !SOFT_KEYWORDS.has(word) || !parser.isName(word)) return undefined;
  return parser.scanner.error(
    `Here ${word} is your own name, and so not a keyword. To use the keyword, choose another name.`,
  );
}

export function expectSign({ scanner }: Parser, sign: string, example: string): void {
  scanner.skipSpace();
  if (!scanner.eat(sign)) throw scanner.error(`A ${sign} should come here, as in ${example}.`);
}

/** Whether a new step starts at the cursor, though the text there could carry on the last. */
export function startsStep(parser: Parser): boolean {
  const { scanner } = parser;
  const word = scanner.startsLine() && wordAt(parser);
  if (!word) return false;
  if (parser.scope.willKnow(word) || scanner.sees(/ *:/y, scanner.at + word.length)) return true;
  return isFunction(word) && opensList(scanner, scanner.at + word.length);
}

/** `max(a, b)` is a function, but `max(a)` may be a modifier. */
function opensList(scanner: Scanner, cursor: number): boolean {
  const { text } = scanner;
  if (!scanner.sees(/ *\(/y, cursor)) return false;
  for (let at = text.indexOf("(", cursor) + 1, depth = 1; depth > 0 && at < text.length; at++) {
    const next = text.charAt(at);
    if (next === "," && depth === 1) return true;
    depth += "({[".includes(next) ? 1 : ")}]".includes(next) ? -1 : 0;
  }
  return false;
}
