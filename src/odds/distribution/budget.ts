import { DiceError, type Span } from "../../core/errors.js";
import type { Exact } from "../../core/exact.js";
import { BYTES, fractionWork, WORK } from "./work.js";

export const MOST_WORK = 8e8;
const MOST_EFFORT = 100;
const BYTES_PER_EFFORT = 2e8;
const MOST_BYTES = 6e8;
// A quarter of the longest bigint that V8 allows.
const LONGEST_WHOLE = 2 ** 22;
// A forecast of so many times what is left is not waited for.
const HOPELESS = 3;
// A forecast leaves out the work that would follow, so more than it is offered.
const MARGIN = 2;
const WORK_PER_REPORT = MOST_WORK / 20;

export class TooMuchWork extends DiceError {
  readonly #effortMayDo: boolean;
  readonly #effort: number | undefined;

  constructor(span?: Span, effortMayDo = true, effort?: number) {
    const about = effort === undefined ? "" : ` (try ${effort})`;
    const ways = effortMayDo ? `. More effort may do it${about}, or` : " at any effort, but";
    super("LIMIT", `This is too large to work out exactly${ways} you can simulate it for an estimate.`, span);
    this.#effortMayDo = effortMayDo;
    this.#effort = effort;
  }

  get effortMayDo(): boolean {
    return this.#effortMayDo;
  }

  /** About how much effort would do, where that can be foreseen. */
  get effort(): number | undefined {
    return this.#effort;
  }

  /** The same refusal, pointing at some text. */
  at(span: Span): TooMuchWork {
    return new TooMuchWork(span, this.#effortMayDo, this.#effort);
  }
}

/**
 * One for each call of `odds`. Work and memory are counted, never measured, so that every machine gives the
 * same answer. The primitives in this folder pay for themselves; a method adds only `step`, `addCase`
 * and `reckon` for its own loops.
 */
export class Budget {
  readonly #effort: number;
  readonly #report: ((spent: number) => void) | undefined;
  #spent = 0;
  #limit: number;
  #nextReport: number;
  #bytes = 0;
  #room: number;

  /**
   * `effort` multiplies the work, and the memory up to a cap. One below 1 is for odds that are wanted only
   * if they come cheaply. `report` is told now and then how much has been spent, from 0 to 1.
   */
  constructor(effort = 1, report?: (spent: number) => void) {
    this.#effort = effort;
    this.#report = report;
    this.#limit = effort * MOST_WORK;
    this.#nextReport = report ? WORK_PER_REPORT : Infinity;
    this.#room = Math.min(Math.max(effort, 1) * BYTES_PER_EFFORT, MOST_BYTES);
  }

  /** Steps of bookkeeping, each about one look-up in a map or one small object. */
  step(count = 1): void {
    this.spend(count * WORK.step);
  }

  /** Setting up, keying and filing one case or state that has so many parts. */
  addCase(parts = 0): void {
    this.spend(WORK.case + parts * WORK.partOfCase);
    this.hold(BYTES.case + parts * BYTES.partOfCase);
  }

  /** Arithmetic on a value, which costs more if it is a fraction. */
  reckon(value: Exact): void {
    if (typeof value !== "number") this.spend(fractionWork(value));
  }

  /** Runs some work of which nothing stays in memory but the result, for which the caller then answers. */
  briefly<Result>(work: () => Result): Result {
    const before = this.#bytes;
    const result = work();
    this.#bytes = before;
    return result;
  }

  /** Runs some work on a part of what is left, and gives undefined if that is too little. */
  attempt<Result>(part: number, work: () => Result): Result | undefined {
    const [limit, bytes] = [this.#limit, this.#bytes];
    this.#limit = this.#spent + (limit - this.#spent) * part;
    try {
      return work();
    } catch (error) {
      if (!(error instanceof TooMuchWork)) throw error;
      this.#bytes = bytes;
      return undefined;
    } finally {
      this.#limit = limit;
    }
  }

  /**
   * Takes steps of which the later cost no less than the earlier, so that the cost of them all can be foreseen.
   * A refusal then says how much effort is needed, and one that is sure to come does not wait for the budget's end.
   */
  steadily<Each>(steps: readonly Each[], take: (step: Each) => void): void {
    const start = this.#spent;
    let begun = 0;
    const forecast = (): number => start + ((this.#spent - start) * steps.length) / begun;
    try {
      for (const step of steps) {
        begun++;
        take(step);
        if (this.#spent - start > MOST_WORK && forecast() > HOPELESS * this.#limit) throw new TooMuchWork();
      }
    } catch (error) {
      if (!(error instanceof TooMuchWork) || !error.effortMayDo) throw error;
      throw this.#refusal(Math.max(forecast() / MOST_WORK, (error.effort ?? 0) / MARGIN));
    }
  }

  /** Ends all limits, for look-ups in work that has been paid for. */
  lift(): void {
    this.#limit = Infinity;
    this.#room = Infinity;
    this.#nextReport = Infinity;
  }

  /** For the primitives, as is all below. Work is paid for before it is done. */
  spend(work: number): void {
    const spent = this.#spent + work;
    if (!(spent <= this.#limit)) throw this.#refusal(spent / MOST_WORK);
    this.#spent = spent;
    if (spent < this.#nextReport) return;
    this.#nextReport = spent + WORK_PER_REPORT;
    this.#report?.(spent / (this.#effort * MOST_WORK));
  }

  /** Listing so many values, each with a weight of so many words, at so much more work for each. */
  store(values: number, words: number, work = 0): void {
    this.#checkBytes(values * (BYTES.value + BYTES.word * words), MOST_BYTES);
    this.spend(values * (WORK.storedValue + WORK.storedWord * words + work));
    this.holdValues(values, words);
  }

  holdValues(values: number, words: number): void {
    this.hold(values * (BYTES.value + BYTES.word * words));
  }

  hold(bytes: number): void {
    this.#checkBytes(bytes, this.#room);
    this.#bytes += bytes;
  }

  /** Checks that there is room for a passing list, and for the few that it is made from. */
  fit(values: number, words: number): void {
    this.#checkBytes(BYTES.listsAtOnce * values * (BYTES.coefficient + BYTES.word * words), this.#room);
  }

  /** Checks that one bigint can be so long. */
  fitWhole(words: number): void {
    if (!(words <= LONGEST_WHOLE)) throw new TooMuchWork(undefined, false);
  }

  #checkBytes(more: number, most: number): void {
    const bytes = this.#bytes + more;
    if (!(bytes <= Math.max(most, this.#room)))
      throw this.#refusal(bytes <= MOST_BYTES ? bytes / BYTES_PER_EFFORT : Infinity);
  }

  #refusal(least: number): TooMuchWork {
    if (!(least <= MOST_EFFORT)) return new TooMuchWork(undefined, false);
    // A need that is barely more than the budget only shows where the work was stopped.
    const isKnown = least > 1.1 * this.#effort && least > 1;
    return new TooMuchWork(
      undefined,
      true,
      isKnown ? Math.min(Math.ceil(MARGIN * least), MOST_EFFORT) : undefined,
    );
  }
}
