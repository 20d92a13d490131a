import { fromDecimal } from "../../core/exact.js";
import { constant, mayBeFractional } from "../../rules/known.js";
import { braces, call, dice, labelled, literal } from "../../tree/build.js";
import type { Arithmetic, Mark, Modifier, Node, Operation, Test } from "../../tree/nodes.js";
import { childrenOf, hasDice, isSum, unlabelled } from "../../tree/traverse.js";
import {
  BANGS_AND_SORTS,
  type Dialect,
  KEEP_AND_DROP,
  type Reader,
  refused,
  unsupported,
  type Written,
} from "../dialect.js";
import { modify, poolItems } from "../modify.js";

// Roll20 rerolls and explodes, then keeps, drops and counts, however they are written.
const ORDER: readonly (readonly Modifier["kind"][])[] = [
  ["reroll"],
  ["explode"],
  ["keep"],
  ["drop"],
  ["success", "critical"],
  ["failure", "fumble"],
  ["sort"],
];

function turnOf({ modifier }: Written): number {
  return ORDER.findIndex((kinds) => kinds.includes(modifier.kind));
}

export const roll20: Dialect = {
  inclusive: true,
  trailingWords: true,
  pastes: true,
  modifiers: {
    ...KEEP_AND_DROP,
    ...BANGS_AND_SORTS,
    "": "count",
    f: "f",
    r: "rr",
    ro: "ro",
    cs: "crit",
    cf: "fumble",
    m: refused("m and mt, matching dice"),
    mt: refused("m and mt, matching dice"),
    rr: refused("rr; write r"),
  },

  value(reader) {
    const { scanner } = reader;
    const start = scanner.at;
    if (scanner.eat("[[")) return reader.brackets(start, "]]");
    if (scanner.take(/&\{|\d*t\[/y)) throw unsupported("tables and templates", scanner.span(start));
    const text = scanner.take(/[@?]\{[^{}]+\}/y);
    if (!text) return undefined;
    const inside = scanner.cased.slice(start + 2, scanner.at - 1);
    if (text[0] === "@") return reader.variable(inside, start);
    const [, name, given] = /^([^|]+)(?:\| *([-+]?\d+(?:\.\d+)? *)?)?$/.exec(inside) ?? [];
    const span = scanner.span(start);
    if (!name) throw unsupported("a prompt whose default is not a number", span);
    return reader.variable(name, start, given ? fromDecimal(given.trim(), span) : undefined);
  },

  dice(term) {
    const { count, sides, span } = term;
    if (constant(count) === 0)
      return dice(count, sides.type === "number" && !sides.value ? literal(1, span) : sides, span);
    return mayBeFractional(count) ? dice(call("round", [count], span), sides, span) : term;
  },

  braces(items, commas, span, reader) {
    const item = items[0] as Node;
    const pooled = !commas && poolItems(item, reader);
    if (pooled || commas) return reader.modified(braces(pooled ? "pool" : "group", pooled || items, span));
    const { written, labels } = reader.suffixes();
    // Dice that are pasted here are kept or counted one by one.
    if (written.length > 0)
      for (const term of isSum(item) ? childrenOf(item) : [item]) reader.takesNoDice(unlabelled(term));
    if (!hasDice(item)) return labelled(this.term(braces("group", items, span), written, reader), labels);
    return labelled(written.length === 0 ? item : countWithBonus(item, written, reader), labels);
  },

  term: (term, written) =>
    modify(
      term,
      written.toSorted((a, b) => turnOf(a) - turnOf(b)),
    ),

  compare(_compare, operator) {
    throw unsupported("a test of the total without braces; write {1d20+5}>15", operator);
  },
};

/** `{3d20+5}>21` adds 5 to each die, which is the same as taking 5 from the target. */
function countWithBonus(item: Node, written: readonly Written[], reader: Reader): Node {
  const { first, rest, span } = item as Arithmetic;
  const terms: Operation[] = isSum(item) ? [{ operator: "+", operand: first }, ...rest] : [];
  const [rolled, other] = terms.filter(({ operand }) => hasDice(operand));
  const items = rolled?.operator === "+" && !other && poolItems(rolled.operand, reader);
  if (!items || written.some(({ modifier: { kind } }) => kind !== "success" && kind !== "failure")) {
    throw unsupported("modifiers here, except a test of dice plus a number", span);
  }
  const less = terms
    .filter((term) => term !== rolled)
    .map(({ operator, operand }): Operation => ({ operator: operator === "+" ? "-" : "+", operand }));
  const shifted = written.map((each): Written => {
    const { kind, test } = each.modifier as Mark;
    const { comparison, target: first } = test as Exclude<Test, string>;
    const moved: Node = { type: "arithmetic", first, rest: less, span };
    const value = constant(moved);
    const target = typeof value === "number" ? literal(value, span) : moved;
    return { ...each, modifier: { kind, test: { comparison, target } } };
  });
  return modify(braces("pool", items, span), shifted);
}
