// `X`, `NAME: X` and `"Any words": X`.
import { DiceError, type Span } from "../../core/errors.js";
import { quote } from "../../core/quote.js";
import type { Node, Result } from "../../tree/nodes.js";
import { keyOf, objectionTo, RESULT_NAME } from "../names.js";
import { startsRoll, THOUSANDS } from "../words.js";
import { settleDraw } from "./draw.js";
import { takeWord } from "./keywords.js";
import type { Parser } from "./parser.js";

export function resultOf(value: Node): Result {
  return { type: "result", name: undefined, value, span: value.span };
}

/** `claim` is given any name, and may refuse it. */
export function readResult(parser: Parser, claim: (name: string, span: Span) => void): Result {
  const { scanner } = parser;
  const start = scanner.at;
  const name = scanner.sees(RESULT_NAME) ? readName(parser, claim) : undefined;
  const value = parser.expression();
  settleDraw(parser, value);
  return name === undefined ? resultOf(value) : { type: "result", name, value, span: scanner.span(start) };
}

function readName(parser: Parser, claim: (name: string, span: Span) => void): string {
  const { scanner } = parser;
  const start = scanner.at;
  const quoted = scanner.takeQuoted();
  const name = quoted ?? takeWord(parser)[0];
  const span = scanner.span(start);
  const why = quoted === undefined && objectionTo(keyOf(name));
  if (why)
    throw new DiceError("INVALID", `${quote(name)} ${why}. To name a result so, put it in quotes.`, span);
  if (!name) throw new DiceError("INVALID", "A result's name cannot be empty.", span);
  claim(name, span);
  scanner.take(/ *:/y);
  return name;
}

/** A comma parts results where dice, a result's name or a recipe's call follow it. */
export function takeCommaBetweenResults(parser: Parser, last: Node | undefined): boolean {
  const { scanner } = parser;
  const start = scanner.at;
  const decimal = last?.type === "number" && scanner.sees(/(?<=\d),\d/y);
  if (decimal || scanner.sees(THOUSANDS) || !scanner.eat(",")) return false;
  if (startsRoll(scanner, scanner.skipSpace()) || scanner.sees(RESULT_NAME)) return true;
  if (parser.isName(scanner.sees(/\p{L}[\p{L}\p{M}\p{Nd}_]*(?=\()/uy) ?? "")) return true;
  scanner.at = start;
  return false;
}
