import { DiceError } from "../core/errors.js";
import { checkOptions } from "../core/options.js";
import { Die } from "../die/die.js";
import { drawFace, type Random } from "../random/random.js";
import { secureRandom } from "../random/secure.js";
import type { Roll } from "../roll/result.js";
import { drawFrom, type RollOptions, rollWith } from "../roll/roll.js";
import type { Draw } from "../roll/throws.js";
import { type Advice, type AdviceOptions, choicesFor, type ShownDie } from "./advice.js";
import { CUP_VERSION, type CupData, checkCupData } from "./cup-data.js";
import { sidesIn } from "./cup-dice.js";
import { scoringOf } from "./scoring.js";

export interface CupOptions {
  readonly random?: Random | undefined;
}

export type ScoreOptions = Pick<RollOptions, "variables" | "recipes" | "random" | "maxDice" | "maxSteps">;

/** Dice that are thrown together several times a turn, with some frozen between throws. */
export class Cup {
  /** In written order. Freeze them as any `Die`. */
  readonly dice: readonly Die[];
  readonly #random: Random;
  #throws = 0;

  /** Takes plain dice, such as `5d6` or `3d6+2d8`. */
  constructor(dice: string, options?: CupOptions) {
    checkOptions(options, "random");
    const random = options?.random ?? secureRandom;
    if (typeof random.face !== "function") {
      throw new DiceError("INVALID", "A random source needs a face(sides) function.");
    }
    this.#random = random;
    this.dice = Object.freeze(sidesIn(dice).map((sides) => new Die(sides, { random, onInvalid: "throw" })));
  }

  /** What the dice show, which is no hand until the turn's first throw. */
  get values(): readonly number[] {
    return this.dice.map((die) => die.getValue());
  }

  /** The count of throws in this turn. */
  get throws(): number {
    return this.#throws;
  }

  /** Rolls the dice that are not frozen, and returns all the values. */
  roll(): readonly number[] {
    const frozen = this.dice.findIndex((die) => die.isFrozen());
    // A die that is frozen for the first throw would keep a face from the turn before.
    if (this.#throws === 0 && frozen >= 0) {
      throw new DiceError(
        "INVALID",
        `Die ${frozen + 1} is frozen, but a turn's first throw takes every die. Unfreeze it first.`,
      );
    }
    // All are drawn before any is shown, so that a source that fails leaves the hand as it was.
    const faces = this.dice.map((die) =>
      die.isFrozen() ? die.getValue() : drawFace(this.#random, die.getSide()),
    );
    for (const [index, die] of this.dice.entries()) die.setValue(faces[index] as number);
    this.#throws++;
    return faces;
  }

  unfreezeAll(): void {
    for (const die of this.dice) die.unfreeze();
  }

  /** Unfreezes every die, and counts throws from 0 again. */
  newTurn(): void {
    this.unfreezeAll();
    this.#throws = 0;
  }

  /** Scores the dice by a rule that reads them as the pool `hand`. Any other dice come from the cup's source. */
  score(rule: string, options?: ScoreOptions): Roll {
    checkOptions(options, "variables");
    const dice = this.#thrown();
    const { ready } = scoringOf(
      rule,
      dice.map(({ sides }) => sides),
      options?.variables,
      options?.recipes,
    );
    const others = drawFrom(options?.random ?? this.#random);
    let drawn = 0;
    const draw: Draw = (...wanted) => dice[drawn++]?.value ?? others(...wanted);
    return rollWith(ready, draw, options)[0] as Roll;
  }

  /** The dice to freeze for the highest mean score under best play: none before the first throw. It changes nothing. */
  advise(rule: string, options: AdviceOptions): Advice {
    const dice = this.#throws > 0 ? this.#thrown() : this.dice.map((die) => ({ sides: die.getSide() }));
    return choicesFor(dice, rule, options, 1).choices[0] as Advice;
  }

  #thrown(): ShownDie[] {
    if (this.#throws === 0)
      throw new DiceError("INVALID", "The dice have not been thrown in this turn. Roll the cup first.");
    return this.dice.map((die) => ({ sides: die.getSide(), value: die.getValue() }));
  }

  toJSON(): CupData {
    return {
      version: CUP_VERSION,
      dice: this.dice.map((die) => ({ sides: die.getSide(), value: die.getValue(), frozen: die.isFrozen() })),
      throws: this.#throws,
    };
  }

  /** The cup that `toJSON` saved. It draws nothing, so a seeded source goes on from its position. */
  static fromJSON(data: unknown, options?: CupOptions): Cup {
    const { dice, throws } = checkCupData(data);
    const cup = new Cup(dice.map(({ sides }) => `d${sides}`).join("+"), options);
    for (const [index, { value, frozen }] of dice.entries()) {
      const die = cup.dice[index] as Die;
      die.setValue(value);
      if (frozen) die.freeze();
    }
    cup.#throws = throws;
    return cup;
  }
}
