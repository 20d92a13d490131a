// The parser's entry, which ties its recursive parts together.
import { DiceError } from "../../core/errors.js";
import type { Assignment, Result, Rule, Step } from "../../tree/nodes.js";
import type { Dialect } from "../dialect.js";
import { isPlainRule } from "../plain.js";
import { borrowRecipes } from "../recipes/borrow.js";
import { expanded } from "../recipes/expand.js";
import type { WrittenStep } from "../recipes/written.js";
import { readBrackets } from "./block.js";
import { readList } from "./brackets.js";
import { readChatRoll } from "./chat-roll.js";
import { readExpression } from "./expression.js";
import { type Grammar, Parser } from "./parser.js";
import { readRule } from "./rule.js";
import { readContents } from "./steps.js";
import { readModified, readSuffixes } from "./suffixes.js";

interface Parsed {
  readonly rule: Rule;
  /** By step, where there are any. */
  readonly comments: ReadonlyMap<Step | Result, string> | undefined;
  /** For printing: with recipes that have named results, and their calls, where `rule` has the steps that they stand for. */
  readonly written: readonly WrittenStep[];
  readonly writtenComments: ReadonlyMap<WrittenStep, string> | undefined;
  /** With all else that it recorded. */
  readonly parser: Parser;
}

const GRAMMAR: Grammar = {
  expression: readExpression,
  contents: readContents,
  brackets: readBrackets,
  list: readList,
  suffixes: readSuffixes,
  modified: readModified,
  isFormula,
};

export function parseText(text: string, dialect: Dialect, before?: Assignment): Parsed {
  const parser = new Parser(text, dialect, GRAMMAR, before);
  const writtenComments = dialect.hasRules ? readRule(parser) : readChatRoll(parser);
  const borrowed = dialect.recipes && parser.calls && borrowRecipes(parser, dialect.recipes);
  const written = borrowed ? parser.rule.toSpliced(before ? 1 : 0, 0, ...borrowed) : parser.rule;
  const { rule, comments } = expanded(written, writtenComments, parser);
  return { rule, comments, written, writtenComments, parser };
}

function isFormula(text: string, { dialect }: Parser): boolean {
  try {
    // A semicolon makes a rule, though it leaves no mark on the tree.
    const { rule, parser } = parseText(text, dialect);
    return isPlainRule(rule) && !parser.scanner.sees(/ *;/y, 0);
  } catch (error) {
    if (error instanceof DiceError) return false;
    throw error;
  }
}
