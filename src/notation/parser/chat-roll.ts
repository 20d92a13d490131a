// A whole text in a dialect without rules: a command, a formula and a comment.
import { labelled } from "../../tree/build.js";
import type { WrittenStep } from "../recipes/written.js";
import { seesWords } from "../words.js";
import { unexpected } from "./brackets.js";
import type { Parser } from "./parser.js";

const ROLL_COMMAND = / *\/r(?:oll)?(?![a-z])/y;

/** Fills `parser.rule`, and gives the comment by its result. */
export function readChatRoll(parser: Parser): ReadonlyMap<WrittenStep, string> | undefined {
  const { scanner, dialect, rule } = parser;
  const { end } = scanner.span(0, scanner.text.length);
  scanner.take(dialect.command ?? ROLL_COMMAND);
  const labels = dialect.opening?.(scanner);
  const trees = [labelled(parser.expression(), labels)];
  while (dialect.partsResults?.(scanner)) trees.push(parser.expression());
  if (scanner.peek() && !scanner.eat("#")) {
    if (!dialect.trailingWords || scanner.peek(-1) !== " " || !seesWords(scanner, dialect))
      throw unexpected(parser);
  }
  const { start } = scanner.span(scanner.at);
  const rest = { start, end: Math.max(start, end) };
  for (const tree of trees)
    rule.push({
      type: "result",
      name: undefined,
      value: dialect.finish?.(tree, rest, parser) ?? tree,
      span: tree.span,
    });
  const comment = scanner.slice(rest).trim();
  return comment ? new Map([[rule.at(-1) as WrittenStep, comment]]) : undefined;
}
