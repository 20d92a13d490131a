import { percent } from "../../core/figures.js";
import type { Fraction } from "../../core/fraction.js";
import { excerpt, grouped } from "../../core/quote.js";
import { wilson } from "../../simulate/intervals.js";
import type { Series } from "./series.js";

export const BEST_PLAY = "These are the odds under best play.";

/** What the odds of some results rest on: a condition, or best play. */
export function premises(series: readonly Series[]): string[] {
  const notes = series.map(premiseOf);
  if (notes.every((note) => note === notes[0])) return notes[0] ? [notes[0]] : [];
  return series.flatMap(({ name }, index) => (notes[index] ? `${excerpt(name)}: ${notes[index]}` : []));
}

function premiseOf({ given, bestPlay }: Series): string | undefined {
  return given ? givenNote(given.text) : bestPlay ? BEST_PLAY : undefined;
}

export function givenNote(chance: string): string {
  return `These are the odds given a condition, whose own chance is ${chance}.`;
}

/** Why figures are not exact, where they are not. */
export function caveats(series: readonly Series[]): string[] {
  const estimates = series.flatMap(({ name, trials }) => {
    if (!trials) return [];
    const subject = series.every((each) => each.trials === trials) ? "This" : excerpt(name);
    const { low, estimate } = wilson(trials / 2, trials);
    const margin = `Its chances are good to ${(100 * (estimate - low)).toPrecision(2)} points, 95 times in 100.`;
    return `${subject} is an estimate from ${grouped(trials)} simulated ${trials === 1 ? "roll" : "rolls"}, not exact odds. ${margin}`;
  });
  const omitted = series.map(({ omitted, denominator }) => ({ numerator: omitted, denominator }));
  return [...new Set(estimates), ...leftOutNotes(omitted)];
}

/** One note for the largest chance that is left out, by an explosion or a loop, if any is. */
export function leftOutNotes(omitted: readonly Pick<Fraction, "numerator" | "denominator">[]): string[] {
  const { numerator, denominator } = omitted.reduce(
    (most, each) => (each.numerator * most.denominator > most.numerator * each.denominator ? each : most),
    { numerator: 0n, denominator: 1n },
  );
  if (numerator === 0n) return [];
  return [
    `The rolling can go on and on here, so ≈ marks approximate figures: a chance of ${percent(0n, denominator, numerator)} is left out.`,
  ];
}
