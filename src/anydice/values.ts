// What a variable can hold.
import { tooLarge } from "../core/exact.js";
import { type Distribution, evenly, weightsOf } from "./kernel.js";

export type Sequence = readonly number[];
export type Value = number | Sequence | Pool;

export class Die {
  /** Stands for the die in the keys of the cache. */
  readonly id: number;
  readonly chances: Distribution;
  /** Each number that it can show, ascending. */
  readonly faces: Sequence;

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
}

/** `d{}`, which has no outcome. */
export const EMPTY = new Pool(new Die(0, evenly([])), 0);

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

/** Equal keys mean equal values. */
export function keyOf(value: Value | undefined): string {
  if (value instanceof Pool) return `${value.count}d${value.die.id}`;
  return typeof value === "object" ? `{${value.join()}}` : `${value}`;
}

/** As `[X]` shows it in the name of an output. */
export function shown(value: Value): string {
  if (typeof value === "number") return String(value);
  if (isSequence(value)) return value.length === 0 ? "{}" : "{?}";
  const { die, count } = value;
  if (die.isEmpty) return "d{}";
  const plain = die.faces.every(
    (face, index) => face === index + 1 && die.weightOf(face) === die.weightOf(1),
  );
  return `${count > 1 ? count : ""}d${plain ? die.highest : "{?}"}`;
}

/** For a message. */
export function described(value: Value): string {
  return typeof value === "number" ? "a number" : isSequence(value) ? "a sequence" : "dice";
}
