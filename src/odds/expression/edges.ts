// A large die that a rule only compares with fixed numbers need not be listed: one face can stand for each range
// between those numbers. This finds the numbers, from the result down.
import { Arithmetic, type Edges, fixedIn } from "./arithmetic.js";
import { Ask } from "./ask.js";
import { Either, If, Let, Named } from "./basic.js";
import type { Expression, Slot } from "./expression.js";
import type { Expressions } from "./expressions.js";
import { SUM_QUESTION } from "./questions.js";

/** With more sides than this, it is worth asking whether they must all be listed. */
export const LARGE_DIE = 100;

export function withEdges<Value>(make: Expressions, whole: Expression<Value>): Expression<Value> {
  const names = new Map<Slot, Edges>();

  function visit<Part>(expression: Expression<Part>, edges: Edges): Expression<Part> {
    make.budget.step(4 + expression.parts.length + 4 * (edges?.length ?? 0));
    if (expression instanceof Named) {
      const earlier = names.has(expression.slot) ? names.get(expression.slot) : [];
      make.budget.step((earlier?.length ?? 0) / 20);
      names.set(expression.slot, edges && earlier?.concat(edges));
    }
    if (expression.parts.length === 0) return expression;
    if (expression instanceof Let) {
      const { slots, value } = expression;
      const body = visit<Part>(expression.body, edges);
      const own = slots.length === 1 ? names.get(slots[0] as Slot) : undefined;
      return make.of(new Let(slots, visit(value, own), body));
    }
    if (expression instanceof Either) return make.changed<Part>(expression, (part) => visit(part, edges));
    if (expression instanceof If) {
      const { condition, yes, no, own } = expression;
      return make.of(new If<Part>(visit(condition, [0]), visit(yes, edges), visit(no, edges), own.span));
    }
    const inherited =
      expression instanceof Arithmetic
        ? expression.operation.edges?.(edges, fixedIn(expression.operands))
        : expression.own.tellsNoneApart
          ? []
          : undefined;
    const visited = make.changed(expression, (part) => visit(part, inherited));
    if (!(edges && visited instanceof Ask && visited.rolls && visited.own.signature === SUM_QUESTION))
      return visited;
    const { own, numbers, pools, asking } = visited;
    return make.of(
      new Ask<Part>({ ...own, signature: `sum against ${edges}` }, numbers, pools, asking, edges),
    );
  }

  return visit(whole, undefined);
}
