// The smallest values: digits, variables, names and words in quotes.
import { DiceError } from "../../core/errors.js";
import { isFunction } from "../../rules/functions/index.js";
import { literal } from "../../tree/build.js";
import type { Node, Word } from "../../tree/nodes.js";
import { isKeyword, VARIABLE } from "../names.js";
import { DICE, modifierAhead } from "../words.js";
import { takeWord, wordAt } from "./keywords.js";
import type { Parser } from "./parser.js";
import { isRecipe } from "./scope.js";

/** Digits, a variable or round brackets. */
export function readNumeral(parser: Parser): Node | undefined {
  const { scanner } = parser;
  const start = scanner.at;
  const own = parser.dialect.value?.(parser);
  if (own) return own;
  const number = scanner.takeNumber();
  if (number !== undefined) return literal(number, scanner.span(start));
  if (scanner.eat("(")) return parser.brackets(start, ")");
  if (!scanner.eat("@")) return undefined;
  if (!scanner.take(VARIABLE)) throw scanner.error("A name should follow this, as in @str.", start);
  return parser.variable(scanner.cased.slice(start + 1, scanner.at), start);
}

export function readName(parser: Parser): Node {
  const { scope } = parser;
  const [word, span] = takeWord(parser);
  const name = scope.find(word);
  if (!name) throw scope.unknown(word, span);
  if (isRecipe(name)) throw new DiceError("SYNTAX", "Put a recipe's call in round brackets here.", span);
  scope.checkUsable(name, span);
  return { type: "name", name, span };
}

export function readQuoted({ scanner, dialect }: Parser): Word | undefined {
  const start = scanner.at;
  const word = dialect.hasRules ? scanner.takeQuoted() : undefined;
  return word === undefined ? undefined : { type: "word", word, span: scanner.span(start) };
}

/** A die's sides or a modifier's number. Where it is `optional`, what follows may as well be the next modifier. */
export function readAmount(parser: Parser, optional = false): Node | undefined {
  const { scanner } = parser;
  if (scanner.peek() === '"') return optional ? undefined : readQuoted(parser);
  const word = wordAt(parser);
  if (!word) return readNumeral(parser);
  // In `3d6!count>=5` and `4dF`, these letters are notation even where they are a name too.
  if (optional)
    return parser.isName(word) && modifierAhead(scanner, parser.dialect, false) === undefined
      ? readName(parser)
      : undefined;
  if (parser.isName(word)) return readName(parser);
  // In a formula with no names, the caller's own message says more than "nothing is named so".
  const isNotation = isKeyword(word) || isFunction(word) || scanner.sees(DICE);
  return isNotation || parser.scope.isUnused ? undefined : readName(parser);
}
