// One term: a number, a word, a name, a call, dice, braces or brackets, with its modifiers and labels.
import { FUNCTIONS, isFunction } from "../../rules/functions/index.js";
import { braces, labelled } from "../../tree/build.js";
import type { Node } from "../../tree/nodes.js";
import { isKeyword } from "../names.js";
import { readBraces } from "./braces.js";
import { readCall, readRecipeCall } from "./calls.js";
import { loopWithNoRepeat, missingValue } from "./complaints.js";
import { readDice, startsDie } from "./dice.js";
import { takeWord, wordAt } from "./keywords.js";
import { readName, readNumeral, readQuoted } from "./numeral.js";
import type { Parser } from "./parser.js";
import { isRecipe } from "./scope.js";
import { readLabels, readSuffixes, withModifiers } from "./suffixes.js";

// With a name `d` in sight these are still dice, though `d%2` is a remainder.
const BARE_DIE = /d(?:[({@]|%(?![\p{L}\d(@.]))/uy;

/** Ends past any space. */
export function readValue(parser: Parser): Node {
  const start = parser.scanner.at;
  const word = wordAt(parser);
  const value = word ? readWordy(parser, word) : (readQuoted(parser) ?? readNumeric(parser, start));
  return labelled(value, readLabels(parser.scanner));
}

function readNumeric(parser: Parser, start: number): Node {
  const amount = readNumeral(parser) ?? readCall(parser);
  // Brackets say that a modifier is the draw's, and not its deck's.
  return amount?.type === "draw" ? readRolled(parser, amount, start) : readDiceOr(parser, amount, start);
}

/** Reads dice, with `amount` as their count. If no dice come next, it gives `amount`, or else reads braces. */
function readDiceOr(parser: Parser, amount: Node | undefined, start: number): Node {
  const value = readDice(parser, amount, start) ?? amount ?? readBraces(parser);
  if (value) return value;
  throw missingValue(parser.scanner);
}

/** A name in sight wins over a function, and over the dice of other languages. */
function readWordy(parser: Parser, word: string): Node {
  const { scanner } = parser;
  const start = scanner.at;
  const meaning = parser.hasNames && !scanner.sees(BARE_DIE) && parser.scope.find(word);
  if (meaning)
    return readRolled(parser, isRecipe(meaning) ? readRecipeCall(parser, meaning) : readName(parser), start);
  if (isFunction(word)) {
    const called = readCall(parser);
    if (!called) throw scanner.error(`This should look like ${word}(${FUNCTIONS[word].example}).`);
    return FUNCTIONS[word].gives === "pool"
      ? readRolled(parser, called, start)
      : readDiceOr(parser, called, start);
  }
  if (startsDie(parser, word)) return readDiceOr(parser, undefined, start);
  if (word === "if") throw scanner.error("An if inside arithmetic or logic needs round brackets.");
  if (word === "draw" && scanner.sees(/draw +[\d(@\p{L}]/uy))
    throw scanner.error("A draw inside arithmetic or logic needs round brackets.");
  if ((word === "while" || word === "for") && scanner.sees(/while +[\d(@\p{L}]|for +[^ ]+ +in /uy))
    throw loopWithNoRepeat(scanner);
  throw isKeyword(word) ? missingValue(scanner) : parser.scope.unknown(...takeWord(parser));
}

/** A name, a call or a draw, with any modifiers that read its pool. The last two may be a count of dice instead. */
function readRolled(parser: Parser, node: Node, start: number): Node {
  if (node.type !== "name" && parser.scanner.sees(/d(?![hl<>=])/y)) return readDiceOr(parser, node, start);
  const { written, labels } = readSuffixes(parser, true);
  return labelled(
    written.length === 0 ? node : withModifiers(parser, braces("pool", [node], node.span), written),
    labels,
  );
}
