// `X`, `NAME: X` and `"Any words": X`.
import { DiceError } from "../../core/errors.js";
import { quote } from "../../core/quote.js";
import type { Node, Result } from "../../tree/nodes.js";
import { keyOf, objectionTo, RESULT_NAME } from "../names.js";
import { startsRoll, THOUSANDS } from "../words.js";
import { settleDraw } from "./draw.js";
import { takeWord } from "./keywords.js";
import type { Parser } from "./parser.js";
import type { ResultNames } from "./result-names.js";

export function resultOf(value: Node): Result {
  return { type: "result", name: undefined, value, span: value.span };
}

/** Any name is added to `names`, or else to those of the text. */
export function readResult(parser: Parser, names?: ResultNames): Result {
  const { scanner } = parser;
  const start = scanner.at;
  const name = scanner.sees(RESULT_NAME) ? readName(parser, names ?? parser.scope.results) : undefined;
  const value = parser.expression();
  settleDraw(parser, value);
  return name === undefined ? resultOf(value) : { type: "result", name, value, span: scanner.span(start) };
}

function readName(parser: Parser, names: ResultNames): string {
  const { scanner } = parser;
  const start = scanner.at;
  const quoted = scanner.takeQuoted();
  const name = quoted ?? takeWord(parser)[0];
  const span = scanner.span(start);
  const why = quoted === undefined && objectionTo(keyOf(name));
  if (why)
    throw new DiceError("INVALID", `${quote(name)} ${why}. To name a result so, put it in quotes.`, span);
  if (!name) throw new DiceError("INVALID", "A result's name cannot be empty.", span);
  names.add(name, span);
  parser.scope.markResult(name);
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
