import { DiceError, type Span } from "../core/errors.js";
import { type Comparison, type Exact, floor, holds, isWhole, order, tooLarge } from "../core/exact.js";
import { excerpt, grouped } from "../core/quote.js";
import { MAX_SIDES } from "../random/random.js";
import type { FaceRun, Faces } from "../tree/nodes.js";
import { faceOf, type Item, numberIn, timesShown } from "./items.js";
import { itemAt, sizeOfRun } from "./runs.js";

export type { Faces };

/** A test whose number or symbol has been worked out. */
export type FaceTest =
  | { readonly comparison: Comparison; readonly target: Exact }
  | { readonly symbol: string }
  | "lowest"
  | "highest";

export function isSymbolTest(test: FaceTest | undefined): test is { readonly symbol: string } {
  return typeof test === "object" && "symbol" in test;
}

export function numberedFaces(sides: Exact, span: Span): Faces {
  if (!isWhole(sides) || order(sides, 1) < 0) {
    const given = excerpt(`${sides}`);
    throw new DiceError("INVALID", `A die needs a whole number of sides above 0, not ${given}.`, span);
  }
  if (typeof sides !== "number" || sides > MAX_SIDES) throw tooManySides(span);
  return { sides, list: undefined, lowest: 1, highest: sides };
}

function tooManySides(span: Span): DiceError {
  return new DiceError("LIMIT", `A die can have at most ${grouped(MAX_SIDES)} sides.`, span);
}

/** Faces with only symbols are numbered from 1, for `lowest` and `highest`. */
export function facesOfRuns(written: readonly FaceRun[], span: Span): Faces {
  const runs = written.filter((run) => sizeOfRun(run) > 0);
  if (runs.length === 0) throw new DiceError("INVALID", "A die needs at least one face.", span);
  let [sides, lowest, highest] = [0, Infinity, -Infinity];
  for (const run of runs) {
    const { from, length } = run;
    sides += sizeOfRun(run);
    if (from === undefined) continue;
    if (!isWhole(from))
      throw new DiceError(
        "INVALID",
        `A die's faces are whole numbers, and ${excerpt(`${from}`)} is not.`,
        span,
      );
    if (typeof from !== "number") throw tooLarge(span);
    lowest = Math.min(lowest, from);
    highest = Math.max(highest, from + (length - 1));
  }
  if (sides > MAX_SIDES) throw tooManySides(span);
  return lowest > highest
    ? { sides, list: undefined, lowest: 1, highest: sides, runs }
    : { sides, list: undefined, lowest, highest, runs };
}

/** Whether they are just 1 to `sides`. */
export function isNumbered({ list, words, runs }: Faces): boolean {
  return !list && !words && !runs;
}

/** The faces of any die, in written order. */
export function runsOf({ sides, list, words, runs }: Faces): readonly FaceRun[] {
  return (
    runs ??
    words?.map((word) => ({ copies: 1, from: undefined, length: 1, word })) ??
    list?.map((from) => ({ copies: 1, from, length: 1, word: undefined })) ?? [
      { copies: 1, from: 1, length: sides, word: undefined },
    ]
  );
}

/** `index` is from 0, in written order. */
export function faceAt({ list, words, runs }: Faces, index: number): Item {
  if (words) return faceOf(undefined, words[index]);
  if (!runs) return list?.[index] ?? index + 1;
  let rest = index;
  for (const run of runs) {
    if (rest < sizeOfRun(run)) return itemAt(run, rest);
    rest -= sizeOfRun(run);
  }
  throw new RangeError(`A die has no face at ${index}.`);
}

/** A number of dice to roll, keep or drop. */
export function howMany(count: Exact, span: Span): number {
  if (isWhole(count) && order(count, 0) >= 0) return Number(count);
  const given = excerpt(`${count}`);
  throw new DiceError("INVALID", `A number of dice must be whole and not negative, not ${given}.`, span);
}

export function meets(item: Item, test: FaceTest, faces?: Faces): boolean {
  if (typeof test === "string") return numberIn(item) === faces?.[test];
  return "symbol" in test
    ? timesShown(item, test.symbol) > 0
    : holds(numberIn(item), test.comparison, test.target);
}

export function meetsAny(item: Item, tests: readonly FaceTest[], faces?: Faces): boolean {
  for (const test of tests) if (meets(item, test, faces)) return true;
  return false;
}

/** What one item adds to a count. A symbol that is twice on a face counts twice. */
export function scoreOf(
  item: Item,
  { success, failure }: { readonly success: FaceTest | undefined; readonly failure: FaceTest | undefined },
): number {
  return timesMet(item, success) - timesMet(item, failure);
}

function timesMet(item: Item, test: FaceTest | undefined): number {
  if (!test) return 0;
  return isSymbolTest(test) ? timesShown(item, test.symbol) : Number(meets(item, test));
}

/** Enough faces to show every way in which the tests can fall, on a die of any size. */
export function tellingFaces(faces: Faces, tests: readonly FaceTest[]): readonly Item[] {
  if (faces.list) return faces.list;
  const edges = tests.flatMap((test) => {
    const edge = typeof test === "string" ? faces[test] : "target" in test && floor(test.target);
    return typeof edge === "number" ? [edge - 1, edge, edge + 1] : [];
  });
  return runsOf(faces).flatMap(({ from, length, word }) => {
    if (typeof from !== "number" || length === 1) return [faceOf(from, word)];
    const to = from + (length - 1);
    return [from, to, ...edges.filter((edge) => edge > from && edge < to)].map((face) => faceOf(face, word));
  });
}

/** Refuses more dice than can all differ. */
export function checkCanDiffer(count: number, faces: Faces, span: Span): void {
  const different = differentFaces(faces);
  if (count <= different) return;
  const message = `${grouped(count)} dice cannot all differ with only ${grouped(different)} different faces.`;
  throw new DiceError("INVALID", message, span);
}

export function differentFaces(faces: Faces): number {
  const runs = runsOf(faces).map(({ from = 0, length, word }) => ({ from: Number(from), length, word }));
  const nextUnseen = new Map<string | undefined, number>();
  let different = 0;
  for (const { from, length, word } of runs.sort((a, b) => a.from - b.from)) {
    const start = Math.max(from, nextUnseen.get(word) ?? from);
    different += Math.max(from + length - start, 0);
    nextUnseen.set(word, Math.max(start, from + length));
  }
  return different;
}
