// An item of a list: `2..14`, `"land"`, `2 "again"`, and `4 of` any of them.
import { DiceError, type Span } from "../../core/errors.js";
import { negate } from "../../core/exact.js";
import { excerpt } from "../../core/quote.js";
import { literal } from "../../tree/build.js";
import type { Node, Run } from "../../tree/nodes.js";
import { hasDice } from "../../tree/traverse.js";
import { offering, replacing } from "../suggestions/edits.js";
import { seesKeyword, takeKeyword, wordAt } from "./keywords.js";
import { readQuoted } from "./numeral.js";
import type { Parser } from "./parser.js";

/** For a die, where a bare number is a run too. */
export function readFaceRun(parser: Parser): Run {
  const start = parser.scanner.skipSpace();
  return readRun(parser, parser.expression(), start);
}

/** Whether an item of a group, of which `first` has been read, is a run. */
export function startsRun(parser: Parser, first: Node): boolean {
  const { scanner } = parser;
  return first.type === "word" || scanner.sees(/\.\.|"/y) !== undefined || seesKeyword(parser, "of");
}

/** `first` has been read, from `start`. */
export function readRun(parser: Parser, first: Node, start: number): Run {
  const { scanner } = parser;
  const of = scanner.span(scanner.at, scanner.at + "of".length);
  const copies = first.type !== "word" && takeKeyword(parser, "of") ? countIn(parser, first) : undefined;
  const face = copies ? parser.expression() : first;
  if (copies && hasDice(face)) {
    const message = `Only a face or a range follows of. To roll this several times, write ${scanner.mend(of, "times")}.`;
    throw offering(new DiceError("SYNTAX", message, face.span), {
      ...replacing(of, "times"),
      sense: "roll this several times",
    });
  }
  if (face.type === "word") {
    if ((scanner.sees(/"|\.\./y) && !scanner.startsLine()) || seesKeyword(parser, "of"))
      throw scanner.error('A face is one word in quotes, with a comma after it, as in {"a", 2 of "b"}.');
    return {
      type: "run",
      copies,
      from: undefined,
      to: undefined,
      word: face.word,
      span: scanner.span(start),
    };
  }
  const from = termIn(parser, face);
  const to = takeDots(parser) ? termIn(parser, readEnd(parser)) : undefined;
  // On a line of its own, a word is more likely the next item, with its comma forgotten.
  const word = scanner.startsLine() ? undefined : readQuoted(parser)?.word;
  scanner.skipSpace();
  return { type: "run", copies, from, to, word, span: scanner.span(start) };
}

/** Moves past the dots of a range, and any space after them. */
export function takeDots({ scanner }: Parser): boolean {
  const start = scanner.at;
  if (!scanner.take(/\.{2,}/y)) return false;
  if (scanner.at - start > 2) {
    const dots = scanner.span(start);
    throw offering(scanner.error("A range has two dots, as in 1..6.", start), replacing(dots, ".."));
  }
  scanner.skipSpace();
  return true;
}

export function readEnd(parser: Parser): Node {
  const { scanner } = parser;
  if (scanner.sees(/[,}"]/y) || (wordAt(parser) === "of" && !parser.isName("of")))
    throw scanner.error("This range needs its other end, as in 1..6.");
  return parser.expression();
}

/** A count has no sign. */
export function countIn(parser: Parser, node: Node): Node {
  if (node.type === "negate" && !parser.isBracketed(node))
    throw new DiceError("INVALID", "A count has no sign.", node.span);
  return termIn(parser, node);
}

/** Refuses all but a number, a variable, a name or a bracket, with no dice and perhaps with a sign. */
function termIn(parser: Parser, node: Node): Node {
  const bare = node.type === "negate" && !parser.isBracketed(node) ? node.operand : node;
  if (hasDice(node))
    throw new DiceError(
      "INVALID",
      "A list's numbers have no dice in them. Name the roll first, with let.",
      node.span,
    );
  if (!["number", "variable", "name"].includes(bare.type) && !parser.isBracketed(bare))
    throw notOneTerm(parser, node);
  return node.type === "negate" && node.operand.type === "number"
    ? literal(negate(node.operand.value), node.span)
    : node;
}

function notOneTerm({ scanner }: Parser, { span }: { readonly span: Span }): DiceError {
  const typed = scanner.slice(span);
  const [, from, to] = /^(\d+) *[-–—−] *(\d+)$/.exec(typed) ?? [];
  if (Number(from) <= Number(to)) {
    const range = `${Number(from)}..${Number(to)}`;
    return offering(
      new DiceError("SYNTAX", `A range is written ${excerpt(range)}.`, span),
      replacing(span, range),
    );
  }
  const message = `A list's numbers are one term each, so this needs round brackets: (${excerpt(typed)}).`;
  return offering(new DiceError("SYNTAX", message, span), replacing(span, `(${typed})`));
}
