// `define NAME(A, B) = X`
import type { Define, Name } from "../../tree/nodes.js";
import { keyOf } from "../names.js";
import { expectSign, takeNewName } from "./keywords.js";
import type { Parser } from "./parser.js";

const EXAMPLE = "define swing(bonus) = 1d20+bonus";

export function readDefine(parser: Parser, start: number): Define {
  const { scanner, scope } = parser;
  const name = takeNewName(parser, EXAMPLE);
  if (keyOf(name) === "d") throw scanner.error("d(...) reads as dice. Choose another name.", scanner.at - 1);
  expectSign(parser, "(", EXAMPLE);
  scope.beingNamed(name, "recipe");
  const recipe = scope.within("recipe", (): Define => {
    const parameters = readParameters(parser);
    expectSign(parser, "=", EXAMPLE);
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
