// A die's list of faces: `d{1,1,2}`, `d{"heads", "tails"}` or `d{6 of "miss", 1..2 "hit"}`.
import { tooLarge } from "../../core/exact.js";
import { faceList, wordFaces } from "../../tree/build.js";
import type { FaceList, Run, RunList } from "../../tree/nodes.js";
import type { Scanner } from "../scanner.js";
import { readList } from "./brackets.js";
import type { Parser } from "./parser.js";
import { readFaceRun } from "./run.js";

/** The cursor is at the brace. Undefined if no faces are there. */
export function readFaces(parser: Parser): FaceList | RunList | undefined {
  const { scanner } = parser;
  const start = scanner.at;
  const numbers = readAlike(scanner, takeWholeNumber);
  if (numbers && !numbers.every(Number.isSafeInteger)) throw tooLarge(scanner.span(start));
  if (numbers) return faceList(numbers);
  if (!parser.dialect.hasRules || scanner.sees(/\{ *(?:\}|$)/y)) return undefined;
  const words = readAlike(scanner, () => scanner.takeQuoted());
  if (words) return wordFaces(words);
  scanner.at++;
  const runs = readList(parser, start, "}", readFaceRun).items as Run[];
  return asFaceList(runs) ?? { type: "runs", runs, span: scanner.span(start) };
}

/** The usual lists, of one kind of face, which count as no nesting. Any other leaves the cursor where it was. */
function readAlike<Face>(
  scanner: Scanner,
  takeFace: (scanner: Scanner) => Face | undefined,
): Face[] | undefined {
  const start = scanner.at;
  const faces: Face[] = [];
  for (let more = scanner.eat("{"); more; more = scanner.eat(",")) {
    scanner.skipSpace();
    const face = takeFace(scanner);
    if (face === undefined) break;
    faces.push(face);
    scanner.skipSpace();
    if (scanner.eat("}")) return faces;
  }
  scanner.at = start;
  return undefined;
}

function takeWholeNumber(scanner: Scanner): number | undefined {
  // The 000 of 1,000 is no face, and adding 0 turns -0 into 0.
  const digits = scanner.take(/(?<!,)[-+]?\d+|(?!0\d\d)[-+]?\d+/y);
  return digits ? Number(digits) + 0 : undefined;
}

/** The runs as a plain list, if they are only words or only whole numbers, as in `{(1), 2}`. */
function asFaceList(runs: readonly Run[]): FaceList | undefined {
  if (runs.some(({ copies, to }) => copies || to)) return undefined;
  const words = runs.flatMap(({ from, word }) => (from || word === undefined ? [] : [word]));
  if (words.length === runs.length) return wordFaces(words);
  const numbers = runs.flatMap(({ from, word }) =>
    word === undefined && from?.type === "number" && typeof from.value === "number" ? [from.value] : [],
  );
  return numbers.length === runs.length ? faceList(numbers) : undefined;
}
