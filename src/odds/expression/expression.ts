// A rule as the odds see it: no recipes, labels or variables, and each name given its value where it is needed.
import type { Span } from "../../core/errors.js";
import type { Exact } from "../../core/exact.js";
import type { Item } from "../../rules/items.js";
import type { Budget } from "../distribution/budget.js";
import type { Known, Pool, Setting } from "../pool/pool.js";
import type { Open } from "./conditioned.js";

/** A `pool` has numbers on its faces, and `symbols` is a pool that has none. A `record` is any other value. */
export type Gives = "total" | "word" | "pool" | "symbols" | "record";

/** How many times a part is worked out for each time that its expression is. */
export type Often = "once" | "maybe" | "often";

export type Total = Expression<Exact>;
export type Word = Expression<string>;
export type Dice = Expression<Pool>;
/** A total or a word. */
export type Scalar = Expression<Exact | string>;
/** What a part of a text gives. */
export type Lowered = Expression<Exact | string | Pool>;

export type Change = <Value>(part: Expression<Value>, often: Often) => Expression<Value>;

/** The values of several names, such as the state of a loop. */
export type Row = readonly unknown[];

/** What an expression is worked out with. Equal rows, hands and cards come back as one object. */
export interface Evaluation {
  readonly budget: Budget;
  /** Each endless chain is cut where this chance is left. */
  readonly slack: number;
  odds<Value>(expression: Expression<Value>): Open<Value>;
  /** For an expression that is not left to chance. */
  certain<Value>(expression: Expression<Value>): Value;
  /** Does an expression's own work once for each list of values. */
  once<Result>(expression: Expression, values: Row, work: () => Result): Result;
  row(values: Row): Row;
  /** The items may be in any order. */
  hand(items: readonly Item[]): Known;
  pool(pool: Pool): Pool;
  item(item: Item): Item;
  setting(span: Span): Setting;
}

/** Holds the value of a name while the part of the rule that uses it is worked out. */
export class Slot<Value = unknown> {
  declare value: Value;
  readonly id: number;
  /** Whether it holds dice that are still to be rolled. All questions about those must be asked together. */
  readonly isUnrolled: boolean;

  constructor(id: number, isUnrolled: boolean) {
    this.id = id;
    this.isUnrolled = isUnrolled;
  }
}

export function valuesIn(slots: readonly Slot[]): Row {
  return slots.map(({ value }) => value);
}

/** Gives each slot its value from a row, starting at `first`. */
export function fill(slots: readonly Slot[], row: Row, first = 0): void {
  for (let index = 0; index < slots.length; index++) (slots[index] as Slot).value = row[first + index];
}

/** What is true of an operation, whatever its parts are. */
export interface Own {
  /** Equal for operations that do the same. */
  readonly signature: string;
  readonly gives: Gives;
  readonly span: Span;
  readonly rolls?: boolean;
  readonly fallible?: boolean;
  /** Whether any value of its parts would do as well as another, as where it only names one in a refusal. */
  readonly tellsNoneApart?: boolean;
  readonly reads?: Slot;
  /** The names that it gives values to. */
  readonly binds?: readonly Slot[];
}

const NO_SLOTS: readonly Slot[] = [];

/** Each fact about an expression is worked out here from its parts, so no rewrite can leave one stale. */
export abstract class Expression<out Value = unknown> {
  readonly own: Own;
  readonly parts: readonly Expression[];
  /** The names from outside that it uses. */
  readonly free: readonly Slot[];
  /** Whether it rolls dice of its own, so that two of it would differ. */
  readonly rolls: boolean;
  /** Whether it uses a named pool that is still to be rolled. */
  readonly usesUnrolled: boolean;
  /** Whether it may be refused, as a division may. Such a part must not be moved past a condition. */
  readonly fallible: boolean;
  readonly depth: number;
  /** Set by `Expressions`: its own number, and that of the first expression that was written alike. */
  id = 0;
  like = 0;

  constructor(own: Own, parts: readonly Expression[]) {
    this.own = own;
    this.parts = parts;
    this.free = own.reads ? [own.reads] : freeIn(parts, own.binds ?? NO_SLOTS);
    this.rolls = own.rolls === true || parts.some(({ rolls }) => rolls);
    this.usesUnrolled = this.free.some(({ isUnrolled }) => isUnrolled);
    this.fallible = own.fallible === true || parts.some(({ fallible }) => fallible);
    this.depth = 1 + parts.reduce((most, { depth }) => Math.max(most, depth), 0);
  }

  /** The same operation on changed parts. */
  abstract with(change: Change): Expression<Value>;

  /** Its odds, where every free name has its value. */
  abstract workOut(run: Evaluation): Open<Value>;

  uses(slots: readonly Slot[]): boolean {
    return slots.some((slot) => this.free.includes(slot));
  }
}

function freeIn(parts: readonly Expression[], bound: readonly Slot[]): readonly Slot[] {
  const using = parts.filter(({ free }) => free.length > 0);
  if (using.length <= 1 && bound.length === 0) return using[0]?.free ?? NO_SLOTS;
  const free = new Set<Slot>();
  for (const part of using) for (const slot of part.free) free.add(slot);
  for (const slot of bound) free.delete(slot);
  return [...free].sort((a, b) => a.id - b.id);
}

export function isTotal(expression: Expression): expression is Total {
  return expression.own.gives === "total";
}

export function isWord(expression: Expression): expression is Word {
  return expression.own.gives === "word";
}

export function isDice(expression: Expression): expression is Dice {
  return expression.own.gives === "pool" || expression.own.gives === "symbols";
}
