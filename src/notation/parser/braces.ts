// Braces as a value: a pool, a group, a list of runs, or an each.
import type { DiceError } from "../../core/errors.js";
import type { Name, Node } from "../../tree/nodes.js";
import { keyOf, objectionTo } from "../names.js";
import { offering, replacing } from "../suggestions/edits.js";
import { readList } from "./brackets.js";
import { seesKeyword, takeKeyword } from "./keywords.js";
import { lookAhead } from "./lookahead.js";
import type { Parser } from "./parser.js";
import { readRun, startsRun } from "./run.js";
import { readTaking, withName } from "./source.js";

const EXAMPLE = "{x*x for x in 3d6}";

export function readBraces(parser: Parser): Node | undefined {
  const { scanner, dialect } = parser;
  const start = scanner.at;
  if (!dialect.braces || !scanner.eat("{")) return undefined;
  if (dialect.hasRules && scanner.sees(/ *\}/y)) throw emptyPool(parser, start);
  let count = 0;
  const readAny = (): Node => (count++ === 0 ? readFirstItem(parser, start) : readItem(parser));
  const { items, commas } = readList(parser, start, "}", dialect.hasRules ? readAny : undefined);
  return dialect.braces(items, commas, scanner.span(start), parser);
}

/** A pool's faces have numbers or have none, so even an empty one must say which. */
function emptyPool({ scanner }: Parser, start: number): DiceError {
  scanner.take(/ *\}/y);
  const pools = ["{0 of 0}", '{0 of ""}'];
  return offering(
    scanner.error(`An empty pool is ${pools[0]}, or ${pools[1]} if its faces will have only symbols.`, start),
    ...pools.map((pool) => replacing(scanner.span(start), pool)),
  );
}

function readItem(parser: Parser): Node {
  const start = parser.scanner.skipSpace();
  const first = parser.expression();
  return startsRun(parser, first) ? readRun(parser, first, start) : first;
}

/** The first item may be the X of `{X for NAME in SOURCE}`, which uses NAME before it is given. */
function readFirstItem(parser: Parser, brace: number): Node {
  const { scanner } = parser;
  const start = scanner.skipSpace();
  const name = nameAhead(parser, brace);
  const value = name ? withName(parser, name, "again", () => parser.expression()) : parser.expression();
  if (!takeKeyword(parser, "for")) return startsRun(parser, value) ? readRun(parser, value, start) : value;
  const taking = readTaking(parser, "in", EXAMPLE, name);
  if (seesKeyword(parser, "if"))
    throw scanner.error("The if of a filter stands on the line where its source ends.");
  if (scanner.peek() === "," || seesKeyword(parser, "for"))
    throw scanner.error(`An each is alone in its braces, as in ${EXAMPLE}.`);
  return { type: "each", ...taking, value, span: scanner.span(start) };
}

/** One that cannot be a new name is refused when its `for` is reached. */
function nameAhead(parser: Parser, brace: number): Name | undefined {
  const text = lookAhead(parser, brace).eachName;
  return text === undefined || objectionTo(keyOf(text)) || parser.isName("for") ? undefined : { text };
}
