// `if` as a value, and as a step.
import type { Branch, IfStep, Node, Step } from "../../tree/nodes.js";
import { readSteps, readStepsIfAny } from "./block.js";
import { seesKeyword, takeKeyword } from "./keywords.js";
import type { Parser } from "./parser.js";

const ONLY_STEPS =
  "The first branch of this if holds only steps, so each must, in round brackets: else (set n = 0).";

/** The cursor is past the `if` at `start`. `first` is its first condition, if that has been read, with its `then`. */
export function readIf(parser: Parser, start: number, first = readCondition(parser, start)): Node {
  const branches: Branch[] = [];
  for (let condition = first; ; condition = readCondition(parser, start)) {
    branches.push({ condition, value: parser.expression() });
    expect(parser, "else", "an else, as in if C then X else 0", start);
    if (!takeKeyword(parser, "if")) break;
  }
  const last = parser.expression();
  const span = parser.scanner.span(start);
  return last.type === "if"
    ? { ...last, branches: [...branches, ...last.branches], span }
    : { type: "if", branches, otherwise: last, span };
}

/** Where a step may stand. It is one if its first branch is brackets that give no value. */
export function readIfOrStep(parser: Parser, start: number): Node | IfStep {
  const { scanner } = parser;
  const condition = readCondition(parser, start);
  if (["set", "let", "repeat", "choose"].some((word) => seesKeyword(parser, word)))
    throw scanner.error("Steps after then go in round brackets, as in if C then (set n = n+1).");
  const steps = readStepsIfAny(parser);
  if (!steps) return readIf(parser, start, condition);
  const branches: IfStep["branches"][number][] = [{ condition, steps }];
  let otherwise: readonly Step[] | undefined;
  for (scanner.skipSpace(); !otherwise && takeKeyword(parser, "else"); scanner.skipSpace()) {
    scanner.skipSpace();
    if (takeKeyword(parser, "if"))
      branches.push({ condition: readCondition(parser, start), steps: readBranch(parser) });
    else otherwise = readBranch(parser);
  }
  return { type: "if step", branches, otherwise: otherwise ?? [], span: scanner.span(start) };
}

function readBranch(parser: Parser): readonly Step[] {
  const { scanner } = parser;
  if (scanner.peek() !== "(") throw scanner.error(ONLY_STEPS);
  return parser.nested(scanner.at, () =>
    parser.scope.within("brackets", () => readSteps(parser, ONLY_STEPS)),
  );
}

/** Ends past its `then`. */
function readCondition(parser: Parser, start: number): Node {
  const condition = parser.expression();
  expect(parser, "then", "a then here, as in if C then X else Y", start);
  return condition;
}

function expect(parser: Parser, keyword: string, form: string, start: number): void {
  const { scanner } = parser;
  if (!takeKeyword(parser, keyword))
    throw scanner.error(`This if needs ${form}.`, scanner.peek() ? undefined : start);
  scanner.skipSpace();
}
