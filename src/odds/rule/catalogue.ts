import type { Budget } from "../distribution/budget.js";

/** Gives each different thing a number, so that lists and pools can be the values of a distribution. */
export class Catalogue<Thing> {
  readonly #budget: Budget;
  readonly #things: Thing[] = [];
  readonly #numbers = new Map<string, number>();

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  numberOf(key: string, make: (number: number) => Thing): number {
    this.#budget.step(2 + key.length / 8);
    let number = this.#numbers.get(key);
    if (number === undefined) {
      this.#budget.addCase(key.length / 8);
      number = this.#things.length++;
      this.#things[number] = make(number);
      this.#numbers.set(key, number);
    }
    return number;
  }

  get(number: unknown): Thing {
    return this.#things[number as number] as Thing;
  }
}
