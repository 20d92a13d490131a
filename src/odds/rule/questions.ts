// Everything that a rule wants of a pool is a question, such as its sum or how many 6s it has.
import type { Span } from "../../core/errors.js";
import type { Term } from "../../tree/nodes.js";
import type { Expression, Expressions, Measure } from "./expression.js";

export function questionOf(
  make: Expressions,
  measure: Measure,
  pools: readonly Expression[],
  span: Span,
): Expression {
  return make.make({ op: "question", measure, term: undefined, numbers: 0 }, pools, span);
}

export function asked(
  make: Expressions,
  measure: Measure,
  pools: readonly Expression[],
  span: Span,
): Expression {
  const [pool] = pools as [Expression];
  const apart = measure !== "hand" && measure !== "beats" && independentItems(pool);
  if (apart)
    return make.make(
      { op: "sum" },
      apart.map((item) => asked(make, measure, [item], span)),
      span,
    );
  return make.make(
    { op: "ask", slots: [] },
    [questionOf(make, measure, pools, span)],
    span,
    measure === "hand" ? pool.gives : "number",
  );
}

/** `count` holds the tests, and `numbers` are theirs. */
export function counted(
  make: Expressions,
  count: Term,
  numbers: readonly Expression[],
  pool: Expression,
): Expression {
  const { span } = count;
  const apart = numbers.every(({ fresh }) => !fresh) && independentItems(pool);
  if (apart)
    return make.make(
      { op: "sum" },
      apart.map((item) => counted(make, count, numbers, item)),
      span,
    );
  const measure = pool.gives === "symbols" ? "symbols" : "count";
  const question = make.make(
    { op: "question", measure, term: count, numbers: numbers.length },
    [...numbers, pool],
    span,
  );
  return make.make({ op: "ask", slots: [] }, [question], span);
}

/** A sum or a count over named pools that are merely joined is asked of each, which keeps them apart. */
function independentItems({ does, parts, free }: Expression): readonly Expression[] | undefined {
  return does.op === "join" && does.term.modifiers.length === 0 && free.length > 0 ? parts : undefined;
}

/** A value that a name can carry on: a pool becomes the hand that it shows. */
export function shown(make: Expressions, value: Expression): Expression {
  return value.gives === "number" || !value.random ? value : asked(make, "hand", [value], value.span);
}
