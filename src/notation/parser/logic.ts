// `or`, `and` and `not`.
import type { Node } from "../../tree/nodes.js";
import { checkAlternatives } from "../rule-ambiguity.js";
import { readComparison } from "./comparison.js";
import { takeKeyword } from "./keywords.js";
import type { Parser } from "./parser.js";

export function readOr(parser: Parser): Node {
  return readJoined(parser, "or", readAnd);
}

function readAnd(parser: Parser): Node {
  return readJoined(parser, "and", readNot);
}

function readJoined(parser: Parser, type: "or" | "and", readItem: (parser: Parser) => Node): Node {
  const { scanner } = parser;
  const start = scanner.skipSpace();
  const first = readItem(parser);
  if (!takeKeyword(parser, type)) return first;
  const items = [first];
  do items.push(readItem(parser));
  while (takeKeyword(parser, type));
  if (type === "or") checkAlternatives(items, scanner);
  return { type, items, span: scanner.span(start) };
}

function readNot(parser: Parser): Node {
  const start = parser.scanner.skipSpace();
  if (!takeKeyword(parser, "not")) return readComparison(parser);
  const operand = parser.nested(start, readNot);
  return { type: "not", operand, span: parser.scanner.span(start) };
}
