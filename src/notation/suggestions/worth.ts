// Whether a reading is worth suggesting, as far as can be told without its odds.
import { DiceError, type Span } from "../../core/errors.js";
import { MAX_LENGTH, tooLong } from "../../core/limits.js";
import { diceLeft, facesMeeting, knownFaces, mostDice } from "../../rules/known.js";
import type { Modifier, Node, Term } from "../../tree/nodes.js";
import { ruleWith, withChildren } from "../../tree/rewrite.js";
import { childrenOf, nodesIn, unlabelled } from "../../tree/traverse.js";
import type { Dialect } from "../dialect.js";
import { type Finding, findingsOf } from "../notes/finding.js";
import { IDLE } from "../notes/idle.js";
import { printRule } from "../print-rule.js";
import { type Reading, readAs, resultsOf } from "../reading.js";
import { LINE_BREAK } from "../scanner.js";
import { boundsOf, isFixed, isRolled, namesIn } from "./range.js";

export function tryReading(text: string, dialect: Dialect): Reading | DiceError {
  if (text.length > MAX_LENGTH) return tooLong({ start: MAX_LENGTH, end: text.length });
  try {
    return readAs(text, dialect);
  } catch (error) {
    if (error instanceof DiceError) return error;
    throw error;
  }
}

export function reads(text: string, dialect: Dialect): boolean {
  const reading = tryReading(text, dialect);
  return !(reading instanceof DiceError) && (dialect.hasRules || readsAll(reading));
}

/** Whether a dialect took nothing for a comment but what follows a `#` on the last line. */
export function readsAll({ text, comments }: Reading): boolean {
  return [...(comments?.values() ?? [])].every(
    (comment) =>
      !LINE_BREAK.test(comment) && /[#＃]$/.test(text.slice(0, text.lastIndexOf(comment)).trimEnd()),
  );
}

function holds({ rule }: Reading, test: (node: Node) => boolean): boolean {
  const within = (node: Node): boolean => test(node) || childrenOf(node).some(within);
  return rule.flatMap(nodesIn).some(within);
}

/** Whether it holds a part that would be refused whenever it is rolled. */
export function cannotRoll(reading: Reading): boolean {
  return holds(reading, (node) =>
    node.type === "arithmetic"
      ? node.rest.some(
          ({ operator, operand }) => "/%".includes(operator) && boundsOf(operand).every((end) => end === 0),
        )
      : "modifiers" in node && node.modifiers.some((modifier) => neverEnds(node, modifier)),
  );
}

/** As Roll20 reads `2d6!=7`, where the test is lost on an explosion that no face meets. */
export function explodesInVain(reading: Reading): boolean {
  return holds(
    reading,
    (node) =>
      "modifiers" in node &&
      node.modifiers.some((each) => each.kind === "explode" && facesMeeting(node, each.test) === "none"),
  );
}

function neverEnds(term: Term, modifier: Modifier): boolean {
  if (modifier.kind === "reroll" ? modifier.once : modifier.kind !== "explode" || modifier.style === "once")
    return false;
  const { test } = modifier as Extract<Modifier, { kind: "reroll" | "explode" }>;
  if (typeof test !== "string") return facesMeeting(term, test) === "all";
  return knownFaces(term)?.some(({ lowest, highest }) => lowest === highest) ?? false;
}

export function canVary(reading: Reading): boolean {
  return resultsOf(reading).some(({ value }) => !isFixed(value)) && !holds(reading, dropsAll);
}

/** As `1d20!dl8`, where only a run of explosions could leave anything. */
function dropsAll(node: Node): boolean {
  return node.type === "dice" && mostDice(node) > 0 && diceLeft(node, node.modifiers) <= 0;
}

/** The part of a mended text that is not as it was typed. */
export function changeFrom(typed: string, text: string): Span {
  let [start, end] = [0, text.length];
  while (start < end && text[start] === typed[start]) start++;
  while (end > start && text[end - 1] === typed[end - 1 + typed.length - text.length]) end--;
  return { start, end };
}

function touch(a: Span, b: Span): boolean {
  return a.start <= b.end && b.start <= a.end;
}

/** A mend must not make what would get a note for doing nothing. */
export function idlePartIn(reading: Reading, change: Span): Finding | undefined {
  for (const finding of findingsOf(reading, IDLE)) if (touch(finding.span, change)) return finding;
  return undefined;
}

/** Dice, or a test of them, that a mend leaves with only one result are not what their writer meant. */
export function rollsInVain(reading: Reading, typed: string): boolean {
  const [change, names] = [changeFrom(typed, reading.text), namesIn(reading.rule)];
  const isVain = (node: Node): boolean => dropsAll(node) || (isRolled(node, names) && isFixed(node, names));
  return (
    resultsOf(reading).some(
      ({ value }) => isVain(value) || (value.type === "variable" && !typed.includes("@")),
    ) ||
    holds(
      reading,
      (node) => (node.type === "compare" || "modifiers" in node) && touch(node.span, change) && isVain(node),
    )
  );
}

/** Equal for texts that differ only in their spelling, labels and comments. */
export function meaningOf({ rule }: Reading): string {
  const bare = (node: Node): Node => withChildren(unlabelled(node), bare);
  return printRule(ruleWith(rule, bare));
}
