// The limits of one roll. Each is checked before the work is done.
import { asWritten, DiceError, type Span } from "../core/errors.js";
import type { Exact } from "../core/exact.js";
import { abs } from "../core/fraction.js";
import { MAX_DICE, tooManyDice, tooManyModifiers } from "../core/limits.js";
import { grouped, quote } from "../core/quote.js";
import { isWholeIn } from "../core/whole.js";
import type { Term } from "../tree/nodes.js";
import type { Member } from "./members.js";

export interface RollLimits {
  /** The most dice that one roll may draw, extras included. The default is 100,000. */
  readonly maxDice?: number | undefined;
  /**
   * The most work that one roll may do. A step is a part of the text that is worked out, or a die that is read
   * again. The default is 1,500,000.
   */
  readonly maxSteps?: number | undefined;
}

// These two are multiplied by the limit on dice. Thousands of modifiers on 100,000 dice would take minutes.
const MODIFIERS_PER_DIE = 12;
const STEPS_PER_DIE = 15;
const SHORT = 2n ** 32n;
const CHARACTERS_PER_STEP = 64;

/** The size of a result is about the length of its JSON. Bounding it bounds the memory that a roll takes. */
export const SIZE = {
  /** Allowed for each of the most dice, or steps, that a roll may have. */
  allowed: 300,
  die: 60,
  part: 100,
  listedValue: 10,
  /** These stand for the time that arithmetic on a fraction takes. */
  shortFraction: 50,
  longFraction: 1500,
  /** One more subtotal of a part, for each label that a name may bring into it. */
  share: 30,
} as const;

/** What a roll has used so far. */
export interface Used {
  readonly size: number;
  readonly steps: number;
  readonly dice: number;
  readonly handled: number;
}

function checkLimit(limit: number | undefined, option: keyof RollLimits): number | undefined {
  if (limit === undefined || limit === null) return undefined;
  if (isWholeIn(limit, 0, Number.MAX_SAFE_INTEGER)) return limit;
  throw new DiceError("INVALID", `${option} must be a whole number, not ${quote(limit)}.`);
}

interface Bounds {
  readonly maxDice: number;
  readonly maxSteps: number;
  readonly maxHandled: number;
  readonly maxSize: number;
}

function boundsOf(maxDice: number, maxSteps: number | undefined): Bounds {
  const scale = Math.max(maxDice, MAX_DICE);
  return {
    maxDice,
    maxSteps: maxSteps ?? STEPS_PER_DIE * scale,
    maxHandled: Math.max(MODIFIERS_PER_DIE * scale, maxSteps ?? 0),
    maxSize: SIZE.allowed * Math.max(scale, maxSteps ?? 0),
  };
}

const DEFAULT_BOUNDS = /* @__PURE__ */ boundsOf(MAX_DICE, undefined);

export function boundsFor(limits: RollLimits | undefined): Bounds {
  if (limits?.maxDice === undefined && limits?.maxSteps === undefined) return DEFAULT_BOUNDS;
  return boundsOf(checkLimit(limits.maxDice, "maxDice") ?? MAX_DICE, checkLimit(limits.maxSteps, "maxSteps"));
}

export class Allowance implements Used {
  size = 0;
  steps = 0;
  dice = 0;
  /** Each die times the modifiers and braces that it has been through. */
  handled = 0;
  /** The most that one character of the text can take in JSON. */
  readonly perCharacter: number;
  readonly #bounds: Bounds;

  constructor(limits: RollLimits | undefined, perCharacter: number) {
    this.#bounds = boundsFor(limits);
    this.perCharacter = perCharacter;
  }

  used(): Used {
    return { size: this.size, steps: this.steps, dice: this.dice, handled: this.handled };
  }

  restore({ size, steps, dice, handled }: Used): void {
    this.size = size;
    this.steps = steps;
    this.dice = dice;
    this.handled = handled;
  }

  /** One part of the working, which holds its own text. */
  addPart(span: Span, more = 0): void {
    this.step(1, span);
    const { start, end } = asWritten(span);
    this.grow(SIZE.part + (end - start) * this.perCharacter + more, span);
  }

  addText({ length }: string, span: Span, times = 1): void {
    this.grow(times * length * this.perCharacter, span);
  }

  /** New dice, each with this label. */
  throwDice(count: number, label: string | undefined, modifiers: number, span: Span): void {
    this.dice += count;
    if (this.dice > this.#bounds.maxDice) throw tooManyDice(this.#bounds.maxDice, span);
    this.handled += count * (modifiers + 1);
    if (this.handled > this.#bounds.maxHandled) throw tooManyModifiers(span);
    this.grow(count * (SIZE.die + (label ? label.length * this.perCharacter : 0)), span);
  }

  /** Dice that were rolled before, put through so many modifiers. */
  read(dice: number, modifiers: number, span: Span): void {
    this.step(dice * (modifiers + 1), span);
    this.handled += dice * (modifiers + 1);
    if (this.handled > this.#bounds.maxHandled)
      throw new DiceError("LIMIT", "This goes through its dice too many times for one roll.", span);
  }

  /** As `read`, where fractions and long words take longer. */
  readMembers(members: readonly Member[], { modifiers, span }: Pick<Term, "modifiers" | "span">): void {
    this.read(members.length, modifiers.length, span);
    for (const { value, word, symbols } of members) {
      this.reckon(value, span, 1 + modifiers.length);
      const length = (word ?? symbols)?.length ?? 0;
      if (length > CHARACTERS_PER_STEP)
        this.step(((1 + modifiers.length) * length) / CHARACTERS_PER_STEP, span);
    }
  }

  /** Faces that are listed without being rolled. */
  list(faces: number, span: Span): void {
    this.grow(faces * SIZE.die, span);
    this.step(faces, span);
  }

  /** For so many sums or comparisons of a value. */
  reckon(value: Exact, span: Span, times = 1): void {
    if (typeof value === "number") return;
    const short = value.denominator < SHORT && abs(value.numerator) < SHORT;
    const size = times * (short ? SIZE.shortFraction : SIZE.longFraction);
    this.grow(size, span);
    this.step(size / SIZE.part, span);
  }

  step(steps: number, span: Span): void {
    this.steps += steps;
    if (this.steps <= this.#bounds.maxSteps) return;
    throw new DiceError("LIMIT", `One roll can take at most ${grouped(this.#bounds.maxSteps)} steps.`, span);
  }

  grow(size: number, span: Span): void {
    this.foresee(size, span);
    this.size += size;
  }

  foresee(size: number, span: Span): void {
    if (this.size + size <= this.#bounds.maxSize) return;
    throw new DiceError(
      "LIMIT",
      "This roll would be too large: it repeats too often, or has too much text.",
      span,
    );
  }
}
