// Most formulas only add up dice whose numbers are written out, and perhaps compare the sum. They need none of
// the work for rules, which would take longer than their odds do.
import { type Exact, negate } from "../../core/exact.js";
import { MAX_DICE, tooManyDice } from "../../core/limits.js";
import { setupOf } from "../../rules/stages.js";
import type { Literal, Node } from "../../tree/nodes.js";
import { isSum, numbersOf } from "../../tree/traverse.js";
import type { Budget } from "../distribution/budget.js";
import { compared } from "../distribution/contest.js";
import { certain, type Distribution, mapped } from "../distribution/distribution.js";
import { sumAll } from "../distribution/sums.js";
import { dicePlan } from "../pool/plan.js";
import { termOdds } from "../pool/term.js";
import { LARGE_DIE } from "./thresholds.js";

type Odds = (slack: number) => Distribution;

const written = (node: Node): Exact => (node as Literal).value;

/** Gives the odds for a cut, or undefined if the formula is not so plain. */
export function plainOdds(node: Node, budget: Budget, isCompared = false): Odds | undefined {
  switch (node.type) {
    case "number":
      return () => certain(node.value);
    case "label":
      return plainOdds(node.operand, budget, isCompared);
    case "compare": {
      const left = plainOdds(node.left, budget, true);
      const right = plainOdds(node.right, budget, true);
      return left && right && ((slack) => compared(left(slack), node.comparison, right(slack), budget));
    }
    case "arithmetic": {
      if (!isSum(node)) return undefined;
      const parts = [plainOdds(node.first, budget, isCompared)];
      for (const { operator, operand } of node.rest) {
        const part = plainOdds(operand, budget, isCompared);
        parts.push(part && operator === "-" ? (slack) => mapped(part(slack), negate, budget) : part);
      }
      if (parts.includes(undefined)) return undefined;
      return (slack) =>
        sumAll(
          parts.map((part) => (part as Odds)(slack)),
          budget,
        );
    }
    case "dice": {
      if (!numbersOf(node).every(({ type }) => type === "number")) return undefined;
      const { count, faces, rules } = setupOf(node, written);
      if (faces.words || rules.unique || (isCompared && faces.sides > LARGE_DIE)) return undefined;
      const { span } = node;
      if (count > MAX_DICE) throw tooManyDice(MAX_DICE, span);
      return (slack) =>
        termOdds(dicePlan(faces, count, rules.stages), { budget, slack, scoring: rules, span });
    }
    default:
      return undefined;
  }
}
