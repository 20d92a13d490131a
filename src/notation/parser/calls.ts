// Calls of functions and of recipes.
import { DiceError, type Span } from "../../core/errors.js";
import { excerpt } from "../../core/quote.js";
import { FUNCTIONS, isFunction } from "../../rules/functions/index.js";
import { call } from "../../tree/build.js";
import type { Node } from "../../tree/nodes.js";
import { printSignature } from "../print.js";
import type { Recipe, ResultsRecipe } from "../recipes/written.js";
import { readList } from "./brackets.js";
import { takeWord } from "./keywords.js";
import type { Parser } from "./parser.js";
import { isRecipe } from "./scope.js";

/** A dialect without rules has only the functions of numbers. */
export function readCall(parser: Parser): Node | undefined {
  const { scanner } = parser;
  const start = scanner.at;
  const name = scanner.sees(/[a-z]+(?= *\()/y);
  if (!name || !isFunction(name)) return undefined;
  const { arity, example, takes } = FUNCTIONS[name];
  if (takes !== "number" && !parser.dialect.hasRules) return undefined;
  scanner.take(/[a-z]+ *\(/y);
  const { items, commas } = readList(parser, start, ")");
  if (items.length < arity[0] || items.length > arity[1] || (commas && items.length === 1)) {
    const advice = arity[1] > 2 ? " For one die of a pool, use kh1 or kl1." : "";
    throw scanner.error(`This should look like ${name}(${example}).${advice}`, start);
  }
  return call(name, items, scanner.span(start));
}

export function readRecipeCall(parser: Parser, recipe: Recipe): Node {
  const start = parser.scanner.at;
  const items = readArguments(parser, recipe);
  const span = parser.scanner.span(start);
  if (recipe.type !== "define") throw notAWholeStep(recipe, span);
  return parser.called({ type: "recipe", recipe, items, span });
}

/** The recipe that is called at a cursor, if it has named results. */
export function resultsRecipeAt(parser: Parser, cursor: number): ResultsRecipe | undefined {
  const word = parser.hasNames && parser.scanner.sees(/\p{L}[\p{L}\p{M}\p{Nd}_]*(?= *\()/uy, cursor);
  const recipe = word && parser.scope.find(word);
  return recipe && isRecipe(recipe) && recipe.type === "results recipe" ? recipe : undefined;
}

export function notAWholeStep({ name }: Recipe, span: Span): DiceError {
  const message = `${excerpt(name)} gives named results, so its call must be a step by itself, in the text or in another such recipe.`;
  return new DiceError("INVALID", message, span);
}

/** The cursor is at the recipe's name. */
export function readArguments(parser: Parser, recipe: Recipe): Node[] {
  const { scanner } = parser;
  const start = scanner.at;
  takeWord(parser);
  const opened = scanner.take(/ *\( */y);
  const items = !opened || scanner.eat(")") ? [] : readList(parser, start, ")").items;
  if (opened && items.length === recipe.parameters.length) return items;
  throw new DiceError(
    "INVALID",
    `This recipe is called as ${excerpt(printSignature(recipe))}.`,
    scanner.span(start),
  );
}
