// The odds of a text's results, alone or together.
import type { Exact } from "../core/exact.js";
import type { Ready } from "../notation/variables.js";
import type { Result, Rule } from "../tree/nodes.js";
import { choicesIn, deckOf } from "../tree/traverse.js";
import type { Type } from "../tree/types.js";
import { type Conditional, withinCut } from "./cut.js";
import type { Budget } from "./distribution/budget.js";
import { RowOf } from "./expression/basic.js";
import { withEdges } from "./expression/edges.js";
import type { Expression, Row } from "./expression/expression.js";
import { Expressions } from "./expression/expressions.js";
import { placed } from "./expression/placed.js";
import { Game } from "./game.js";
import { asResult } from "./lowering/conversions.js";
import { RuleLowering } from "./lowering/lower.js";
import type { Lowering, Scoped } from "./lowering/lowering.js";

/** Gives the value of one result, or a row for several. */
type ExpressionFor = (results: readonly Result[]) => Expression;

export class Results {
  readonly all: readonly Result[];
  readonly #at: Lowering;
  readonly #rule: Rule;
  readonly #expressionFor: ExpressionFor;

  constructor(ready: Ready, budget: Budget) {
    const { rule } = ready.reading;
    this.all = rule.filter((step) => step.type === "result");
    this.#rule = rule;
    this.#at = new RuleLowering(new Expressions(budget), rule, ready.variable);
    if (choicesIn(rule).length === 0) this.#expressionFor = lowerSteps(this.#at, rule, ready.types);
    else {
      const game = new Game(this.#at, ready);
      this.#expressionFor = (results) => game.underBestPlay(results);
    }
  }

  of(result: Result): Conditional<Exact | string> {
    return this.#odds([result]);
  }

  /** For a text with several results. */
  together(): Conditional<Row> {
    return this.#odds(this.all);
  }

  #odds<Value>(results: readonly Result[]): Conditional<Value> {
    const { make, hasLargeDie } = this.#at;
    const whole = this.#expressionFor(results) as Expression<Value>;
    const given = this.#rule.find(({ type }) => type === "given");
    return withinCut(hasLargeDie ? withEdges(make, whole) : whole, make.run, given?.span);
  }
}

/** Every step is rolled, so one that can be refused counts wherever it stands. A result's own steps count for it alone. */
export function lowerSteps(at: Lowering, rule: Rule, types: readonly Type[]): ExpressionFor {
  const { make } = at;
  const lowered = new Map<Result, Scoped<Expression> & { readonly after: number }>();
  for (const step of rule) {
    if (step.type !== "result") {
      at.step(step);
      continue;
    }
    // A draw changes its deck for every result.
    const drawn = deckOf(step.value) && at.value(step.value);
    const type = types[lowered.size] as Type;
    const own = at.scoped(step.span, () => at.named(asResult(make, drawn ?? at.value(step.value), type)));
    lowered.set(step, { ...own, after: at.steps.length });
  }
  return (results) => {
    const wanted = results.flatMap((result) => lowered.get(result) ?? []);
    const steps = [...at.steps];
    for (const own of wanted.toReversed()) steps.splice(own.after, 0, ...own.steps);
    const values = wanted.map(({ value }) => value);
    const span = (results[0] as Result).span;
    return placed(make, steps, (values.length === 1 && values[0]) || make.of(new RowOf(values, span)));
  };
}
