// What may follow dice: modifiers and labels.
import { type Comparison, negate } from "../core/exact.js";
import { tooManyModifiers } from "../core/limits.js";
import { literal } from "../tree/build.js";
import type { End, Modifier, Node } from "../tree/nodes.js";
import type { Dialect, Suffixes, Written } from "./dialect.js";
import type { Scanner } from "./scanner.js";
import { formOf, type ModifierName } from "./spellings.js";

/** What reading suffixes needs of the parser. */
export interface SuffixReader {
  readonly scanner: Scanner;
  readonly dialect: Dialect;
  /** The word of the modifier at the cursor, if there is one. */
  modifierWord(spaced: boolean, rolled: boolean): string | undefined;
  /** Moves past a `-L` or a `-H`, if that drops a die here. */
  takeDropped(): End | undefined;
  /** A modifier's number. Where it is `optional`, what follows may as well be the next modifier. */
  amount(optional?: boolean): Node | undefined;
}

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
export function readSuffixes(reader: SuffixReader, rolled = false): Suffixes {
  const { scanner } = reader;
  const written: Written[] = [];
  let labels: string[] | undefined;
  for (;;) {
    const last = scanner.at;
    labels = readLabels(scanner, labels);
    const next = scanner.peek();
    // Most terms end at a plus or at the end of the text, and need no closer look.
    if (next === "" || next === "+") return { written, labels };
    const each = next === "-" ? readDropped(reader) : readWritten(reader, scanner.at > last, rolled);
    if (!each) return { written, labels };
    if (written.push(each) > MAX_MODIFIERS) throw tooManyModifiers(each.span);
  }
}

function readDropped(reader: SuffixReader): Written | undefined {
  const start = reader.scanner.at;
  const end = reader.takeDropped();
  if (!end) return undefined;
  const span = reader.scanner.span(start);
  return { modifier: { kind: "drop", end, amount: literal(1, span) }, word: "-", span };
}

function readWritten(reader: SuffixReader, spaced: boolean, rolled: boolean): Written | undefined {
  const { scanner, dialect } = reader;
  const start = scanner.at;
  const word = reader.modifierWord(spaced, rolled);
  const spelling = word !== undefined && dialect.modifiers[word];
  if (!spelling) return undefined;
  scanner.at += word.length;
  const name = typeof spelling === "string" ? spelling : spelling(scanner, scanner.span(start));
  return { modifier: readModifier(reader, name, start), word, span: scanner.span(start) };
}

function readModifier(reader: SuffixReader, name: ModifierName, start: number): Modifier {
  const { scanner, dialect } = reader;
  const form = formOf(name);
  switch (form.takes) {
    case "nothing":
      return form.make();
    case "count":
      return form.make(reader.amount(true) ?? literal(1, scanner.span(start)));
    case "number":
      return form.make(readSigned(reader, start));
    case "test": {
      if (!form.unsaid) scanner.skipSpace();
      const operator = scanner.take(/[<>]=?|(?<!!)==|=/y);
      const target = operator ? readSigned(reader, start) : reader.amount(Boolean(form.unsaid));
      if (!target && form.unsaid && scanner.peek() !== "≠") return form.make(form.unsaid);
      if (!target) throw scanner.error("A test such as >=5 or =1 should come here.");
      const comparison =
        !operator || operator[0] === "=" ? "=" : dialect.inclusive ? `${operator[0]}=` : operator;
      return form.make({ comparison: comparison as Comparison, target });
    }
  }
}

function readSigned(reader: SuffixReader, start: number): Node {
  const { scanner } = reader;
  scanner.skipSpace();
  const negative = scanner.eat("-");
  if (!negative) scanner.eat("+");
  const amount = reader.amount();
  if (!amount) throw scanner.error("A number should follow this. Dice go in round brackets.", start);
  if (!negative) return amount;
  const { span } = amount;
  return amount.type === "number"
    ? literal(negate(amount.value), span)
    : { type: "negate", operand: amount, span };
}
