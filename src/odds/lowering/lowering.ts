// Lowering turns a rule's tree into expressions. This is what every construct needs of it: the names in sight, and
// the steps that are waiting to be placed.
import type { Span } from "../../core/errors.js";
import type { Name, Node, Step, Variable } from "../../tree/nodes.js";
import { Ask } from "../expression/ask.js";
import { isConstant, Named } from "../expression/basic.js";
import {
  type Dice,
  type Expression,
  isDice,
  isTotal,
  type Lowered,
  type Often,
  type Scalar,
  type Total,
} from "../expression/expression.js";
import { DEEPEST, type Expressions, tooDeep } from "../expression/expressions.js";
import { type Pending, placed } from "../expression/placed.js";
import { PoolOf } from "../expression/pools.js";
import { shown } from "../expression/questions.js";
import { asDice, asScalar, asTotal, asWord } from "./conversions.js";
import type { Survey } from "./survey.js";

/** What holds a value from step to step: a name, or something unnamed, such as a loop's count of rounds. */
export type Holder = object;

/** A value, and the steps that it needs. */
export interface Scoped<Value> {
  readonly steps: Pending[];
  readonly value: Value;
}

export abstract class Lowering {
  readonly make: Expressions;
  /** What each name stands for at this point of the text. */
  readonly held = new Map<Holder, Expression>();
  readonly survey: Survey;
  hasLargeDie = false;
  /** Whether a `given` has been passed. */
  hasGiven = false;
  /** The names that the loops round this point change, and so carry from round to round. */
  changing: ReadonlySet<Holder> = new Set();
  steps: Pending[] = [];
  /** The variable whose dice are being lowered. Their spans are in another text, so faults point at its use. */
  protected use: Variable | undefined;
  #depth = 0;

  constructor(make: Expressions, survey: Survey) {
    this.survey = survey;
    this.make = make;
  }

  abstract value(node: Node): Lowered;
  abstract step(step: Step): void;

  spanOf({ span }: { readonly span: Span }): Span {
    return this.use?.span ?? span;
  }

  /** The types were checked, so a name is held wherever it is read. */
  now<Value = unknown>(holder: Holder): Expression<Value> {
    return this.held.get(holder) as Expression<Value>;
  }

  total(node: Node): Total {
    return asTotal(this.make, this.value(node));
  }

  scalar(node: Node): Scalar {
    return asScalar(this.make, this.value(node));
  }

  dice(node: Node): Dice {
    return asDice(this.make, this.value(node));
  }

  /** Rolls a value once, here, and gives what stands for it. */
  named<Value>(value: Expression<Value>): Expression<Value> {
    if (isConstant(value) || value instanceof Named) return value;
    const reads = onlyReads(value);
    if (reads && value.usesUnrolled && !value.fallible) return value;
    // Only a question's answer is held as a hand, so dice that are later moved into it are still rolled once.
    const isHand = value instanceof Ask || (reads && !value.usesUnrolled);
    const name = this.make.name<Value>(value.own.gives, value.own.span, isDice(value) && !isHand);
    const given = isHand && isDice(value) ? shown(this.make, value) : value;
    this.steps.push({ slots: [name.slot], value: given, fallible: value.fallible });
    return name;
  }

  let(name: Name, value: Lowered): void {
    let held = value;
    if (!this.survey.readAsDice.has(name) && value.own.gives === "pool") held = asTotal(this.make, value);
    // It may later be set to a card.
    if (this.survey.readAsDice.has(name) && this.survey.hasCards && isTotal(value))
      held = asDice(this.make, value);
    this.held.set(name, this.named(held));
  }

  /** A name keeps its type. */
  set(name: Name, value: Lowered): void {
    const before = this.now(name);
    const as = isTotal(before) ? asTotal : isDice(before) ? asDice : asWord;
    this.held.set(name, this.named<unknown>(as(this.make, value)));
  }

  scoped<Value>(span: Span, lower: () => Value): Scoped<Value> {
    if (++this.#depth > DEEPEST) throw tooDeep(span);
    const outer = this.steps;
    const steps: Pending[] = [];
    this.steps = steps;
    try {
      return { steps, value: lower() };
    } finally {
      this.steps = outer;
      this.#depth--;
    }
  }

  /** A part with steps of its own, which is reached so often. */
  within<Value>(often: Often, span: Span, lower: () => Expression<Value>): Expression<Value> {
    const { steps, value } = this.scoped(span, lower);
    return placed(this.make, leftAfterLifting(steps, often, value.usesUnrolled, this.steps), value);
  }
}

/** Steps that use a named pool join the steps round them where they can, so that its questions are asked together. */
export function leftAfterLifting(
  steps: Pending[],
  often: Often,
  usesUnrolled: boolean,
  outer: Pending[],
): Pending[] {
  const wanted = usesUnrolled || steps.some((step) => ("define" in step ? step : step.value).usesUnrolled);
  if (!wanted || often === "often" || (often === "maybe" && steps.some(({ fallible }) => fallible)))
    return steps;
  for (const step of steps) outer.push(step);
  return [];
}

function onlyReads(value: Expression): boolean {
  return value instanceof PoolOf && value.onlyReads;
}
