// `3 times X`, and `3#X` as chat bots write it.
import { howMany } from "../../rules/faces.js";
import { constant } from "../../rules/known.js";
import { literal } from "../../tree/build.js";
import type { Node } from "../../tree/nodes.js";
import { twoReadings } from "../ambiguity.js";
import { LABEL, precedence } from "../precedence.js";
import { print } from "../print.js";
import { repeatsAfter } from "../words.js";
import { takeKeyword } from "./keywords.js";
import { readName } from "./numeral.js";
import type { Parser } from "./parser.js";

const BOT_COUNT = /(?:\d+|\p{L}[\p{L}\p{M}\p{Nd}_]*)(?=#)/uy;

/** In a rule, names may stand on either side of the `#`. */
export function readBotRepeat(parser: Parser): Node | undefined {
  const { scanner } = parser;
  const start = scanner.at;
  const typed = scanner.comment && scanner.sees(BOT_COUNT);
  if (!typed || !(/^\d/.test(typed) || parser.isName(typed))) return undefined;
  if (!repeatsAfter(scanner, start + typed.length, (word) => parser.isName(word))) return undefined;
  const number = scanner.takeNumber();
  const count = number === undefined ? readName(parser) : literal(number, scanner.span(start));
  scanner.eat("#");
  return readRepeated(parser, count, start);
}

/** If `times` comes next, after a `count` that began at `start`. */
export function readTimes(parser: Parser, count: Node, start: number): Node | undefined {
  const { at } = parser.scanner;
  if (!takeKeyword(parser, "times")) return undefined;
  if (precedence(count) >= LABEL || parser.isBracketed(count)) return readRepeated(parser, count, start);
  throw parser.scanner.error(
    "times takes one term before it. Put round brackets round that, or round the whole repeat.",
    at,
  );
}

function readRepeated(parser: Parser, count: Node, start: number): Node {
  const { scanner } = parser;
  howMany(constant(count) ?? 0, count.span);
  const from = scanner.skipSpace();
  const each = parser.scope.within("again", () => parser.nested(start, parser.grammar.expression));
  const end = parser.pairs?.get(from)?.end;
  if (
    end !== undefined &&
    scanner.text[end] !== "d" &&
    /[^ ]/.test(scanner.between(end, scanner.at).replace(/\[[^[\]]*\]/g, ""))
  ) {
    const [all, repeat] = [scanner.span(from), scanner.span(start, end)];
    throw twoReadings(
      "This could end the repeat at the bracket, or go on",
      ["repeat all that follows", all, `(${print(each)})`],
      ["repeat only the bracket", repeat, `(${scanner.slice(repeat)})`],
      scanner.span(end),
      scanner,
    );
  }
  return { type: "times", count, each, span: scanner.span(start) };
}
