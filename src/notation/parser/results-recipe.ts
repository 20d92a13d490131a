// A recipe whose brackets end in named results, and its call, which is a whole step.
import { DiceError } from "../../core/errors.js";
import { quote } from "../../core/quote.js";
import type { Result, Rule, Step } from "../../tree/nodes.js";
import { keyOf, RESULT_NAME } from "../names.js";
import type { ResultsCall } from "../recipes/written.js";
import { inBrackets } from "./brackets.js";
import { notAWholeStep, readArguments } from "./calls.js";
import { wordAt } from "./keywords.js";
import { lookAhead } from "./lookahead.js";
import type { Parser } from "./parser.js";
import { readResult, takeCommaBetweenResults } from "./result.js";
import { isRecipe } from "./scope.js";

const ENDS_IN_RESULTS =
  "A recipe with named results ends in them, and names each, as in (hit: 1d20+5; damage: 2d6).";

/** A recipe's body, if it is brackets with named results. */
export function readResults(parser: Parser): Rule | undefined {
  const { scanner, scope, grammar } = parser;
  const start = scanner.skipSpace();
  if (scanner.peek() !== "(" || !lookAhead(parser, start).hasColon) return undefined;
  scanner.at++;
  const steps: (Step | Result)[] = [];
  const names = new Set<string>();
  const readAll = (): void => {
    do {
      const contents = grammar.contents(parser, { untilResult: true });
      for (const step of contents.steps) steps.push(step);
      if (contents.value) throw new DiceError("SYNTAX", ENDS_IN_RESULTS, contents.value.span);
      if (!scanner.sees(RESULT_NAME)) return;
      const result = readResult(parser, (name, span) => {
        if (names.has(keyOf(name)))
          throw new DiceError("INVALID", `Two results are named ${quote(name)}.`, span);
        names.add(keyOf(name));
        scope.markResult(name);
      });
      steps.push(result);
      takeCommaBetweenResults(parser, result.value);
    } while (scanner.sees(/;/y) || scanner.startsLine() || scanner.before() === ",");
  };
  inBrackets(parser, start, ")", () => scope.within("brackets", () => parser.nested(start, readAll)));
  const last = steps.at(-1);
  if (last?.type !== "result")
    throw new DiceError("SYNTAX", ENDS_IN_RESULTS, last?.span ?? scanner.span(start));
  scanner.skipSpace();
  return steps;
}

export function readResultsCall(parser: Parser): ResultsCall | undefined {
  const { scanner } = parser;
  const start = scanner.at;
  const word = parser.hasNames && wordAt(parser);
  const recipe = word && parser.scope.find(word);
  if (!recipe || !isRecipe(recipe) || recipe.type !== "results recipe" || scanner.sees(RESULT_NAME))
    return undefined;
  const items = readArguments(parser, recipe);
  const span = scanner.span(start);
  scanner.skipSpace();
  if (scanner.sees(/[-+*/%^<>=!≠[]/y) && !scanner.startsLine()) throw notAWholeStep(recipe, span);
  const names = recipe.steps.flatMap((step) => (step.type === "result" ? [step.name as string] : []));
  return parser.called({
    type: "results call",
    recipe,
    items,
    names: parser.scope.addResults(names, span),
    span,
  });
}
