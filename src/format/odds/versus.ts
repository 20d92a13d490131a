import { chanceInFull, percent } from "../../core/figures.js";
import { contest } from "../../odds/distribution/contest.js";
import type { Series } from "./series.js";

interface Versus {
  readonly higher: bigint;
  readonly equal: bigint;
  readonly lower: bigint;
  readonly denominator: bigint;
}

/** The weights with which the first is higher than, equal to and lower than the second. */
export function versus(first: Series, second: Series): Versus {
  const entries = ({ outcomes }: Series): [number, bigint][] =>
    outcomes.map(({ value, weight }) => [value, weight]);
  return { ...contest(entries(first), entries(second)), denominator: first.denominator * second.denominator };
}

export function versusInWords(first: Series, second: Series): Record<"higher" | "equal" | "lower", string> {
  const { higher, equal, lower, denominator } = versus(first, second);
  const estimated = first.trials ?? second.trials;
  const show = (weight: bigint): string =>
    estimated
      ? `≈ ${percent(weight, denominator).replace(">", "")}`
      : chanceInFull(weight, denominator, denominator - higher - equal - lower);
  return { higher: show(higher), equal: show(equal), lower: show(lower) };
}
