import { DiceError, type Span } from "../../core/errors.js";
import { BYTES, WORK } from "./work.js";

export const MOST_WORK = 8e8;
const MOST_SHARE = 100;
const BYTES_PER_SHARE = 2e8;
const MOST_BYTES = 6e8;
// A quarter of the longest bigint that V8 allows. Printing one to unpack it takes twice its room again.
const LONGEST_WHOLE = 2 ** 22;

export class TooMuchWork extends DiceError {
  readonly #effortMayDo: boolean;

  constructor(span?: Span, effortMayDo = true) {
    const ways = effortMayDo ? ". More effort may do it, or" : " at any effort, but";
    super("LIMIT", `This is too large to work out exactly${ways} you can simulate it for an estimate.`, span);
    this.#effortMayDo = effortMayDo;
  }

  get effortMayDo(): boolean {
    return this.#effortMayDo;
  }

  /** The same refusal, pointing at some text. */
  at(span: Span): TooMuchWork {
    return new TooMuchWork(span, this.#effortMayDo);
  }
}

/**
 * One for each call of `odds`. Work and memory are counted, never measured, so that every machine gives the
 * same answer. The primitives in this folder pay for themselves; a method adds only `step` and `addCase`
 * for its own loops.
 */
export class Budget {
  #left: number;
  /** What more effort could add. */
  readonly #reserve: number;
  readonly #room: number;
  #bytes = 0;

  /**
   * `share` multiplies the work, and the memory up to a cap. One below 1 is for odds that are wanted only
   * if they come cheaply.
   */
  constructor(share = 1) {
    this.#left = share * MOST_WORK;
    this.#reserve = (MOST_SHARE - share) * MOST_WORK;
    this.#room = Math.min(Math.max(share, 1) * BYTES_PER_SHARE, MOST_BYTES);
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

  /** Runs some work of which nothing stays in memory but the result, for which the caller then answers. */
  briefly<Result>(work: () => Result): Result {
    const before = this.#bytes;
    const result = work();
    this.#bytes = before;
    return result;
  }

  /** Runs some work on a share of what is left, and gives undefined if that is too little. */
  attempt<Result>(share: number, work: () => Result): Result | undefined {
    const [keptBack, bytes] = [this.#left * (1 - share), this.#bytes];
    this.#left -= keptBack;
    try {
      return work();
    } catch (error) {
      if (!(error instanceof TooMuchWork)) throw error;
      this.#bytes = bytes;
      return undefined;
    } finally {
      this.#left += keptBack;
    }
  }

  /** For the primitives, as is all below. Work is paid for before it is done. */
  spend(work: number): void {
    if (!(work <= this.#left)) throw new TooMuchWork(undefined, work <= this.#left + this.#reserve);
    this.#left -= work;
  }

  /** Listing so many values, each with a weight of so many words. */
  store(values: number, words: number): void {
    this.holdValues(values, words);
    this.spend(values * (WORK.storedValue + WORK.storedWord * words));
  }

  holdValues(values: number, words: number): void {
    this.hold(values * (BYTES.value + BYTES.word * words));
  }

  hold(bytes: number): void {
    this.#bytes += bytes;
    if (!(this.#bytes <= this.#room)) throw new TooMuchWork(undefined, this.#bytes <= MOST_BYTES);
  }

  /** Checks that there is room for a passing list, and for the few that it is made from. */
  fit(values: number, words: number): void {
    const bytes = BYTES.listsAtOnce * values * (BYTES.coefficient + BYTES.word * words);
    this.hold(bytes);
    this.#bytes -= bytes;
  }

  /** Checks that one bigint can be so long. */
  fitWhole(words: number): void {
    if (!(words <= LONGEST_WHOLE)) throw new TooMuchWork(undefined, false);
  }
}
