// Round brackets, and lists with commas.
import { DiceError } from "../../core/errors.js";
import type { Node } from "../../tree/nodes.js";
import { joinsPastedText } from "../pasting.js";
import type { Scanner } from "../scanner.js";
import { offering, replacing } from "../suggestions/edits.js";
import { leftOver } from "./complaints.js";
import { hiddenKeyword } from "./keywords.js";
import { modifierWord } from "./modifier-word.js";
import type { List, Parser } from "./parser.js";

/** The cursor is just past the opening bracket, which is at `start`. */
export function inBrackets<Value>(
  parser: Parser,
  start: number,
  close: string,
  read: (parser: Parser) => Value,
): Value {
  const { scanner } = parser;
  parser.open++;
  const value = read(parser);
  parser.open--;
  if (scanner.eat(close)) return value;
  throw scanner.sees(/[^#]/y)
    ? unexpected(parser)
    : scanner.error(`This bracket is never closed. Add ${close}.`, start);
}

/** One item may end in a comma, which makes it a list of one. So may the last line of a list in braces. */
export function readList(
  parser: Parser,
  start: number,
  close: string,
  readItem: (parser: Parser) => Node = parser.grammar.expression,
): List {
  const { scanner } = parser;
  const endsList = (count: number): boolean =>
    scanner.peek() === close &&
    (count === 1 || (close === "}" && parser.dialect.hasRules === true && scanner.startsLine()));
  return inBrackets(parser, start, close, () => {
    const items: Node[] = [];
    let commas = false;
    do {
      items.push(parser.nested(start, readItem));
      // The comma of 1,000 must not make two items.
      if (!scanner.take(/,(?!0\d\d)|(?<!\d),/y)) {
        if (items.at(-1)?.type === "run") checkNoCommaForgotten(scanner);
        break;
      }
      const comma = scanner.span(scanner.at - 1);
      scanner.skipSpace();
      commas = true;
      if (scanner.peek() === "}" && !endsList(items.length))
        throw offering(
          new DiceError("SYNTAX", "An item should follow this comma.", comma),
          replacing(comma, ""),
        );
    } while (!endsList(items.length));
    return { items, commas };
  });
}

/** A list with an item to a line needs its commas, though a table does not. */
function checkNoCommaForgotten(scanner: Scanner): void {
  if (!scanner.startsLine() || !scanner.sees(/[\d"(@]|\p{L}+ of /uy)) return;
  const { start } = scanner.span(scanner.endBefore());
  throw offering(scanner.error("A comma should come before this."), replacing({ start, end: start }, ","));
}

/** For text that is left over after a whole value. */
export function unexpected(parser: Parser): DiceError {
  const { scanner, nameEnd } = parser;
  if (!parser.dialect.pastes) return hiddenKeyword(parser) ?? leftOver(scanner);
  const afterVariable = scanner.endBefore() === nameEnd;
  const joined =
    scanner.sees(/@|\?\{/y) ||
    (afterVariable && (scanner.sees(/(?<! )[\w!(.]/y) || modifierWord(parser, true, false)));
  return joined ? joinsPastedText(scanner) : leftOver(scanner);
}
