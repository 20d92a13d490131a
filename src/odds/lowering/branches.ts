// `if`, `and`, `or` and tables, which roll only the branch that is taken.
import type { Span } from "../../core/errors.js";
import { type Comparison, type Exact, order } from "../../core/exact.js";
import { rowFor } from "../../rules/tables.js";
import type { If as IfNode, Logic, Node, Table } from "../../tree/nodes.js";
import { Arithmetic, comparing } from "../expression/arithmetic.js";
import { If, isConstant } from "../expression/basic.js";
import { type Expression, isTotal, type Lowered, type Scalar, type Total } from "../expression/expression.js";
import type { Expressions } from "../expression/expressions.js";
import { commonType } from "./conversions.js";
import type { Lowering } from "./lowering.js";

export function branch<Value>(
  make: Expressions,
  condition: Total,
  yes: Expression<Value>,
  no: Expression<Value>,
  span: Span,
): Expression<Value> {
  if (isConstant(condition)) return condition.value === 0 ? no : yes;
  return make.of(new If(condition, yes, no, span));
}

export function compare(
  make: Expressions,
  value: Total,
  comparison: Comparison,
  to: Exact,
  span: Span,
): Total {
  return make.of(new Arithmetic(comparing(comparison), [value, make.number(to, span)], span));
}

export function lowerIf(at: Lowering, node: IfNode, from = 0): Lowered {
  const [first, span] = [node.branches[from], at.spanOf(node)];
  if (!first) return at.value(node.otherwise);
  const condition = at.total(first.condition);
  const yes = at.within("maybe", span, () => at.value(first.value));
  const no = at.within("maybe", span, () => lowerIf(at, node, from + 1));
  const as = commonType([yes, no], at.survey.hasCards);
  return branch(at.make, condition, as(at.make, yes), as(at.make, no), span);
}

/** In halves, so that a long run is not a deep one. */
export function lowerLogic(at: Lowering, type: Logic["type"], items: readonly Node[], span: Span): Total {
  const { make } = at;
  const [only] = items;
  if (only && items.length === 1)
    return only.type === "compare" ? at.total(only) : compare(make, at.total(only), "!=", 0, span);
  const half = items.length >> 1;
  const first = lowerLogic(at, type, items.slice(0, half), span);
  const rest = at.within("maybe", span, () => lowerLogic(at, type, items.slice(half), span));
  return type === "and"
    ? branch(make, first, rest, make.number(0, span), span)
    : branch(make, first, make.number(1, span), rest, span);
}

interface NumberedRow {
  readonly from: Exact | undefined;
  readonly to: Exact | undefined;
  readonly value: Lowered;
}

/** A binary search among the rows. Words are first turned into the indexes of their rows. */
export function lowerTable(at: Lowering, table: Table): Lowered {
  const [{ make }, span] = [at, at.spanOf(table)];
  const subject = at.named(at.scalar(table.subject));
  const values = table.rows.map(({ value }) => at.within("maybe", span, () => at.value(value)));
  const as = commonType(values, at.survey.hasCards);
  const rows: NumberedRow[] = [];
  const words: string[] = [];
  let otherwise: Lowered | undefined;
  for (const [index, { key }] of table.rows.entries()) {
    const value = as(make, values[index] as Lowered);
    if (key === "else") otherwise = value;
    else if ("word" in key) rows.push({ from: words.length, to: words.push(key.word) - 1, value });
    else rows.push({ ...key, value });
  }
  rows.sort((a, b) => (a.from === undefined ? -1 : b.from === undefined ? 1 : order(a.from, b.from)));
  const missing = otherwise ?? noRow(make, { ...table, span }, subject, rows[0]?.value as Lowered);
  const number = isTotal(subject) ? subject : at.named(indexAmong(make, words, subject, span));

  function among(start: number, end: number): Lowered {
    if (start === end) return missing;
    const middle = (start + end) >> 1;
    const { from, to, value } = rows[middle] as NumberedRow;
    const rest =
      to === undefined
        ? value
        : branch(make, compare(make, number, ">", to, span), among(middle + 1, end), value, span);
    if (from === undefined) return rest;
    return branch(make, compare(make, number, "<", from, span), among(start, middle), rest, span);
  }
  return among(0, rows.length);
}

function indexAmong(make: Expressions, words: readonly string[], subject: Scalar, span: Span): Total {
  const own = { signature: `index among ${JSON.stringify(words)}`, gives: "total", span } as const;
  return make.applied(own, subject, (word) => words.indexOf(String(word)));
}

function noRow(make: Expressions, table: Table, subject: Scalar, like: Lowered): Lowered {
  const own = {
    signature: "no row",
    gives: like.own.gives,
    span: table.span,
    fallible: true,
    tellsNoneApart: true,
  };
  // With no rows, the search can only throw.
  return make.applied(own, subject, (value) => rowFor({ ...table, rows: [] }, value) as never);
}
