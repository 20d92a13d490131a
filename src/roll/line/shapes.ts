// What a part of a working will look like in a line, asked of the part and never of the text.
import { isFunction, takesPools } from "../../rules/functions/index.js";
import type { Part, RolledDie } from "../result.js";
import { partsOf } from "../working.js";
import { isUneventful } from "./dice.js";

// The answers for a list longer than this are remembered, as a shortened line is written many times.
const LONG_LIST = 8;

/** Whether a part, or any part inside it, passes a test. */
function anywhere(test: (part: Part) => boolean): (part: Part) => boolean {
  const known = new WeakMap<Part, boolean>();
  return function within(part): boolean {
    if (test(part)) return true;
    const parts = partsOf(part);
    if (parts.length <= LONG_LIST) return parts.some(within);
    const found = known.get(part) ?? parts.some(within);
    known.set(part, found);
    return found;
  };
}

/** Whether it has dice, a variable, a name or a call, so that its text alone does not show its value. */
export const varies: (part: Part) => boolean = /* @__PURE__ */ anywhere(
  ({ type, dice }) => dice.length > 0 || type === "variable" || type === "name" || type === "recipe",
);

export const hasDice: (part: Part) => boolean = /* @__PURE__ */ anywhere(({ dice }) => dice.length > 0);

/** Steps, conditions or arguments, and then a value. */
export function isSequence({ type }: Part): boolean {
  return type === "if" || type === "steps" || type === "recipe";
}

export function isTest({ type }: Part): boolean {
  return type === "comparison" || type === "and" || type === "or" || type === "not";
}

export function isStep({ type, step }: Part): boolean {
  return step !== undefined || type === "let" || type === "set" || type === "repeat";
}

export function isHandFunction({ type, name = "" }: Part): boolean {
  return type === "function" && isFunction(name) && takesPools(name);
}

export function termsOf(part: Part): readonly Part[] {
  const parts = partsOf(part);
  return parts.some(({ aside }) => aside) ? parts.filter(({ aside }) => !aside) : parts;
}

/** The value that a sequence ends in. */
export function mainOf(part: Part): Part | undefined {
  return partsOf(part).findLast(({ aside }) => !aside);
}

/** The value that a sequence ends in, however deep. */
export function endOf(part: Part): Part {
  let end = part;
  while (isSequence(end)) {
    const main = mainOf(end);
    if (!main) break;
    end = main;
  }
  return end;
}

/** The faces that it lists, where they are not its own dice. */
export function listOf({ faces, pool }: Part): Part["faces"] | Part["pool"] {
  return faces ?? pool;
}

/** A number or a word as it was written, which is its own value. */
export function isLiteral(part: Part): boolean {
  const { type, label, text, value } = part;
  if (label) return false;
  return type === "word" || ((type === "number" || type === "negation") && text === `${value}`);
}

/** Whether it is shown as its value and nothing else. */
export function isBare(part: Part): boolean {
  if (part.label) return false;
  switch (part.type) {
    case "number":
    case "word":
    case "name":
    case "variable":
      return partsOf(part).length === 0;
    case "negation":
      return part.value < 0 && partsOf(part).every(isBare);
    case "pool":
      return !listOf(part) && !hasDice(part) && termsOf(part).length > 0 && !partsOf(part).some(isSetting);
    default:
      return isHandFunction(part) && !listOf(part) && !hasDice(part);
  }
}

/** A computed count, a source or a deck that is shown before its term. A name's value has been shown already. */
export function isSetting(part: Part): boolean {
  return part.aside === true && part.type !== "name" && !part.thing && varies(part);
}

/** Whether it is shown as a list of one face, which is its value. */
export function isOneFace(part: Part, dice: readonly RolledDie[]): boolean {
  const { type, value, kept } = part;
  if (part.label || (type !== "dice" && type !== "pool" && type !== "function")) return false;
  if (partsOf(part).some(isSetting)) return false;
  if (part.dice.length === 0) return listOf(part)?.length === 1 && !hasDice(part);
  const die = dice[part.dice[0] as number];
  if (part.dice.length > 1 || !die || die.label || termsOf(part).length > 0) return false;
  return (
    isUneventful(kept ? die : { ...die, kept: true }) && (part.word !== undefined || die.value === value)
  );
}

/** Whether it is shown as dice, then an arrow, then the faces that are left. */
export function hasArrow(part: Part): boolean {
  return listOf(part) !== undefined && (part.type === "group" || hasDice(part));
}

/** Whether it is nothing but dice, which each carry the label round them. */
export function isAllDice(part: Part): boolean {
  const terms = termsOf(part);
  if (terms.length === 0) return part.dice.length > 0;
  const { type } = part;
  const adds = type === "sum" || type === "negation" || type === "group" || type === "times";
  return adds && terms.every(isAllDice);
}

/** Whether a label is the last thing in it. */
export function endsInLabel(part: Part): boolean {
  if (part.label) return true;
  const { type } = part;
  const last = (type === "product" || type === "power" || type === "negation") && partsOf(part).at(-1);
  return last ? endsInLabel(last) : false;
}
