import { excerpt, grouped } from "../../core/quote.js";
import { wilson } from "../../simulate/intervals.js";
import { percent } from "./figures.js";
import type { Series } from "./series.js";

/** Why figures are not exact, where they are not. */
export function caveats(series: readonly Series[]): string[] {
  const notes = series.flatMap(({ name, trials, omitted, denominator }) => {
    if (trials) {
      const subject = series.every((each) => each.trials === trials) ? "This" : excerpt(name);
      const { low, estimate } = wilson(trials / 2, trials);
      const margin = `Its chances are good to ${(100 * (estimate - low)).toPrecision(2)} points, 95 times in 100.`;
      return [
        `${subject} is an estimate from ${grouped(trials)} simulated ${trials === 1 ? "roll" : "rolls"}, not exact odds. ${margin}`,
      ];
    }
    return omitted === 0n ? [] : [leftOutNote(omitted, denominator)];
  });
  return [...new Set(notes)];
}

/** Suits an explosion and a loop alike. */
export function leftOutNote(omitted: bigint, denominator: bigint): string {
  return `The rolling can go on without end here, so ≈ marks approximate figures: a chance of ${percent(0n, denominator, omitted)} is left out.`;
}
