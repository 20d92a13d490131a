// A whole text in the standard notation: its steps, its results and its comments.
import { DiceError } from "../../core/errors.js";
import { quote } from "../../core/quote.js";
import type { Node, Result, Step } from "../../tree/nodes.js";
import { commentsByStep } from "../comments.js";
import { keyOf, objectionTo, RESULT_NAME } from "../names.js";
import { checkNotAssignment } from "../rule-ambiguity.js";
import { startsRoll, THOUSANDS } from "../words.js";
import { checkDrawsSettled, settleDraw } from "./draw.js";
import { takeWord } from "./keywords.js";
import { readComment } from "./opening.js";
import type { Parser } from "./parser.js";
import { endStep, readStep, skipSemicolons } from "./steps.js";

/** Fills `parser.rule`, and gives the comments by step. */
export function readRule(parser: Parser): ReadonlyMap<Step | Result, string> | undefined {
  const { scanner, rule } = parser;
  const before = parser.setting?.before;
  if (before) {
    parser.scope.add(before.name.text, before.name);
    rule.push(before);
  }
  if (scanner.text.includes("#")) scanner.comment = () => readComment(parser);
  skipSemicolons(parser);
  do {
    const read = readStep(parser);
    const step = read?.step ?? (read ? resultOf(read.value) : readResult(parser));
    rule.push(step);
    checkDrawsSettled(parser);
    if (!scanner.peek()) break;
    if (step.type !== "result" || !takeCommaBetweenResults(parser, step)) endStep(parser);
    if (step.type === "result" && scanner.peek()) checkNotAssignment(step, scanner);
  } while (scanner.peek());
  if (!rule.some(({ type }) => type === "result")) rule.push(aimAsResult(parser));
  return parser.comments && commentsByStep(parser.comments, rule, scanner.typed);
}

function aimAsResult({ rule }: Parser): Result {
  const aim = rule.find((step) => step.type === "aim");
  if (aim) return { ...resultOf(aim.value), isAim: true };
  const message = "This rule has no result. End it with a line that says what to show.";
  throw new DiceError("SYNTAX", message, rule.at(-1)?.span);
}

function resultOf(value: Node): Result {
  return { type: "result", name: undefined, value, span: value.span };
}

function readResult(parser: Parser): Result {
  const { scanner } = parser;
  const start = scanner.at;
  const name = scanner.sees(RESULT_NAME) ? readResultName(parser) : undefined;
  const value = parser.expression();
  settleDraw(parser, value);
  return name === undefined ? resultOf(value) : { type: "result", name, value, span: scanner.span(start) };
}

function readResultName(parser: Parser): string {
  const { scanner } = parser;
  const start = scanner.at;
  const quoted = scanner.takeQuoted();
  const name = quoted ?? takeWord(parser)[0];
  const span = scanner.span(start);
  const why = quoted === undefined && objectionTo(keyOf(name));
  if (why)
    throw new DiceError("INVALID", `${quote(name)} ${why}. To name a result so, put it in quotes.`, span);
  if (!name) throw new DiceError("INVALID", "A result's name cannot be empty.", span);
  parser.scope.addResult(name, span);
  scanner.take(/ *:/y);
  return name;
}

/** A comma parts results where dice or a result's name follow it. */
function takeCommaBetweenResults({ scanner }: Parser, { value }: Result): boolean {
  const start = scanner.at;
  const decimal = value.type === "number" && scanner.sees(/(?<=\d),\d/y);
  if (decimal || scanner.sees(THOUSANDS) || !scanner.eat(",")) return false;
  if (startsRoll(scanner, scanner.skipSpace()) || scanner.sees(RESULT_NAME)) return true;
  scanner.at = start;
  return false;
}
