// `define NAME(A, B) = X`
import { DiceError } from "../../core/errors.js";
import type { Define, Name } from "../../tree/nodes.js";
import { keyOf } from "../names.js";
import type { Recipe } from "../recipes/written.js";
import { expectSign, takeNewName } from "./keywords.js";
import type { Parser } from "./parser.js";
import { readResults } from "./results-recipe.js";

const EXAMPLE = "define swing(bonus) = 1d20+bonus";

/** Among the steps of brackets. */
export function readInnerDefine(parser: Parser, start: number): Define {
  const recipe = readDefine(parser, start);
  if (recipe.type === "define") return recipe;
  throw new DiceError(
    "INVALID",
    "A recipe with named results is defined among the text's own steps.",
    recipe.span,
  );
}

export function readDefine(parser: Parser, start: number): Recipe {
  const { scanner, scope } = parser;
  const name = takeNewName(parser, EXAMPLE);
  if (keyOf(name) === "d") throw scanner.error("d(...) reads as dice. Choose another name.", scanner.at - 1);
  expectSign(parser, "(", EXAMPLE);
  scope.beingNamed(name, "recipe");
  const recipe = scope.within("recipe", (): Recipe => {
    const parameters = readParameters(parser);
    expectSign(parser, "=", EXAMPLE);
    const results = parser.nested(start, readResults);
    if (results) return { type: "results recipe", name, parameters, ...results, span: scanner.span(start) };
    const body = parser.nested(start, parser.grammar.expression);
    return { type: "define", name, parameters, body, span: scanner.span(start) };
  });
  scope.add(name, recipe);
  return recipe;
}

function readParameters(parser: Parser): Name[] {
  const { scanner, scope } = parser;
  const parameters: Name[] = [];
  for (scanner.skipSpace(); !scanner.eat(")"); scanner.skipSpace()) {
    if (parameters.length > 0) expectSign(parser, ",", "define swing(bonus, ac) = ...");
    const parameter = { text: takeNewName(parser, EXAMPLE) };
    scope.add(parameter.text, parameter);
    parameters.push(parameter);
  }
  return parameters;
}
