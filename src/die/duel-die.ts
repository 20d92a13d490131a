import { IllegalArgumentException } from "../core/errors.js";
import { Die, type DieOptions } from "./die.js";
import {
  checkComputerName,
  checkOptions,
  checkSides,
  checkUsername,
  checkValue,
  DEFAULT_SIDES,
} from "./rules.js";

type Options = Pick<DieOptions, "random">;

/** A die that is rolled when made, may carry names, and always throws on bad input. */
export class DuelDie extends Die {
  #computerName: string | undefined;
  #username: string | undefined;

  constructor(sides?: number, options?: Options);
  constructor(computerName: string, username: string, options?: Options);
  constructor(first?: number | string, second?: Options | string, third?: Options) {
    const named = typeof first === "string" || typeof second === "string";
    const options = checkOptions(named ? third : second);
    if (!named && third)
      throw new IllegalArgumentException("A DuelDie's options come straight after its sides.");
    super(named ? DEFAULT_SIDES : first, { random: options?.random, onInvalid: "throw" });
    if (named) {
      this.#computerName = checkComputerName(first);
      this.#username = checkUsername(second);
    }
    this.roll();
  }

  override setValue(value: number): void {
    super.setValue(checkValue(value, this.getSide()));
  }

  /** Fewer sides than the value reset it to 1 or, on a frozen die, throw. */
  setSide(sides: number): void {
    if (checkSides(sides) < this.getValue() && this.isFrozen()) {
      const value = this.getValue();
      throw new IllegalArgumentException(
        `A die frozen on ${value} needs at least ${value} sides, not ${sides}.`,
      );
    }
    this.resize(sides);
  }

  getComputername(): string | undefined {
    return this.#computerName;
  }

  /** Three ASCII letters, a dash and four digits: `abc-1234`. */
  setComputername(name: string): void {
    this.#computerName = checkComputerName(name);
  }

  getUsername(): string | undefined {
    return this.#username;
  }

  setUsername(name: string): void {
    this.#username = checkUsername(name);
  }
}
