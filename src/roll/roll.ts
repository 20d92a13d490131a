import { DiceError } from "../core/errors.js";
import { type Formula, type ParseOptions, readingOf } from "../notation/formula.js";
import { checkOneResult, type Reading } from "../notation/reading.js";
import { type Ready, type Variables, withVariables } from "../notation/variables.js";
import { drawFace, type Random } from "../random/random.js";
import { secureFace } from "../random/secure.js";
import { ResultRoll } from "./finished-roll.js";
import { rollPlainSum } from "./plain-sum.js";
import { type Face, RealDice } from "./real-dice.js";
import type { Roll } from "./result.js";
import { type Rolled, type RolledResult, rollRule } from "./results.js";
import { Roller, type RollerOptions } from "./roller.js";
import type { Draw } from "./throws.js";

export interface RollOptions extends ParseOptions, RollerOptions {
  readonly random?: Random | undefined;
  /** What real dice and cards show, in the order drawn, in place of `random`. */
  readonly faces?: readonly Face[] | undefined;
  readonly variables?: Variables | undefined;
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
  return rollPlainSum(reading, options?.variables, drawFrom(options?.random), options);
}

function rollReading(reading: Reading, options: RollOptions | undefined): Roll[] {
  const ready = withVariables(reading, options?.variables);
  if (options?.faces === undefined) return rollWith(ready, drawFrom(options?.random), options);
  return withRealDice(options.faces, options, (draw) => rollWith(ready, draw, options));
}

/** Every face must be used, and no more. */
export function withRealDice<Result>(
  faces: readonly Face[],
  { random }: RollOptions,
  rollBy: (draw: Draw) => Result,
): Result {
  if (random !== undefined) throw new DiceError("INVALID", "Give faces or random, not both.");
  const dice = new RealDice(faces);
  const result = rollBy(dice.draw);
  dice.checkAllUsed();
  return result;
}

export function rollWith(ready: Ready, draw: Draw, options?: RollerOptions): Roll[] {
  return rollsOf(ready, rollRule(new Roller(ready, draw, options)));
}

export function rollsOf({ reading }: Ready, { results }: Rolled): Roll[] {
  if (results.length === 1) return [new ResultRoll(reading, results[0] as RolledResult)];
  return results.map((result) => new ResultRoll(reading, result));
}

const drawSecurely: Draw = ({ sides }) => secureFace(sides);

export function drawFrom(random: Random | undefined): Draw {
  if (random === undefined) return drawSecurely;
  if (typeof random?.face === "function") return ({ sides }) => drawFace(random, sides);
  throw new DiceError("INVALID", "A random source needs a face(sides) function.");
}
