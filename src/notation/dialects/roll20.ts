import { fromDecimal } from "../../core/exact.js";
import {
  type Arithmetic,
  braces,
  call,
  dice,
  labelled,
  literal,
  type Node,
  type Step,
} from "../../tree/nodes.js";
import { BANGS_AND_SORTS, type Dialect, KEEP_AND_DROP, unsupported, type Written } from "../dialect.js";
import { constant, hasDice, isSum, mayBeFractional } from "../known.js";
import { modify } from "../modify.js";
import type { Parser } from "../parser.js";
import { poolItems } from "../standard.js";
import { readModifiers } from "../suffixes.js";

// By first letter: Roll20 rerolls and explodes, then keeps, drops and counts, however they are written.
const ORDER = "r!kdcfs";

export const roll20: Dialect = {
  inclusive: true,
  trailingWords: true,
  modifiers: {
    ...KEEP_AND_DROP,
    ...BANGS_AND_SORTS,
    "": "count",
    f: "f",
    r: "rr",
    ro: "ro",
    cs: "crit",
    cf: "fumble",
    m: unsupported("m and mt, matching dice"),
    mt: unsupported("m and mt, matching dice"),
    rr: unsupported("rr; write r"),
  },

  value(parser) {
    const { scanner } = parser;
    const start = scanner.at;
    if (scanner.eat("[[")) return parser.brackets(start, "]]");
    if (scanner.take(/&\{|\d*t\[/y)) throw parser.unsupported("tables and templates", scanner.span(start));
    const text = scanner.take(/[@?]\{[^{}]+\}/y);
    if (!text) return undefined;
    const inside = scanner.cased.slice(start + 2, scanner.at - 1);
    if (text[0] === "@") return parser.variable(inside, start);
    const [, name, given] = /^([^|]+)(?:\| *([-+]?\d+(?:\.\d+)? *)?)?$/.exec(inside) ?? [];
    const span = scanner.span(start);
    if (!name) throw parser.unsupported("a prompt whose default is not a number", span);
    return parser.variable(name, start, given ? fromDecimal(given.trim(), span) : undefined);
  },

  dice(term) {
    const { count, sides, span } = term;
    if (constant(count) === 0)
      return dice(count, sides.type === "number" && !sides.value ? literal(1, span) : sides, span);
    return mayBeFractional(count) ? dice(call("round", [count], span), sides, span) : term;
  },

  braces(items, commas, span, parser) {
    const item = items[0] as Node;
    const pooled = !commas && poolItems(item, parser);
    if (pooled || commas || !hasDice(item))
      return parser.modified(braces(pooled ? "pool" : "group", pooled || items, span));
    const { written, labels } = readModifiers(parser);
    return labelled(written.length === 0 ? item : countWithBonus(item, written, parser), labels);
  },

  term: (term, written) =>
    modify(
      term,
      written.toSorted((a, b) => ORDER.indexOf(a.name.charAt(0)) - ORDER.indexOf(b.name.charAt(0))),
    ),

  compare(_compare, operator, parser) {
    throw parser.unsupported("a test of the total without braces; write {1d20+5}>15", operator);
  },
};

/** `{3d20+5}>21` adds 5 to each die, which is the same as taking 5 from the target. */
function countWithBonus(item: Node, written: readonly Written[], parser: Parser): Node {
  const { first, steps, span } = item as Arithmetic;
  const terms: Step[] = isSum(item) ? [{ operator: "+", operand: first }, ...steps] : [];
  const [rolled, other] = terms.filter(({ operand }) => hasDice(operand));
  const items = rolled?.operator === "+" && !other && poolItems(rolled.operand, parser);
  if (!items || written.some(({ name }) => name !== "count" && name !== "f")) {
    throw parser.unsupported("modifiers here, except a test of dice plus a number", span);
  }
  const less = terms
    .filter((term) => term !== rolled)
    .map(({ operator, operand }): Step => ({ operator: operator === "+" ? "-" : "+", operand }));
  const shifted = written.map((test) => {
    const target: Node = { type: "arithmetic", first: test.number as Node, steps: less, span };
    const value = constant(target);
    return { ...test, number: typeof value === "number" ? literal(value, span) : target };
  });
  return modify(braces("pool", items, span), shifted);
}
