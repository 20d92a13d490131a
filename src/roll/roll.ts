import { DiceError } from "../core/errors.js";
import { MAX_DICE } from "../core/limits.js";
import { quote } from "../core/quote.js";
import { isWholeIn } from "../core/whole.js";
import { type Formula, type ParseOptions, readingOf } from "../notation/formula.js";
import { checkOneResult, type Reading } from "../notation/reading.js";
import { type Ready, type Variables, withVariables } from "../notation/variables.js";
import { drawFace, type Random } from "../random/random.js";
import { secureFace } from "../random/secure.js";
import { ResultRoll } from "./finished-roll.js";
import { rollPlainSum } from "./plain-sum.js";
import { type Face, RealDice } from "./real-dice.js";
import type { Roll } from "./result.js";
import { type RolledResult, rollResults } from "./results.js";
import type { Draw } from "./throws.js";

export interface RollOptions extends ParseOptions {
  readonly random?: Random | undefined;
  /** What real dice show, in the order drawn, in place of `random`. */
  readonly faces?: readonly Face[] | undefined;
  readonly variables?: Variables | undefined;
  /** The most dice that one roll may draw, extras included. The default is 100,000. */
  readonly maxDice?: number | undefined;
}

/** Rolls a text with one result, or throws a `DiceError` with the cause. */
export function roll(formula: string | Formula, options?: RollOptions): Roll {
  const reading = readingOf(formula, options);
  checkOneResult(reading, "Use rollAll.");
  return rollQuickly(reading, options) ?? (rollReading(reading, options)[0] as Roll);
}

/** Rolls a text once, and gives each of its results. */
export function rollAll(formula: string | Formula, options?: RollOptions): Roll[] {
  const reading = readingOf(formula, options);
  const quick = rollQuickly(reading, options);
  return quick ? [quick] : rollReading(reading, options);
}

function rollQuickly(reading: Reading, options: RollOptions | undefined): Roll | undefined {
  if (options?.faces !== undefined) return undefined;
  return rollPlainSum(reading, options?.variables, drawFrom(options?.random), checkMaxDice(options?.maxDice));
}

function rollReading(reading: Reading, options: RollOptions | undefined): Roll[] {
  const maxDice = checkMaxDice(options?.maxDice);
  const ready = withVariables(reading, options?.variables);
  if (options?.faces === undefined) return rollWith(ready, drawFrom(options?.random), maxDice);
  if (options.random !== undefined) throw new DiceError("INVALID", "Give faces or random, not both.");
  const dice = new RealDice(options.faces);
  const rolls = rollWith(ready, dice.draw, maxDice);
  dice.checkAllUsed();
  return rolls;
}

export function rollWith(ready: Ready, draw: Draw, maxDice = MAX_DICE): Roll[] {
  const results = rollResults(ready, draw, maxDice);
  if (results.length === 1) return [new ResultRoll(ready.reading, results[0] as RolledResult)];
  return results.map((result) => new ResultRoll(ready.reading, result));
}

export function checkMaxDice(maxDice: number | undefined): number {
  if (maxDice === undefined || maxDice === null) return MAX_DICE;
  if (isWholeIn(maxDice, 0, Number.MAX_SAFE_INTEGER)) return maxDice;
  throw new DiceError("INVALID", `maxDice must be a whole number, not ${quote(maxDice)}.`);
}

const drawSecurely: Draw = ({ sides }) => secureFace(sides);

export function drawFrom(random: Random | undefined): Draw {
  if (random === undefined) return drawSecurely;
  if (typeof random?.face === "function") return ({ sides }) => drawFace(random, sides);
  throw new DiceError("INVALID", "A random source needs a face(sides) function.");
}
