import { DiceError, type Span } from "../core/errors.js";
import { type Comparison, type Exact, floor, holds, isWhole, order } from "../core/exact.js";
import { excerpt, grouped } from "../core/quote.js";
import { MAX_SIDES } from "../random/random.js";

export const MAX_DICE = 100_000;

/** What is printed on a die: 1 to `sides`, or the numbers in `list`. */
export interface Faces {
  readonly sides: number;
  readonly list: readonly number[] | undefined;
  readonly lowest: number;
  readonly highest: number;
}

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

export function listedFaces(list: readonly number[]): Faces {
  return { sides: list.length, list, lowest: Math.min(...list), highest: Math.max(...list) };
}

/** A number of dice to roll, keep or drop. */
export function howMany(count: Exact, span: Span): number {
  if (isWhole(count) && order(count, 0) >= 0) return Number(count);
  const given = excerpt(`${count}`);
  throw new DiceError("INVALID", `A number of dice must be whole and not negative, not ${given}.`, span);
}

export function tooManyDice(maxDice: number, span: Span): DiceError {
  const message = `One roll can have at most ${grouped(maxDice)} dice, extras included.`;
  return new DiceError("LIMIT", message, span);
}

export function tooManyModifiers(span: Span): DiceError {
  return new DiceError("LIMIT", "This has too many modifiers for one roll.", span);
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
