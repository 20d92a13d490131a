// A roll as people type it in chat: a whole formula, and then words.
import { DiceError, type Span, suggesting } from "../core/errors.js";
import { quote } from "../core/quote.js";
import { isDice } from "../rules/variables.js";
import type { Node, Variable } from "../tree/nodes.js";
import { kindOf } from "../tree/types.js";
import { withAdvantage } from "./advantage.js";
import { onOneLine } from "./comments.js";
import { withDefaults } from "./defaults.js";
import { Memo } from "./memo.js";
import { printRule } from "./print-rule.js";
import type { Reading } from "./reading.js";
import { standingAlone } from "./rewriting.js";
import { LINE_BREAK, Scanner } from "./scanner.js";
import { advantagesIn, notationIn, startsAsSpeech } from "./speech.js";
import { isGiven, type Variables, withVariables } from "./variables.js";

type Read = (text: string) => Reading;

/** A formula, and the cursor where the words after it start. */
interface Parted {
  readonly formula: Reading;
  readonly words: number;
}

// Speech may start with words that the notation has too, as in "1d20 and then I run".
const MOST_WORDS_BACK = 4;

/** `read` reads a text that is all notation. */
export function readChat(typed: string, read: Read, variables: Variables | undefined): Reading {
  const whole = attempt(read, typed);
  const start = whole instanceof DiceError ? whole.span?.start : trailingWordsIn(whole);
  const scanner = start === undefined ? undefined : new Scanner(typed);
  const fault = new Scanner(typed.slice(0, start ?? 0)).text.length;
  const parted = scanner && parting(scanner, fault, read);
  if (!scanner || !parted) {
    if (whole instanceof DiceError) throw (scanner && refusalBeforeWords(scanner, fault, read)) ?? whole;
    return whole;
  }

  const { formula, words } = parted;
  const spanOf = ({ start, end }: Span): Span => scanner.span(words + start, words + end);
  const [spoken = ""] = scanner.text.slice(words).split("#", 1);
  const notation = notationIn(outsideComments(scanner, words));
  if (notation) throw notOnlyWords(whole, spanOf(notation), scanner);

  const advantages = advantagesIn(spoken).map(({ keep, ...span }) => ({ keep, span: spanOf(span) }));
  const comment = without(advantages, typed, scanner.span(words).start);
  const commented = comment ? read(`${formula.text} # ${comment}`) : formula;
  const reading = { ...commented, text: formula.text, spoken: typed.slice(formula.text.length) };
  const [first] = advantages;
  // Advantage and disadvantage cancel.
  if (!first || advantages.some(({ keep }) => keep !== first.keep)) return reading;
  return withRule(reading, withAdvantage(reading.rule, { ...first, diceOf: diceIn(reading, variables) }));
}

function attempt(read: Read, text: string): Reading | DiceError {
  try {
    return read(text);
  } catch (error) {
    if (error instanceof DiceError && error.code !== "LIMIT") return error;
    throw error;
  }
}

/** The words from a cursor on, with spaces for each `#` and the rest of its line. */
function outsideComments(scanner: Scanner, start: number): string {
  const { text } = scanner;
  let words = "";
  for (let at = start; at < text.length; at = start + words.length) {
    const hash = text.indexOf("#", at);
    words += hash < 0 ? text.slice(at) : text.slice(at, hash).padEnd(scanner.lineEnd(hash) - at);
  }
  return words.trimEnd();
}

/** Some dialects take words for a comment by themselves. What follows a `#` is never looked into. */
function trailingWordsIn({ text, comments, dialect }: Reading): number | undefined {
  const [comment] = dialect.trailingWords ? (comments?.values() ?? []) : [];
  const start = comment === undefined ? undefined : text.lastIndexOf(comment);
  return start === undefined || /[#＃]$/.test(text.slice(0, start).trimEnd()) ? undefined : start;
}

/** The longest whole formula that ends before the word at a fault. */
function parting(scanner: Scanner, fault: number, read: Read): Parted | undefined {
  const { text, typed } = scanner;
  const first = fault + (scanner.sees(/[,:] +/y, fault)?.length ?? 0);
  let found: Parted | undefined;
  for (
    let [words, back] = [text.lastIndexOf(" ", first) + 1, 0];
    words > 0 && back <= MOST_WORDS_BACK;
    back++
  ) {
    const before = text.slice(0, words).trimEnd();
    const end = scanner.span(0, before.length - Number(/[,:]$/.test(before))).end;
    const formula = startsAsSpeech(text.slice(words)) && attempt(read, typed.slice(0, end));
    if (formula && !(formula instanceof DiceError) && mayEndBefore(formula, typed.slice(end))) {
      found = { formula, words };
      // In "4d6 u ready?", the u is no modifier.
      if (!/ [uks]$/.test(before)) break;
    }
    words = before.lastIndexOf(" ") + 1;
    if (!/^\p{L}+$/u.test(before.slice(words))) break;
  }
  return found;
}

/** The refusal of the formula without the words after it, as `2d6>=7 go team` would get no suggestions. */
function refusalBeforeWords(scanner: Scanner, fault: number, read: Read): DiceError | undefined {
  const { text, typed } = scanner;
  const words = fault + 1 + text.slice(fault).search(/ \p{L}{2}/u);
  if (words === fault || notationIn(text.slice(words))) return undefined;
  const { end } = scanner.span(0, words);
  const error = attempt(read, typed.slice(0, end));
  if (!(error instanceof DiceError) || error.suggestions.length === 0) return undefined;
  const rest = typed.slice(end);
  if (error.suggestions.some(({ text, dialect }) => !dialect && !mayEndBefore(read(text), rest)))
    return undefined;
  return suggesting(new DiceError(error.code, error.message, error.span), () =>
    error.suggestions.map((each) => ({ ...each, text: each.text + rest })),
  );
}

/** In a rule, a slip in a name or a line of steps must not pass for speech. */
function mayEndBefore({ text, rule, types }: Reading, rest: string): boolean {
  if (text.endsWith(";") || /^times\b/i.test(rest.trimStart())) return false;
  const logic = /^(?:and|or)\b/i.test(rest.trimStart());
  if (rule.some(({ type }) => type !== "result" && type !== "define"))
    return !logic && !LINE_BREAK.test(rest.trimEnd());
  return !(logic && types.some((type) => kindOf(type) === "check"));
}

function notOnlyWords(whole: Reading | DiceError, span: Span, scanner: Scanner): DiceError {
  if (whole instanceof DiceError && whole.code !== "SYNTAX") return whole;
  const message = `Words after a roll are only a comment, but ${quote(scanner.slice(span))} would change it. Put that in the formula, or put a # before the words.`;
  return suggesting(new DiceError("SYNTAX", message, span), () =>
    whole instanceof DiceError ? whole.suggestions : [],
  );
}

/** The words from `start` on, less those that have acted. */
function without(acted: readonly { span: Span }[], typed: string, start: number): string {
  const starts = [start, ...acted.map(({ span }) => span.end)];
  const pieces = starts.map((from, index) => typed.slice(from, acted[index]?.span.start).trim());
  const comment = onOneLine(pieces.filter((piece) => !/^[,.!]?$/.test(piece)).join(" "));
  return acted.length > 0 ? comment.replace(/^[,:] ?|,$/g, "") : comment;
}

function diceIn(reading: Reading, variables: Variables | undefined): (use: Variable) => Node | undefined {
  const { variable } = withVariables(reading, variables);
  return (use) => {
    const value = isGiven(use, variables) ? variable(use) : 0;
    return isDice(value) ? value : undefined;
  };
}

/** It is not read again, so that its spans stay those of the message. */
function withRule(reading: Reading, changed: Reading["rule"]): Reading {
  const declared = new Set(reading.rule.filter((step) => step.type === "define"));
  const { rule, comments } = standingAlone(changed, declared, reading);
  const canonical = printRule(...withDefaults(rule, comments, reading.defaults));
  return { ...reading, rule, comments, canonical, memo: new Memo() };
}
