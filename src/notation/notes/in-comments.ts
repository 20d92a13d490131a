// Comments that hold what was meant to be rolled.
import type { Span } from "../../core/errors.js";
import { excerpt, quote } from "../../core/quote.js";
import type { Result, Step } from "../../tree/nodes.js";
import { roll20 } from "../dialects/index.js";
import { print } from "../print.js";
import type { Reading } from "../reading.js";
import { Scanner } from "../scanner.js";
import { advantagesIn } from "../speech.js";
import { type Edit, edited, inserting, replacing } from "../suggestions/edits.js";
import { reads } from "../suggestions/worth.js";
import { repeatsAfter } from "../words.js";
import { type Finding, typedAt } from "./finding.js";

// Speech may start with any of these words, but seldom goes on like this.
const STEP =
  /^(?:choose \S+ from |define \S{1,99}\(|repeat (?:\(|\S+ times \()|set \S+ =|aim (?:high|low) \S+$)/i;
const CARRIES_ON = /^(?:on ?\{|[-+*/] ?[\d@(]|[<>=]=? ?\d|[kd][hl]\d)/i;
// As `fire damage: 2d6` and `damage = 2d6`, which are not how a result is named.
const LOOSELY_NAMED = /^(\p{L}[\p{L}\d ]{0,60}?) ?[:=] ?(?=\(?\d{0,9}d\d)/iu;
// Each line that may be notation is tried by reading the text again.
const MOST_LINES = 10;

interface Comment extends Span {
  readonly step: Step | Result;
  readonly text: string;
}

export function* findingsInComments(reading: Reading): Generator<Finding> {
  for (const [step, text] of reading.comments ?? []) {
    const start = reading.text.indexOf(text, step.span.end);
    if (start < 0) continue;
    const comment = { step, text, start, end: start + text.length };
    const finding =
      spacedRepeat(comment, reading) ??
      hiddenLine(comment, reading) ??
      hiddenResult(comment, reading) ??
      macro(comment, reading) ??
      idleAdvantage(comment, reading);
    if (finding) yield finding;
  }
}

/** `3 # 1d20+5`. */
function spacedRepeat({ step, text, start, end }: Comment, reading: Reading): Finding | undefined {
  if (step.type !== "result") return undefined;
  const between = typedAt(reading, { start: step.span.end, end: start });
  const closed = between.lastIndexOf(")") + 1;
  const touching = start === step.span.end + closed + 1;
  const isCount = closed > 0 || ["variable", "dice"].includes(step.value.type);
  if (step.value.type !== "number" && !(touching && isCount)) return undefined;
  if (!repeatsAfter(new Scanner(`#${text}`), 0)) return undefined;
  const count = typedAt(reading, step.value.span);
  const where = reading.dialect.hasRules ? "" : " in the standard notation";
  return {
    message: `This is only ${excerpt(count)}, as what follows is a comment. To repeat a roll, put times in place of the #${where}.`,
    span: { start: step.span.start, end },
    edits: [replacing({ start: step.span.end + closed, end: start }, " times ")],
  };
}

/** A comment after a plain formula runs on over later lines. */
function hiddenLine(comment: Comment, reading: Reading): Finding | undefined {
  const { text, dialect } = reading;
  const hash = text.lastIndexOf("#", comment.start);
  if (!dialect.hasRules || hash < comment.step.span.end) return undefined;
  const formulaEnd = text.slice(0, hash).trimEnd().length;
  const [first, ...later] = text.slice(hash, comment.end).matchAll(/[^\r\n]+/g);
  for (const [index, { 0: whole, index: offset }] of later.slice(0, MOST_LINES).entries()) {
    const line = whole.trim();
    const start = hash + offset + whole.indexOf(line);
    const carriesOn = CARRIES_ON.test(line);
    const named = !STEP.test(line) && LOOSELY_NAMED.exec(line);
    const ending = inserting(formulaEnd, ";");
    const edit: Edit = carriesOn
      ? { changes: [{ start: formulaEnd, end: start, text: " " }, inserting(comment.end, ` ${first?.[0]}`)] }
      : {
          changes: named
            ? [ending, { start, end: start + named[0].length, text: `"${named[1]}": ` }]
            : [ending],
        };
    const mends =
      index === 0 &&
      (carriesOn || /^(?:[\p{L}"@({]|\d+ times )/u.test(line)) &&
      reads(edited(text, edit), dialect);
    if (!mends && !named && !STEP.test(line) && !/^on ?\{/i.test(line)) continue;
    const naming = named ? `, and name the result as "${excerpt(named[1] as string)}":` : "";
    const advice = carriesOn
      ? "Move the comment to the end."
      : `To end it with its line, put a ; before the #${naming || "."}`;
    return {
      message: `The comment runs on over ${quote(line)}, so that line does nothing. ${advice}`,
      span: { start, end: start + line.length },
      edits: mends ? [edit] : [],
    };
  }
  return undefined;
}

/** `1d20+5 # attack; 2d6 # damage`. */
function hiddenResult({ text, start }: Comment, reading: Reading): Finding | undefined {
  const found = /; ?((?:\p{L}{1,40}: ?)?\d{0,9}d\d[^\r\n#;]*)/iu.exec(text);
  if (!found || !reading.dialect.hasRules) return undefined;
  const result = (found[1] as string).trimEnd();
  if (!reads(result, reading.dialect)) return undefined;
  const at = start + found.index;
  const from = at + found[0].indexOf(result);
  return {
    message: `A ; does not end a comment, so ${quote(result)} is not rolled. Put it on a line of its own.`,
    span: { start: from, end: from + result.length },
    edits: [replacing({ start: at, end: from }, "\n")],
  };
}

/** `1d20+5 #bonus`. */
function macro({ step, end }: Comment, { text, dialect }: Reading): Finding | undefined {
  const found = dialect === roll20 ? /#\p{L}\S*/u.exec(text.slice(step.span.end, end)) : null;
  if (!found) return undefined;
  const start = step.span.end + found.index;
  return {
    message: `In Roll20, ${quote(found[0])} may be a macro. Here it is a comment, so write out what the macro holds.`,
    span: { start, end: start + found[0].length },
    edits: [],
  };
}

/** `1d20+5 # adv`, and Roll20's `1d20+5 adv`. */
function idleAdvantage({ step, text, start }: Comment, reading: Reading): Finding | undefined {
  const [said, other] = advantagesIn(text);
  if (!said || other || step.type !== "result" || reading.rule.length > 1) return undefined;
  const die = /^1?d20(?![\d\p{L}!])/iu.exec(typedAt(reading, step.value.span))?.[0];
  if (!die || print(step.value).includes("d20k")) return undefined;
  const twice = said.keep === "highest" ? "2d20kh1" : "2d20kl1";
  const at = step.value.span.start;
  return {
    message: `A comment changes no roll, so this is one d20. To roll two and keep one, write ${twice}.`,
    span: { start: start + said.start, end: start + said.end },
    edits: [replacing({ start: at, end: at + die.length }, twice)],
  };
}
