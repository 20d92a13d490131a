// `{3d20+5}>21` is one subtotal in Foundry, and three dice with a bonus each in Roll20.
import { DiceError, type Span } from "../core/errors.js";
import { excerpt } from "../core/quote.js";
import { constant } from "../rules/known.js";
import { literal } from "../tree/build.js";
import type { Compare, Node, Operation } from "../tree/nodes.js";
import { withChildren } from "../tree/rewrite.js";
import { hasDice, isLooseDice, isSum, unlabelled } from "../tree/traverse.js";
import { twoReadings } from "./ambiguity.js";
import type { Reader, Written } from "./dialect.js";
import { PRODUCT } from "./precedence.js";
import { print, printAmount } from "./print.js";
import type { Scanner } from "./scanner.js";
import { nameOf } from "./spellings.js";
import { type Edit, offering, replacing } from "./suggestions/edits.js";

/** The target that a die must meet, where a bonus is added to each. */
export function lessBonus(target: Node, bonus: readonly Operation[], span: Span): Node {
  const moved = withoutBonus(target, bonus, span);
  const value = constant(moved);
  return typeof value === "number" ? literal(value, span) : moved;
}

/** Not worked out, so that a suggestion shows each number that was typed. */
function withoutBonus(target: Node, bonus: readonly Operation[], span: Span): Node {
  const rest = bonus.map(
    ({ operator, operand }): Operation => ({ operator: operator === "+" ? "-" : "+", operand }),
  );
  return rest.length === 0 ? target : { type: "arithmetic", first: target, rest, span };
}

export function termsOf(node: Node): Operation[] {
  return node.type === "arithmetic" && isSum(node)
    ? [{ operator: "+", operand: node.first }, ...node.rest]
    : [{ operator: "+", operand: node }];
}

/** A test of a total as a dialect spells it, with `word` before the test. Its target can only be one number. */
export function inBraces(
  { right, comparison, span }: Compare,
  operator: Span,
  word: string,
  scanner: Scanner,
): Edit[] {
  if (comparison === "!=" || (right.type !== "number" && right.type !== "variable")) return [];
  const left = scanner.slice({ start: span.start, end: operator.start }).trim();
  const target = scanner.slice({ start: operator.end, end: span.end }).trim();
  return [replacing(span, `{${left}}${word}${comparison}${target}`)];
}

/** For braces without commas that hold more than dice. The cursor is just past them. */
export function subtotalOrDice(item: Node, braces: Span, reader: Reader): DiceError {
  const [, from, to] = /^(\d+)-(\d+)$/.exec(print(item)) ?? [];
  if (Number(from) < Number(to)) {
    const range = `${from}..${to}`;
    return offering(
      new DiceError("AMBIGUOUS", `This subtracts. A range is written ${excerpt(range)}.`, item.span),
      replacing(item.span, range),
    );
  }
  const { written } = reader.suffixes();
  const whole = { start: braces.start, end: written.at(-1)?.span.end ?? braces.end };
  const each = written.length > 0 ? dieByDie(item, written, reader) : undefined;
  return twoReadings(
    "Braces without commas hold only dice joined by +",
    ["take one subtotal", { start: braces.end - 1, end: braces.end }, ",}"],
    each ? ["take each die", whole, each] : ["use round brackets", braces, `(${print(item)})`],
    braces,
    reader.scanner,
  );
}

function dieByDie(item: Node, written: readonly Written[], { scanner }: Reader): string | undefined {
  const terms = termsOf(item);
  const [dice, bonus] = [
    terms.filter(({ operand }) => hasDice(operand)),
    terms.filter(({ operand }) => !hasDice(operand)),
  ];
  const loose =
    dice.length > 0 &&
    dice.every(({ operator, operand }) => operator === "+" && isLooseDice(unlabelled(operand)));
  const modifiers = written.map(({ modifier, span }) => {
    if ((modifier.kind !== "success" && modifier.kind !== "failure") || typeof modifier.test === "string")
      return scanner.slice(span);
    const { comparison, target } = modifier.test;
    return (
      nameOf(modifier) + comparison + printAmount(loose ? withoutBonus(target, bonus, span) : target, true)
    );
  });
  if (!loose) {
    const repeated = repeatedForEachDie(item);
    return repeated && `{${repeated}}${modifiers.join("")}`;
  }
  const pool = `{${dice.map(({ operand }) => print(operand)).join("+")}}${modifiers.join("")}`;
  if (bonus.length === 0 || written.some(({ modifier }) => modifier.kind === "success")) return pool;
  return `(${pool}${bonus.map(({ operator, operand }) => operator + print(operand, PRODUCT)).join("")})`;
}

/** `3d6*2` as `3 times 1d6*2`. */
function repeatedForEachDie(item: Node): string | undefined {
  const rolled: Node[] = [];
  const single = (node: Node): Node => {
    if (node.type !== "dice" || node.modifiers.length > 0) return withChildren(node, single);
    return rolled.push(node.count) === 1 ? { ...node, count: literal(1, node.span) } : node;
  };
  const each = single(item);
  return rolled[0] && print({ type: "times", count: rolled[0], each, span: item.span });
}
