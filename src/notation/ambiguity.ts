// Text with two likely meanings, which the standard notation refuses with the spelling for each.
import { DiceError, type Span } from "../core/errors.js";
import { excerpt } from "../core/quote.js";
import { diceLeft, facesMeeting, knownFaces, looksLikeCount, mostDice } from "../rules/known.js";
import { numberOf } from "../tree/modifiers.js";
import type { Compare, Node, Term, Test } from "../tree/nodes.js";
import { unlabelled } from "../tree/traverse.js";
import type { Reader, Written } from "./dialect.js";
import { print, printAmount, testInWords } from "./print.js";
import type { Scanner } from "./scanner.js";
import { offering, replacing } from "./suggestions/edits.js";

/** A meaning, and the text that says it in place of a span. */
type Sense = readonly [sense: string, span: Span, spelling: string];

/** The likelier reading goes first. */
export function twoReadings(
  why: string,
  first: Sense,
  second: Sense,
  span: Span,
  scanner: Scanner,
): DiceError {
  const advice = [first, second].map(([sense, ...mend]) => `To ${sense}, write ${scanner.mend(...mend)}.`);
  return offering(
    new DiceError("AMBIGUOUS", `${why}. ${advice.join(" ")}`, span),
    ...[first, second].map(([sense, ...mend]) => ({ ...replacing(...mend), sense })),
  );
}

type Comparing = Exclude<Test, string>;

function comparingIn({ modifier }: Written): Comparing | undefined {
  return "test" in modifier && typeof modifier.test !== "string" ? modifier.test : undefined;
}

export function checkTerm(term: Term, written: readonly Written[], reader: Reader): void {
  for (let index = 0; index < written.length; index++) {
    const each = written[index] as Written;
    const { modifier, word } = each;
    if (modifier.kind === "explode" && meeting(term, each, reader) === "none") {
      throw totalOrCount(`This explodes ${diceThatShow(term, each)} never does`, each, reader);
    }
    if (word === "-" && diceLeft(term, term.modifiers.slice(0, index + 1)) <= 0)
      throw new DiceError("INVALID", "This would drop every die. A variable starts with @.", each.span);
    if (word === "d" && modifier.kind === "drop" && !reader.isBracketed(numberOf(modifier) as Node)) {
      const left = diceLeft(term, term.modifiers.slice(0, index + 1));
      checkBareDrop(each, written[index - 1], left <= 0, reader);
    }
  }
  for (const each of written) if (each.word === "") checkTouchingTest(term, each, reader);
  if (reader.scanner.peek() === "x") checkTimes(term, reader);
}

/** A number in round brackets is never ambiguous. */
function meeting(term: Term, written: Written, reader: Reader): ReturnType<typeof facesMeeting> {
  const test = comparingIn(written);
  return test?.target.type !== "number" || reader.isBracketed(test.target)
    ? undefined
    : facesMeeting(term, test);
}

function diceThatShow(term: Term, written: Written): string {
  const { comparison, target } = comparingIn(written) as Comparing;
  const die = term.type === "dice" && term.sides.type === "number" ? `a d${term.sides.value}` : "a face";
  return `dice that show ${testInWords(comparison, excerpt(print(target)))}, and ${die}`;
}

export function totalOrCount(why: string, written: Written, { scanner }: Reader): DiceError {
  const { word, span } = written;
  const { comparison, target } = comparingIn(written) as Comparing;
  // `2d6!=7` most likely asks whether the total is unequal.
  const unequal = scanner.slice(span).startsWith("!=");
  const number = printAmount(target, true);
  return twoReadings(
    why,
    ["test the total", span, `${unequal ? " !" : `${word} `}${comparison} ${number}`],
    ["count dice", span, `${word}count${comparison}${number}`],
    span,
    scanner,
  );
}

function checkBareDrop(
  { span }: Written,
  last: Written | undefined,
  dropsAll: boolean,
  { scanner }: Reader,
): void {
  const typed = scanner.slice(span);
  const asDrop: Sense = ["drop the lowest", span, `dl${typed.slice(1)}`];
  const before = last && comparingIn(last);
  if (last && before && before.comparison !== "=") {
    const roll = print(before.target) + typed;
    const test = last.word ? `${last.word}${before.comparison}(${roll})` : ` ${before.comparison} ${roll}`;
    const asRoll: Sense = ["compare with a roll", { start: last.span.start, end: span.end }, test];
    throw twoReadings("After a test, this d drops dice", asRoll, asDrop, span, scanner);
  }
  if (dropsAll)
    throw twoReadings("This d would drop every die", ["add a die", span, `+${typed}`], asDrop, span, scanner);
}

function checkTouchingTest(term: Term, test: Written, reader: Reader): void {
  const { scanner } = reader;
  const start = scanner.cursorAt(term.span.start);
  // At the start of a line, a `%` or an `x` before it is no operator: the line above may end in `d%` or in a name.
  const operator = scanner.startsLine(start) ? /[-+*/^]/ : /[-+*/%^x]/;
  if (operator.test(scanner.before(start)) || scanner.sees(/[-+*/%^]|x *\d/y)) {
    throw totalOrCount("This counts dice, but arithmetic suggests a total", test, reader);
  }
  const faces = meeting(term, test, reader);
  if (!faces || faces === "some") return;
  if (mostDice(term) > 1 || term.modifiers.some(({ kind }) => kind === "explode")) {
    const how = faces === "none" ? "never" : "always";
    throw totalOrCount(`This counts ${diceThatShow(term, test)} ${how} does`, test, reader);
  }
}

function checkTimes(term: Term, { scanner }: Reader): void {
  const number = Number(scanner.sees(/(?<![ \]])x\d+(?![\d.])/y)?.slice(1));
  if (!knownFaces(term)?.some(({ highest }) => highest === number)) return;
  const x = scanner.span(scanner.at, scanner.at + 1);
  const why = "Foundry and rulebooks read this differently";
  throw twoReadings(why, ["explode", x, "!"], ["multiply", x, "*"], x, scanner);
}

/** At the k of `2d20+5k1`, which follows dice that it could keep. */
export function checkKeepOrDie(scanner: Scanner): void {
  const { at } = scanner;
  const [, count, bonus = ""] =
    /(?<!\d)(\d{1,9})d\d[a-z!\d]{0,20}((?: ?[-+] ?\d{1,9}){1,5})$/.exec(
      scanner.between(Math.max(at - 60, 0), at),
    ) ?? [];
  const keep = scanner.sees(/k\d+/y) ?? "";
  if (!(Number(keep.slice(1) || Number.NaN) < Number(count))) return;
  const k = scanner.span(at, at + 1);
  throw twoReadings(
    "This k could keep dice, or be a die",
    ["keep", scanner.span(at - bonus.trimStart().length, at + keep.length), keep + bonus.trim()],
    ["roll more dice", k, "d"],
    k,
    scanner,
  );
}

export function checkComparison(compare: Compare, operator: Span, reader: Reader): void {
  const { left, right } = compare;
  if (!looksLikeCount(compare) || [left, unlabelled(left), right].some((node) => reader.isBracketed(node)))
    return;
  throw countOrCompare("This test of the total always gives one answer", compare, operator, reader.scanner);
}

/** For a comparison whose left side is several dice. */
export function countOrCompare(why: string, compare: Compare, operator: Span, scanner: Scanner): DiceError {
  const { left, comparison, right, span } = compare;
  const gap = unlabelled(left).type === "dice" ? "" : " ";
  return twoReadings(
    why,
    ["count dice", span, `${print(left)}${gap}count${comparison}${printAmount(right, true)}`],
    ["test the total", span, print(compare)],
    operator,
    scanner,
  );
}
