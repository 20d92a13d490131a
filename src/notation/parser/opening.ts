// Where a text opens with a plain formula, its comment may be a player's speech of several lines.
import { checkNothingSwallowed, runOnEnd } from "../comments.js";
import type { Parser } from "./parser.js";

/** Whether all of the text before the cursor is a plain formula. Only what is new since the last answer is read. */
export function followsFormula(parser: Parser): boolean {
  const { scanner, formulaEnd } = parser;
  if (formulaEnd === undefined) return false;
  const { start } = scanner.span(scanner.at);
  // A 0 stands in for the start of the text, which is already known to be a formula.
  const text = (formulaEnd > 0 ? "0" : "") + scanner.typed.slice(formulaEnd, start);
  const opens =
    parser.rule.length === 0 && parser.open === 0 && parser.scope.isUnused && scanner.before() !== "";
  parser.formulaEnd = opens && parser.grammar.isFormula(text, parser) ? start : undefined;
  return parser.formulaEnd !== undefined;
}

/** Records the comment at the cursor, and gives the cursor where it ends. */
export function readComment(parser: Parser): number {
  const { scanner } = parser;
  let end = scanner.lineEnd(scanner.at);
  if (end < scanner.text.length && followsFormula(parser)) {
    end = runOnEnd(scanner, parser.dieLetters.includes("k"), (word) => parser.isName(word));
    checkNothingSwallowed(scanner, end);
    parser.formulaEnd = scanner.span(end, end).start;
  }
  const text = scanner.slice(scanner.span(scanner.at + 1, end)).trim();
  parser.comments ??= [];
  if (text) parser.comments.push({ text, offset: scanner.span(scanner.at).start });
  return end;
}
