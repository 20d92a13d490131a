import type { Exact } from "../../core/exact.js";
import type { Budget } from "../distribution/budget.js";
import { conditioned, type Open } from "../distribution/conditioned.js";
import { type Distribution, mapped, massOf, split } from "../distribution/distribution.js";

/** The hands of dice that are each rerolled until they differ from those before. Hands go by their numbers. */
export function differentHands(
  die: Distribution,
  count: number,
  numberOf: (values: readonly Exact[]) => number,
  valuesOf: (hand: unknown) => readonly Exact[],
  budget: Budget,
): Open {
  function withOneMore([hand]: readonly Exact[]): Distribution {
    const values = valuesOf(hand);
    const [, others] = split(die, (value) => values.includes(value), budget);
    return mapped(
      { ...others, denominator: massOf(others) },
      (value) => numberOf([...values, value]),
      budget,
    );
  }
  let hands: Open = numberOf([]);
  for (let rolled = 0; rolled < count; rolled++) hands = conditioned([hands], withOneMore, budget);
  return hands;
}
