import { DiceError, type Span } from "../../core/errors.js";
import { WORK } from "./work.js";

const MOST_WORK = 8e8;

export class TooMuchWork extends DiceError {
  constructor(span?: Span) {
    super("LIMIT", "This is too large to work out exactly, but you can simulate it for an estimate.", span);
  }
}

/**
 * One for each call of `odds`. Work is counted, never timed, so that every machine gives the same answer.
 * The primitives in this folder pay for themselves; a method adds only `step` and `addCase` for its own loops.
 */
export class Budget {
  #left: number;

  /** `share` multiplies the budget. One below 1 is for odds that are wanted only if they come cheaply. */
  constructor(share = 1) {
    this.#left = share * MOST_WORK;
  }

  /** Steps of bookkeeping, each about one look-up in a map or one small object. */
  step(count = 1): void {
    this.spend(count * WORK.step);
  }

  /** Setting up, keying and filing one case or state that has so many parts. */
  addCase(parts = 0): void {
    this.spend(WORK.case + parts * WORK.partOfCase);
  }

  /** For the primitives. Work is paid for before it is done. */
  spend(work: number): void {
    this.#left -= work;
    if (!(this.#left >= 0)) throw new TooMuchWork();
  }

  /** For the primitives: listing so many values, each with a weight of so many words. */
  store(values: number, words: number): void {
    this.spend(values * (WORK.storedValue + WORK.storedWord * words));
  }
}
