// The parser's entry, which ties its recursive parts together.
import { DiceError } from "../../core/errors.js";
import type { Result, Rule, Step } from "../../tree/nodes.js";
import type { Dialect } from "../dialect.js";
import { isPlainRule } from "../plain.js";
import { readBrackets } from "./block.js";
import { readList } from "./brackets.js";
import { readChatRoll } from "./chat-roll.js";
import { readExpression } from "./expression.js";
import { type Grammar, Parser, type Setting } from "./parser.js";
import { readRule } from "./rule.js";
import { readContents } from "./steps.js";
import { readModified, readSuffixes } from "./suffixes.js";

export interface Parsed {
  readonly rule: Rule;
  /** By step, where there are any. */
  readonly comments: ReadonlyMap<Step | Result, string> | undefined;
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

export function parseText(text: string, dialect: Dialect, setting?: Setting): Parsed {
  const parser = new Parser(text, dialect, GRAMMAR, setting);
  const comments = dialect.hasRules ? readRule(parser) : readChatRoll(parser);
  return { rule: parser.rule, comments, parser };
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
