// Text with two likely meanings, which the standard notation refuses with the spelling for each.
import { DiceError, type Span } from "../core/errors.js";
import type { Comparison } from "../core/exact.js";
import { excerpt } from "../core/quote.js";
import { type Compare, type Node, type Term, unlabelled } from "../tree/nodes.js";
import type { Written } from "./dialect.js";
import { diceLeft, facesMeeting, knownFaces, looksLikeCount, mostDice } from "./known.js";
import type { Parser } from "./parser.js";
import { print, printAmount, testInWords } from "./print.js";

type Reading = readonly [sense: string, spelling: string];

export function twoReadings(why: string, first: Reading, second: Reading, span: Span): DiceError {
  return new DiceError(
    "AMBIGUOUS",
    `${why}. To ${first.join(", write ")}. To ${second.join(", write ")}.`,
    span,
  );
}

export function checkTerm(term: Term, written: readonly Written[], parser: Parser): void {
  for (let place = 0; place < written.length; place++) {
    const each = written[place] as Written;
    if (each.name[0] === "!" && meeting(term, each, parser) === "none") {
      throw totalOrCount(`This explodes ${diceThatShow(term, each)} never does`, each, parser);
    }
    if (each.word === "d" && each.name === "dl" && !parser.bracketed.includes(each.number as Node)) {
      checkBareDrop(each, written[place - 1], diceLeft(term, written.slice(0, place + 1)) <= 0, parser);
    }
  }
  for (const each of written) if (each.word === "") checkTouchingTest(term, each, parser);
  if (parser.scanner.peek() === "x") checkTimes(term, parser);
}

/** A number in round brackets is never ambiguous. */
function meeting(term: Term, test: Written, { bracketed }: Parser): ReturnType<typeof facesMeeting> {
  return test.number?.type !== "number" || bracketed.includes(test.number)
    ? undefined
    : facesMeeting(term, test);
}

function diceThatShow(term: Term, { comparison, number }: Written): string {
  const die = term.type === "dice" && term.sides.type === "number" ? `a d${term.sides.value}` : "a face";
  return `dice that show ${testInWords(comparison as Comparison, excerpt(print(number as Node)))}, and ${die}`;
}

function totalOrCount(
  why: string,
  { word, comparison, number, span }: Written,
  { scanner }: Parser,
): DiceError {
  // `2d6!=7` most likely asks whether the total is unequal.
  const unequal = scanner.slice(span).startsWith("!=");
  const target = printAmount(number as Node, true);
  return twoReadings(
    why,
    ["test the total", scanner.mend(span, `${unequal ? " !" : `${word} `}${comparison} ${target}`)],
    ["count dice", scanner.mend(span, `${word}count${comparison}${target}`)],
    span,
  );
}

function checkBareDrop(
  { span }: Written,
  last: Written | undefined,
  dropsAll: boolean,
  parser: Parser,
): void {
  const { scanner } = parser;
  const typed = scanner.slice(span);
  const asDrop: Reading = ["drop the lowest", scanner.mend(span, `dl${typed.slice(1)}`)];
  if (last?.number && last.comparison && last.comparison !== "=") {
    const roll = print(last.number) + typed;
    const test = last.word ? `${last.word}${last.comparison}(${roll})` : ` ${last.comparison} ${roll}`;
    const asRoll: Reading = [
      "compare with a roll",
      scanner.mend({ start: last.span.start, end: span.end }, test),
    ];
    throw twoReadings("After a test, this d drops dice", asRoll, asDrop, span);
  }
  if (dropsAll)
    throw twoReadings(
      "This d would drop every die",
      ["add a die", scanner.mend(span, `+${typed}`)],
      asDrop,
      span,
    );
}

function checkTouchingTest(term: Term, test: Written, parser: Parser): void {
  const { scanner } = parser;
  if (/[-+*/%^x]/.test(scanner.before(term.span.start)) || scanner.sees(/[-+*/%^]|x *\d/y)) {
    throw totalOrCount("This counts dice, but arithmetic suggests a total", test, parser);
  }
  const faces = meeting(term, test, parser);
  const several = mostDice(term) > 1 || term.modifiers.some(({ name }) => name[0] === "!");
  if (faces && faces !== "some" && several) {
    throw totalOrCount(
      `This counts ${diceThatShow(term, test)} ${faces === "none" ? "never" : "always"} does`,
      test,
      parser,
    );
  }
}

function checkTimes(term: Term, { scanner }: Parser): void {
  const number = Number(scanner.sees(/(?<![ \]])x\d+(?![\d.])/y)?.slice(1));
  if (!knownFaces(term)?.some(({ highest }) => highest === number)) return;
  const x = scanner.span(scanner.at, scanner.at + 1);
  const why = "Foundry and rulebooks read this differently";
  throw twoReadings(why, ["explode", scanner.mend(x, "!")], ["multiply", scanner.mend(x, "*")], x);
}

export function checkComparison(compare: Compare, operator: Span, { scanner, bracketed }: Parser): void {
  const { left, comparison, right, span } = compare;
  if (!looksLikeCount(compare) || [left, unlabelled(left), right].some((node) => bracketed.includes(node)))
    return;
  throw twoReadings(
    "This test of the total always gives one answer",
    ["test the total", scanner.mend(span, print(compare))],
    ["count dice", scanner.mend(span, `${print(left)}count${comparison}${printAmount(right, true)}`)],
    operator,
  );
}
