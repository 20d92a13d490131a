import type { Span } from "../../core/errors.js";
import { add, combine, type Exact, holds, negate } from "../../core/exact.js";
import { applyToNumbers } from "../../rules/functions/index.js";
import { rulesOf, setupOf, type ValueOf } from "../../rules/stages.js";
import type { Term } from "../../tree/nodes.js";
import { numbersOf } from "../../tree/traverse.js";
import type { NumberOperation, Operation } from "./expression.js";

const ON_NUMBERS: readonly Operation["op"][] = [
  "sum",
  "product",
  "negate",
  "not",
  "truth",
  "chain",
  "function",
  "compare",
];

export function isOnNumbers(does: Operation): does is NumberOperation {
  return ON_NUMBERS.includes(does.op);
}

/** `values` has one for each of `numbersOf(term)`. */
export function numberAt(term: Term, values: readonly Exact[]): ValueOf {
  const nodes = numbersOf(term);
  return (node) => values[nodes.indexOf(node)] as Exact;
}

/** Refuses a term that cannot be rolled with these numbers. */
export function checkNumbers(term: Term, values: readonly Exact[]): void {
  if (term.type === "dice") setupOf(term, numberAt(term, values));
  else rulesOf(term, numberAt(term, values));
}

/** What an operation gives where all of its parts are known. */
export function applied(does: NumberOperation, values: readonly Exact[], span: Span): Exact {
  const first = values[0] as Exact;
  switch (does.op) {
    case "sum":
      return values.reduce((a, b) => add(a, b, span));
    case "product":
      return values.reduce((a, b) => combine(a, "*", b, span));
    case "chain":
      return does.operators.reduce(
        (so, operator, at) => combine(so, operator, values[at + 1] as Exact, span),
        first,
      );
    case "negate":
      return negate(first);
    case "not":
      return Number(first === 0);
    case "truth":
      return Number(first !== 0);
    case "function":
      return applyToNumbers(does.name, values, span);
    case "compare":
      return Number(holds(first, does.comparison, values[1] as Exact));
  }
}
