// Reads a value, by precedence climbing.
import { DiceError } from "../../core/errors.js";
import { tooLarge } from "../../core/exact.js";
import type { Scanner, Token } from "./scanner.js";
import { close, notAValue } from "./slips.js";
import type { Expression, Infix, Link, Member, Prefix } from "./syntax.js";

/** A higher number binds tighter. */
const PRECEDENCE: Readonly<Record<Infix, number>> = {
  d: 7,
  "@": 6,
  "^": 5,
  "*": 4,
  "/": 4,
  "+": 3,
  "-": 3,
  "=": 2,
  "!=": 2,
  "<": 2,
  "<=": 2,
  ">": 2,
  ">=": 2,
  "&": 1,
  "|": 1,
};

function isInfix(text: string): text is Infix {
  return Object.hasOwn(PRECEDENCE, text);
}

function isPrefix(text: string): text is Prefix {
  return text.length === 1 && "d+-!#".includes(text);
}

/** Stops at an operator that binds no tighter than `above`. */
export function expression(scanner: Scanner, above = 0): Expression {
  const start = scanner.next;
  const first = operand(scanner);
  const links: Link[] = [];
  for (let { text } = scanner.next; isInfix(text) && PRECEDENCE[text] > above; { text } = scanner.next) {
    scanner.take();
    links.push({
      operator: text,
      operand: scanner.nested(() => expression(scanner, PRECEDENCE[text])),
      span: scanner.since(start),
    });
  }
  return links.length === 0 ? first : { type: "chain", first, links, span: scanner.since(start) };
}

function operand(scanner: Scanner): Expression {
  const token = scanner.next;
  const { type, text } = token;
  if (type === "number") {
    const span = scanner.since(scanner.take());
    if (!Number.isSafeInteger(Number(text))) throw tooLarge(span);
    return { type, value: Number(text), span };
  }
  if (type === "variable") {
    const variable = scanner.variable(text, scanner.take());
    return { type, variable, span: variable.span };
  }
  if (isPrefix(text)) {
    scanner.take();
    const inside = scanner.nested(() => operand(scanner));
    return { type: "prefix", operator: text, operand: inside, span: scanner.since(token) };
  }
  if (scanner.takes("(")) {
    const inside = scanner.nested(() => expression(scanner));
    close(scanner, token, ")");
    return inside;
  }
  if (scanner.takes("{")) return scanner.nested(() => sequence(scanner, token));
  if (scanner.takes("[")) return scanner.nested(() => call(scanner, token));
  if (!seesLegacy(scanner)) throw notAValue(scanner);
  const message =
    "AnyDice's legacy notation is not supported. Write the dice without it, as in [highest 3 of 4d6].";
  throw new DiceError("UNSUPPORTED", message, { start: token.start, end: scanner.after(token).end });
}

function seesLegacy(scanner: Scanner): boolean {
  return scanner.sees("legacy") && scanner.after(scanner.next).type === "string";
}

function sequence(scanner: Scanner, opening: Token): Expression {
  const members: Member[] = [];
  for (let more = !scanner.sees("}"); more; more = scanner.takes(",")) {
    const from = expression(scanner);
    const to = scanner.takes("..") ? expression(scanner) : undefined;
    members.push({ from, to, times: scanner.takes(":") ? expression(scanner) : undefined });
  }
  close(scanner, opening, "}");
  return { type: "sequence", members, span: scanner.since(opening) };
}

function call(scanner: Scanner, opening: Token): Expression {
  const words: string[] = [];
  const inputs: Expression[] = [];
  for (;;) {
    const { type, text } = scanner.next;
    if (type === "word" && !seesLegacy(scanner)) words.push(scanner.take().text);
    else if (
      type === "symbol" ? isPrefix(text) || "({[".includes(text) : type !== "end" && type !== "string"
    ) {
      words.push("?");
      inputs.push(expression(scanner));
    } else break;
  }
  close(scanner, opening, "]");
  return { type: "call", signature: words.join(" "), inputs, span: scanner.since(opening) };
}
