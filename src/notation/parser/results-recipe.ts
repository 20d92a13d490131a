// A recipe whose brackets end in named results, and its call, which is a whole step.
import { DiceError } from "../../core/errors.js";
import { grouped } from "../../core/quote.js";
import { RESULT_NAME } from "../names.js";
import type { ResultsCall, ResultsRecipe } from "../recipes/written.js";
import { inBrackets } from "./brackets.js";
import { notAWholeStep, readArguments, resultsRecipeAt } from "./calls.js";
import { lookAhead } from "./lookahead.js";
import type { Parser } from "./parser.js";
import { readResult, takeCommaBetweenResults } from "./result.js";
import { ResultNames } from "./result-names.js";

// Without a limit, recipes that each call the last one twice would double the results at every step.
const MOST_RESULTS = 100;

const ENDS_IN_RESULTS =
  "A recipe with named results ends in them, and names each, as in (hit: 1d20+5; damage: 2d6).";

/** A recipe's body, if it is brackets with named results, or just a call that gives some. */
export function readResults(parser: Parser): Pick<ResultsRecipe, "steps" | "names"> | undefined {
  const { scanner, scope } = parser;
  const start = scanner.skipSpace();
  const names = new ResultNames();
  const only = readResultsCall(parser, names);
  if (only) return { steps: [only], names: only.names };
  if (scanner.peek() !== "(" || !lookAhead(parser, start).hasResults) return undefined;
  scanner.at++;
  const steps = inBrackets(parser, start, ")", () =>
    scope.within("brackets", () => parser.nested(start, () => readSteps(parser, names))),
  );
  const last = steps.at(-1);
  if (last?.type !== "result" && last?.type !== "results call")
    throw new DiceError("SYNTAX", ENDS_IN_RESULTS, last?.span ?? scanner.span(start));
  scanner.skipSpace();
  return { steps, names: names.all() };
}

function readSteps(parser: Parser, names: ResultNames): ResultsRecipe["steps"] {
  const { scanner, grammar } = parser;
  const steps: ResultsRecipe["steps"][number][] = [];
  let count = 0;
  for (;;) {
    const contents = grammar.contents(parser, { untilResult: true });
    for (const step of contents.steps) steps.push(step);
    if (contents.value) throw new DiceError("SYNTAX", ENDS_IN_RESULTS, contents.value.span);
    const step = scanner.sees(RESULT_NAME) ? readResult(parser, names) : readResultsCall(parser, names);
    if (!step) return steps;
    steps.push(step);
    count += step.type === "result" ? 1 : step.names.length;
    if (count > MOST_RESULTS)
      throw new DiceError("LIMIT", `A recipe can give at most ${grouped(MOST_RESULTS)} results.`, step.span);
    const parted = takeCommaBetweenResults(parser, step.type === "result" ? step.value : undefined);
    if (!parted && scanner.peek() !== ";" && !scanner.startsLine()) return steps;
  }
}

/** Its results' names are added to `names`, or else to those of the text. */
export function readResultsCall(parser: Parser, names?: ResultNames): ResultsCall | undefined {
  const { scanner } = parser;
  const start = scanner.at;
  const recipe = resultsRecipeAt(parser, start);
  if (!recipe) return undefined;
  const items = readArguments(parser, recipe);
  const span = scanner.span(start);
  scanner.skipSpace();
  if (scanner.sees(/[-+*/%^<>=!≠[]/y) && !scanner.startsLine()) throw notAWholeStep(recipe, span);
  const given = (names ?? parser.scope.results).addNumbered(recipe.names, span);
  for (const name of given) parser.scope.markResult(name);
  return parser.called({ type: "results call", recipe, items, names: given, span });
}
