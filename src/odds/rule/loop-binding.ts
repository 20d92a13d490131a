// A repeat as a step that gives the names that it sets their last values.
import type { Span } from "../../core/errors.js";
import type { Expression, Expressions, Slot } from "./expression.js";
import { type Binding, placeAll } from "./place.js";
import { shown } from "./questions.js";

/** The lists have one entry for each name that the loop sets. */
export interface Loop {
  readonly first: readonly Expression[];
  /** Each name at the start of a round, and in the test. */
  readonly slots: readonly Slot[];
  readonly round: readonly Binding[];
  /** Each name at the end of a round. */
  readonly next: readonly Expression[];
  readonly test: Expression;
  readonly after: readonly Slot[];
  readonly span: Span;
}

export function loopBinding(
  make: Expressions,
  { first, slots, round, next, test, after, span }: Loop,
): Binding {
  const valuesOf = (some: readonly Slot[], values: readonly Expression[]): Expression =>
    make.make(
      { op: "several" },
      some.map((slot) => shown(make, values[slots.indexOf(slot)] as Expression)),
      span,
    );

  /** A round that works out only the wanted names, and those that they hang on. */
  function roundFor(wanted: readonly Slot[]): { carried: Slot[]; body: Expression } {
    const carried = slots.filter((slot) => wanted.includes(slot));
    const body = placeAll(make, round, valuesOf(carried, next));
    const closed = slots.every((slot) => carried.includes(slot) || !body.free.includes(slot));
    return closed ? { carried, body } : roundFor([...carried, ...body.free]);
  }

  return {
    slots: after,
    pool: false,
    fallible: true,
    free: [...first, ...round, ...next, test].flatMap(({ free }) => free),
    define(wanted) {
      const steering = roundFor(test.free);
      const others = slots.filter(
        (slot, place) => wanted.includes(after[place] as Slot) && !steering.carried.includes(slot),
      );
      const { carried, body } = others.length > 0 ? roundFor([...steering.carried, ...others]) : steering;
      const reads = carried.filter((slot) => body.free.includes(slot));
      const does = make.fallible({ op: "repeat", slots: carried, reads, steers: steering.carried } as const);
      const parts = [valuesOf(reads, first), body, test, ...(others.length > 0 ? [steering.body] : [])];
      return {
        slots: carried.map((slot) => after[slots.indexOf(slot)] as Slot),
        value: make.make(does, parts, span),
      };
    },
  };
}
