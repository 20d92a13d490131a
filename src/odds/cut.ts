// How much an endless roll may leave out, and the odds under a text's conditions.
import { DiceError, type Span } from "../core/errors.js";
import { Fraction, ratio } from "../core/fraction.js";
import { TooMuchWork } from "./distribution/budget.js";
import type { Distribution } from "./distribution/distribution.js";
import { reductionWork, wordsIn } from "./distribution/work.js";
import { asOdds } from "./expression/conditioned.js";
import type { Evaluator } from "./expression/evaluator.js";
import type { Expression } from "./expression/expression.js";

const MOST_OMITTED = 1e-12;
// Leaves room for several cuts in one text.
export const FIRST_SLACK = MOST_OMITTED / 8;
const LEAST_SLACK = 1e-280;

export interface Conditional<Value> {
  readonly odds: Distribution<Value>;
  /** The chance of the text's conditions, if it has any. */
  readonly given: Fraction | undefined;
}

/**
 * Cuts endless chains later and later, until little enough is left out. An expression gives undefined where a
 * `given` fails, and the first of those is at `given`.
 */
export function withinCut<Value>(
  expression: Expression<Value | undefined>,
  run: Evaluator,
  given: Span | undefined,
): Conditional<Value> {
  for (let slack = FIRST_SLACK; slack > LEAST_SLACK; ) {
    run.cutAt(slack);
    const { weights, omitted, denominator: whole } = asOdds(run.odds(expression));
    const denominator = whole - (weights.get(undefined) ?? 0n);
    if (denominator === 0n) throw new DiceError("INVALID", "No roll can meet this text's conditions.", given);
    const share = omitted === 0n ? 0 : ratio(omitted, denominator);
    if (share < MOST_OMITTED) {
      if (given) run.budget.spend(reductionWork(wordsIn(whole)));
      const kept = given ? new Map([...weights].filter(([value]) => value !== undefined)) : weights;
      const odds = { weights: kept as ReadonlyMap<Value, bigint>, omitted, denominator };
      return { odds, given: given && new Fraction(denominator - omitted, whole) };
    }
    slack *= FIRST_SLACK / share;
  }
  if (!given) throw new TooMuchWork(undefined, false);
  throw new DiceError(
    "LIMIT",
    "This text's conditions never hold, or hold too rarely to be worked out.",
    given,
  );
}
