// `let` and `set`.
import { DiceError } from "../../core/errors.js";
import type { Assignment } from "../../tree/nodes.js";
import { settleDraw } from "./draw.js";
import { expectSign, takeName, takeNewName } from "./keywords.js";
import type { Parser } from "./parser.js";
import { isRecipe } from "./scope.js";

export function readLet(parser: Parser, start: number): Assignment {
  const { scanner, scope } = parser;
  const example = "let attack = 1d20";
  const name = { text: takeNewName(parser, example) };
  expectSign(parser, "=", example);
  scope.beingNamed(name.text, "roll");
  const value = parser.expression();
  settleDraw(parser, value);
  scope.add(name.text, name);
  return { type: "let", name, value, span: scanner.span(start) };
}

export function readSet(parser: Parser, start: number): Assignment {
  const { scanner, scope } = parser;
  const example = "set total = total+1d6";
  const [word, span] = takeName(parser, example);
  const name = scope.find(word);
  if (!name) throw scope.unknown(word, span);
  if (isRecipe(name)) throw new DiceError("INVALID", "A recipe cannot be set.", span);
  scope.set(name, span);
  expectSign(parser, "=", example);
  const value = parser.expression();
  settleDraw(parser, value);
  scope.checkUsable(name, span);
  return { type: "set", name, value, span: scanner.span(start) };
}
