// A part that rolls nothing is worked out for every answer of the dice, so it is made a function once.
import { add, type Exact, holds } from "../../core/exact.js";
import type { Budget } from "../distribution/budget.js";
import { fractionWork, WORK } from "../distribution/work.js";
import type { Expression, NumberOperation } from "./expression.js";
import { applied, isOnNumbers } from "./numbers.js";

type Find = () => Exact;

const WORK_PER_PART = 25;

/** `names` has the value of each slot, and `otherwise` works out what is not arithmetic or a branch. */
export function certainValues(
  names: readonly Exact[],
  otherwise: (expression: Expression) => Exact,
  budget: Budget,
): (expression: Expression) => Exact {
  const made: Find[] = [];

  function finder(expression: Expression): Find {
    made[expression.id] ??= make(expression);
    return made[expression.id] as Find;
  }

  function make(expression: Expression): Find {
    const { does, parts } = expression;
    if (does.op === "number") return () => does.value;
    if (does.op === "name") return () => names[does.slot] as Exact;
    if (isOnNumbers(does)) return operation(expression, does, parts.map(finder));
    if (does.op !== "if") return () => otherwise(expression);
    const [condition, value, other] = parts.map(finder) as [Find, Find, Find];
    return () => {
      budget.spend(WORK_PER_PART);
      return condition() === 0 ? other() : value();
    };
  }

  function operation({ span }: Expression, does: NumberOperation, parts: readonly Find[]): Find {
    const [first, second] = parts as [Find, Find];
    const slow = does.op === "chain" || (does.op === "function" && does.name === "mod");
    const work = parts.length * (slow ? WORK.slowOperator : WORK_PER_PART);
    const paidFor = (value: Exact): Exact => {
      if (typeof value !== "number") budget.spend(parts.length * fractionWork(value));
      return value;
    };
    if (does.op === "compare")
      return () => {
        budget.spend(work);
        return holds(paidFor(first()), does.comparison, second()) ? 1 : 0;
      };
    if (does.op === "sum" && parts.length === 2)
      return () => {
        budget.spend(work);
        return paidFor(add(first(), second(), span));
      };
    if (does.op === "truth") return () => (first() === 0 ? 0 : 1);
    return () => {
      budget.spend(work + WORK.step);
      return paidFor(
        applied(
          does,
          parts.map((part) => paidFor(part())),
          span,
        ),
      );
    };
  }

  return (expression) => finder(expression)();
}
