import { DiceError } from "../core/errors.js";
import { checkNoBareNumber } from "../core/options.js";
import { grouped, quote } from "../core/quote.js";
import { isWholeIn } from "../core/whole.js";
import { type Formula, readingOf } from "../notation/formula.js";
import { checkOneResult, resultsOf } from "../notation/reading.js";
import { type Ready, withVariables } from "../notation/variables.js";
import { rollResults } from "../roll/results.js";
import { checkMaxDice, drawFrom, type RollOptions } from "../roll/roll.js";
import type { Draw } from "../roll/throws.js";
import { isWord, type Type, wordsOf } from "../tree/types.js";
import { type Interval, meanInterval, wilson } from "./intervals.js";

export interface SimulateOptions extends Omit<RollOptions, "faces"> {
  /** The default is 10,000. */
  readonly trials?: number | undefined;
  /** Is called every so often, and after the last trial. It may throw, to stop the simulation. */
  readonly onProgress?: ((done: number, trials: number) => void) | undefined;
}

export interface EstimatedOutcome {
  readonly value: number;
  readonly word?: string;
  readonly count: number;
  readonly chance: Interval;
}

export interface Estimate {
  readonly name?: string;
  readonly trials: number;
  readonly mean: Interval;
  /** Ascending; only totals that came up. */
  readonly outcomes: readonly EstimatedOutcome[];
}

export const MAX_TRIALS = 1e9;
const DEFAULT_TRIALS = 10_000;
const MOST_TOTALS = 1_000_000;
// Progress is reported at each hundredth, and sooner where that is many rolls.
const REPORTS = 100;
const MOST_UNREPORTED = 10_000;

/** Rolls a text with one result many times with the real roller, and keeps only a tally. */
export function simulate(formula: string | Formula, options?: SimulateOptions): Estimate;
export function simulate(formula: string | Formula, options?: SimulateOptions, list?: unknown): Estimate {
  checkNoBareNumber(options, list, "trials");
  checkOneResult(readingOf(formula, options), "Simulate one at a time.");
  const simulation = new Simulation(formula, options);
  const trials = options?.trials ?? DEFAULT_TRIALS;
  const onProgress = options?.onProgress ?? undefined;
  if (!isWholeIn(trials, 1, MAX_TRIALS))
    throw new DiceError(
      "INVALID",
      `Trials must be a whole number from 1 to ${grouped(MAX_TRIALS)}, not ${quote(trials)}.`,
    );
  if (onProgress !== undefined && typeof onProgress !== "function")
    throw new DiceError("INVALID", `onProgress must be a function, not ${quote(onProgress)}.`);
  const stride = Math.min(Math.ceil(trials / REPORTS), MOST_UNREPORTED);
  while (simulation.trials < trials) {
    simulation.roll();
    if (simulation.trials % stride === 0 || simulation.trials === trials)
      onProgress?.(simulation.trials, trials);
  }
  return simulation.estimates()[0] as Estimate;
}

/** A simulation of every result of a text, that can be run a little at a time. */
export class Simulation {
  trials = 0;
  readonly #ready: Ready;
  readonly #draw: Draw;
  readonly #maxDice: number;
  readonly #counts: readonly Map<number, number>[];
  #totals = 0;

  constructor(formula: string | Formula, options: SimulateOptions | undefined) {
    this.#ready = withVariables(readingOf(formula, options), options?.variables);
    this.#draw = drawFrom(options?.random);
    this.#maxDice = checkMaxDice(options?.maxDice);
    this.#counts = this.#ready.types.map(() => new Map());
  }

  roll(): void {
    for (const [place, { total }] of rollResults(this.#ready, this.#draw, this.#maxDice).entries()) {
      const counts = this.#counts[place] as Map<number, number>;
      const before = counts.get(total) ?? 0;
      counts.set(total, before + 1);
      if (before === 0) this.#totals++;
    }
    this.trials++;
    if (this.#totals <= MOST_TOTALS) return;
    throw new DiceError(
      "LIMIT",
      `A tally holds at most ${grouped(MOST_TOTALS)} different totals. Use fewer trials.`,
    );
  }

  /** One for each result. */
  estimates(): Estimate[] {
    const { trials } = this;
    return resultsOf(this.#ready.reading).map(({ name }, place) => {
      const counts = [...(this.#counts[place] ?? [])].sort(([a], [b]) => a - b);
      const type = this.#ready.types[place] as Type;
      const words = isWord(type) ? wordsOf(type) : undefined;
      const outcomes = counts.map(([value, count]) => ({
        value,
        ...(words && { word: words[value - 1] as string }),
        count,
        chance: wilson(count, trials),
      }));
      return { ...(name !== undefined && { name }), trials, mean: meanInterval(counts, trials), outcomes };
    });
  }
}
