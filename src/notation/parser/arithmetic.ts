// Sums, products, signs and powers.
import type { Operator } from "../../core/exact.js";
import { arithmetic } from "../../tree/build.js";
import type { Node, Operation } from "../../tree/nodes.js";
import { startsStep } from "./keywords.js";
import { followsFormula } from "./opening.js";
import type { Parser } from "./parser.js";
import { readValue } from "./value.js";

const SIGNED_KEY = /[-+] *(?:\d+(?:\.\d+)?|\.\d+) *(?:\.\. *(?:[-+] *)?(?:\d[\d.]* *)?)?:/y;

/** A line such as `-1: "miss"` starts a row of a table, and subtracts nothing. */
export function startsSignedRow({ scanner, open, dialect }: Parser): boolean {
  return (
    open > 0 && dialect.hasRules === true && scanner.startsLine() && scanner.sees(SIGNED_KEY) !== undefined
  );
}

export function readSum(parser: Parser): Node {
  const { scanner } = parser;
  const start = scanner.skipSpace();
  const first = readProduct(parser);
  let rest: Operation[] | undefined;
  for (let operator = scanner.peek(); operator === "+" || operator === "-"; operator = scanner.peek()) {
    if (startsSignedRow(parser)) break;
    scanner.at++;
    rest ??= [];
    rest.push({ operator, operand: readProduct(parser) });
  }
  return rest ? { type: "arithmetic", first, rest, span: scanner.span(start) } : first;
}

function readProduct(parser: Parser): Node {
  const { scanner, dialect } = parser;
  const start = scanner.skipSpace();
  let first = readSigned(parser);
  let rest: Operation[] | undefined;
  for (;;) {
    const build = dialect.product?.(scanner);
    const operator = build ? undefined : takeTimesOrOver(parser);
    if (operator) {
      rest ??= [];
      rest.push({ operator, operand: readSigned(parser) });
      continue;
    }
    if (rest) first = { type: "arithmetic", first, rest, span: scanner.span(start) };
    if (!build) return first;
    first = parser.deepened(build(first, readSigned(parser), scanner.span(start)));
    rest = undefined;
  }
}

function takeTimesOrOver(parser: Parser): Operator | undefined {
  const { scanner } = parser;
  const next = scanner.peek();
  const operator = next === "x" && scanner.sees(/x *\.?\d/y) && !startsStep(parser) ? "*" : next;
  if (operator !== "*" && operator !== "/" && operator !== "%") return undefined;
  if (operator === "%" && scanner.at !== parser.nameEnd && meansPercent(parser))
    throw scanner.error("This % takes a remainder. For 50% write 0.5, and to add dice, +d%.");
  scanner.at++;
  return operator;
}

/** As in `50% + 1`; or in a rule's `r <= 60%`, where the next line would be taken for what to divide by. */
function meansPercent(parser: Parser): boolean {
  const { scanner } = parser;
  if (scanner.sees(/(?<=\d)%(?:\+| +[-+])|(?<=[^s]d)%/y)) return true;
  const gap = parser.dialect.hasRules && scanner.sees(/(?<=\d)% +/y);
  if (!gap || !(scanner.startsLine(scanner.at + gap.length) || scanner.peek(gap.length) === "#"))
    return false;
  return parser.open > 0 ? parser.rule.length > 0 || !parser.scope.isUnused : !followsFormula(parser);
}

/** Ends past any space. */
function readSigned(parser: Parser): Node {
  const { scanner } = parser;
  const start = scanner.skipSpace();
  const sign = scanner.peek();
  if (sign === "+" || sign === "-") {
    scanner.at++;
    const operand = parser.nested(start, readSigned);
    return sign === "-" ? { type: "negate", operand, span: scanner.span(start) } : operand;
  }
  const base = readValue(parser);
  if (!scanner.eat("**") && !scanner.eat("^")) return base;
  return arithmetic(base, "**", parser.nested(start, readSigned), scanner.span(start));
}
