// What the roller leaves behind. A roll's public `dice` and `working` are made from it on first use.
import type { Exact } from "../core/exact.js";
import type { Faces } from "../rules/faces.js";
import type { Assignment, Labelled, Node, Repeat } from "../tree/nodes.js";
import type { Mark } from "./result.js";

/** Each is one bit of a die's `marks`, which spares an array for every die rolled. */
export const MARK = { rerolled: 1, exploded: 2, success: 4, failure: 8, critical: 16, fumble: 32 } as const;
export const COMPOUNDED = 64;

const MARKS = Object.keys(MARK) as Mark[];

export function marksIn(bits: number): Mark[] {
  const marks: Mark[] = [];
  for (let place = 0; bits >> place !== 0 && place < MARKS.length; place++)
    if ((bits >> place) & 1) marks.push(MARKS[place] as Mark);
  return marks;
}

/** One member of a pool, which keeps, drops and counts act on: a die, or a subtotal. */
export interface Member {
  value: Exact;
  kept: boolean;
  marks: number;
  readonly word: string | undefined;
  readonly label: string | undefined;
}

/** What the dice of one term have in common. */
export interface Source {
  readonly faces: Faces;
  readonly label: string | undefined;
  /** Rises from left to right in the formula. */
  readonly place: number;
  /** The part of the working that shows them. */
  readonly part: Worked;
}

export interface DrawnDie extends Member {
  readonly source: Source;
  readonly face: number;
  value: number;
  replacement: DrawnDie | undefined;
}

/** Dice with no modifier. They share one fate, so one record does for all. */
export interface PlainDice extends Source {
  readonly shown: readonly number[];
  kept: boolean;
  marks: number;
}

export type Drawn = DrawnDie | PlainDice;

/** One round of a repeat, or the steps that a result reads. */
export interface Stretch {
  readonly type: "round" | "steps";
}

/** A node or a step, with what it came to. */
export class Worked implements Member {
  readonly node: Node | Assignment | Repeat | Stretch;
  value: Exact;
  kept = true;
  marks = 0;
  word: string | undefined = undefined;
  label: string | undefined = undefined;
  /** The outermost label round the node. */
  labelled: Labelled | undefined = undefined;
  pool: readonly Member[] | PlainDice | undefined = undefined;
  parts: Worked[] | undefined = undefined;
  aside = false;
  /** The part whose value this one passes on: a name's roll, a chosen branch, a recipe's body. */
  from: Worked | undefined = undefined;

  constructor(node: Worked["node"], value: Exact = 0) {
    this.node = node;
    this.value = value;
  }

  add(part: Worked): Worked {
    if (this.parts) this.parts.push(part);
    else this.parts = [part];
    return part;
  }

  addAside(part: Worked): Worked {
    part.aside = true;
    return this.add(part);
  }

  passOn(from: Worked): this {
    this.from = from;
    this.value = from.value;
    this.word = from.word;
    this.pool = from.pool;
    return this;
  }
}

export function member(value: Exact, word?: string, label?: string): Member {
  return { value, kept: true, marks: 0, word, label };
}

/** Copies, so that reading a pool leaves it as it was. */
export function membersOf({ pool = [] }: Worked): Member[] {
  if ("shown" in pool) return pool.shown.map((face) => member(face, undefined, pool.label));
  return pool.map(({ value, word, label }) => member(value, word, label));
}
