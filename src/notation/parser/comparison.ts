// A test of two totals, or of two words.
import type { DiceError, Span } from "../../core/errors.js";
import type { Comparison } from "../../core/exact.js";
import type { Compare, Node } from "../../tree/nodes.js";
import { hasDice } from "../../tree/traverse.js";
import { countOrCompare } from "../ambiguity.js";
import { SUM } from "../precedence.js";
import { print } from "../print.js";
import { checkSpelling, isSeveralDice } from "../rule-ambiguity.js";
import { inserting, offering, replacing } from "../suggestions/edits.js";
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
  const compare = { type: "compare", left, comparison, right, span: scanner.span(start) } as const;
  if (scanner.sees(COMPARISON)) throw chained(parser, compare);
  parser.dialect.compare?.(compare, operatorSpan, parser);
  // Not in a recipe or a loop, where a word that cannot come up in this call or round may in another.
  if (right.type === "word" && !parser.scope.repeats())
    parser.doubt(right, (type) => checkSpelling(right, type));
  if (parser.dialect.hasRules && scanner.text[at - 1] !== " ")
    doubtTouchingTest(parser, compare, operatorSpan);
  return compare;
}

/** `7 <= r <= 9`, at its second sign. */
function chained({ scanner, dialect }: Parser, { left, right, span }: Compare): DiceError {
  if (!dialect.hasRules) return scanner.error("Comparisons cannot be chained.");
  const error = scanner.error("Comparisons cannot be chained. Join two with and, as in 7 <= r and r <= 9.");
  // The not would cover only the first of the two.
  if (/\bnot\s{1,9}$/i.test(scanner.typed.slice(0, span.start))) return error;
  if (!hasDice(right))
    return offering(error, { changes: [inserting(span.end, ` and ${print(right, SUM)}`)] });
  // With brackets it gets a note, whose mend gives the dice a name.
  return hasDice(left) ? error : offering(error, replacing(span, `(${scanner.slice(span)})`));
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
