// Goes through a rule with a range for each roll, and notes the parts that may fail within those ranges.
import { DiceError } from "../../../core/errors.js";
import { type Exact, fromDecimal, toNumber } from "../../../core/exact.js";
import { remembered } from "../../../core/remembered.js";
import { howMany } from "../../../rules/faces.js";
import type { Budget } from "../../distribution/budget.js";
import type { Expression, Expressions, NumberOperation, Repeat, Slot } from "../expression.js";
import { applied, checkNumbers, isOnNumbers } from "../numbers.js";
import { widthOf } from "./outcomes.js";
import { ANY, between, mayBeOther, mayBeZero, type Range, rangeOf } from "./ranges.js";

/** Either it is `exact`, or it `hangsOn` the key of a roll that must be narrowed first. */
export interface Value extends Range {
  readonly exact?: Exact;
  readonly hangsOn?: string | undefined;
}

type ValuesOf = (roll: Expression, names: readonly Exact[]) => Value[] | DiceError | undefined;

/** A pool, or what hangs on one. It cannot be narrowed. */
const UNKNOWN: Value = { ...ANY, hangsOn: "" };

export function exactly(exact: Exact): Value {
  const value = toNumber(exact);
  return { low: value, high: value, exact };
}

function firstOpen(values: readonly Value[]): string | undefined {
  return values.find(({ hangsOn }) => hangsOn !== undefined)?.hangsOn;
}

function exactValues(values: readonly Value[]): Exact[] {
  return values.map(({ exact }) => exact as Exact);
}

export class Survey {
  readonly #make: Expressions;
  readonly #valuesOf: ValuesOf;
  readonly #budget: Budget;
  readonly #names: Value[] = [];
  #doubts = new Map<Expression, string>();
  /** What it hangs on whether the present part is reached at all. */
  #guard: string | undefined;

  constructor(make: Expressions, valuesOf: ValuesOf, budget: Budget) {
    this.#make = make;
    this.#valuesOf = valuesOf;
    this.#budget = budget;
  }

  /** In any way but by getting stuck. */
  readonly #canFail = remembered(
    ({ does, parts, fallible }: Expression): boolean =>
      fallible && ((does.op !== "repeat" && this.#make.isFallible(does)) || parts.some(this.#canFail)),
  );

  /** Gives the roll to narrow for each part that may fail. Throws where one is surely reached, and fails. */
  doubtsIn(whole: Expression): ReadonlyMap<Expression, string> {
    this.#doubts = new Map();
    this.#check(whole);
    return this.#doubts;
  }

  #doubt(part: Expression, hangsOn: string): void {
    if (!this.#doubts.has(part)) this.#doubts.set(part, this.#guard ?? hangsOn);
  }

  #fail(part: Expression, error: unknown): Value {
    if (!(error instanceof DiceError)) throw error;
    if (error.code === "LIMIT") return UNKNOWN;
    if (this.#guard === undefined) throw error;
    this.#doubt(part, this.#guard);
    return { ...ANY, hangsOn: this.#guard };
  }

  /** For a part whose value is not needed. */
  #check(part: Expression): void {
    if (this.#canFail(part)) this.#visit(part, false);
  }

  #value(part: Expression): Value {
    return this.#visit(part, true)[0] ?? UNKNOWN;
  }

  /** Gives one value, or a list of them. */
  #visit(expression: Expression, needed: boolean): readonly Value[] {
    const { does, parts } = expression;
    const [first, second] = parts as [Expression, Expression];
    if (!needed && !this.#canFail(expression)) return [];
    this.#budget.step(3 + parts.length);
    switch (does.op) {
      case "number":
        return [exactly(does.value)];
      case "name":
        return [(expression.gives === "number" && this.#names[does.slot]) || UNKNOWN];
      case "fail":
        return [this.#fail(expression, does.error)];
      case "let":
        this.#name(does.slots, this.#visit(first, true));
        return this.#visit(second, needed);
      case "several":
        return parts.map((part) => this.#visit(part, needed)[0] ?? UNKNOWN);
      case "if":
        return this.#branches(this.#value(first), second, parts[2], needed);
      case "times": {
        const count = this.#value(first);
        this.#checkNumbers(expression, [count], ([times]) => howMany(times as Exact, expression.span));
        this.#branches(count, second, undefined, false);
        return [];
      }
      case "dice":
      case "join": {
        const numbers = parts.slice(0, does.numbers).map((part) => this.#value(part));
        this.#checkNumbers(expression, numbers, (values) => checkNumbers(does.term, values));
        for (const part of parts.slice(does.numbers)) this.#check(part);
        return [];
      }
      case "repeat":
        if (this.#canFail(expression)) this.#firstRound(expression, does);
        return this.#roll(expression);
      default:
        if (isOnNumbers(does)) return [this.#arithmetic(expression, does, needed)];
        for (const part of parts) this.#check(part);
        return does.op === "ask" ? this.#roll(expression) : [];
    }
  }

  #name(slots: readonly Slot[], values: readonly Value[]): void {
    for (const [place, slot] of slots.entries()) this.#names[slot] = values[place] ?? UNKNOWN;
  }

  #firstRound({ parts }: Expression, { reads, slots }: Repeat): void {
    const [first, body, test] = parts as [Expression, Expression, Expression];
    this.#name(reads, this.#visit(first, true));
    this.#name(slots, this.#visit(body, true));
    this.#check(test);
  }

  #branches(
    condition: Value,
    value: Expression,
    otherwise: Expression | undefined,
    needed: boolean,
  ): readonly Value[] {
    const { exact, hangsOn } = condition;
    const zero = exact === undefined ? mayBeZero(condition) : exact === 0;
    const taken = [mayBeOther(condition) && value, zero && otherwise];
    const outer = this.#guard;
    this.#guard ??= hangsOn;
    const [some = [], others = some] = taken.flatMap((branch) =>
      branch ? [this.#visit(branch, needed)] : [],
    );
    this.#guard = outer;
    if (hangsOn === undefined) return some;
    return some.map(({ low, high }, place) => {
      const other = others[place] ?? UNKNOWN;
      return { ...between([low, high, other.low, other.high]), hangsOn };
    });
  }

  #arithmetic(expression: Expression, does: NumberOperation, needed: boolean): Value {
    if (!needed && !this.#make.isFallible(does)) {
      for (const part of expression.parts) this.#check(part);
      return UNKNOWN;
    }
    // A number that is only divided cannot make the division fail, so it is the last to be narrowed.
    const divided =
      does.op === "chain" ? does.operators[0] !== "**" : does.op === "function" && does.name === "mod";
    const parts = expression.parts.map((part, place) => {
      if (needed || !divided || place > 0) return this.#value(part);
      this.#check(part);
      return exactly(1);
    });
    const hangsOn = firstOpen(divided ? parts.toReversed() : parts);
    if (hangsOn !== undefined)
      return { ...rangeOf(does, parts, () => this.#doubt(expression, hangsOn)), hangsOn };
    try {
      return exactly(applied(does, exactValues(parts), expression.span));
    } catch (error) {
      return this.#fail(expression, error);
    }
  }

  /** Numbers that are still open are tried at each end of their ranges. */
  #checkNumbers(
    expression: Expression,
    numbers: readonly Value[],
    check: (values: readonly Exact[]) => void,
  ): void {
    if (!this.#make.isFallible(expression.does)) return;
    const hangsOn = firstOpen(numbers);
    const at = (end: keyof Range): Exact[] =>
      numbers.map(
        (number) => number.exact ?? (Number.isFinite(number[end]) ? fromDecimal(String(number[end])) : -1),
      );
    this.#budget.addCase(numbers.length);
    try {
      check(at("low"));
      check(at("high"));
    } catch (error) {
      if (hangsOn === undefined) this.#fail(expression, error);
      else if (error instanceof DiceError) this.#doubt(expression, hangsOn);
      else throw error;
    }
  }

  #roll(roll: Expression): readonly Value[] {
    const names = roll.free.map((slot) => (!this.#make.holdsPool(slot) && this.#names[slot]) || UNKNOWN);
    const hangsOn = firstOpen(names);
    const all = (value: Value): Value[] => Array<Value>(widthOf(roll)).fill(value);
    if (hangsOn !== undefined) {
      if (roll.does.op === "repeat" && this.#canFail(roll)) this.#doubt(roll, hangsOn);
      return all({ ...ANY, hangsOn });
    }
    const values = this.#valuesOf(roll, exactValues(names));
    return values instanceof DiceError ? all(this.#fail(roll, values)) : (values ?? all(UNKNOWN));
  }
}
