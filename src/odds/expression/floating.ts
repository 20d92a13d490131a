// Let-floating: gives each name its value over the smallest part of the rule that holds its uses, so that the odds
// take its cases there alone, and independent parts cost only what each does.
import { Arithmetic } from "./arithmetic.js";
import { If, Let, Named } from "./basic.js";
import type { Expression, Often, Slot, Total } from "./expression.js";
import type { Expressions } from "./expressions.js";

/** A step that gives names their values: one value for one slot, and otherwise a row. */
export interface Binding {
  readonly slots: readonly Slot[];
  readonly value: Expression;
  /** Whether it must be worked out even where nothing uses it, as it may be refused. */
  readonly fallible: boolean;
  /** For a `given`, whose value is its condition: what stands for all that follows where that fails. */
  readonly otherwise?: Expression<never> | undefined;
}

export function floated<Value>(
  make: Expressions,
  binding: Binding,
  whole: Expression<Value>,
): Expression<Value> {
  const { slots, value, fallible, otherwise } = binding;
  if (otherwise) return make.of(new If(value as Total, whole, otherwise, whole.own.span));
  // Both branches of an `if` may share a part, which must not be gone through twice.
  const done = new Map<Expression, Expression>();
  const around = <Part>(body: Expression<Part>): Expression<Part> => make.of(new Let(slots, value, body));

  function within<Part>(body: Expression<Part>): Expression<Part> {
    if (!done.has(body)) done.set(body, anew(body));
    return done.get(body) as Expression<Part>;
  }

  function anew(body: Expression): Expression {
    make.budget.step(body.parts.length * (1 + slots.length));
    if (body instanceof Named && slots.length === 1 && slots[0] === body.slot) return value;
    const users = usersIn(body, slots);
    const isReached = ({ often }: User): boolean => often === "once" || (often === "maybe" && !fallible);
    const areExclusive = users.length === 1 || users.every(({ often }) => often === "maybe");
    if (users.length > 0 && areExclusive && users.every(isReached))
      return make.changed(body, (part) => (part.uses(slots) ? within(part) : part));
    if (!(body instanceof Arithmetic && body.operation.associative) || users.length === 0)
      return around(body);
    const others = body.operands.filter((operand) => !operand.uses(slots));
    if (others.length === 0) return around(body);
    const of = (operands: readonly Total[]): Total =>
      make.of(new Arithmetic(body.operation, operands, body.own.span));
    return of([...others, around(of(body.operands.filter((operand) => operand.uses(slots))))]);
  }

  return within(whole);
}

interface User {
  readonly often: Often;
}

function usersIn(body: Expression, slots: readonly Slot[]): User[] {
  const users: User[] = [];
  body.with((part, often) => {
    if (part.uses(slots)) users.push({ often });
    return part;
  });
  return users;
}
