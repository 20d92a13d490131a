// `draw N from P`
import { DiceError } from "../../core/errors.js";
import { excerpt } from "../../core/quote.js";
import { braces } from "../../tree/build.js";
import type { Draw, Node } from "../../tree/nodes.js";
import { unlabelled } from "../../tree/traverse.js";
import { twoReadings } from "../ambiguity.js";
import { offering, replacing } from "../suggestions/edits.js";
import { expectKeyword, seesKeyword, takeKeyword } from "./keywords.js";
import type { Parser } from "./parser.js";
import { checkNoArithmeticAfter } from "./table.js";
import { readValue } from "./value.js";

const EXAMPLE = "draw 5 from deck";
const GOES_ON = /[<>=≠]|!=|(?:and|or|times) |on *\{/y;

export function readDraw(parser: Parser): Node | undefined {
  const { scanner } = parser;
  const start = scanner.at;
  if (!takeKeyword(parser, "draw")) return undefined;
  scanner.skipSpace();
  if (!scanner.sees(/[\d(@{\p{L}]/uy) || seesKeyword(parser, "from"))
    throw scanner.error(
      `A number of cards should come here, as in ${EXAMPLE}.`,
      scanner.peek() ? undefined : start,
    );
  const count = parser.nested(start, readValue);
  if (scanner.sees(/[-+*/]/y))
    throw scanner.error("draw takes one term as its count. Put round brackets round that.");
  expectKeyword(parser, "from", EXAMPLE);
  const from = scanner.skipSpace();
  const written = parser.nested(start, readValue);
  const span = scanner.span(start);
  const deck = unlabelled(written);
  const isBare = !parser.isBracketed(written) && !parser.isBracketed(deck);
  if (isBare && "modifiers" in deck && deck.modifiers.length > 0) throw whoseModifier(parser, start, from);
  if (isBare && deck.type === "name" && written !== deck)
    throw new DiceError(
      "SYNTAX",
      "A label does not go on the name that a draw takes from. Put it where the cards are used.",
      span,
    );
  // A draw from `(deck)` must leave the deck as it is. The tree keeps no round brackets, so it becomes `{deck}`.
  const pool = !isBare && deck.type === "name" ? braces("pool", [written], written.span) : written;
  const draw: Draw = { type: "draw", count, pool, span };
  if (pool.type !== "name") checkNoArithmeticAfter(parser, draw, "A draw", GOES_ON);
  else {
    parser.looseDraws = (parser.looseDraws ?? new Set<Draw>()).add(draw);
    if (scanner.sees(GOES_ON) || (scanner.sees(/[-+*/%^]/y) && !scanner.startsLine()))
      checkDrawsSettled(parser);
  }
  return draw;
}

function whoseModifier({ scanner, lastModifiers }: Parser, start: number, from: number): DiceError {
  const first = lastModifiers?.[0]?.span ?? scanner.span(from);
  const [pool, draw] = [scanner.span(from), scanner.span(start, scanner.cursorAt(first.start))];
  return twoReadings(
    "This modifier could act on the cards drawn, or on those that they are drawn from",
    ["act on the cards drawn", draw, `(${scanner.slice(draw)})`],
    ["draw from those that it leaves", pool, `(${scanner.slice(pool)})`],
    first,
    scanner,
  );
}

/** For the whole value of a step. If that is a draw from a name, the step sets the name. */
export function settleDraw(parser: Parser, value: Node): void {
  if (value.type === "draw" && value.pool.type === "name" && parser.looseDraws?.delete(value))
    parser.scope.set(value.pool.name, value.pool.span);
}

/** A draw from a name changes it, and arithmetic has no side effects. */
export function checkDrawsSettled({ looseDraws, scanner }: Parser): void {
  const [draw] = looseDraws ?? [];
  if (!draw) return;
  const [typed, deck] = [scanner.slice(draw.span), scanner.slice(draw.pool.span)];
  const message =
    `This takes cards out of ${excerpt(deck)}, so it must be the whole value of a let, a set or a result: ` +
    `let cards = ${excerpt(typed)}. To leave ${excerpt(deck)} as it is, draw from {${excerpt(deck)}}.`;
  throw offering(new DiceError("INVALID", message, draw.span), {
    ...replacing(draw.pool.span, `{${deck}}`),
    lastResort: true,
  });
}
