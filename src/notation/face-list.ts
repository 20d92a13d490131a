import { tooLarge } from "../core/exact.js";
import { faceList, wordFaces } from "../tree/build.js";
import type { FaceList } from "../tree/nodes.js";
import type { Scanner } from "./scanner.js";

/** Whole numbers in braces, as in `d{1,1,2}`. */
export function readNumberFaces(scanner: Scanner): FaceList | undefined {
  const start = scanner.at;
  // Adding 0 turns -0 into 0.
  const list = readFaces(scanner, () => {
    const digits = scanner.take(/(?<!,)[-+]?\d+|(?!0\d\d)[-+]?\d+/y);
    return digits ? Number(digits) + 0 : undefined;
  });
  if (list && !list.every(Number.isSafeInteger)) throw tooLarge(scanner.span(start));
  return list && faceList(list);
}

/** Words in braces, as in `d{"heads", "tails"}`. */
export function readWordFaces(scanner: Scanner): FaceList | undefined {
  const list = readFaces(scanner, () => scanner.takeQuoted());
  if (!list && scanner.sees(/\{ *"/y))
    throw scanner.error('Every face needs quotes, with one comma between faces, as in d{"a", "b"}.');
  return list && wordFaces(list);
}

/** Leaves the cursor where it was, unless all are faces of one kind. */
function readFaces<Face>(scanner: Scanner, readFace: () => Face | undefined): Face[] | undefined {
  const start = scanner.at;
  const faces: Face[] = [];
  for (let more = scanner.eat("{"); more; more = scanner.eat(",")) {
    scanner.skipSpace();
    const face = readFace();
    if (face === undefined) break;
    faces.push(face);
    scanner.skipSpace();
    if (scanner.eat("}")) return faces;
  }
  scanner.at = start;
  return undefined;
}
