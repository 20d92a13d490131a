// The total of a chain: any number of dice that go on, and then one that ends it.
import { ratio } from "../../core/fraction.js";
import { constant, highestOf, multiplied, plus, sparsest } from "./algebra.js";
import type { Budget } from "./budget.js";
import { certain, Mixture, massOf, reduced, type Share, trimmed } from "./distribution.js";
import { polynomialOf, raised, wholeRange } from "./polynomial.js";
import { constantOf, listed, overBottom } from "./series.js";
import { sum } from "./sums.js";
import { power, times } from "./weights.js";

const LONG_TAIL = 20;
const LONGEST_UNCUT = 30;
// A recurrence takes a step for each of these terms.
const MOST_TERMS = 12;

/** Less a chance of about `slack` in the longest and highest chains. */
export function geometricSum(again: Share, last: Share, slack: number, budget: Budget): Share {
  const goesOn = ratio(massOf(again), again.denominator);
  const longest = Math.max(Math.ceil(Math.log(slack) / Math.log(goesOn)) - 1, 0);
  return byRecurrence(again, last, longest, slack, budget) ?? byLength(again, last, longest, slack, budget);
}

/**
 * The same with nothing cut, where totals from `enough` up need not be told apart: a chain that is sure to reach
 * it is followed no further. Undefined unless every value is positive and the chains are then short.
 */
export function geometricSumUpTo(
  again: Share,
  last: Share,
  enough: number,
  budget: Budget,
): Share | undefined {
  const [step, end] = [wholeRange(again.weights.keys()), wholeRange(last.weights.keys())];
  if (!step || !end || step.low <= 0 || end.low <= 0 || enough > LONGEST_UNCUT * step.low) return undefined;
  const chains = new Mixture(budget);
  let going: Share = certain(0);
  for (let least = 0; least < enough; least += step.low) {
    chains.add(sum(going, last, budget));
    going = sum(going, again, budget);
  }
  return chains.add(going).total();
}

/** For several values that go on, in a few runs and not negative: the sum of A^0 to A^n is (1 - A^(n+1)) / (1 - A). */
function byRecurrence(
  again: Share,
  last: Share,
  longest: number,
  slack: number,
  budget: Budget,
): Share | undefined {
  const [step, end] = again.weights.size > 1 ? [polynomialOf(again), polynomialOf(last)] : [];
  if (!step || !end || step.low < 0 || step.low > LONG_TAIL * step.weights.length * longest) return undefined;
  if (sparsest(step.weights, budget).terms.length > MOST_TERMS) return undefined;
  const scale = power(again.denominator, longest, budget);
  const tooLong = raised(step, longest + 1, 0, budget);
  const top = multiplied(plus(constant(scale * again.denominator), tooLong, budget, -1n), end, budget);
  const bottom = plus(constant(again.denominator), step, budget, -1n);
  const totals = overBottom(top, bottom, highestOf(end) + longest * highestOf(step), budget);
  return listed(
    totals,
    times(scale, last.denominator * constantOf(bottom), budget),
    slack / LONG_TAIL,
    budget,
  );
}

/** For any values: one sum for each length. */
function byLength(again: Share, last: Share, longest: number, slack: number, budget: Budget): Share {
  const chains = new Mixture(budget).add(last);
  // Where a later stage explodes these dice again, their tails would multiply the work.
  const nested = again.weights.size > LONG_TAIL;
  const cut = (part: Share): Share =>
    nested ? reduced(trimmed(part, slack / LONG_TAIL, budget), budget) : part;
  for (let length = 1, longer = last; length <= longest; length++) {
    longer = cut(sum(longer, again, budget));
    chains.add(longer);
  }
  return cut(chains.total());
}
