// Text in a rule that reads, but likely not as its writer meant it.
import { DiceError, type Span } from "../core/errors.js";
import { quote } from "../core/quote.js";
import { facesMeeting, mostDice } from "../rules/known.js";
import { literal } from "../tree/build.js";
import { numberOf } from "../tree/modifiers.js";
import type { Node, Result, Term, Word } from "../tree/nodes.js";
import { hasDice, unlabelled } from "../tree/traverse.js";
import type { Type } from "../tree/types.js";
import { totalOrCount, twoReadings } from "./ambiguity.js";
import type { Reader, Written } from "./dialect.js";
import { areOneSlipApart } from "./nearest.js";
import { print } from "./print.js";
import type { Scanner } from "./scanner.js";
import { offering, replacing } from "./suggestions/edits.js";

/** Throws if a node is ambiguous, now that the type that it hangs on is known. */
export type Doubt = (type: Type) => void;

export function isSeveralDice(type: Type): boolean {
  return type.is === "pool" && !type.single;
}

/** About each name that is a modifier's number, with no brackets round it. */
export function doubtsAbout(term: Term, written: readonly Written[], reader: Reader): [Node, Doubt][] {
  return written.flatMap((each, index): [Node, Doubt][] => {
    const name = numberOf(each.modifier);
    if (name?.type !== "name" || reader.isBracketed(name)) return [];
    const [next, last] = [written[index + 1], written.at(-1) as Written];
    const doubt: Doubt = (type) => {
      if (next && next.modifier.kind !== "failure" && isSeveralDice(type))
        throw whoseModifier(name, last.span, reader.scanner);
      if (each.word === "" && type.is === "number" && type.value !== undefined)
        checkCountCanVary(term, each, type.value, reader);
    };
    return [[name, doubt]];
  });
}

function whoseModifier({ span }: Node, { end }: Span, scanner: Scanner): DiceError {
  const all = { start: span.start, end };
  return twoReadings(
    "What follows this name could act on it, or on the dice before it",
    ["read the name", all, `(${scanner.slice(all)})`],
    ["take its total", span, `(${scanner.slice(span)})`],
    span,
    scanner,
  );
}

/** As `2d6>=7` is refused, so is `2d6>=target` where that is 7. */
function checkCountCanVary(term: Term, written: Written, value: number, reader: Reader): void {
  const { modifier, span } = written;
  if (!("test" in modifier) || typeof modifier.test === "string" || mostDice(term) <= 1) return;
  const faces = facesMeeting(term, { ...modifier.test, target: literal(value, span) });
  if (faces === "none" || faces === "all")
    throw totalOrCount(
      `This counts dice, and ${faces === "none" ? "no" : "every"} face meets a test of ${value}`,
      written,
      reader,
    );
}

/** The dice of a name are not known here, so in `p count=1d6` the d could as well start a roll. */
export function checkDropAfterNumber(written: readonly Written[], scanner: Scanner): void {
  for (const [index, { word, modifier, span }] of written.entries()) {
    const before = written[index - 1];
    const number = before && numberOf(before.modifier);
    if (word !== "d" || modifier.kind !== "drop" || !number || before.span.end !== span.start) continue;
    const roll = { start: number.span.start, end: span.end };
    const asDrop = `dl${scanner.slice(span).slice(1)}`;
    throw twoReadings(
      "After a number, this d drops dice",
      ["use a roll", roll, `(${scanner.slice(roll)})`],
      ["drop the lowest", span, asDrop],
      span,
      scanner,
    );
  }
}

/** As in `4d6kh k`, where `k` is a name and a modifier too. */
export function nameOrModifier(word: string, scanner: Scanner): DiceError {
  const { at } = scanner;
  const name = scanner.span(at, at + word.length);
  const gap = scanner.span(scanner.endBefore(), at + word.length);
  const message = `This could be your name or a modifier. For the name, write ${scanner.mend(gap, `(${word})`)}.`;
  return offering(new DiceError("AMBIGUOUS", message, name), replacing(gap, `(${scanner.slice(name)})`));
}

/** In braces `2 times 1d6` is two items, and brackets round it would seem to make it one. */
export function checkBracketedTimes(items: readonly Node[], reader: Reader): void {
  const { scanner } = reader;
  const times = items.map(unlabelled).find((item) => item.type === "times" && reader.isBracketed(item));
  if (!times) return;
  const { span } = times;
  throw twoReadings(
    "In these braces, this could be one subtotal or several",
    ["add them up", span, `0+(${scanner.slice(span)})`],
    ["take each", outerBrackets(span, scanner), scanner.slice(span)],
    span,
    scanner,
  );
}

function outerBrackets({ start, end }: Span, { typed }: Scanner): Span {
  const after = typed.slice(end).search(/[)）]/);
  return {
    start: Math.max(typed.lastIndexOf("(", start - 1), typed.lastIndexOf("（", start - 1)),
    end: end + after + 1,
  };
}

const NAME_IT_FIRST =
  "A number alone is always true. To compare a roll with both, name it first, as in let r = 1d20; r == 19 or r == 20.";

/** `a == 19 or 20` is always true. */
export function checkAlternatives(items: readonly Node[], scanner: Scanner): void {
  for (const [index, item] of items.entries()) {
    const before = items[index - 1];
    if (item.type !== "number" || item.value === 0 || item.value === 1 || before?.type !== "compare")
      continue;
    // To write the dice again would roll them again.
    if (hasDice(before.left)) throw new DiceError("AMBIGUOUS", NAME_IT_FIRST, item.span);
    const whole = print({ ...before, right: item });
    const message = `A number alone is always true. To compare with it too, write ${scanner.mend(item.span, whole)}.`;
    throw offering(new DiceError("AMBIGUOUS", message, item.span), {
      ...replacing(item.span, whole),
      sense: "compare with it too",
    });
  }
}

/** A word that is one slip from another, and never comes up, would fail its test in silence. */
export function checkSpelling({ word, span }: Word, other: Type): void {
  if (!("words" in other) || other.words.size < 2 || other.words.has(word) || !/^\D{4,}$/.test(word)) return;
  const meant = [...other.words.keys()].find((known) => areOneSlipApart(word, known));
  if (meant === undefined) return;
  const error = new DiceError("INVALID", `This word never comes up. Did you mean ${quote(meant)}?`, span);
  throw offering(error, replacing(span, `"${meant}"`));
}

/** For a result that more steps follow: `hit = hit+5` compares, and changes nothing. */
export function checkNotAssignment({ name, value }: Result, scanner: Scanner): void {
  if (name !== undefined || value.type !== "compare" || value.left.type !== "name") return;
  const sign = { start: value.left.span.end, end: value.right.span.start };
  if (!/^\s*[=＝][\s(]*$/.test(scanner.slice(sign))) return;
  const message = "A name keeps its roll. Name the new value with let, or use set. To compare, write ==.";
  throw offering(
    new DiceError("AMBIGUOUS", message, value.span),
    replacing(sign, scanner.slice(sign).replace(/[=＝]/, "==")),
  );
}
