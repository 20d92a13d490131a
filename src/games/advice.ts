// Which dice of a cup to freeze.
import { DiceError } from "../core/errors.js";
import { Fraction } from "../core/fraction.js";
import { quote } from "../core/quote.js";
import { isWholeIn } from "../core/whole.js";
import type { Recipes } from "../notation/recipes/recipes.js";
import type { Variables } from "../notation/variables.js";
import { type Budget, TooMuchWork } from "../odds/distribution/budget.js";
import { handMeans } from "../odds/hand-means.js";
import { budgetFor } from "../odds/odds.js";
import { type Kind, kindOf, type Type } from "../tree/types.js";
import { Holds, holdCount } from "./holds.js";
import { scoringOf } from "./scoring.js";
import { holdWorths, type MeanOf } from "./turn.js";

export interface AdviceOptions {
  /** How many more times the dice may be thrown in this turn. Before the first throw, that one counts too. */
  readonly throwsLeft: number;
  readonly variables?: Variables | undefined;
  readonly recipes?: Recipes | undefined;
  /** Multiplies the budget of work, as for `odds`. */
  readonly effort?: number | undefined;
}

export interface Advice {
  /** Indexes among the cup's dice, from 0. */
  readonly freeze: number[];
  /** The mean score, under best play from here on. */
  readonly mean: Fraction;
}

export interface ShownDie {
  readonly sides: number;
  /** None before the first throw. */
  readonly value?: number;
}

/**
 * The `most` best choices that differ in more than which of two like dice is frozen, and the rule's kind. Before
 * the first throw the dice have no values, and the only choice is to throw them all.
 */
export function choicesFor(
  dice: readonly ShownDie[],
  rule: string,
  options: AdviceOptions,
  most: number,
): { kind: Kind; choices: Advice[] } {
  const throwsLeft = options?.throwsLeft;
  const values = dice.flatMap(({ value }) => value ?? []);
  if (!isWholeIn(throwsLeft, 0, Infinity))
    throw new DiceError("INVALID", `throwsLeft must be a whole number from 0, not ${quote(throwsLeft)}.`);
  if (throwsLeft === 0 && values.length < dice.length)
    throw new DiceError("INVALID", "The dice have not been thrown in this turn, and no throw is left.");
  const sides = dice.map((die) => die.sides);
  const { ready, hand } = scoringOf(rule, sides, options.variables, options.recipes);
  const kind = kindOf(ready.types[0] as Type);
  if (kind === "word")
    throw new DiceError("INVALID", "This rule gives a word, and advice needs a score to raise.");
  const budget = budgetFor(options.effort);
  try {
    const meanOf = handMeans(ready, hand, budget);
    if (throwsLeft === 0) return { kind, choices: [{ freeze: [...dice.keys()], mean: meanOf(values) }] };
    return { kind, choices: ranked(dice, throwsLeft, meanOf, budget, most) };
  } catch (error) {
    if (!(error instanceof TooMuchWork)) throw error;
    const effort = error.effortMayDo ? "more effort, " : "";
    throw new DiceError(
      "LIMIT",
      `This is too large to advise on. Try ${effort}fewer dice, sides or throws, or a simpler rule.`,
    );
  }
}

/** Among equal choices, those that freeze more dice come first, and then those that freeze earlier ones. */
function ranked(
  dice: readonly ShownDie[],
  throws: number,
  meanOf: MeanOf,
  budget: Budget,
  most: number,
): Advice[] {
  const sides = dice.map((die) => die.sides);
  budget.addCase(holdCount(sides));
  const holds = new Holds(sides);
  const freezes = new Map<number, number[]>([[0, []]]);
  for (const [index, { sides, value }] of dice.entries()) {
    for (const [hold, freeze] of value === undefined ? [] : [...freezes]) {
      const next = holds.with(hold, sides, value as number);
      if (!freezes.has(next)) freezes.set(next, [...freeze, index]);
    }
  }
  const { worths, denominator } = holdWorths(holds, meanOf, throws, budget);
  const earlier = (a: number[], b: number[]): number =>
    a.map((index, at) => index - (b[at] as number)).find(Boolean) ?? 0;
  return [...freezes]
    .map(([hold, freeze]) => ({ freeze, worth: worths(hold) }))
    .sort(
      (a, b) => Number(b.worth - a.worth) || b.freeze.length - a.freeze.length || earlier(a.freeze, b.freeze),
    )
    .slice(0, most)
    .map(({ freeze, worth }) => ({ freeze, mean: new Fraction(worth, denominator) }));
}
