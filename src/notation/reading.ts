// One text, read and checked.
import { DiceError, type Span } from "../core/errors.js";
import { MAX_LENGTH, MAX_NESTING } from "../core/limits.js";
import { hasControls } from "../core/quote.js";
import { type Context, checkRule } from "../rules/check.js";
import type { Assignment, Node, Result, Rule, Step } from "../tree/nodes.js";
import type { Type } from "../tree/types.js";
import { type Defaults, readDefaults, withDefaults } from "./defaults.js";
import type { Dialect, MenuChoice } from "./dialect.js";
import { Memo } from "./memo.js";
import { parseText } from "./parser/grammar.js";
import type { Use } from "./pasting.js";
import { isPlainRule } from "./plain.js";
import { printRule } from "./print-rule.js";
import { clashingPrompts, withPromptsRenamed } from "./prompts.js";
import { readSimpleSum } from "./simple-sum.js";
import { standard } from "./standard.js";

/** A text as it was understood. */
export interface Reading extends Context {
  readonly text: string;
  /** In chat, the words that followed the text. */
  readonly spoken?: string;
  readonly dialect: Dialect;
  readonly rule: Rule;
  /** Of each result, with every variable still unknown. */
  readonly types: readonly Type[];
  readonly comments: ReadonlyMap<Step | Result, string> | undefined;
  /** Standard notation that reads back as the same rule, comments included. */
  readonly canonical: string;
  /** Whether it is one formula that uses nothing of rules, so that any number will do for a variable. */
  readonly plain: boolean;
  /** Whether it has characters that JSON and printed text spell out as escapes. */
  readonly hasControls: boolean;
  readonly uses: readonly Use[];
  readonly defaults: Defaults | undefined;
  /** Where the real table would read it in another way, by message. */
  readonly notes: ReadonlyMap<string, Span> | undefined;
  readonly nesting: number;
  readonly memo: Memo;
  readonly isBracketed: (node: Node) => boolean;
}

/** Spelling a text out can add characters and brackets, but one this short has room for them. */
const SURELY_SPELLED_OUT = 2 * MAX_NESTING;

export function readAs(text: string, dialect: Dialect, before?: Assignment): Reading {
  const simple = dialect === standard && !before && readSimply(text);
  const reading = simple || readUnproven(text, dialect, before);
  const { canonical, rule } = reading;
  if (
    canonical.length <= SURELY_SPELLED_OUT ||
    canonical === text ||
    before ||
    dialect.onlyRecipes ||
    readsAs(canonical, canonical)
  )
    return reading;
  // The typed text can stand in for the standard spelling, unless it needs a dialect or shared recipes to be read.
  if (dialect === standard || readsAs(text, canonical)) return { ...reading, canonical: text.trim() };
  const message = "In the standard notation this would be too long, or nest too deeply, to be read back.";
  throw new DiceError("LIMIT", message, rule[0]?.span);
}

function readsAs(text: string, canonical: string): boolean {
  try {
    return text.length <= MAX_LENGTH && readUnproven(text, standard).canonical === canonical;
  } catch (error) {
    if (error instanceof DiceError) return false;
    throw error;
  }
}

const NO_USES: readonly Use[] = [];
const NOTHING_AMBIGUOUS = { review(): void {} };
const noBrackets = (): boolean => false;

export function readSimply(text: string): Reading | undefined {
  const sum = readSimpleSum(text);
  if (!sum) return undefined;
  const rule: Rule = [{ type: "result", name: undefined, value: sum.tree, span: sum.tree.span }];
  return {
    text,
    dialect: standard,
    rule,
    types: checkRule(rule, NOTHING_AMBIGUOUS),
    comments: undefined,
    canonical: sum.canonical ? text : printRule(rule),
    plain: true,
    hasControls: false,
    uses: NO_USES,
    defaults: undefined,
    notes: undefined,
    nesting: 0,
    memo: new Memo(),
    review: NOTHING_AMBIGUOUS.review,
    isBracketed: noBrackets,
  };
}

export function readUnproven(text: string, dialect: Dialect, before?: Assignment): Reading {
  const { rule, comments, written, writtenComments, parser } = parseText(text, dialect, before);
  const review = (node: Node, type: Type): void => parser.doubts?.get(node)?.(type);
  const defaults = dialect.pastes ? readDefaults(parser.uses, (each) => readAs(each, dialect)) : undefined;
  const types = checkRule(rule, { review });
  const canonical = defaults
    ? printRule(...withDefaults(rule, comments, defaults))
    : printRule(written, writtenComments);
  const reading: Reading = {
    text,
    dialect,
    rule,
    types,
    comments,
    canonical,
    plain: isPlainRule(rule),
    hasControls:
      (!parser.scanner.isAscii && hasControls(text)) ||
      (parser.calls !== undefined && hasControls(canonical)),
    uses: parser.uses,
    defaults,
    notes: parser.notes,
    nesting: parser.deepest,
    memo: new Memo(),
    review,
    isBracketed: (node) => parser.isBracketed(node),
  };
  return dialect.pastes
    ? withPromptsApart(reading, clashingPrompts([reading, ...(defaults?.values() ?? [])]))
    : reading;
}

/** With each prompt that has one of these names kept apart from the attribute of that name. */
export function withPromptsApart(reading: Reading, names: ReadonlySet<string> | undefined): Reading {
  if (!names || !reading.uses.some(({ prompt, variable }) => prompt && names.has(variable.name)))
    return reading;
  const renamed = withPromptsRenamed(reading, names);
  const defaults = readDefaults(renamed.uses, (each) => readAs(each, reading.dialect));
  const canonical = printRule(...withDefaults(renamed.rule, renamed.comments, defaults));
  return { ...reading, ...renamed, defaults, canonical, memo: new Memo() };
}

/** Each name once, in the order written. */
export function variablesOf({ uses, defaults }: Reading): string[] {
  const names = new Set<string>();
  for (const { variable } of uses) {
    names.add(variable.name);
    for (const inner of defaults?.get(variable.name)?.uses ?? []) names.add(inner.variable.name);
  }
  return [...names];
}

/** The choices of each prompt that is a menu, by the name of its variable. */
export function menusOf({ uses }: Reading): Map<string, readonly MenuChoice[]> {
  const menus = new Map<string, readonly MenuChoice[]>();
  for (const { variable, prompt } of uses)
    if (prompt?.menu && !menus.has(variable.name)) menus.set(variable.name, prompt.menu);
  return menus;
}

export function resultsOf({ rule }: Reading): Result[] {
  return rule.filter((step) => step.type === "result");
}

/** Refuses a text with several results, where one is wanted. */
export function checkOneResult(reading: Reading, instead: string): void {
  if (reading.types.length === 1) return;
  throw new DiceError(
    "INVALID",
    `This has ${reading.types.length} results. ${instead}`,
    resultsOf(reading)[1]?.span,
  );
}
