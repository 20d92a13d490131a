// A text that opens with a plain formula is read as formulas always were: a comment may be a player's speech.
import { checkNothingSwallowed, runOnEnd } from "../comments.js";
import type { Parser } from "./parser.js";

/** Whether all of the text before the cursor is a plain formula. Only what is new since the last answer is read. */
export function followsFormula(parser: Parser): boolean {
  const { scanner, formulaEnd } = parser;
  if (formulaEnd === undefined) return false;
  const { start } = scanner.span(scanner.at);
  // The 0 stands for the part that is known.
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
