// The mean of a rule for each hand that it may be given.
import { DiceError } from "../core/errors.js";
import { type Exact, toFraction } from "../core/exact.js";
import type { Fraction } from "../core/fraction.js";
import type { Ready } from "../notation/variables.js";
import type { Name, Result } from "../tree/nodes.js";
import { allSteps } from "../tree/traverse.js";
import type { Budget } from "./distribution/budget.js";
import { isOdds } from "./expression/conditioned.js";
import type { Total } from "./expression/expression.js";
import { Expressions } from "./expression/expressions.js";
import { RuleLowering } from "./lowering/lower.js";
import type { Known } from "./pool/pool.js";
import { ExactOdds } from "./result.js";
import { lowerSteps } from "./results.js";

// Any cut will do, as a rule that needs one has no exact mean.
const SLACK = 1e-3;

/** The rule has one result, and its first step names `hand`, which is given and not rolled. */
export function handMeans(
  { reading: { rule }, variable, types }: Ready,
  hand: Name,
  budget: Budget,
): (values: readonly number[]) => Fraction {
  const other = allSteps(rule).find(({ type }) => type === "given" || type === "choose");
  if (other)
    throw new DiceError("INVALID", `A rule that advice scores by takes no ${other.type}.`, other.span);
  const make = new Expressions(budget);
  const result = rule.find((step) => step.type === "result") as Result;
  const lowering = new RuleLowering(make, rule, variable);
  const shown = make.name<Known>("pool", result.span);
  lowering.let(hand, shown);
  const expression = lowerSteps(lowering, rule.slice(1), types)([result]) as Total;
  make.run.cutAt(SLACK);
  return (values) => {
    shown.slot.value = make.run.hand(values);
    const score = expression.workOut(make.run);
    if (!isOdds<Exact>(score)) return toFraction(score);
    if (score.omitted === 0n) return new ExactOdds(score, result, undefined, budget).mean;
    throw new DiceError(
      "INVALID",
      "This rule's own dice can go on for ever, so it has no exact mean to advise by.",
      result.span,
    );
  };
}
