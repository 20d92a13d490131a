import { DiceError } from "../core/errors.js";
import { checkNoBareNumber } from "../core/options.js";
import { grouped, quote } from "../core/quote.js";
import { isWholeIn } from "../core/whole.js";
import { type Formula, readingOf } from "../notation/formula.js";
import { checkOneResult, resultsOf } from "../notation/reading.js";
import { type Ready, withVariables } from "../notation/variables.js";
import { rollRule } from "../roll/results.js";
import { drawFrom, type RollOptions } from "../roll/roll.js";
import { Roller, type RollerOptions } from "../roll/roller.js";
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
  /** In a text with `given`, the chance that its conditions hold. Only rolls in which they did are trials. */
  readonly given?: Interval;
}

export const MAX_TRIALS = 1e9;
const DEFAULT_TRIALS = 10_000;
const MOST_TOTALS = 1_000_000;
// Progress is reported at each hundredth, and sooner where that is many rolls.
const REPORTS = 100;
const MOST_UNREPORTED = 10_000;
// Rolls whose conditions fail are work that `trials` did not ask for, so there is a limit on them.
const SPARE_TRIES = 300_000;
const TRIES_PER_TRIAL = 100;

/** Rolls a text with one result many times with the real roller, and keeps only a tally. */
export function simulate(formula: string | Formula, options?: SimulateOptions): Estimate;
export function simulate(formula: string | Formula, options?: SimulateOptions, list?: unknown): Estimate {
  checkNoBareNumber(options, list, "trials");
  checkOneResult(readingOf(formula, options), "Use simulateAll.");
  return estimatesOf(formula, options)[0] as Estimate;
}

/** An estimate for each result of a text, all from the same rolls. */
export function simulateAll(formula: string | Formula, options?: SimulateOptions): Estimate[];
export function simulateAll(
  formula: string | Formula,
  options?: SimulateOptions,
  list?: unknown,
): Estimate[] {
  checkNoBareNumber(options, list, "trials");
  return estimatesOf(formula, options);
}

function estimatesOf(formula: string | Formula, options: SimulateOptions | undefined): Estimate[] {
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
  return simulation.estimates();
}

/** A simulation of every result of a text, that can be run a little at a time. */
export class Simulation {
  trials = 0;
  readonly #ready: Ready;
  readonly #draw: Draw;
  readonly #options: RollerOptions | undefined;
  readonly #counts: readonly Map<number, number>[];
  #totals = 0;
  #tries = 0;

  constructor(formula: string | Formula, options: SimulateOptions | undefined) {
    this.#ready = withVariables(readingOf(formula, options), options?.variables);
    this.#draw = drawFrom(options?.random);
    this.#options = options;
    this.#counts = this.#ready.types.map(() => new Map());
  }

  roll(): void {
    const { results, tries } = rollRule(new Roller(this.#ready, this.#draw, this.#options));
    for (const [index, { total }] of results.entries()) {
      const counts = this.#counts[index] as Map<number, number>;
      const before = counts.get(total) ?? 0;
      counts.set(total, before + 1);
      if (before === 0) this.#totals++;
    }
    this.trials++;
    this.#tries += tries;
    if (this.#tries > SPARE_TRIES + TRIES_PER_TRIAL * this.trials) {
      const rarity = `about once in ${grouped(Math.round(this.#tries / this.trials))} rolls`;
      throw new DiceError("LIMIT", `The conditions hold ${rarity}, which is too seldom for so many trials.`);
    }
    if (this.#totals <= MOST_TOTALS) return;
    throw new DiceError(
      "LIMIT",
      `A tally holds at most ${grouped(MOST_TOTALS)} different totals. Use fewer trials.`,
    );
  }

  /** One for each result. */
  estimates(): Estimate[] {
    const { trials } = this;
    const hasGiven = this.#ready.reading.rule.some(({ type }) => type === "given");
    const given = hasGiven && { given: wilson(trials, this.#tries) };
    return resultsOf(this.#ready.reading).map(({ name }, index) => {
      const counts = [...(this.#counts[index] ?? [])].sort(([a], [b]) => a - b);
      const type = this.#ready.types[index] as Type;
      const words = isWord(type) ? wordsOf(type) : undefined;
      const outcomes = counts.map(([value, count]) => ({
        value,
        ...(words && { word: words[value - 1] as string }),
        count,
        chance: wilson(count, trials),
      }));
      return {
        ...(name !== undefined && { name }),
        trials,
        mean: meanInterval(counts, trials),
        outcomes,
        ...given,
      };
    });
  }
}
