// The limits of one roll. Each is checked before the work is done.
import { DiceError, type Span } from "../core/errors.js";
import type { Exact } from "../core/exact.js";
import { abs } from "../core/fraction.js";
import { MAX_DICE, tooManyDice, tooManyModifiers } from "../core/limits.js";
import type { Term } from "../tree/nodes.js";

// Thousands of modifiers or braces on 100,000 dice would hold up a bot for minutes.
const MODIFIERS_PER_DIE = 12;
const SHORT = 2n ** 32n;

/** The size of a result is about the length of its JSON. Bounding it bounds the time that a rule takes too. */
export const SIZE = {
  /** Allowed for each of the most dice that a roll may have. */
  allowedPerDie: 300,
  die: 60,
  part: 100,
  listedValue: 10,
  /** These stand for the time that arithmetic on a fraction takes. */
  shortFraction: 50,
  longFraction: 1500,
  /** For each label that a name may bring into a part, as its subtotals then have a share for each. */
  share: 30,
} as const;

export class Allowance {
  /** The size of the result so far. */
  size = 0;
  readonly #maxDice: number;
  readonly #scale: number;
  #dice = 0;
  #handled = 0;

  constructor(maxDice: number) {
    this.#maxDice = maxDice;
    this.#scale = Math.max(maxDice, MAX_DICE);
  }

  /** For new dice, each with so many characters of label and word. */
  throwDice(count: number, characters: number, term: Term): void {
    this.#dice += count;
    if (this.#dice > this.#maxDice) throw tooManyDice(this.#maxDice, term.span);
    this.handle(count, term.modifiers.length, term.span);
    this.grow(count * (SIZE.die + characters), term.span);
  }

  handle(dice: number, modifiers: number, span: Span): void {
    this.#handled += dice * (modifiers + 1);
    if (this.#handled > MODIFIERS_PER_DIE * this.#scale) throw tooManyModifiers(span);
  }

  grow(size: number, span: Span): void {
    this.foresee(size, span);
    this.size += size;
  }

  /** For so many sums or comparisons of a value. */
  reckon(value: Exact, span: Span, times = 1): void {
    if (typeof value === "number") return;
    const short = value.denominator < SHORT && abs(value.numerator) < SHORT;
    this.grow(times * (short ? SIZE.shortFraction : SIZE.longFraction), span);
  }

  foresee(size: number, span: Span): void {
    if (this.size + size <= SIZE.allowedPerDie * this.#scale) return;
    throw new DiceError(
      "LIMIT",
      "This roll would be too large: it repeats too often, or has too much text.",
      span,
    );
  }
}
