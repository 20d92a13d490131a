import { DiceError, type Span } from "../core/errors.js";
import { type Comparison, type Exact, floor, holds, isWhole, order } from "../core/exact.js";
import { excerpt, grouped } from "../core/quote.js";
import { MAX_SIDES } from "../random/random.js";
import type { Faces } from "../tree/nodes.js";

export type { Faces };

/** A test whose number has been worked out. */
export type FaceTest = { readonly comparison: Comparison; readonly target: Exact } | "lowest" | "highest";

export function numberedFaces(sides: Exact, span: Span): Faces {
  if (!isWhole(sides) || order(sides, 1) < 0) {
    const given = excerpt(`${sides}`);
    throw new DiceError("INVALID", `A die needs a whole number of sides above 0, not ${given}.`, span);
  }
  if (typeof sides !== "number" || sides > MAX_SIDES) {
    throw new DiceError("LIMIT", `A die can have at most ${grouped(MAX_SIDES)} sides.`, span);
  }
  return { sides, list: undefined, lowest: 1, highest: sides };
}

/** A number of dice to roll, keep or drop. */
export function howMany(count: Exact, span: Span): number {
  if (isWhole(count) && order(count, 0) >= 0) return Number(count);
  const given = excerpt(`${count}`);
  throw new DiceError("INVALID", `A number of dice must be whole and not negative, not ${given}.`, span);
}

export function meets(value: Exact, test: FaceTest, faces?: Faces): boolean {
  return typeof test === "string" ? value === faces?.[test] : holds(value, test.comparison, test.target);
}

export function meetsAny(value: Exact, tests: readonly FaceTest[], faces?: Faces): boolean {
  for (const test of tests) if (meets(value, test, faces)) return true;
  return false;
}

/** Enough faces to show every way in which the tests can fall, on a die of any size. */
export function tellingFaces(faces: Faces, tests: readonly FaceTest[]): readonly number[] {
  if (faces.list) return faces.list;
  const telling = [faces.lowest, faces.highest];
  for (const test of tests) {
    const edge = typeof test === "string" ? faces[test] : floor(test.target);
    if (typeof edge === "number") telling.push(edge - 1, edge, edge + 1);
  }
  return telling.filter((face) => face >= faces.lowest && face <= faces.highest);
}

/** Commas part the symbols on a face: `"hit, surge"`. A blank has none. */
export function symbolsIn(word: string): string[] {
  return word
    .split(/[,，]/)
    .map((symbol) => symbol.trim())
    .filter(Boolean);
}

/** What a face adds to a count of one symbol less another. */
export function symbolScore(word: string, success: string, failure: string | undefined): number {
  return symbolsIn(word).reduce(
    (score, each) => score + Number(each === success) - Number(each === failure),
    0,
  );
}

/** Refuses more dice than can all differ. */
export function checkCanDiffer(count: number, { sides, list }: Faces, span: Span): void {
  const different = list ? new Set(list).size : sides;
  if (count <= different) return;
  const message = `${grouped(count)} dice cannot all differ with only ${grouped(different)} different faces.`;
  throw new DiceError("INVALID", message, span);
}
