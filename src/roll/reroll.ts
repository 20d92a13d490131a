// Throws some of a finished roll's dice again, and works the rule out afresh.
import { DiceError } from "../core/errors.js";
import { checkOptions } from "../core/options.js";
import { quote } from "../core/quote.js";
import { isWholeIn } from "../core/whole.js";
import { type ParseOptions, readingOf } from "../notation/formula.js";
import { resultsOf } from "../notation/reading.js";
import { type Ready, withVariables } from "../notation/variables.js";
import type { Result } from "../tree/nodes.js";
import type { Type } from "../tree/types.js";
import { recalled, variablesIn } from "./recall.js";
import type { Roll, StoredRoll } from "./result.js";
import { rollRule } from "./results.js";
import { drawFrom, type RollOptions, rollsOf, withRealDice } from "./roll.js";
import { Rerolling } from "./slots.js";
import { checkRoll } from "./stored.js";
import type { Draw } from "./throws.js";

/** `random` or `faces` gives the new dice. A variable is needed only if the first roll did not reach it. */
export type RerollOptions = Omit<RollOptions, keyof ParseOptions>;

/** A new roll, in which the dice at these indexes of `roll.dice` are thrown again and all others keep their faces. */
export function reroll(roll: StoredRoll, indexes: readonly number[], options?: RerollOptions): Roll;
/** For the results of `rollAll`, which change together. A die that several share has its index in the first. */
export function reroll(
  rolls: readonly StoredRoll[],
  indexes: readonly number[],
  options?: RerollOptions,
): Roll[];
export function reroll(
  given: StoredRoll | readonly StoredRoll[],
  indexes: readonly number[],
  options?: RerollOptions,
): Roll | Roll[] {
  checkOptions(options, "random");
  const rolls = Array.isArray(given) ? Array.from(given, checkRoll) : [checkRoll(given)];
  const [first] = rolls;
  if (!first || rolls.some(({ formula }) => formula !== first.formula))
    throw new DiceError("INVALID", "reroll takes a roll, or the results of one call of rollAll.");
  const reading = readingOf(first.formula, undefined);
  // A sheet may have changed since, and the roll must not change with it.
  const ready = withVariables(reading, { ...options?.variables, ...variablesIn(rolls) });
  const { root, slots, results } = recalled(ready, rolls, options);
  if (!Array.isArray(indexes))
    throw new DiceError("INVALID", `The indexes are a list, not ${quote(indexes)}.`);
  const dice = slots.length === 1 ? "1 die" : `${slots.length} dice`;
  for (const index of indexes) {
    const slot = isWholeIn(index, 0, slots.length - 1) && slots[index];
    if (!slot) {
      // A player counts from 1.
      const number = Number.isSafeInteger(index) && index >= 0 ? `, which is die number ${index + 1}` : "";
      throw new DiceError(
        "INVALID",
        `This roll has ${dice}, and none has the index ${quote(index)}${number}.`,
      );
    }
    slot.shown = undefined;
  }
  const wanted = withResults(ready, results);
  const rollBy = (draw: Draw): Roll[] =>
    rollsOf(wanted, rollRule(new Rerolling(wanted, draw, options, root, slots)));
  const rerolled = options?.faces
    ? withRealDice(options.faces, options, rollBy)
    : rollBy(drawFrom(options?.random));
  // The formula has a recipe's results spelled out, and so no longer says which call gave them.
  const calls = new Map(rolls.map(({ name, call }) => [name, call]));
  for (const each of rerolled) if (calls.get(each.name)) Object.assign(each, { call: calls.get(each.name) });
  return Array.isArray(given) ? rerolled : (rerolled[0] as Roll);
}

/** Without the results that the caller did not give, whose dice are not known. */
function withResults(ready: Ready, results: ReadonlySet<Result>): Ready {
  const { reading, types } = ready;
  const all = resultsOf(reading);
  if (results.size === all.length) return ready;
  return {
    ...ready,
    reading: { ...reading, rule: reading.rule.filter((step) => step.type !== "result" || results.has(step)) },
    types: all.flatMap((result, index) => (results.has(result) ? [types[index] as Type] : [])),
  };
}
