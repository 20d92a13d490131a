// A whole text in the standard notation: its steps, its results and its comments.
import { DiceError } from "../../core/errors.js";
import type { Result } from "../../tree/nodes.js";
import { commentsByStep } from "../comments.js";
import type { WrittenStep } from "../recipes/written.js";
import { checkNotAssignment } from "../rule-ambiguity.js";
import { readDefine } from "./define.js";
import { checkDrawsSettled } from "./draw.js";
import { takeKeyword } from "./keywords.js";
import { readComment } from "./opening.js";
import type { Parser } from "./parser.js";
import { readResult, resultOf, takeCommaBetweenResults } from "./result.js";
import { readResultsCall } from "./results-recipe.js";
import { endStep, readStep, skipSemicolons } from "./steps.js";

/** Fills `parser.rule`, and gives the comments by step. */
export function readRule(parser: Parser): ReadonlyMap<WrittenStep, string> | undefined {
  const { scanner, rule, dialect, before } = parser;
  if (before) {
    parser.scope.add(before.name.text, before.name);
    rule.push(before);
  }
  if (scanner.text.includes("#")) scanner.comment = () => readComment(parser);
  skipSemicolons(parser);
  if (dialect.onlyRecipes && !scanner.peek()) return undefined;
  do {
    const step = readOwnStep(parser);
    rule.push(step);
    checkDrawsSettled(parser);
    if (!scanner.peek()) break;
    const value = step.type === "result" ? step.value : undefined;
    if (!givesResult(step) || !takeCommaBetweenResults(parser, value)) endStep(parser);
    if (step.type === "result" && scanner.peek()) checkNotAssignment(step, scanner);
  } while (scanner.peek());
  if (!dialect.onlyRecipes && !rule.some(givesResult)) rule.push(aimAsResult(parser));
  return parser.comments && commentsByStep(parser.comments, rule, scanner.typed);
}

function readOwnStep(parser: Parser): WrittenStep {
  const { scanner } = parser;
  const start = scanner.at;
  if (takeKeyword(parser, "define")) return readDefine(parser, start);
  if (parser.dialect.onlyRecipes)
    throw scanner.error("Each step here is a recipe, as in define swing(bonus) = 1d20+bonus.");
  const read = readStep(parser);
  if (read) return read.step ?? resultOf(read.value);
  return readResultsCall(parser) ?? readResult(parser);
}

function givesResult({ type }: WrittenStep): boolean {
  return type === "result" || type === "results call";
}

function aimAsResult({ rule }: Parser): Result {
  const aim = rule.find((step) => step.type === "aim");
  if (aim) return { ...resultOf(aim.value), isAim: true };
  const message = "This rule has no result. End it with a line that says what to show.";
  throw new DiceError("SYNTAX", message, rule.at(-1)?.span);
}
