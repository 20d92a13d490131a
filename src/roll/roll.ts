import { DiceError } from "../core/errors.js";
import { toTotal } from "../core/exact.js";
import { quote } from "../core/quote.js";
import { isWholeIn } from "../core/whole.js";
import { type Formula, type ParseOptions, readingOf } from "../notation/formula.js";
import type { Kind } from "../notation/known.js";
import type { Reading } from "../notation/read.js";
import { drawFace, type Random } from "../random/random.js";
import { secureRandom } from "../random/secure.js";
import { MAX_DICE } from "../rules/faces.js";
import type { Variables } from "../rules/variables.js";
import { type Drawn, rolledDice } from "./drawn.js";
import { rollLine } from "./line.js";
import type { Roll, RollData, RolledDie } from "./result.js";
import { type Draw, Roller } from "./roller.js";

export interface RollOptions extends ParseOptions {
  readonly random?: Random | undefined;
  readonly variables?: Variables | undefined;
  /** The most dice that one roll may draw, extras included. The default is 100,000. */
  readonly maxDice?: number | undefined;
}

/** Builds `dice` on first use, as many callers want only the total. */
class LazyRoll implements Roll {
  readonly formula: string;
  readonly kind: Kind;
  readonly total: number;
  declare readonly comment?: string;
  readonly #drawn: readonly Drawn[];
  #dice: readonly RolledDie[] | undefined;

  constructor({ canonical, kind, comment }: Reading, total: number, drawn: readonly Drawn[]) {
    this.formula = canonical;
    this.kind = kind;
    this.total = total;
    if (comment !== undefined) this.comment = comment;
    this.#drawn = drawn;
  }

  get dice(): readonly RolledDie[] {
    this.#dice ??= rolledDice(this.#drawn);
    return this.#dice;
  }

  toString(): string {
    return rollLine(this);
  }

  toJSON(): RollData {
    return { ...this, dice: this.dice };
  }
}

/** Rolls a formula, or throws a `DiceError` with the cause. */
export function roll(formula: string | Formula, options?: RollOptions): Roll {
  const maxDice = options?.maxDice ?? MAX_DICE;
  if (!isWholeIn(maxDice, 0, Number.MAX_SAFE_INTEGER)) {
    throw new DiceError("INVALID", `maxDice must be a whole number, not ${quote(maxDice)}.`);
  }
  return rollWith(readingOf(formula, options), drawFrom(options?.random), options?.variables, maxDice);
}

export function rollWith(
  reading: Reading,
  draw: Draw,
  variables: Variables | undefined,
  maxDice = MAX_DICE,
): Roll {
  const roller = new Roller(draw, variables, maxDice);
  return new LazyRoll(reading, toTotal(roller.evaluate(reading.tree), reading.tree.span), roller.drawn);
}

const drawSecurely: Draw = ({ sides }) => secureRandom.face(sides);

export function drawFrom(random: Random | undefined): Draw {
  if (random === undefined) return drawSecurely;
  if (typeof random?.face === "function") return ({ sides }) => drawFace(random, sides);
  throw new DiceError("INVALID", "A random source needs a face(sides) function.");
}
