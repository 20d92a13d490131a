// A die's list of faces: `d{1,1,2}`, `d{"heads", "tails"}` or `d{6 of "miss", 1..2 "hit"}`.
import { tooLarge } from "../../core/exact.js";
import { faceList, wordFaces } from "../../tree/build.js";
import type { FaceList, Run, RunList } from "../../tree/nodes.js";
import { readList } from "./brackets.js";
import type { Parser } from "./parser.js";
import { readFaceRun } from "./run.js";

/** The cursor is at the brace. Undefined, with the cursor anywhere, if no faces are there. */
export function readFaces(parser: Parser): FaceList | RunList | undefined {
  const { scanner } = parser;
  const start = scanner.at;
  const numbers = readWholeNumbers(parser);
  if (numbers && !numbers.every(Number.isSafeInteger)) throw tooLarge(scanner.span(start));
  if (numbers) return faceList(numbers);
  scanner.at = start;
  if (!parser.dialect.hasRules || scanner.sees(/\{ *(?:\}|$)/y)) return undefined;
  scanner.at++;
  const runs = readList(parser, start, "}", readFaceRun).items as Run[];
  return asFaceList(runs) ?? { type: "runs", runs, span: scanner.span(start) };
}

/** All that other tables have, and so read with no more of the parser. */
function readWholeNumbers(parser: Parser): number[] | undefined {
  const { scanner } = parser;
  const faces: number[] = [];
  for (let more = scanner.eat("{"); more; more = scanner.eat(",")) {
    scanner.skipSpace();
    const digits = scanner.take(/(?<!,)[-+]?\d+|(?!0\d\d)[-+]?\d+/y);
    if (!digits) break;
    // Adding 0 turns -0 into 0.
    faces.push(Number(digits) + 0);
    scanner.skipSpace();
    if (scanner.eat("}")) return faces;
  }
  return undefined;
}

/** If they are words alone, or whole numbers alone. */
function asFaceList(runs: readonly Run[]): FaceList | undefined {
  if (runs.some(({ copies, to }) => copies || to)) return undefined;
  const words = runs.flatMap(({ from, word }) => (from || word === undefined ? [] : [word]));
  if (words.length === runs.length) return wordFaces(words);
  const numbers = runs.flatMap(({ from, word }) =>
    word === undefined && from?.type === "number" && typeof from.value === "number" ? [from.value] : [],
  );
  return numbers.length === runs.length ? faceList(numbers) : undefined;
}
