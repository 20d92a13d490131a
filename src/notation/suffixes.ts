// What may follow dice: modifiers and labels.
import { type Comparison, negate } from "../core/exact.js";
import { tooManyModifiers } from "../rules/faces.js";
import { literal, type ModifierName, type Node } from "../tree/nodes.js";
import type { Written } from "./dialect.js";
import type { Parser } from "./parser.js";
import type { Scanner } from "./scanner.js";
import { modifierAhead } from "./words.js";

// Checking each against those before it must not make parsing slow.
const MAX_MODIFIERS = 100;

/** Ends past any space. */
export function readLabels(scanner: Scanner, labels?: string[]): string[] | undefined {
  scanner.skipSpace();
  while (scanner.peek() === "[") {
    const start = scanner.at;
    // A label holds no bracket, so Roll20's [[1d4]] cannot pass for words.
    scanner.take(/\[[^[\]]*/y);
    const label = scanner.slice(scanner.span(start + 1)).trim();
    if (!scanner.eat("]")) throw scanner.error("This bracket is never closed. Add ].", start);
    labels ??= [];
    labels.push(label);
    scanner.skipSpace();
  }
  return labels;
}

export function readModifiers(parser: Parser): { written: Written[]; labels: string[] | undefined } {
  const { scanner, dialect } = parser;
  const written: Written[] = [];
  let labels: string[] | undefined;
  for (;;) {
    const last = scanner.at;
    labels = readLabels(scanner, labels);
    const start = scanner.at;
    // Most terms end at a plus or at the end of the text, and need no closer look.
    const word = "+-".includes(scanner.peek()) ? undefined : modifierAhead(scanner, dialect, start > last);
    const spelling = word !== undefined && dialect.modifiers[word];
    if (!spelling) return { written, labels };
    scanner.at += word.length;
    const name = typeof spelling === "string" ? spelling : spelling(parser, scanner.span(start));
    if (written.push(readModifier(parser, name, word, start)) > MAX_MODIFIERS)
      throw tooManyModifiers(scanner.span(start));
  }
}

function readModifier(parser: Parser, name: ModifierName, word: string, start: number): Written {
  const { scanner } = parser;
  let comparison: Comparison | undefined;
  let number: Node | undefined;
  if (name[1] === "h" || name[1] === "l") number = parser.amount() ?? literal(1, scanner.span(start));
  else if (name[0] === "m") number = readSigned(parser, start);
  else if (name[0] !== "s") {
    const required = name === "count" || name === "f" || name === "k" || name === "d";
    if (required) scanner.skipSpace();
    const operator = scanner.take(/[<>]=?|(?<!!)==|=/y);
    number = operator ? readSigned(parser, start) : parser.amount();
    if (!number && (required || scanner.peek() === "≠")) {
      throw scanner.error("A test such as >=5 or =1 should come here.");
    }
    if (operator && operator[0] !== "=")
      comparison = (parser.dialect.inclusive ? `${operator[0]}=` : operator) as Comparison;
    else comparison = number && "=";
  }
  return { name, comparison, number, word, span: scanner.span(start) };
}

function readSigned(parser: Parser, start: number): Node {
  const { scanner } = parser;
  scanner.skipSpace();
  const negative = scanner.eat("-");
  if (!negative) scanner.eat("+");
  const amount = parser.amount();
  if (!amount) throw scanner.error("A number should follow this. Dice go in round brackets.", start);
  if (!negative) return amount;
  const { span } = amount;
  return amount.type === "number"
    ? literal(negate(amount.value), span)
    : { type: "negate", operand: amount, span };
}
