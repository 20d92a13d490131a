// The mean of a rule for each hand that it may be given.
import { DiceError } from "../core/errors.js";
import { Fraction } from "../core/fraction.js";
import type { Ready } from "../notation/variables.js";
import type { Name, Result } from "../tree/nodes.js";
import type { Type } from "../tree/types.js";
import type { Budget } from "./distribution/budget.js";
import { isCertain } from "./distribution/conditioned.js";
import { isCut } from "./distribution/distribution.js";
import { ExactOdds } from "./result.js";
import { Evaluator } from "./rule/evaluate.js";
import { Expressions } from "./rule/expression.js";
import { Lowering } from "./rule/lower.js";
import { placeAll } from "./rule/place.js";
import { asked } from "./rule/questions.js";

// Any cut will do, as a rule that needs one has no exact mean.
const SLACK = 1e-3;

/** The rule has one result, and its first step names `hand`, which is given and not rolled. */
export function handMeans(
  { reading, variable, types }: Ready,
  hand: Name,
  budget: Budget,
): (values: readonly number[]) => Fraction {
  const make = new Expressions(budget);
  const lowering = new Lowering(make, variable);
  const [, ...steps] = reading.rule;
  const result = steps.find((step) => step.type === "result") as Result;
  const slot = lowering.givenPool(hand, result.span);
  const lower = (some: typeof steps): ReturnType<Lowering["steps"]> =>
    lowering.steps(some.filter((step) => step.type !== "result"));
  const before = lower(steps.slice(0, steps.indexOf(result)));
  const value = lowering.value(result.value);
  const total =
    value.gives === "number"
      ? value
      : asked(make, (types[0] as Type).is === "symbols" ? "symbols" : "sum", [value], value.span);
  const expression = placeAll(make, [...before, ...lower(steps.slice(steps.indexOf(result)))], total);
  const evaluator = new Evaluator(lowering, budget, SLACK);
  return (values) => {
    const score = evaluator.oddsGiven(expression, slot, values);
    if (isCertain(score)) return typeof score === "number" ? new Fraction(BigInt(score)) : score;
    if (!isCut(score)) return new ExactOdds(score, result, undefined, budget).mean;
    throw new DiceError(
      "INVALID",
      "This rule's own dice can go on for ever, so it has no exact mean to advise by.",
      result.span,
    );
  };
}
