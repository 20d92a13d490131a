// A whole value. `if`, `draw` and `times` take all that follows, so they are tried first.
import type { Node } from "../../tree/nodes.js";
import { readComparison } from "./comparison.js";
import { readDraw } from "./draw.js";
import { readIf } from "./if.js";
import { takeKeyword } from "./keywords.js";
import { readOr } from "./logic.js";
import type { Parser } from "./parser.js";
import { readBotRepeat, readTimes } from "./times.js";

/** Ends past any space. */
export function readExpression(parser: Parser): Node {
  if (!parser.dialect.hasRules) return readComparison(parser);
  const start = parser.scanner.skipSpace();
  if (takeKeyword(parser, "if")) return parser.nested(start, () => readIf(parser, start));
  const loose = readDraw(parser) ?? readBotRepeat(parser);
  if (loose) return loose;
  const node = readOr(parser);
  return readTimes(parser, node, start) ?? node;
}
