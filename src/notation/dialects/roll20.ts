import { fromDecimal } from "../../core/exact.js";
import { constant, mayBeFractional, mostDice } from "../../rules/known.js";
import { braces, call, dice, labelled, literal } from "../../tree/build.js";
import type { Mark, Modifier, Node, Test } from "../../tree/nodes.js";
import { childrenOf, hasDice, isSum } from "../../tree/traverse.js";
import { inBraces, lessBonus, termsOf } from "../bonus-in-braces.js";
import {
  BANGS_AND_SORTS,
  type Dialect,
  KEEP_AND_DROP,
  type MenuChoice,
  type Reader,
  refused,
  unsupported,
  type Written,
} from "../dialect.js";
import { modify, poolItems } from "../modify.js";
import { offering } from "../suggestions/edits.js";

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

// Labels and names are matched only to be passed over.
const OPTION = /\[\[|\[[^[\]]*\]|[@?]\{[^{}]*\}|(&\{(?:tracker(?::[-+])?|noerror)\})/g;
// `[@{bonus}]+2` is a slip for `[[@{bonus}]]+2`, and must not pass for 2.
const LEADING_LABEL = /\[(?! *@\{[^{}]*\} *\] *[-+])[^[\]]*\]/y;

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

  command: / *\/(?:r|roll|gr|gmroll|s?sr|(?:super)?secretroll)(?![a-z])/y,

  opening(scanner) {
    // An option may stand anywhere, and says only where the total goes.
    if (scanner.text.includes("&{"))
      scanner.text = scanner.text.replace(OPTION, (all, option) => (option ? " ".repeat(all.length) : all));
    const labels: string[] = [];
    for (let start = scanner.skipSpace(); scanner.take(LEADING_LABEL); start = scanner.skipSpace())
      labels.push(scanner.slice(scanner.span(start + 1, scanner.at - 1)).trim());
    return labels.length > 0 ? labels : undefined;
  },

  value(reader) {
    const { scanner } = reader;
    const start = scanner.at;
    if (scanner.eat("[[")) return reader.brackets(start, "]]");
    if (scanner.take(/&\{|\d*t\[/y)) throw unsupported("tables and templates", scanner.span(start));
    if (scanner.take(/@\{[^{}]+\}/y))
      return reader.variable(scanner.cased.slice(start + 2, scanner.at - 1), start);
    return scanner.sees(/\?\{/y) ? readPrompt(reader) : undefined;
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
    if (written.length > 0) for (const variable of variablesAmong(item)) reader.takesNoDice(variable);
    if (!hasDice(item)) return labelled(this.term(braces("group", items, span), written, reader), labels);
    return labelled(written.length === 0 ? item : countWithBonus(item, written, reader), labels);
  },

  term: (term, written) =>
    modify(
      term,
      written.toSorted((a, b) => turnOf(a) - turnOf(b)),
    ),

  compare(compare, operator, { scanner }) {
    const error = unsupported("a test of the total without braces; write {1d20+5}>15", operator);
    // Braces are offered only for a single die, as Roll20 would test each of several dice and not their total.
    const dice = termsOf(compare.left).filter(({ operand }) => hasDice(operand));
    const single = dice.length === 1 && dice.every(({ operand }) => mostDice(operand) === 1);
    throw single ? offering(error, ...inBraces(compare, operator, "", scanner)) : error;
  },
};

/** The variables in a node, other than those in the count, sides or modifiers of dice. */
function variablesAmong(node: Node): Node[] {
  if (node.type === "variable") return [node];
  return node.type === "dice" ? [] : childrenOf(node).flatMap(variablesAmong);
}

/** `?{Name}`, `?{Name|default}` or the menu `?{Name|Label,value|...}`, which starts at its first choice. */
function readPrompt(reader: Reader): Node | undefined {
  const { scanner } = reader;
  const start = scanner.at;
  if (!scanner.take(/\?\{(?:@\{[^{}]+\}|[^{}])+\}/y)) {
    if (!scanner.take(/\?\{[^{}]*\{/y)) return undefined;
    throw unsupported("a prompt that holds braces or another prompt", scanner.span(start));
  }
  const span = scanner.span(start);
  // Attributes are pasted first, so the bar of @{hp|max} parts nothing.
  const [asked = "", ...answers] = scanner.cased
    .slice(start + 2, scanner.at - 1)
    .split(/\|(?![^{|]*(?:\|[^{|]*){0,3}\})/);
  if (!asked) throw unsupported("a prompt with no name", span);
  const name = asked.replace(/[{}]/g, "");
  const menu = answers.length > 1 ? answers.map(choiceIn) : undefined;
  const given = menu?.[0]?.value ?? answers[0]?.trim() ?? "";
  const isNumber = !menu && /^[-+]?\d+(?:\.\d+)?$/.test(given);
  const fallback = isNumber ? fromDecimal(given, span) : menu || given ? given : undefined;
  return reader.variable(name, start, { fallback, menu });
}

/** `Label,value`, or a value that is its own label. */
function choiceIn(answer: string): MenuChoice {
  const label = /^(?:@\{[^{}]+\}|[^,{])*,/.exec(answer)?.[0] ?? "";
  const value = answer.slice(label.length).trim();
  return { label: label ? label.slice(0, -1).trim() : value, value };
}

/** `{3d20+5}>21` adds 5 to each die, which is the same as taking 5 from the target. */
function countWithBonus(item: Node, written: readonly Written[], reader: Reader): Node {
  const { span } = item;
  const terms = isSum(item) ? termsOf(item) : [];
  const [rolled, other] = terms.filter(({ operand }) => hasDice(operand));
  const items = rolled?.operator === "+" && !other && poolItems(rolled.operand, reader);
  if (!items || written.some(({ modifier: { kind } }) => kind !== "success" && kind !== "failure")) {
    throw unsupported("modifiers here, except a test of dice plus a number", span);
  }
  const bonus = terms.filter((term) => term !== rolled);
  const shifted = written.map((each): Written => {
    const { kind, test } = each.modifier as Mark;
    const { comparison, target } = test as Exclude<Test, string>;
    return { ...each, modifier: { kind, test: { comparison, target: lessBonus(target, bonus, span) } } };
  });
  return modify(braces("pool", items, span), shifted);
}
