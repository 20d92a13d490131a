// What the roller leaves behind. A roll's public `dice` and `working` are made from it on first use.
import type { Exact } from "../core/exact.js";
import type { Faces } from "../rules/faces.js";
import type { Assignment, Labelled, Node, Repeat } from "../tree/nodes.js";
import type { Mark } from "./result.js";

/** Each is one bit of a die's `marks`, which spares an array for every die rolled. */
export const MARK = { rerolled: 1, exploded: 2, success: 4, failure: 8, critical: 16, fumble: 32 } as const;
export const COMPOUNDED = 64;

const MARKS_BY_BITS = /* @__PURE__ */ Array.from({ length: COMPOUNDED }, (_, bits) =>
  (Object.keys(MARK) as Mark[]).filter((mark) => bits & MARK[mark]),
);

export function marksIn(bits: number): Mark[] {
  return bits === 0 ? [] : (MARKS_BY_BITS[bits % COMPOUNDED] as Mark[]).slice();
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

/**
 * A class, as its fields then start out able to hold anything. In a literal, the first face that the engine
 * holds as a double changes the layout of all dice, and code that was being optimised can go on making the old
 * one, at 20 times the cost.
 */
export class DrawnDie implements Member {
  readonly source: Source;
  readonly face: number;
  value: number;
  kept = true;
  marks = 0;
  readonly word: string | undefined;
  replacement: DrawnDie | undefined;

  constructor(source: Source, face: number, value: number, word: string | undefined) {
    this.source = source;
    this.face = face;
    this.value = value;
    this.word = word;
  }

  get label(): string | undefined {
    return this.source.label;
  }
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
  /** Of its own dice, in the roll whose working is being built. */
  places: number[] | undefined = undefined;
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
