// The total of a chain: any number of dice that go on, and then one that ends it.
import { ratio } from "../../core/fraction.js";
import { constant, highestOf, multiplied, plus, sparsest } from "./algebra.js";
import type { Budget } from "./budget.js";
import { Mixture, massOf, reduced, type Share, trimmed } from "./distribution.js";
import { polynomialOf, raised } from "./polynomial.js";
import { constantOf, listed, overBottom } from "./series.js";
import { sum } from "./sums.js";
import { power, times } from "./weights.js";

const LONG_TAIL = 20;
// A recurrence takes a step for each of these terms.
const MOST_TERMS = 12;

/** Less a chance of about `slack` in the longest and highest chains. */
export function geometricSum(again: Share, last: Share, slack: number, budget: Budget): Share {
  const goesOn = ratio(massOf(again), again.denominator);
  const longest = Math.max(Math.ceil(Math.log(slack) / Math.log(goesOn)) - 1, 0);
  return byRecurrence(again, last, longest, slack, budget) ?? byLength(again, last, longest, slack, budget);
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
