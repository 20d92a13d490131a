import { Die, type DieOptions } from "./die.js";
import { checkOptions, DEFAULT_SIDES } from "./rules.js";

/** Two dice of one size, and their sum. */
export class PairOfDice {
  readonly #die1: Die;
  readonly #die2: Die;

  constructor(sides: number = DEFAULT_SIDES, options?: Pick<DieOptions, "random">) {
    const random = checkOptions(options)?.random;
    this.#die1 = new Die(sides, { random, onInvalid: "throw" });
    this.#die2 = new Die(sides, { random, onInvalid: "throw" });
  }

  /** Rolls both dice and returns their sum. */
  roll(): number {
    return this.#die1.roll() + this.#die2.roll();
  }

  getValue1(): number {
    return this.#die1.getValue();
  }

  getValue2(): number {
    return this.#die2.getValue();
  }

  getSum(): number {
    return this.getValue1() + this.getValue2();
  }
}
