// `NAME in SOURCE if C`, as an each, a `repeat for` and a `choose` have it.
import { DiceError } from "../../core/errors.js";
import type { Name, Node, Source, Taking } from "../../tree/nodes.js";
import { expectKeyword, seesKeyword, takeKeyword, takeName, wordAt } from "./keywords.js";
import type { Parser } from "./parser.js";
import { countIn, readEnd, takeDots } from "./run.js";

/** The new name is in sight only in the filter. An each passes it as `early`, as its value has already used it. */
export function readTaking(parser: Parser, keyword: "in" | "from", example: string, early?: Name): Taking {
  const { scanner, scope } = parser;
  const [text, span] = takeName(parser, example);
  // A choice's name lasts as a `let` does. The others end with their brackets, so they may be a result's too.
  if (keyword === "from") scope.checkFree(text, span);
  else scope.within("again", () => scope.checkFree(text, span));
  if (early && early.text !== text) throw new DiceError("SYNTAX", `This should look like ${example}.`, span);
  const name = early ?? { text };
  expectKeyword(parser, keyword, example);
  const source = scope.withoutName(text, "cannot be used in its own source", () => readSource(parser));
  if (!seesKeyword(parser, "if") || scanner.startsLine()) return { name, source, filter: undefined };
  takeKeyword(parser, "if");
  return { name, source, filter: withName(parser, name, "again", () => parser.expression()) };
}

export function withName<Value>(
  { scope }: Parser,
  name: Name,
  frame: "again" | "loop",
  read: () => Value,
): Value {
  return scope.within(frame, () => {
    scope.add(name.text, name);
    return read();
  });
}

function readSource(parser: Parser): Source {
  const { scanner } = parser;
  const start = scanner.skipSpace();
  const word = wordAt(parser);
  let takes: Source["takes"] = "dice";
  let fewest: Node | undefined;
  let most: Node | undefined;
  if (takeKeyword(parser, "any")) {
    takes = "any";
    scanner.skipSpace();
    if (!seesKeyword(parser, "of")) fewest = countIn(parser, parser.expression());
    if (fewest && takeDots(parser)) most = countIn(parser, readEnd(parser));
  } else if ((word === "sets" || word === "runs") && !scanner.sees(/ *\(/y, start + word.length)) {
    takes = word;
    scanner.at += word.length;
  }
  if (takes !== "dice") expectKeyword(parser, "of", takes === "any" ? "any 2 of 4d6" : `${takes} of 5d6`);
  return { takes, pool: parser.expression(), fewest, most };
}
