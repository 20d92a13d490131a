// The limits of one roll. Each is checked before the work is done.
import { DiceError, type Span } from "../core/errors.js";
import { MAX_DICE, tooManyDice, tooManyModifiers } from "../core/limits.js";
import type { Term } from "../tree/nodes.js";

// Thousands of modifiers or braces on 100,000 dice would hold up a bot for minutes.
const MODIFIERS_PER_DIE = 12;

/** The size of a result is about the length of its JSON. Bounding it bounds the time that a rule takes too. */
export const SIZE = {
  /** Allowed for each of the most dice that a roll may have. */
  allowedPerDie: 300,
  die: 60,
  part: 100,
  listedValue: 10,
  /** Stands for the time that arithmetic on a fraction takes. */
  fraction: 1500,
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

  foresee(size: number, span: Span): void {
    if (this.size + size <= SIZE.allowedPerDie * this.#scale) return;
    throw new DiceError(
      "LIMIT",
      "This roll would be too large: it repeats too often, or has too much text.",
      span,
    );
  }
}
