import { DiceError } from "../core/errors.js";
import { ratio } from "../core/fraction.js";
import { type Formula, type ParseOptions, readingOf } from "../notation/formula.js";
import type { Variables } from "../rules/variables.js";
import type { Node } from "../tree/nodes.js";
import { Budget, TooMuchWork } from "./distribution/budget.js";
import { massOf } from "./distribution/distribution.js";
import { Reckoner } from "./evaluate.js";
import { ExactOdds, type Odds } from "./result.js";

export interface OddsOptions extends ParseOptions {
  readonly variables?: Variables | undefined;
}

const MOST_OMITTED = 1e-12;
// Leaves room for several cuts in one formula.
const FIRST_SLACK = MOST_OMITTED / 8;

/** The exact chance of each total. Never an estimate: a formula that is too large is refused. */
export function odds(formula: string | Formula, options?: OddsOptions): Odds {
  return oddsWithin(new Budget(), readingOf(formula, options).tree, options?.variables);
}

export function oddsWithin(budget: Budget, tree: Node, variables: Variables | undefined): Odds {
  try {
    for (let slack = FIRST_SLACK; ; ) {
      const found = new Reckoner(variables, budget, slack).odds(tree);
      const omitted = ratio(found.denominator - massOf(found), found.denominator);
      if (omitted < MOST_OMITTED) return new ExactOdds(found, tree.span, budget);
      slack *= FIRST_SLACK / omitted;
    }
  } catch (error) {
    if (error instanceof TooMuchWork) throw error.at(tree.span);
    throw error instanceof DiceError && !error.span
      ? new DiceError(error.code, error.message, tree.span)
      : error;
  }
}
