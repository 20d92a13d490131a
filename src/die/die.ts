import { IllegalArgumentException } from "../core/errors.js";
import { quote } from "../core/quote.js";
import { isWholeIn } from "../core/whole.js";
import { drawFace, type Random } from "../random/random.js";
import { secureRandom } from "../random/secure.js";
import { pipLines, showsPips } from "./pips.js";
import { areSides, checkOptions, checkRandom, checkSides, checkValue, DEFAULT_SIDES } from "./rules.js";

export interface DieOptions {
  readonly random?: Random | undefined;
  /** Gets the message about a bad argument in place of the console; `"throw"` throws instead. */
  readonly onInvalid?: ((message: string) => void) | "throw" | undefined;
}

/** One die. It starts unfrozen, showing 1. */
export class Die {
  readonly #random: Random;
  readonly #onInvalid: ((message: string) => void) | "throw";
  #sides = DEFAULT_SIDES;
  #value = 1;
  #frozen = false;

  constructor(sides: number = DEFAULT_SIDES, options?: DieOptions) {
    this.#random = checkOptions(options)?.random ?? secureRandom;
    this.#onInvalid = options?.onInvalid ?? ((message) => console.log(message));
    if (this.#onInvalid === "throw") this.#sides = checkSides(sides);
    else if (areSides(sides)) this.#sides = sides;
    else this.#reporter()(`*** Attempted to set sides to ${quote(sides)}, assumed ${DEFAULT_SIDES}.`);
  }

  getValue(): number {
    return this.#value;
  }

  /** The number of sides. */
  getSide(): number {
    return this.#sides;
  }

  setValue(value: number): void {
    if (this.#frozen) return;
    if (this.#onInvalid === "throw") this.#value = checkValue(value, this.#sides);
    else if (isWholeIn(value, 1, this.#sides)) this.#value = value;
    else {
      const report = this.#reporter();
      this.#value = 1;
      report(`*** Attempted to set value to ${quote(value)}, assumed 1.`);
    }
  }

  /** Returns the value shown, which on a frozen die has not changed. */
  roll(): number {
    if (!this.#frozen) this.#value = drawFace(checkRandom(this.#random), this.#sides);
    return this.#value;
  }

  freeze(): void {
    this.#frozen = true;
  }

  unfreeze(): void {
    this.#frozen = false;
  }

  isFrozen(): boolean {
    return this.#frozen;
  }

  /** `[value:sides]` */
  toString(): string {
    return `[${this.#value}:${this.#sides}]`;
  }

  print(): void {
    console.log(this.toString());
  }

  /** Pips for a die of up to six sides, else `[value:sides]`. */
  picture(): string {
    return showsPips(this.#value, this.#sides) ? pipLines(this.#value).join("\n") : this.toString();
  }

  draw(): void {
    console.log(this.picture());
  }

  /** @internal For `DuelDie`, whose sides may change. */
  protected resize(sides: number): void {
    this.#sides = checkSides(sides);
    if (this.#value > sides) this.#value = 1;
  }

  /** A bad `onInvalid` is refused only here, so a program whose die never reports anything keeps working. */
  #reporter(): (message: string) => void {
    if (typeof this.#onInvalid === "function") return this.#onInvalid.bind(this);
    throw new IllegalArgumentException(
      `The option onInvalid is a function or "throw", not ${quote(this.#onInvalid)}.`,
    );
  }
}
