// The four loops.
import { howMany } from "../../rules/faces.js";
import { constant } from "../../rules/known.js";
import type { Repeat, Rounds, Step } from "../../tree/nodes.js";
import { readSteps } from "./block.js";
import { expectKeyword, takeKeyword, wordAt } from "./keywords.js";
import { lookAhead } from "./lookahead.js";
import type { Parser } from "./parser.js";
import { readTaking, withName } from "./source.js";
import { readValue } from "./value.js";

const UNTIL = "repeat (set n = n+1) until 1d6 == 6";
const WHILE = "repeat while n < 10 (set n = n+1d6)";
const FOR = "repeat for x in 3d6 (set n = n+x)";
const TIMES = "repeat 3 times (set n = n+1d6)";

export function readRepeat(parser: Parser, start: number): Repeat {
  const [rounds, steps] = parser.nested(start, readLoop);
  const span = parser.scanner.span(start);
  parser.scanner.skipSpace();
  return { type: "repeat", steps, rounds, span };
}

function readLoop(parser: Parser): [Rounds, readonly Step[]] {
  const { scanner, scope } = parser;
  scanner.skipSpace();
  if (takeKeyword(parser, "while"))
    return scope.within("loop", () => [
      { is: "while", condition: parser.expression() },
      readRound(parser, WHILE),
    ]);
  if (takeKeyword(parser, "for")) {
    const taking = readTaking(parser, "in", FOR);
    return [{ is: "for", ...taking }, withName(parser, taking.name, "loop", () => readRound(parser, FOR))];
  }
  if (!startsCount(parser)) return readUntil(parser);
  const count = readValue(parser);
  if (scanner.sees(/[-+*/]/y))
    throw scanner.error("repeat takes one term as its count. Put round brackets round that.");
  expectKeyword(parser, "times", TIMES);
  howMany(constant(count) ?? 0, count.span);
  return [{ is: "times", count }, scope.within("loop", () => readRound(parser, TIMES))];
}

/** Brackets after `repeat` hold its steps, unless what follows them shows that they are a count. */
function startsCount(parser: Parser): boolean {
  const { scanner } = parser;
  if (scanner.peek() !== "(")
    return Boolean(scanner.peek()) && !["set", "let"].includes(wordAt(parser) ?? "");
  const { end } = lookAhead(parser, scanner.at);
  return end !== undefined && scanner.sees(/ *(?:times(?![a-z])|\[)|[dwkt][\d%({@f]/y, end) !== undefined;
}

function readUntil(parser: Parser): [Rounds, readonly Step[]] {
  const { scope } = parser;
  const [steps, names] = scope.within("loop", () => [readRound(parser, UNTIL), scope.innermost()] as const);
  expectKeyword(parser, "until", UNTIL);
  const condition = scope.within("until", () => {
    for (const [word, meaning] of names) scope.add(word, meaning);
    return parser.expression();
  });
  return [{ is: "until", condition }, steps];
}

function readRound(parser: Parser, example: string): readonly Step[] {
  const { scanner } = parser;
  scanner.skipSpace();
  if (scanner.peek() !== "(") throw scanner.error(`A ( should come here, as in ${example}.`);
  return readSteps(
    parser,
    "A repeat holds only steps. To change a name, write set n = n+1, or if C then (set n = X).",
  );
}
