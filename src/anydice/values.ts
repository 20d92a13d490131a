// What a variable can hold.
import { tooLarge } from "../core/exact.js";
import { BYTES, type Distribution, Tally, weightsOf, wordsIn } from "./kernel.js";

const BYTES_PER_DIE = 500;

export type Sequence = readonly number[];
export type Value = number | Sequence | Pool;

export class Die {
  /** Stands for the die in the keys of the cache. */
  readonly id: number;
  readonly chances: Distribution;
  /** Each number that it can show, ascending. */
  readonly faces: Sequence;
  #isPlain: boolean | undefined;

  constructor(id: number, chances: Distribution) {
    this.id = id;
    this.chances = chances;
    this.faces = [...weightsOf(chances).keys()].sort((a, b) => a - b);
  }

  get isEmpty(): boolean {
    return this.faces.length === 0;
  }

  get lowest(): number {
    return this.faces[0] ?? 0;
  }

  get highest(): number {
    return this.faces.at(-1) ?? 0;
  }

  /** Whether it is `dN`, with each face from 1 to N as likely. */
  get isPlain(): boolean {
    this.#isPlain ??= this.faces.every(
      (face, index) => face === index + 1 && this.weightOf(face) === this.weightOf(1),
    );
    return this.#isPlain;
  }

  /** About how much memory it takes. */
  get bytes(): number {
    return BYTES_PER_DIE + this.faces.length * (BYTES.value + BYTES.word * wordsIn(this.chances.denominator));
  }

  weightOf(face: number): bigint {
    return weightsOf(this.chances).get(face) ?? 0n;
  }
}

/** Like dice. A lone die is a pool of one. */
export class Pool {
  readonly die: Die;
  readonly count: number;

  constructor(die: Die, count = 1) {
    this.die = die;
    this.count = count;
  }

  /** Equal keys mean equal pools. */
  get key(): string {
    return `${this.count}d${this.die.id}`;
  }
}

/** `d{}`, which has no outcome. */
export const EMPTY = new Pool(new Die(0, new Tally().over(1n)), 0);

export function isEmptyDie(value: Value): boolean {
  return value instanceof Pool && value.die.isEmpty;
}

export function isSequence(value: Value): value is Sequence {
  return Array.isArray(value);
}

/** Refuses a number that may have been rounded. Adding 0 turns -0 into 0. */
export function exactly(number: number): number {
  if (number > Number.MAX_SAFE_INTEGER || number < Number.MIN_SAFE_INTEGER) throw tooLarge();
  return number + 0;
}

/** As `[X]` shows it in the name of an output. */
export function shown(value: Value): string {
  if (typeof value === "number") return String(value);
  if (isSequence(value)) return value.length === 0 ? "{}" : "{?}";
  const { die, count } = value;
  if (die.isEmpty) return "d{}";
  return `${count > 1 ? count : ""}d${die.isPlain ? die.highest : "{?}"}`;
}

/** For a message. */
export function described(value: Value): string {
  return typeof value === "number" ? "a number" : isSequence(value) ? "a sequence" : "dice";
}
