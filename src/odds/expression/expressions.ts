// Makes every expression. One that is certain is worked out at once, and those that roll nothing and are written
// alike are made only once (hash-consing), so that equal questions are one question.
import { DiceError, type Span } from "../../core/errors.js";
import type { Exact } from "../../core/exact.js";
import type { Budget } from "../distribution/budget.js";
import { Applied, Constant, Fault, Named } from "./basic.js";
import type { Open } from "./conditioned.js";
import { Evaluator } from "./evaluator.js";
import {
  type Change,
  type Evaluation,
  type Expression,
  type Gives,
  type Own,
  Slot,
  type Total,
} from "./expression.js";
import { keyOf } from "./table.js";

// The odds recurse a few calls deep for each level.
export const DEEPEST = 700;

export function tooDeep(span: Span): DiceError {
  return new DiceError(
    "LIMIT",
    "This rule's names and branches hang on each other too deeply for exact odds.",
    span,
  );
}

export class Expressions {
  readonly budget: Budget;
  readonly run: Evaluator;
  readonly #made = new Map<string, Expression>();
  readonly #records = new Map<unknown, number>();
  #ids = 0;

  constructor(budget: Budget) {
    this.budget = budget;
    this.run = new Evaluator(budget);
  }

  of<Value>(expression: Expression<Value>): Expression<Value> {
    const { own, parts, free, rolls, depth } = expression;
    if (depth > DEEPEST) throw tooDeep(own.span);
    let key = `${own.gives} ${own.signature}:`;
    for (const { like } of parts) key += ` ${like}`;
    this.budget.addCase(2 + parts.length + free.length / 2 + key.length / 40);
    const earlier = this.#made.get(key) as Expression<Value> | undefined;
    if (earlier && !rolls) return earlier;
    expression.id = this.#ids++;
    expression.like = earlier?.like ?? expression.id;
    const isCertain = !rolls && free.length === 0 && parts.length > 0;
    const made = isCertain ? this.#workedOut(expression) : expression;
    if (!earlier) this.#made.set(key, made);
    return made;
  }

  changed<Value>(expression: Expression<Value>, change: Change): Expression<Value> {
    return this.of(expression.with(change));
  }

  constant<Value>(value: Value, gives: Gives, span: Span): Expression<Value> {
    const key = keyOf(value);
    if (!this.#records.has(key)) this.#records.set(key, this.#records.size);
    return this.of(new Constant(value, { signature: `constant ${this.#records.get(key)}`, gives, span }));
  }

  number(value: Exact, span: Span): Total {
    return this.constant(value, "total", span);
  }

  /** A function of one part. */
  applied<Operand, Value>(
    own: Own,
    operand: Expression<Operand>,
    apply: (value: Operand, run: Evaluation) => Open<Value>,
  ): Expression<Value> {
    return this.of(new Applied(own, [operand], ([value], run) => apply(value as Operand, run)));
  }

  /** A name with a new slot. */
  name<Value>(gives: Gives, span: Span, isUnrolled = false): Named<Value> {
    const name = new Named(new Slot<Value>(this.#ids, isUnrolled), gives, span);
    this.of(name);
    return name;
  }

  /** A fault counts only if its branch can be taken. */
  fault(error: DiceError, gives: Gives, span: Span): Expression<never> {
    // One that already has this span keeps its suggestions.
    const isPlaced = error.span?.start === span.start && error.span.end === span.end;
    const placed = isPlaced ? error : new DiceError(error.code, error.message, span);
    return this.of(new Fault(placed, { signature: `fault ${this.#ids}`, gives, span, fallible: true }));
  }

  attempt<Value>(gives: Gives, span: Span, make: () => Expression<Value>): Expression<Value> {
    try {
      return make();
    } catch (error) {
      if (error instanceof DiceError && error.constructor === DiceError)
        return this.fault(error, gives, span);
      throw error;
    }
  }

  #workedOut<Value>(expression: Expression<Value>): Expression<Value> {
    const { gives, span } = expression.own;
    return this.attempt(gives, span, () => this.constant(this.run.certain(expression), gives, span));
  }
}
