// Checks a roll that comes from outside, as stored JSON may have been damaged.
import { DiceError } from "../core/errors.js";
import { quote } from "../core/quote.js";
import { isWholeIn } from "../core/whole.js";
import { MARK } from "./drawn.js";
import { FinishedRoll } from "./finished-roll.js";
import type { Part, StoredRoll } from "./result.js";

type Fits = (value: unknown) => boolean;

// Deeper than any working, and shallow enough for the stack.
const DEEPEST = 1700;

const isText: Fits = (value) => typeof value === "string";
const isNumber: Fits = Number.isFinite;
const isFlag: Fits = (value) => typeof value === "boolean";
const maybe =
  (fits: Fits): Fits =>
  (value) =>
    value === undefined || fits(value);
const listOf =
  (fits: Fits): Fits =>
  (value) =>
    Array.isArray(value) && value.findIndex((each) => !fits(each)) < 0;
const areMarks = listOf((mark) => typeof mark === "string" && Object.hasOwn(MARK, mark));

function check(value: unknown, what: string, fields: Readonly<Record<string, Fits>>): true {
  if (typeof value !== "object" || value === null) throw damaged(`${what} is ${quote(value)}`);
  for (const [name, fits] of Object.entries(fields))
    if (!fits((value as Record<string, unknown>)[name]))
      throw damaged(`"${name}" of ${what} is missing or wrong`);
  return true;
}

function damaged(why: string): DiceError {
  return new DiceError("INVALID", `This is not a roll or its JSON: ${why}.`);
}

export function checkRoll(roll: unknown): StoredRoll {
  if (roll instanceof FinishedRoll) return roll;
  const isIndex: Fits = (index) => isWholeIn(index, 0, (roll as StoredRoll).dice.length - 1);
  const words = { label: maybe(isText), word: maybe(isText), symbols: maybe(isText) };
  const die = {
    ...words,
    sides: isNumber,
    face: isNumber,
    value: isNumber,
    kept: isFlag,
    marks: areMarks,
    replacedBy: maybe(isIndex),
    turn: maybe(isIndex),
  };
  const areFaces = listOf((face) => check(face, "a face", { number: maybe(isText), word: maybe(isText) }));
  const part = {
    ...words,
    type: isText,
    text: isText,
    value: isNumber,
    kept: isFlag,
    name: maybe(isText),
    operator: maybe(isText),
    marks: maybe(areMarks),
    pool: maybe(listOf(isNumber)),
    dice: listOf(isIndex),
    faces: maybe(areFaces),
    thing: maybe((thing) => check(thing, "a thing", { faces: areFaces })),
    row: maybe(isText),
    step: maybe(isText),
    tries: maybe(isNumber),
    picked: maybe(isNumber),
    parts: Array.isArray,
  };
  check(roll, "the roll", {
    formula: isText,
    total: isNumber,
    kind: maybe((kind) => ["sum", "count", "check", "word"].includes(kind as string)),
    name: maybe(isText),
    word: maybe(isText),
    call: maybe(isText),
    comment: maybe(isText),
    tally: maybe((tally) => Object(tally) === tally && Object.values(tally as object).every(isNumber)),
    dice: listOf((each) => check(each, "a die", die)),
  });
  // Without recursion, as the JSON may be deeper than the stack.
  const { working } = roll as StoredRoll;
  const unchecked: [part: Part, depth: number][] = working === undefined ? [] : [[working, 1]];
  for (let next = unchecked.pop(); next; next = unchecked.pop()) {
    const [each, depth] = next;
    if (depth > DEEPEST) throw damaged("its working is too deep");
    check(each, "a part of the working", part);
    for (const inner of each.parts) unchecked.push([inner, depth + 1]);
  }
  return roll as StoredRoll;
}
