// The fast path, for a plain sum. It keeps only the faces and the values of variables. Anything more that a
// caller asks for comes from giving those to the one roller.
import { holds } from "../core/exact.js";
import { MAX_DICE } from "../core/limits.js";
import { isWholeIn } from "../core/whole.js";
import type { Reading } from "../notation/reading.js";
import { givenFor, type Variables, withNumbers } from "../notation/variables.js";
import { LARGEST_PLAIN } from "../rules/plain-sum.js";
import type { Result } from "../tree/nodes.js";
import type { Kind } from "../tree/types.js";
import { boundsFor, type RollLimits } from "./allowance.js";
import { FinishedRoll } from "./finished-roll.js";
import { type RolledResult, rollRule } from "./results.js";
import { Roller } from "./roller.js";
import type { Draw } from "./throws.js";

// Each die may carry a label as long as the text. Under this product, no roll can pass the limit on its size.
const MOST_DICE_TIMES_LENGTH = 1e6;
const NONE: readonly never[] = [];

/** Undefined, with nothing drawn, unless the text is a plain sum and its variables are whole numbers. */
export function rollPlainSum(
  reading: Reading,
  variables: Variables | undefined,
  draw: Draw,
  limits: RollLimits | undefined,
): FinishedRoll | undefined {
  if (!reading.plain || reading.defaults) return undefined;
  const step = reading.rule[0] as Result;
  const sum = reading.memo.plainSumOf(step.value);
  const { length } = reading.text;
  if (!sum || sum.dice > Math.min(MAX_DICE, MOST_DICE_TIMES_LENGTH / length)) return undefined;
  // A plain sum has fewer steps than characters, so its length stands in for its steps.
  const { maxDice, maxSteps } = boundsFor(limits);
  if (sum.dice > maxDice || length > maxSteps) return undefined;

  let total = sum.bonus;
  let values: number[] | undefined;
  for (const { sign, variable } of sum.variables ?? NONE) {
    const value = givenFor(variable, variables);
    if (!isWholeIn(value, -LARGEST_PLAIN, LARGEST_PLAIN)) return undefined;
    values ??= [];
    values.push(value + 0);
    total += sign * value;
  }
  const shown = Array<number>(sum.dice);
  let drawn = 0;
  for (const { sign, count, faces } of sum.terms) {
    for (let left = count; left > 0; left--) {
      const face = draw(faces, left, "roll", undefined);
      shown[drawn++] = face;
      total += sign * face;
    }
  }
  return sum.comparison
    ? new PlainRoll(reading, "check", Number(holds(total, sum.comparison, 0)), shown, values ?? NONE)
    : new PlainRoll(reading, "sum", total, shown, values ?? NONE);
}

class PlainRoll extends FinishedRoll {
  readonly #reading: Reading;
  readonly #faces: readonly number[];
  /** One for each use of a variable. */
  readonly #values: readonly number[];

  constructor(
    reading: Reading,
    kind: Kind,
    total: number,
    faces: readonly number[],
    values: readonly number[],
  ) {
    super(reading, reading.rule[0] as Result, kind, total);
    this.#reading = reading;
    this.#faces = faces;
    this.#values = values;
  }

  protected override rolled(): RolledResult {
    let [drawn, used] = [0, 0];
    const variable = (): number => this.#values[used++] as number;
    const draw = (): number => this.#faces[drawn++] as number;
    const roller = new Roller(withNumbers(this.#reading, variable), draw, undefined);
    return rollRule(roller).results[0] as RolledResult;
  }
}
