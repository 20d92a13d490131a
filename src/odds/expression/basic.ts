// The expressions that know nothing of dice: constants, names, branches and functions of their parts.
import type { DiceError, Span } from "../../core/errors.js";
import { conditioned, conditionedOnAll, type Open } from "./conditioned.js";
import {
  type Change,
  type Evaluation,
  Expression,
  fill,
  type Gives,
  type Own,
  type Row,
  type Slot,
  type Total,
} from "./expression.js";

abstract class Leaf<Value> extends Expression<Value> {
  with(): Expression<Value> {
    return this;
  }
}

export class Constant<Value> extends Leaf<Value> {
  readonly value: Value;

  constructor(value: Value, own: Own) {
    super(own, []);
    this.value = value;
  }

  workOut(): Value {
    return this.value;
  }
}

export function isConstant<Value>(expression: Expression<Value>): expression is Constant<Value> {
  return expression instanceof Constant;
}

export class Fault extends Leaf<never> {
  readonly #error: DiceError;

  constructor(error: DiceError, own: Own) {
    super(own, []);
    this.#error = error;
  }

  workOut(): never {
    throw this.#error;
  }
}

export class Named<Value> extends Leaf<Value> {
  readonly slot: Slot<Value>;

  constructor(slot: Slot<Value>, gives: Gives, span: Span) {
    super({ signature: `name ${slot.id}`, gives, span, reads: slot }, []);
    this.slot = slot;
  }

  workOut(): Value {
    return this.slot.value;
  }
}

/** One case for each value of a name. With any other number of slots than one, `value` gives a row. */
export class Let<Value> extends Expression<Value> {
  readonly slots: readonly Slot[];
  readonly value: Expression;
  readonly body: Expression<Value>;

  constructor(slots: readonly Slot[], value: Expression, body: Expression<Value>) {
    const { gives, span } = body.own;
    super({ signature: `let ${slots.map(({ id }) => id)}`, gives, span, binds: slots }, [value, body]);
    this.slots = slots;
    this.value = value;
    this.body = body;
  }

  with(change: Change): Let<Value> {
    return new Let(this.slots, change(this.value, "once"), change(this.body, "once"));
  }

  workOut(run: Evaluation): Open<Value> {
    const { slots, body } = this;
    const only = slots.length === 1 ? slots[0] : undefined;
    const given = (value: unknown): Open<Value> => {
      if (only) only.value = value;
      else fill(slots, value as Row);
      return run.odds(body);
    };
    run.budget.step(0.3);
    return conditioned(run.odds(this.value), given, run.budget);
  }
}

export class If<Value> extends Expression<Value> {
  readonly condition: Total;
  readonly yes: Expression<Value>;
  readonly no: Expression<Value>;

  constructor(condition: Total, yes: Expression<Value>, no: Expression<Value>, span: Span) {
    super({ signature: "if", gives: yes.own.gives, span }, [condition, yes, no]);
    this.condition = condition;
    this.yes = yes;
    this.no = no;
  }

  with(change: Change): If<Value> {
    const { condition, yes, no, own } = this;
    return new If(change(condition, "once"), change(yes, "maybe"), change(no, "maybe"), own.span);
  }

  workOut(run: Evaluation): Open<Value> {
    run.budget.step(0.3);
    return conditioned(
      run.odds(this.condition),
      (value) => run.odds(value === 0 ? this.no : this.yes),
      run.budget,
    );
  }
}

type Apply<Operand, Value> = (values: readonly Operand[], run: Evaluation) => Open<Value>;

/** A function of independent parts. It is applied once to each list of their values. */
export class Applied<Operand, Value> extends Expression<Value> {
  readonly operands: readonly Expression<Operand>[];
  readonly apply: Apply<Operand, Value>;

  constructor(own: Own, operands: readonly Expression<Operand>[], apply: Apply<Operand, Value>) {
    super(own, operands);
    this.operands = operands;
    this.apply = apply;
  }

  with(change: Change): Expression<Value> {
    return new Applied(this.own, changedOnce(this.operands, change), this.apply);
  }

  workOut(run: Evaluation): Open<Value> {
    return conditionedOnAll(
      this.operands.map((operand) => run.odds(operand)),
      (values) => run.once(this, values, () => this.apply(values, run)),
      run.budget,
    );
  }
}

// What the first of two methods may cost before the second is tried.
const SHARE_FOR_FIRST = 0.4;

/** Two ways to the same odds. The first is nearly always the quicker. */
export class Either<Value> extends Expression<Value> {
  readonly #first: Expression<Value>;
  readonly #second: Expression<Value>;
  #hasFailed = false;

  constructor(first: Expression<Value>, second: Expression<Value>) {
    super({ signature: "either", gives: first.own.gives, span: first.own.span }, [first, second]);
    this.#first = first;
    this.#second = second;
  }

  with(change: Change): Either<Value> {
    return new Either(change(this.#first, "maybe"), change(this.#second, "maybe"));
  }

  workOut(run: Evaluation): Open<Value> {
    const first =
      !this.#hasFailed && run.budget.attempt(SHARE_FOR_FIRST, () => ({ odds: run.odds(this.#first) }));
    this.#hasFailed = !first;
    return first ? first.odds : run.odds(this.#second);
  }
}

/** The values of its parts, as one. */
export class RowOf extends Expression<Row> {
  constructor(parts: readonly Expression[], span: Span) {
    super({ signature: "row", gives: "record", span }, parts);
  }

  with(change: Change): RowOf {
    return new RowOf(changedOnce(this.parts, change), this.own.span);
  }

  workOut(run: Evaluation): Open<Row> {
    return conditionedOnAll(
      this.parts.map((part) => run.odds(part)),
      (values) => run.row(values),
      run.budget,
    );
  }
}

export function changedOnce<Value>(parts: readonly Expression<Value>[], change: Change): Expression<Value>[] {
  return parts.map((part) => change(part, "once"));
}
