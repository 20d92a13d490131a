// What round brackets hold: a value, steps and then a value, or only steps.
import { DiceError } from "../../core/errors.js";
import type { Node, Step } from "../../tree/nodes.js";
import { inBrackets } from "./brackets.js";
import { settleDraw } from "./draw.js";
import { seesKeyword } from "./keywords.js";
import type { Contents, Parser } from "./parser.js";

const STEP_WORDS = ["let", "set", "define", "repeat", "if", "given", "choose", "aim"];

/** Brackets that must give a value. The cursor is just past the one at `start`. */
export function readBrackets(parser: Parser, start: number, close: string): Node {
  const { scanner } = parser;
  // Brackets after a `then` have been read once already, to learn whether they give a value.
  const known = parser.pairs?.get(start);
  if (known) {
    scanner.at = known.end;
    return known.inner;
  }
  const inner = inBrackets(parser, start, close, () =>
    parser.nested(start, () => {
      const held = readHeld(parser, start);
      if (!Array.isArray(held)) return held;
      throw scanner.error(
        "These brackets need a value after their steps.",
        scanner.peek() ? undefined : start,
      );
    }),
  );
  return parser.bracketed(inner, start);
}

/** For brackets at the cursor that may hold only steps. If they give a value, the cursor stays before them. */
export function readStepsIfAny(parser: Parser): Step[] | undefined {
  const { scanner } = parser;
  const start = scanner.at;
  if (!scanner.eat("(")) return undefined;
  const held = inBrackets(parser, start, ")", () => {
    scanner.skipSpace();
    return scanner.peek() === ")" ? [] : parser.nested(start, () => readHeld(parser, start));
  });
  if (Array.isArray(held)) return held;
  parser.bracketed(held, start);
  scanner.at = start;
  return undefined;
}

/** Brackets at the cursor that must hold only steps. */
export function readSteps(parser: Parser, complaint: string): readonly Step[] {
  const { scanner } = parser;
  const start = scanner.at++;
  return inBrackets(parser, start, ")", () => {
    const { steps, value }: Contents = parser.grammar.contents(parser, { complaint });
    if (value) throw new DiceError("SYNTAX", complaint, value.span);
    return steps;
  });
}

function readHeld(parser: Parser, start: number): Node | Step[] {
  const { scanner } = parser;
  scanner.skipSpace();
  if (scanner.peek() < "a" || !STEP_WORDS.some((word) => seesKeyword(parser, word)))
    return parser.expression();
  return parser.scope.within("brackets", () => {
    const { steps, value } = parser.grammar.contents(parser);
    if (!value) return [...steps];
    parser.scope.giveValue();
    if (steps.length === 0) return value;
    // The value may be a draw from a deck that these brackets named, as nothing after them can see that deck.
    if (value.type === "draw" && value.pool.type === "name" && parser.scope.isInnermost(value.pool.name))
      settleDraw(parser, value);
    return {
      type: "block",
      steps,
      value,
      span: scanner.span(start, Math.min(scanner.at + 1, scanner.text.length)),
    };
  });
}
