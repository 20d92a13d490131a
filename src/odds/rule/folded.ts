// Makes expressions on numbers, and works out at once those whose parts are fixed.
import { DiceError, type Span } from "../../core/errors.js";
import type { Exact } from "../../core/exact.js";
import type { Expression, Expressions, NumberOperation } from "./expression.js";
import { applied } from "./numbers.js";
import { asked } from "./questions.js";

export function constant(make: Expressions, value: Exact, span: Span): Expression {
  return make.make({ op: "number", value }, [], span);
}

export function constantsIn(parts: readonly Expression[]): Exact[] | undefined {
  const values: Exact[] = [];
  for (const { does } of parts) {
    if (does.op !== "number") return undefined;
    values.push(does.value);
  }
  return values;
}

/** A fault counts only if its branch can be taken. */
export function attempt(make: Expressions, span: Span, lower: () => Expression): Expression {
  try {
    return lower();
  } catch (error) {
    if (!(error instanceof DiceError) || error.constructor !== DiceError) throw error;
    // One that is already in its place keeps its suggestions.
    const placed = error.span?.start === span.start && error.span.end === span.end;
    const fault = placed ? error : new DiceError(error.code, error.message, span);
    return make.make({ op: "fail", error: fault }, [], span);
  }
}

export function apply(
  make: Expressions,
  does: NumberOperation,
  parts: readonly Expression[],
  span: Span,
): Expression {
  const values = constantsIn(parts);
  if (!values) return make.make(does, parts, span);
  return attempt(make, span, () => constant(make, applied(does, values, span), span));
}

export function summed(make: Expressions, value: Expression): Expression {
  return value.gives === "number" ? value : asked(make, "sum", [value], value.span);
}

export function branch(
  make: Expressions,
  condition: Expression,
  value: Expression,
  otherwise: Expression,
  span: Span,
): Expression {
  const branches =
    value.gives === otherwise.gives ? [value, otherwise] : [summed(make, value), summed(make, otherwise)];
  if (condition.does.op === "number") return branches[condition.does.value === 0 ? 1 : 0] as Expression;
  return make.make({ op: "if" }, [condition, ...branches], span, branches[0]?.gives);
}

/** The items are 1 or 0. In halves, so that a long run is not a deep one. */
export function logic(
  make: Expressions,
  type: "and" | "or",
  items: readonly Expression[],
  span: Span,
): Expression {
  if (items.length === 1) return items[0] as Expression;
  const half = items.length >> 1;
  const first = logic(make, type, items.slice(0, half), span);
  const rest = logic(make, type, items.slice(half), span);
  return type === "and"
    ? branch(make, first, rest, constant(make, 0, span), span)
    : branch(make, first, constant(make, 1, span), rest, span);
}
