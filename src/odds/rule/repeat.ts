// A repeat's expressions as the rounds of a loop, whose states are lists of the values of names.
import type { Exact } from "../../core/exact.js";
import { remembered } from "../../core/remembered.js";
import { asDistribution, conditionedOn, type Open } from "../distribution/conditioned.js";
import { mapped } from "../distribution/distribution.js";
import type { Evaluation } from "./evaluation.js";
import type { Expression, Repeat, Slot } from "./expression.js";
import { alwaysEnds, ended, loopOdds, type Round } from "./loop.js";

export function repeatOdds(
  { parts, span }: Expression,
  { slots, reads, steers }: Repeat,
  evaluator: Evaluation,
): Open {
  const [first, body, test, steering] = parts as [Expression, Expression, Expression, Expression?];
  const { budget, lists } = evaluator;

  function some(list: Exact, from: readonly Slot[], wanted: readonly Slot[]): number {
    if (from.length === wanted.length) return list as number;
    budget.step((from.length * wanted.length) / 20);
    return evaluator.listOf(lists.get(list).filter((_, place) => wanted.includes(from[place] as Slot)));
  }

  function roundOf(round: Expression, given: readonly Slot[], read: readonly Slot[]): Round {
    const tested = remembered((list: Exact): Open => {
      evaluator.name(given, lists.get(list));
      const next = (stops: Exact): number => (stops === 0 ? some(list, given, read) : ended(list as number));
      return conditionedOn(evaluator.odds(test), next, budget);
    });
    return (state) => {
      budget.addCase();
      evaluator.name(read, lists.get(state));
      return asDistribution(conditionedOn(evaluator.odds(round), tested, budget));
    };
  }

  const starts = asDistribution(evaluator.odds(first));
  // The names that steer the test have few states where a running total has no end of them.
  const steered = reads.filter((slot) => steers.includes(slot));
  const mayEnd =
    !steering ||
    steered.length === reads.length ||
    alwaysEnds(
      mapped(starts, (list) => some(list, reads, steered), budget),
      roundOf(steering, steers, steered),
      budget,
    );
  const last = loopOdds(starts, roundOf(body, slots, reads), mayEnd, evaluator.slack, budget, span);
  return slots.length === 1 ? mapped(last, (list) => lists.get(list)[0] as Exact, budget) : last;
}
