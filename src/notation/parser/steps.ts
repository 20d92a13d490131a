// Which step starts at the cursor, and what parts one from the next.
import type { Node, Step } from "../../tree/nodes.js";
import { RESULT_NAME, SOFT_KEYWORDS } from "../names.js";
import { readLet, readSet } from "./assignment.js";
import { unexpected } from "./brackets.js";
import { resultsRecipeAt } from "./calls.js";
import { readInnerDefine } from "./define.js";
import { readIfOrStep } from "./if.js";
import { takeKeyword, wordAt } from "./keywords.js";
import type { ContentLimits, Contents, Parser } from "./parser.js";
import { readAim, readChoose, readGiven } from "./play.js";
import { readRepeat } from "./repeat.js";

const STEPS = new Map<string, (parser: Parser, start: number) => Step>([
  ["let", readLet],
  ["set", readSet],
  ["define", readInnerDefine],
  ["repeat", readRepeat],
  ["given", readGiven],
  ["choose", readChoose],
  ["aim", readAim],
]);

/** An `if` may be a step or a value, which is known only once it has been read. */
type StepOrValue =
  { readonly step: Step; readonly value?: never } | { readonly step?: never; readonly value: Node };

/** Undefined, with nothing read, if no keyword of a step is at the cursor. */
export function readStep(parser: Parser): StepOrValue | undefined {
  const { scanner } = parser;
  const start = scanner.at;
  const word = wordAt(parser);
  if (!word || ((word === "if" || SOFT_KEYWORDS.has(word)) && scanner.sees(RESULT_NAME))) return undefined;
  if (takeKeyword(parser, "if")) {
    const read = parser.nested(start, () => readIfOrStep(parser, start));
    return read.type === "if step" ? { step: read } : { value: read };
  }
  const read = STEPS.get(word);
  return read && takeKeyword(parser, word) ? { step: read(parser, start) } : undefined;
}

export function readContents(parser: Parser, { complaint, untilResult }: ContentLimits = {}): Contents {
  const { scanner } = parser;
  const steps: Step[] = [];
  skipSemicolons(parser);
  while (scanner.peek() !== ")" && (scanner.peek() || !complaint)) {
    if (untilResult && (!scanner.peek() || scanner.sees(RESULT_NAME) || resultsRecipeAt(parser, scanner.at)))
      break;
    const read = readStep(parser);
    if (!read && complaint) throw scanner.error(complaint);
    if (!read?.step) {
      const value = read?.value ?? parser.expression();
      if (steps.length > 0) skipSemicolons(parser);
      return { steps, value };
    }
    steps.push(read.step);
    if (scanner.peek() && scanner.peek() !== ")") endStep(parser);
  }
  return { steps, value: undefined };
}

/** Returns whether there were any semicolons. */
export function skipSemicolons({ scanner }: Parser): boolean {
  let found = false;
  for (scanner.skipSpace(); scanner.eat(";"); scanner.skipSpace()) found = true;
  return found;
}

export function endStep(parser: Parser): void {
  const { scanner } = parser;
  if (skipSemicolons(parser)) return;
  if (!scanner.startsLine() || scanner.sees(/[,)}\]]|(?:then|else|until) |on *\{/y)) throw unexpected(parser);
}
