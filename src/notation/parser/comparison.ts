// A test of two totals, or of two words.
import type { Span } from "../../core/errors.js";
import type { Comparison } from "../../core/exact.js";
import type { Compare, Node } from "../../tree/nodes.js";
import { countOrCompare } from "../ambiguity.js";
import { checkSpelling, isSeveralDice } from "../rule-ambiguity.js";
import type { Parser } from "./parser.js";
import { readTable } from "./table.js";

const COMPARISON = /[<>!=]=|[<>=≠]/y;

export function readComparison(parser: Parser): Node {
  const { scanner } = parser;
  const start = scanner.skipSpace();
  const left = readTable(parser);
  const at = scanner.at;
  const operator = scanner.peek() && scanner.take(COMPARISON);
  if (!operator) return left;
  const operatorSpan = scanner.span(at);
  const comparison = (operator === "==" ? "=" : operator === "≠" ? "!=" : operator) as Comparison;
  const right = readTable(parser);
  if (scanner.sees(COMPARISON))
    throw scanner.error("Comparisons cannot be chained. Put one in round brackets.");
  const compare = { type: "compare", left, comparison, right, span: scanner.span(start) } as const;
  parser.dialect.compare?.(compare, operatorSpan, parser);
  // The words that a recipe is given, or that a loop has set so far, may be only some of those that it knows.
  if (right.type === "word" && !parser.scope.repeats())
    parser.doubt(right, (type) => checkSpelling(right, type));
  if (parser.dialect.hasRules && scanner.text[at - 1] !== " ")
    doubtTouchingTest(parser, compare, operatorSpan);
  return compare;
}

/** `p>=8` may count dice or test their total, if `p` turns out to be several dice. */
function doubtTouchingTest(parser: Parser, compare: Compare, operator: Span): void {
  const { left, comparison } = compare;
  if (comparison === "!=" || left.type === "label" || left.type === "variable" || parser.isBracketed(left))
    return;
  parser.doubt(compare, (type) => {
    if (isSeveralDice(type))
      throw countOrCompare("This could count dice or test their total", compare, operator, parser.scanner);
  });
}
