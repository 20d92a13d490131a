// What the roller leaves behind. A roll's public `dice` and `working` are made from it on first use.
import type { Span } from "../core/errors.js";
import type { Exact } from "../core/exact.js";
import type { Faces } from "../rules/faces.js";
import type { Define, Labelled, Node, Result, Row, Step } from "../tree/nodes.js";
import { copyOf, ListedMember, type Member, sumOf } from "./members.js";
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

/** What the dice of one term have in common. */
export interface Batch {
  readonly faces: Faces;
  readonly label: string | undefined;
  /** Of its first die, among all the dice in the order drawn. */
  readonly turn: number;
  /** The part of the working that shows them. */
  readonly part: Worked;
}

/**
 * A class and not a literal, because a class's fields start out able to hold anything. In a literal, the first
 * face that V8 holds as a double changes the layout of every die, and code that is being optimised at that
 * moment can go on making the old layout, at up to 20 times the cost. It is a race, so one run of the benchmark
 * may not show it. For the same reason, faces are small integers wherever they can be.
 */
export class DrawnDie implements Member {
  readonly batch: Batch;
  /** Its index in the order drawn. */
  readonly turn: number;
  readonly face: number;
  value: number;
  kept = true;
  marks = 0;
  word: string | undefined = undefined;
  symbols: string | undefined = undefined;
  replacement: DrawnDie | undefined = undefined;

  constructor(batch: Batch, turn: number, face: number) {
    this.batch = batch;
    this.turn = turn;
    this.face = face;
    this.value = face;
  }

  get label(): string | undefined {
    return this.batch.label;
  }
}

/** Dice with numbers and no modifier. They share one fate, so one record does for all. */
export interface PlainDice extends Batch {
  readonly shown: readonly number[];
  kept: boolean;
  marks: number;
}

export type Drawn = DrawnDie | PlainDice;

/** What has no node of its own: one round of a repeat, the steps that a result reads, or some of a pool's faces. */
export interface Unwritten {
  readonly type: "round" | "steps" | "faces";
}

/** What only a few parts have. */
export interface Particulars {
  /** What an each or a `repeat for` had given its name. */
  readonly thing?: readonly Member[];
  readonly row?: Row;
  readonly tries?: number;
  readonly picked?: number;
  readonly options?: number;
}

/** A node or a step, with what it came to. */
export class Worked implements Member {
  readonly node: Node | Exclude<Step, Define> | Result | Unwritten;
  value: Exact;
  kept = true;
  marks = 0;
  word: string | undefined = undefined;
  symbols: string | undefined = undefined;
  /** The innermost label round the node. */
  label: string | undefined = undefined;
  /** The outermost label round the node. */
  labelled: Labelled | undefined = undefined;
  pool: readonly Member[] | PlainDice | undefined = undefined;
  /** The nearest label round the pool, where it comes from another part. */
  poolLabel: string | undefined = undefined;
  parts: Worked[] | undefined = undefined;
  aside = false;
  /** The part whose value this one passes on: a name's roll, a chosen branch, a recipe's body. */
  from: Worked | undefined = undefined;
  particulars: Particulars | undefined = undefined;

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
    this.poolLabel = from.poolLabel ?? from.label;
    return this;
  }

  /** Makes it a pool, which is a word too if it is one face with only symbols. */
  hold(members: readonly Member[], span: Span): this {
    this.pool = members;
    this.value = sumOf(members, span);
    this.word = members.length === 1 ? members[0]?.word : undefined;
    return this;
  }

  note(particulars: Particulars): this {
    this.particulars = { ...this.particulars, ...particulars };
    return this;
  }
}

const FACES: Unwritten = { type: "faces" };

/** A value for a name: the thing that was taken from a source, or what a draw left. */
export function holding(members: readonly Member[], span: Span): Worked {
  return new Worked(FACES).hold(members, span);
}

/** A pool's members, each with its nearest label. They may be the pool's own, so they must not be changed. */
export function membersOf(worked: Worked): readonly Member[] {
  const { pool } = worked;
  return pool && "length" in pool && !(worked.poolLabel ?? worked.label) ? pool : copiesOf(worked);
}

/** For modifiers, so that reading a pool leaves it as it was. */
export function copiesOf(worked: Worked): ListedMember[] {
  const { pool, word } = worked;
  const outer = worked.poolLabel ?? worked.label;
  if (!pool) return word === undefined ? [] : [copyOf(worked, outer)];
  if ("shown" in pool) return pool.shown.map((face) => new ListedMember(face, pool.label ?? outer));
  return pool.map((member) => copyOf(member, outer));
}
