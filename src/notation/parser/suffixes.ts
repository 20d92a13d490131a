// What may follow dice: modifiers and labels.
import { type Comparison, negate } from "../../core/exact.js";
import { tooManyModifiers } from "../../core/limits.js";
import { labelled, literal } from "../../tree/build.js";
import { testsSymbol } from "../../tree/modifiers.js";
import type { Modifier, Node, Term } from "../../tree/nodes.js";
import { isLooseDice } from "../../tree/traverse.js";
import type { Suffixes, Written } from "../dialect.js";
import { isPlain } from "../plain.js";
import { checkDropAfterNumber, doubtsAbout } from "../rule-ambiguity.js";
import type { Scanner } from "../scanner.js";
import { formOf, type ModifierName } from "../spellings.js";
import { modifierWord } from "./modifier-word.js";
import { readAmount } from "./numeral.js";
import type { Parser } from "./parser.js";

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

/** `rolled` is for a name or a call, whose dice are already rolled. */
export function readSuffixes(parser: Parser, rolled = false): Suffixes {
  const { scanner } = parser;
  const written: Written[] = [];
  let labels: string[] | undefined;
  for (;;) {
    const last = scanner.at;
    labels = readLabels(scanner, labels);
    const next = scanner.peek();
    // Most terms end at a plus or at the end of the text, and need no closer look.
    if (next === "" || next === "+") return { written, labels };
    if ("<>=".includes(next) && countsSymbol(written.at(-1)?.modifier)) return { written, labels };
    const each = next === "-" ? readDropped(parser) : readWritten(parser, scanner.at > last, rolled);
    if (!each) return { written, labels };
    if (written.push(each) > MAX_MODIFIERS) throw tooManyModifiers(each.span);
  }
}

/** There is only one count, so the `>=2` of `count="land">=2` tests it. */
function countsSymbol(modifier: Modifier | undefined): boolean {
  return (modifier?.kind === "success" || modifier?.kind === "failure") && testsSymbol(modifier);
}

/** A term with the suffixes that follow it. */
export function readModified(parser: Parser, term: Term): Node {
  const { written, labels } = readSuffixes(parser);
  return labelled(withModifiers(parser, term, written), labels);
}

export function withModifiers(parser: Parser, term: Term, written: readonly Written[]): Node {
  const { dialect, scanner } = parser;
  if (written.length === 0) return dialect.term(term, written, parser);
  if (term.type === "pool" && !isLooseDice(term) && !isPlain(term)) checkDropAfterNumber(written, scanner);
  const modified = dialect.term(term, written, parser);
  if (parser.hasNames)
    for (const [name, doubt] of doubtsAbout(modified as Term, written, parser)) parser.doubt(name, doubt);
  parser.lastModifiers = written;
  return modified;
}

/** `-L` or `-H`, unless the rule has had such a name. */
function readDropped(parser: Parser): Written | undefined {
  const { scanner } = parser;
  const start = scanner.at;
  const letter = parser.dialect.hasRules && scanner.sees(/- *[lh](?![\p{L}\p{M}\p{Nd}_])/uy);
  if (!letter || parser.scope.hasHad(letter.slice(-1))) return undefined;
  scanner.at += letter.length;
  const [span, end] = [scanner.span(start), letter.endsWith("l") ? "lowest" : "highest"] as const;
  return { modifier: { kind: "drop", end, amount: literal(1, span) }, word: "-", span };
}

function readWritten(parser: Parser, spaced: boolean, rolled: boolean): Written | undefined {
  const { scanner, dialect } = parser;
  const start = scanner.at;
  const word = modifierWord(parser, spaced, rolled);
  const spelling = word !== undefined && dialect.modifiers[word];
  if (!spelling) return undefined;
  scanner.at += word.length;
  const name = typeof spelling === "string" ? spelling : spelling(scanner, scanner.span(start));
  return { modifier: readModifier(parser, name, start), word, span: scanner.span(start) };
}

function readModifier(parser: Parser, name: ModifierName, start: number): Modifier {
  const { scanner, dialect } = parser;
  const form = formOf(name);
  switch (form.takes) {
    case "nothing":
      return form.make();
    case "count":
      return form.make(readAmount(parser, true) ?? literal(1, scanner.span(start)));
    case "number":
      return form.make(readSigned(parser, start));
    case "test": {
      if (!form.unsaid) scanner.skipSpace();
      const operator = scanner.take(/[<>]=?|(?<!!)==|=/y);
      const target = operator ? readSigned(parser, start) : readAmount(parser, Boolean(form.unsaid));
      if (!target && form.unsaid && scanner.peek() !== "≠") return form.make(form.unsaid);
      if (!target) throw scanner.error("A test such as >=5 or =1 should come here.");
      const comparison =
        !operator || operator[0] === "=" ? "=" : dialect.inclusive ? `${operator[0]}=` : operator;
      return form.make({ comparison: comparison as Comparison, target });
    }
  }
}

function readSigned(parser: Parser, start: number): Node {
  const { scanner } = parser;
  scanner.skipSpace();
  const negative = scanner.eat("-");
  if (!negative) scanner.eat("+");
  const amount = readAmount(parser);
  if (!amount) throw scanner.error("A number should follow this. Dice go in round brackets.", start);
  if (!negative) return amount;
  const { span } = amount;
  return amount.type === "number"
    ? literal(negate(amount.value), span)
    : { type: "negate", operand: amount, span };
}
