// Operations on independent numbers. Each row says all that the odds know of its operation.
import type { Span } from "../../core/errors.js";
import { add, type Comparison, combine, type Exact, holds, negate, type Operator } from "../../core/exact.js";
import { applyToNumbers, FUNCTIONS } from "../../rules/functions/index.js";
import type { NumberFunctionName } from "../../tree/nodes.js";
import { compared } from "../distribution/contest.js";
import { type Distribution, mapped } from "../distribution/distribution.js";
import { pairwise, sumAll } from "../distribution/sums.js";
import { fractionWork, WORK } from "../distribution/work.js";
import { numberOdds } from "../hand/answers.js";
import { joinedPool, subtotalsPool } from "../pool/build.js";
import type { Setting } from "../pool/pool.js";
import { changedOnce, isConstant } from "./basic.js";
import { asOdds, conditionedOnAll, isOdds, type Open } from "./conditioned.js";
import type { Evaluation } from "./expression.js";
import { type Change, Expression, type Total } from "./expression.js";

/** The numbers that a value is compared with. Undefined where more than that is asked of it. */
export type Edges = readonly Exact[] | undefined;
/** Each operand's value, if it is fixed. */
type Fixed = readonly (Exact | undefined)[];
type Two = readonly [Exact, Exact];

export interface Operation {
  readonly name: string;
  /** Whether its operands may be grouped and ordered in any way. */
  readonly associative?: boolean;
  /** Whether it goes through bigints even where all is whole. */
  readonly slow?: boolean;
  apply(values: readonly Exact[], span: Span): Exact;
  canFail?(fixed: Fixed): boolean;
  /** A quicker way than a case for each mix of values. */
  odds?(operands: readonly Distribution[], setting: Setting): Distribution;
  /** The edges that an operand inherits: a+5 >= 15 only asks whether a >= 10. */
  edges?(own: Edges, fixed: Fixed): Edges;
}

/** For an operation that passes edges on only where all its operands but one are fixed. */
function beside(inherit: (own: Edges, fixed: Exact[]) => Edges): NonNullable<Operation["edges"]> {
  return (own, all) => {
    const fixed = all.filter((value) => value !== undefined);
    return fixed.length === all.length - 1 ? inherit(own, fixed) : undefined;
  };
}

export const SUM: Operation = {
  name: "sum",
  associative: true,
  apply: (values, span) => values.reduce((a, b) => add(a, b, span)),
  odds: (operands, { budget }) => sumAll(operands, budget),
  edges: beside((own, fixed) => own?.map((edge) => fixed.reduce((so, each) => add(so, negate(each)), edge))),
};

export const NEGATION: Operation = {
  name: "negation",
  apply: ([value]) => negate(value as Exact),
  edges: (own) => own?.map(negate),
};

/** A run of `*`, `/`, `%` or `**`, from the left. */
export function chain(operators: readonly Operator[]): Operation {
  const isProduct = operators.every((operator) => operator === "*");
  const operatorBefore = (index: number): Operator => operators[index - 1] ?? "*";
  return {
    name: isProduct ? "product" : operators.join(" "),
    associative: isProduct,
    slow: !isProduct,
    apply: (values, span) => values.reduce((a, b, index) => combine(a, operatorBefore(index), b, span)),
    canFail: (fixed) =>
      operators.some((operator, index) => operator === "**" || (operator !== "*" && !fixed[index + 1])),
    odds: (operands, { budget, span }) =>
      operands.reduce((so, operand, index) => {
        const operator = operatorBefore(index);
        return pairwise(so, operand, (a, b) => combine(a, operator, b, span), budget, operator);
      }),
    edges(own, all) {
      const divisor = operators.join() === "/" && all[1];
      if (divisor) return own?.map((edge) => combine(edge, "*", divisor));
      const divided = (edges: Edges, fixed: Exact[]): Edges =>
        fixed.includes(0)
          ? []
          : edges?.map((edge) => fixed.reduce((so, each) => combine(so, "/", each), edge));
      return isProduct ? beside(divided)(own, all) : undefined;
    },
  };
}

export function comparing(comparison: Comparison): Operation {
  return {
    name: comparison,
    apply: (values) => (holds((values as Two)[0], comparison, (values as Two)[1]) ? 1 : 0),
    odds: ([a, b], { budget }) => compared(a as Distribution, comparison, b as Distribution, budget),
    edges: beside((_, fixed) => fixed),
  };
}

export function calling(name: NumberFunctionName): Operation {
  const { associative, picks, canFail } = FUNCTIONS[name];
  const row = {
    name,
    associative,
    slow: !picks,
    canFail,
    apply: (values: readonly Exact[], span: Span) => applyToNumbers(name, values, span),
  };
  if (!picks) return row;
  const best = { type: "keep", drop: false, highest: picks === "highest", amount: 1 } as const;
  return {
    ...row,
    edges: (own) => own,
    odds(operands, setting) {
      const dice = operands.map((operand) => subtotalsPool(operand, 1, setting));
      const pool = joinedPool(dice, [best], true, setting);
      return numberOdds({ is: "sum", pool }, setting);
    },
  };
}

export class Arithmetic extends Expression<Exact> {
  readonly operation: Operation;
  readonly operands: readonly Total[];
  readonly #work: number;

  constructor(operation: Operation, operands: readonly Total[], span: Span) {
    const fallible = operation.canFail?.(fixedIn(operands)) ?? false;
    super({ signature: operation.name, gives: "total", span, fallible }, operands);
    this.operation = operation;
    this.operands = operands;
    this.#work = operands.length * (operation.slow ? WORK.slowOperator / 2 : WORK.step / 4);
  }

  with(change: Change): Arithmetic {
    return new Arithmetic(this.operation, changedOnce(this.operands, change), this.own.span);
  }

  workOut(run: Evaluation): Open<Exact> {
    const { operation, own } = this;
    const operands = this.operands.map((operand) => run.odds(operand));
    if (!operands.some(isOdds)) return this.#applied(operands as Exact[], run);
    const rolled = operands.filter(isOdds);
    if (operation.odds && rolled.length > 1)
      return operation.odds(operands.map(asOdds), run.setting(own.span));
    if (rolled.length > 1)
      return conditionedOnAll(operands, (values) => this.#applied(values, run), run.budget);
    const [index, values] = [operands.findIndex(isOdds), operands as Exact[]];
    const withValue = (value: Exact): Exact => {
      values[index] = value;
      return this.#applied(values, run);
    };
    return mapped(rolled[0] as Distribution, withValue, run.budget);
  }

  #applied(values: readonly Exact[], { budget }: Evaluation): Exact {
    const value = this.operation.apply(values, this.own.span);
    let work = this.#work + values.length * fractionWork(value);
    for (const each of values) work += fractionWork(each);
    budget.spend(work);
    return value;
  }
}

export function fixedIn(operands: readonly Total[]): Fixed {
  return operands.map((operand) => (isConstant(operand) ? operand.value : undefined));
}
