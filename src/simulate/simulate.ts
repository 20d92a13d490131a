import { DiceError } from "../core/errors.js";
import { grouped, quote } from "../core/quote.js";
import { isWholeIn } from "../core/whole.js";
import { type Formula, readingOf } from "../notation/formula.js";
import type { OddsOptions } from "../odds/odds.js";
import type { Random } from "../random/random.js";
import { drawFrom, rollWith } from "../roll/roll.js";

export interface SimulateOptions extends OddsOptions {
  /** The default is 10,000. */
  readonly trials?: number | undefined;
  readonly random?: Random | undefined;
}

/** An estimate, and the interval that holds the truth 95 times in 100. */
export interface Interval {
  readonly estimate: number;
  readonly low: number;
  readonly high: number;
}

export interface Estimate {
  readonly trials: number;
  readonly mean: Interval;
  /** Ascending; only totals that came up. */
  readonly outcomes: readonly { readonly value: number; readonly count: number; readonly chance: Interval }[];
}

export const MAX_TRIALS = 1e9;
const DEFAULT_TRIALS = 10_000;
const MOST_TOTALS = 1_000_000;
const Z = 1.959963984540054;
// Student's t by degrees of freedom, where they are too few for the series below.
const FIRST_T = [Infinity, 12.7062, 4.3027, 3.1824, 2.7764, 2.5706];

/** Rolls a formula many times with the real roller, and keeps only a tally. */
export function simulate(formula: string | Formula, options?: SimulateOptions): Estimate {
  const simulation = new Simulation(formula, options);
  const trials = options?.trials ?? DEFAULT_TRIALS;
  if (!isWholeIn(trials, 1, MAX_TRIALS)) {
    throw new DiceError(
      "INVALID",
      `Trials must be a whole number from 1 to ${grouped(MAX_TRIALS)}, not ${quote(trials)}.`,
    );
  }
  while (simulation.trials < trials) simulation.roll();
  return simulation.estimate();
}

/** A simulation that can be run a little at a time. */
export class Simulation {
  trials = 0;
  readonly #counts = new Map<number, number>();
  readonly #total: () => number;

  constructor(formula: string | Formula, options: SimulateOptions | undefined) {
    const reading = readingOf(formula, options);
    const draw = drawFrom(options?.random);
    this.#total = () => rollWith(reading, draw, options?.variables).total;
  }

  roll(): void {
    const total = this.#total();
    this.#counts.set(total, (this.#counts.get(total) ?? 0) + 1);
    this.trials++;
    if (this.#counts.size <= MOST_TOTALS) return;
    throw new DiceError(
      "LIMIT",
      `A tally holds at most ${grouped(MOST_TOTALS)} different totals. Use fewer trials.`,
    );
  }

  estimate(): Estimate {
    const { trials } = this;
    const counts = [...this.#counts].sort(([a], [b]) => a - b);
    // Measured from the lowest total, so that large totals lose no digits.
    const base = counts[0]?.[0] ?? 0;
    const mean = base + counts.reduce((sum, [value, count]) => sum + (value - base) * count, 0) / trials;
    const squares = counts.reduce((sum, [value, count]) => sum + (value - mean) ** 2 * count, 0);
    const margin =
      trials === 1 ? Infinity : studentT(trials - 1) * Math.sqrt(squares / (trials - 1) / trials);
    return {
      trials,
      mean: { estimate: mean, low: mean - margin, high: mean + margin },
      outcomes: counts.map(([value, count]) => ({ value, count, chance: wilson(count, trials) })),
    };
  }
}

function studentT(freedom: number): number {
  const series = (Z ** 3 + Z) / 4 + (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / 96 / freedom + 2.5558 / freedom ** 2;
  return FIRST_T[freedom] ?? Z + series / freedom;
}

/** Wilson's score interval, which stays inside 0 to 1 and is sound for rare totals. */
export function wilson(count: number, trials: number): Interval {
  const centre = (count + Z ** 2 / 2) / (trials + Z ** 2);
  const margin = (Z * Math.sqrt((count * (trials - count)) / trials + Z ** 2 / 4)) / (trials + Z ** 2);
  return {
    estimate: count / trials,
    low: count === 0 ? 0 : centre - margin,
    high: count === trials ? 1 : centre + margin,
  };
}
