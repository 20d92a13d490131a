// A large die that a rule only compares with fixed numbers need not be listed: one face can stand for each
// range of faces between those numbers.
import { add, combine, type Exact, negate } from "../../core/exact.js";
import type { Budget } from "../distribution/budget.js";
import type { Expression, Slot } from "./expression.js";

/** With more sides than this, it is worth asking whether they must all be listed. */
export const LARGE_DIE = 100;

/** For the totals that are only compared, by their `like`: what they are compared with. */
export type Thresholds = ReadonlyMap<number, readonly Exact[]>;

/** The numbers that a value is compared with. Undefined where more than that is asked of it. */
type Edges = readonly Exact[] | undefined;

export function thresholdsIn(whole: Expression, budget: Budget): Thresholds {
  const names = new Map<Slot, Edges>();
  const totals = new Map<number, Edges>();

  function note(all: Map<number, Edges>, key: number, edges: Edges): void {
    const earlier = all.has(key) ? all.get(key) : [];
    budget.step((earlier?.length ?? 0) / 20);
    all.set(key, edges && earlier?.concat(edges));
  }

  function visit(expression: Expression, edges: Edges): void {
    const { does, parts } = expression;
    budget.step(4 + parts.length + 4 * (edges?.length ?? 0));
    if (does.op === "name") note(names, does.slot, edges);
    else if (does.op === "let") {
      visit(parts[1] as Expression, edges);
      visit(parts[0] as Expression, does.slots.length === 1 ? names.get(does.slots[0] as Slot) : undefined);
    } else {
      if (does.op === "ask" && parts.length === 1 && parts[0]?.fresh) note(totals, expression.like, edges);
      const inner = edgesWithin(expression, edges);
      for (const [place, part] of parts.entries()) visit(part, does.op === "if" && place === 0 ? [0] : inner);
    }
  }

  visit(whole, undefined);
  return new Map([...totals].flatMap(([like, edges]) => (edges ? [[like, edges] as const] : [])));
}

/** Those of an operation's parts, from its own. */
function edgesWithin({ does, parts }: Expression, edges: Edges): Edges {
  const fixed = parts.flatMap((part) => (part.does.op === "number" ? [part.does.value] : []));
  if (does.op === "if" || (does.op === "function" && (does.name === "min" || does.name === "max")))
    return edges;
  if (fixed.length < parts.length - 1) return undefined;
  switch (does.op) {
    case "compare":
      return fixed;
    case "not":
    case "truth":
      return [0];
    case "negate":
      return edges?.map(negate);
    case "sum":
      return edges?.map((edge) => fixed.reduce((so, each) => add(so, negate(each)), edge));
    case "product":
      return fixed.includes(0)
        ? []
        : edges?.map((edge) => fixed.reduce((so, each) => combine(so, "/", each), edge));
    case "chain":
      return does.operators.join() === "/" && parts[1]?.does.op === "number"
        ? edges?.map((edge) => combine(edge, "*", fixed[0] as Exact))
        : undefined;
    default:
      return undefined;
  }
}
