// Which dice to freeze: work back from the last throw, taking the best hold at each.
import { DiceError } from "../core/errors.js";
import { Fraction } from "../core/fraction.js";
import { quote } from "../core/quote.js";
import { isWholeIn } from "../core/whole.js";
import type { Variables } from "../notation/variables.js";
import { type Budget, TooMuchWork } from "../odds/distribution/budget.js";
import { lcm } from "../odds/distribution/weights.js";
import { handMeans } from "../odds/hand-means.js";
import { budgetFor } from "../odds/odds.js";
import { type Kind, kindOf, type Type } from "../tree/types.js";
import { Holds, holdCount } from "./holds.js";
import { scoringOf } from "./scoring.js";

export interface AdviceOptions {
  /** How many more times the dice may be thrown in this turn. */
  readonly throwsLeft: number;
  readonly variables?: Variables | undefined;
  /** Multiplies the budget of work, as for `odds`. */
  readonly effort?: number | undefined;
}

export interface Advice {
  /** Places among the cup's dice, from 0. */
  readonly freeze: number[];
  /** The mean score, under best play from here on. */
  readonly mean: Fraction;
}

export interface ShownDie {
  readonly sides: number;
  readonly value: number;
}

/** The worth of each hold, over one denominator. */
interface Worths {
  readonly worths: readonly bigint[];
  readonly denominator: bigint;
}

// Weights this many bits long cost as much again as short ones.
const LONG_WEIGHT = 500;

/** The `most` best choices that differ in more than which of two like dice is frozen, and the rule's kind. */
export function choicesFor(
  dice: readonly ShownDie[],
  rule: string,
  options: AdviceOptions,
  most: number,
): { kind: Kind; choices: Advice[] } {
  const throwsLeft = options?.throwsLeft;
  if (!isWholeIn(throwsLeft, 0, Infinity))
    throw new DiceError("INVALID", `throwsLeft must be a whole number from 0, not ${quote(throwsLeft)}.`);
  const sides = dice.map((die) => die.sides);
  const { ready, hand } = scoringOf(rule, sides, options.variables);
  const kind = kindOf(ready.types[0] as Type);
  if (kind === "word")
    throw new DiceError("INVALID", "This rule gives a word, and advice needs a score to raise.");
  const budget = budgetFor(options.effort);
  try {
    const meanOf = handMeans(ready, hand, budget);
    if (throwsLeft === 0)
      return { kind, choices: [{ freeze: [...dice.keys()], mean: meanOf(dice.map(({ value }) => value)) }] };
    pay(sides, throwsLeft, budget);
    const holds = new Holds(sides);
    return { kind, choices: ranked(dice, holds, worthsOf(holds, sides, meanOf, throwsLeft, budget), most) };
  } catch (error) {
    if (!(error instanceof TooMuchWork)) throw error;
    const effort = error.effortMayDo ? "more effort, " : "";
    throw new DiceError(
      "LIMIT",
      `This is too large to advise on. Try ${effort}fewer dice, sides or throws, or a simpler rule.`,
    );
  }
}

/** For all but the scores, before anything is listed. */
function pay(sides: readonly number[], throws: number, budget: Budget): void {
  const holds = holdCount(sides);
  const faces = [...new Set(sides)].reduce((sum, size) => sum + size, 0);
  const bits = throws * sides.reduce((sum, size) => sum + Math.log2(size), 0);
  budget.step(holds * faces * (2 + throws * (1 + bits / LONG_WEIGHT)) + bits ** 2 / LONG_WEIGHT);
  budget.holdValues(holds * (2 + faces / 8), bits / 64);
}

/** What each hold is worth before a throw, with so many throws to come. */
function worthsOf(
  holds: Holds,
  sides: readonly number[],
  meanOf: (values: number[]) => Fraction,
  throws: number,
  budget: Budget,
): Worths {
  const larger = Array.from({ length: holds.count }, (_, hold) => holds.larger(hold));
  const means = larger.map(({ length }, hold) => (length === 0 ? meanOf(holds.values(hold)) : undefined));
  const common = [...new Set(means.map((mean) => mean?.denominator ?? 1n))].reduce((a, b) =>
    lcm(a, b, budget),
  );
  const falls = sides.reduce((product, size) => product * BigInt(size), 1n);
  const worths = means.map((mean) => (mean ? mean.numerator * (common / mean.denominator) : 0n));
  for (let thrown = 0; thrown < throws; thrown++) {
    // After a throw, a hand is worth its best hold.
    for (let hold = 0; thrown > 0 && hold < holds.count; hold++) {
      const worth = worths[hold] as bigint;
      for (const faces of larger[hold] as number[][])
        for (const next of faces) if (worth > (worths[next] as bigint)) worths[next] = worth;
    }
    // Before one, a hold is worth the mean of what one more die makes of it. Scaled so, each mean is whole.
    for (let hold = holds.count - 1; hold >= 0; hold--) {
      const faces = larger[hold]?.[0];
      worths[hold] = faces
        ? faces.reduce((sum, next) => sum + (worths[next] as bigint), 0n) / BigInt(faces.length)
        : (worths[hold] as bigint) * falls;
    }
  }
  return { worths, denominator: common * falls ** BigInt(throws) };
}

/** Among equal choices, those that freeze more dice come first, and then those that freeze earlier ones. */
function ranked(
  dice: readonly ShownDie[],
  holds: Holds,
  { worths, denominator }: Worths,
  most: number,
): Advice[] {
  const choices = new Map<number, number[]>([[0, []]]);
  for (const [place, { sides, value }] of dice.entries()) {
    for (const [hold, freeze] of [...choices]) {
      const next = holds.with(hold, sides, value);
      if (!choices.has(next)) choices.set(next, [...freeze, place]);
    }
  }
  const earlier = (a: number[], b: number[]): number =>
    a.map((place, at) => place - (b[at] as number)).find(Boolean) ?? 0;
  return [...choices]
    .map(([hold, freeze]) => ({ freeze, worth: worths[hold] as bigint }))
    .sort(
      (a, b) => Number(b.worth - a.worth) || b.freeze.length - a.freeze.length || earlier(a.freeze, b.freeze),
    )
    .slice(0, most)
    .map(({ freeze, worth }) => ({ freeze, mean: new Fraction(worth, denominator) }));
}
