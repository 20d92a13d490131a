// `X on {ROW, ...}`
import type { DiceError } from "../../core/errors.js";
import { type Exact, negate } from "../../core/exact.js";
import { excerpt } from "../../core/quote.js";
import type { Node, Row, RowKey } from "../../tree/nodes.js";
import { offering, replacing } from "../suggestions/edits.js";
import { readSum, startsSignedRow } from "./arithmetic.js";
import { inBrackets } from "./brackets.js";
import { expectSign, seesKeyword, takeKeyword } from "./keywords.js";
import type { Parser } from "./parser.js";
import { takeDots } from "./run.js";

const EXAMPLE = '1d6 on {1..4: "miss", 5..6: "hit"}';

/** A sum, and any tables that look it up. */
export function readTable(parser: Parser): Node {
  const { scanner } = parser;
  const start = scanner.skipSpace();
  let node = readSum(parser);
  // Any other `on` is more likely speech, as in "2d6 on the goblin".
  while (seesKeyword(parser, "on") && !scanner.startsLine() && scanner.sees(/on *(?:[{#]|$)/y)) {
    takeKeyword(parser, "on");
    expectSign(parser, "{", EXAMPLE);
    const brace = scanner.at - 1;
    const rows = inBrackets(parser, brace, "}", () => parser.nested(brace, readRows));
    node = parser.deepened({ type: "table", subject: node, rows, span: scanner.span(start) });
    scanner.skipSpace();
    checkNoArithmeticAfter(parser, node, "A table");
  }
  return node;
}

/** For a part that binds more loosely than the operator at the cursor, if there is one. */
export function checkNoArithmeticAfter(parser: Parser, { span }: Node, what: string, more?: RegExp): void {
  const { scanner } = parser;
  if (!scanner.sees(/[-+*/%^[]/y) && !(more && scanner.sees(more))) return;
  if (startsSignedRow(parser)) return;
  throw offering(
    scanner.error(`${what} needs round brackets before this, or a semicolon if a new step starts here.`),
    replacing(span, `(${scanner.slice(span)})`),
  );
}

function readRows(parser: Parser): Row[] {
  const { scanner } = parser;
  const rows: Row[] = [];
  for (;;) {
    const start = scanner.skipSpace();
    if (rows.length > 0 && (scanner.peek() === "}" || !scanner.peek())) return rows;
    const key = readKey(parser);
    scanner.skipSpace();
    if (!scanner.eat(":")) throw notAKey(parser, start);
    rows.push({ key, value: parser.expression(), span: scanner.span(start) });
    if (scanner.eat(",") || scanner.startsLine()) continue;
    if (scanner.sees(/;|(?:else|[\d.]+|"[^"]*") *:/y))
      throw scanner.error("Part a table's rows with commas or new lines.");
    return rows;
  }
}

function readKey(parser: Parser): RowKey {
  const { scanner } = parser;
  const start = scanner.at;
  if (takeKeyword(parser, "else")) return "else";
  const word = scanner.takeQuoted();
  if (word !== undefined) return { word };
  const from = readSignedNumber(parser);
  const to = takeDots(parser) ? readSignedNumber(parser) : from;
  if (from === undefined && to === undefined) throw notAKey(parser, start);
  return { from, to };
}

/** Ends past any space. */
function readSignedNumber({ scanner }: Parser): Exact | undefined {
  const start = scanner.at;
  const sign = scanner.take(/[-+] */y);
  const number = scanner.takeNumber();
  if (number === undefined) scanner.at = start;
  else scanner.skipSpace();
  return number !== undefined && sign?.[0] === "-" ? negate(number) : number;
}

/** Rulebooks write `01-60`, `96-00`, `10+` and `6-`. */
function notAKey({ scanner }: Parser, start: number): DiceError {
  const typed = scanner.sees(/\d+ *(?:- *\d+|[-+])(?= *:)/y, start);
  if (!typed)
    return scanner.error(
      `A row starts with a number, a range, a word in quotes or else, and a colon, as in ${EXAMPLE}.`,
    );
  const [from = "", to] = typed.match(/\d+/g) as string[];
  const [low, high] = [Number(from), to === "00" ? 100 : Number(to)];
  const key = to ? `${low}..${high}` : typed.endsWith("+") ? `${low}..` : `..${low}`;
  scanner.at = start + typed.length;
  const error = scanner.error(`A range has two dots, so write this as ${excerpt(key)} instead.`, start);
  return offering(error, replacing(scanner.span(start), key));
}
