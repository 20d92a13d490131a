import { ratio } from "../../core/fraction.js";
import { type Distribution, massOf } from "../distribution/distribution.js";

const MOST_OMITTED = 1e-12;
// Leaves room for several cuts in one formula.
export const FIRST_SLACK = MOST_OMITTED / 8;

/** Cuts endless chains later and later, until little enough is left out. */
export function withinCut(odds: (slack: number) => Distribution): Distribution {
  for (let slack = FIRST_SLACK; ; ) {
    const found = odds(slack);
    const missing = found.denominator - massOf(found);
    const omitted = missing === 0n ? 0 : ratio(missing, found.denominator);
    if (omitted < MOST_OMITTED) return found;
    slack *= FIRST_SLACK / omitted;
  }
}
