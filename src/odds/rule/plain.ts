// Most formulas only do arithmetic that cannot fail on dice whose numbers are written out. They need none of the
// work for rules, which would take longer than their odds do.
import type { Exact } from "../../core/exact.js";
import { MAX_DICE, tooManyDice } from "../../core/limits.js";
import { takesPools } from "../../rules/functions/index.js";
import { type Rules, rulesOf, setupOf } from "../../rules/stages.js";
import type { Literal, Node, Operation } from "../../tree/nodes.js";
import { isCount, isSum, numbersOf, unlabelled } from "../../tree/traverse.js";
import type { Budget } from "../distribution/budget.js";
import { certain, type Distribution } from "../distribution/distribution.js";
import { NO_SCORING } from "../hand/answers.js";
import { diceIn, dicePlan, joinedPlan, type Plan } from "../pool/plan.js";
import { termOdds } from "../pool/term.js";
import { arithmeticOdds } from "./arithmetic.js";
import type { NumberOperation } from "./expression.js";
import { LARGE_DIE } from "./thresholds.js";

type Odds = (slack: number) => Distribution;

const written = (node: Node): Exact => (node as Literal).value;

function cannotFail({ operator, operand }: Operation): boolean {
  return operator === "/" || operator === "%"
    ? operand.type === "number" && operand.value !== 0
    : operator !== "**";
}

/** Gives the odds for a cut, or undefined if the formula is not so plain. */
export function plainOdds(node: Node, budget: Budget, isCompared = false): Odds | undefined {
  const { span } = node;
  const inner = (part: Node): Odds | undefined => plainOdds(part, budget, isCompared);
  const operation = (does: NumberOperation, parts: readonly (Odds | undefined)[]): Odds | undefined =>
    parts.every((part) => part !== undefined)
      ? (slack) =>
          arithmeticOdds(
            does,
            parts.map((part) => part(slack)),
            { budget, slack, scoring: NO_SCORING, span },
          )
      : undefined;

  switch (node.type) {
    case "number":
      return () => certain(node.value);
    case "label":
      return inner(node.operand);
    case "negate":
      return operation({ op: "negate" }, [inner(node.operand)]);
    case "compare":
      return operation(
        { op: "compare", comparison: node.comparison },
        [node.left, node.right].map((side) => plainOdds(side, budget, true)),
      );
    case "call": {
      const { name } = node;
      return takesPools(name) || name === "mod"
        ? undefined
        : operation({ op: "function", name }, node.items.map(inner));
    }
    case "arithmetic": {
      const { first, rest } = node;
      if (!rest.every(cannotFail)) return undefined;
      const parts = rest.map(({ operator, operand }) =>
        operator === "-" ? operation({ op: "negate" }, [inner(operand)]) : inner(operand),
      );
      const operators = rest.map(({ operator }) => operator);
      return operation(isSum(node) ? { op: "sum" } : { op: "chain", operators }, [inner(first), ...parts]);
    }
    case "dice":
    case "pool": {
      const term = writtenOut(node, isCompared);
      if (term && diceIn(term.plan) > MAX_DICE) throw tooManyDice(MAX_DICE, span);
      return term && ((slack) => termOdds(term.plan, { budget, slack, scoring: term.rules, span }));
    }
    default:
      return undefined;
  }
}

/** Dice with numbers for faces, or a pool of several such terms. */
function writtenOut(node: Node, isCompared: boolean): { plan: Plan; rules: Rules } | undefined {
  if (node.type !== "dice" && node.type !== "pool") return undefined;
  if (!numbersOf(node).every(({ type }) => type === "number")) return undefined;
  if (node.type === "dice") {
    const { count, faces, rules } = setupOf(node, written);
    if (faces.words || rules.unique || (isCompared && faces.sides > LARGE_DIE)) return undefined;
    return { plan: dicePlan(faces, count, rules.stages), rules };
  }
  if (node.items.length < 2 || node.items.some((item) => isCount(unlabelled(item)))) return undefined;
  const rules = rulesOf(node, written);
  const parts = node.items.map((item) => writtenOut(unlabelled(item), isCompared)?.plan);
  return !rules.unique && parts.every((part) => part !== undefined)
    ? { plan: joinedPlan(parts, rules.stages), rules }
    : undefined;
}
