// A critical hit's damage, made from the tree, as editing the text gets it wrong.
import { DiceError } from "../core/errors.js";
import { fromDecimal } from "../core/exact.js";
import { checkOptions } from "../core/options.js";
import { quote } from "../core/quote.js";
import { type Formula, formulaOf, type ParseOptions, readingOf } from "../notation/formula.js";
import { print } from "../notation/print.js";
import { printRule } from "../notation/print-rule.js";
import { read } from "../notation/read.js";
import { isGiven, type Variables, withVariables } from "../notation/variables.js";
import { odds } from "../odds/odds.js";
import { takesPools } from "../rules/functions/index.js";
import { isDice } from "../rules/variables.js";
import { arithmetic, labelled, literal } from "../tree/build.js";
import type { Arithmetic, Node, Operation, Result, Step, Term } from "../tree/nodes.js";
import { stepWith, withChildren } from "../tree/rewrite.js";
import { childrenOf, hasDice, isCount, isLooseDice, isSum, numbersOf, unlabelled } from "../tree/traverse.js";
import { kindOf, type Type } from "../tree/types.js";

const RULES = ["double-dice", "double-total", "max-plus-roll"] as const;

export type CriticalRule = (typeof RULES)[number];

export interface CriticalOptions extends ParseOptions {
  /** The default is `"double-dice"`. */
  readonly rule?: CriticalRule | undefined;
  /** Those that are given are written into the formula, so that their dice are doubled too. */
  readonly variables?: Variables | undefined;
}

/** What a damage formula becomes on a critical hit, with its labels. */
export function critical(formula: string | Formula, options?: CriticalOptions): Formula {
  checkOptions(options, "rule");
  const rule = options?.rule ?? "double-dice";
  if (!RULES.includes(rule))
    throw new DiceError("INVALID", `The rules are ${RULES.join(", ")}, not ${quote(rule)}.`);
  const { reading, types, variable } = withVariables(readingOf(formula, options), options?.variables);

  function spelledOut(node: Node): Node {
    if (node.type === "group") return withChildren(node, (item) => asOneItem(item, spelledOut(item)));
    if (node.type !== "variable" || !isGiven(node, options?.variables)) return withChildren(node, spelledOut);
    const value = variable(node);
    return isDice(value) ? placedAt(spelledOut(value), node) : literal(value, node.span);
  }

  let results = 0;
  const comments = new Map<Step | Result, string>();
  const steps = reading.rule.map((written) => {
    let step = stepWith(written, spelledOut);
    if (step.type === "result")
      step = { ...step, value: changed(step.value, types[results++] as Type, rule) };
    const comment = reading.comments?.get(written);
    if (comment !== undefined) comments.set(step, comment);
    return step;
  });
  try {
    return formulaOf(read(printRule(steps, comments)));
  } catch (error) {
    // Its place is in a text that the caller has not seen.
    throw error instanceof DiceError ? new DiceError(error.code, error.message) : error;
  }
}

/** A variable is one subtotal of a group, though a `times` written there would be several. */
function asOneItem(written: Node, item: Node): Node {
  const spreads = unlabelled(item).type === "times" && unlabelled(written).type === "variable";
  return spreads ? arithmetic(literal(0, item.span), "+", item, item.span) : item;
}

function placedAt(node: Node, { span }: Node): Node {
  return { ...withChildren(node, (child) => placedAt(child, { ...child, span })), span };
}

function changed(value: Node, type: Type, rule: CriticalRule): Node {
  if (kindOf(type) === "check" || "words" in type)
    throw new DiceError("INVALID", "A critical changes damage, and this is a check or a word.", value.span);
  if (rule === "double-total") return arithmetic(literal(2, value.span), "*", value, value.span);
  return withDice(value, rule === "double-dice" ? doubled : plusMost);
}

/** Changes the dice that add to the damage, and not those that only decide something. */
function withDice(node: Node, change: (dice: Term) => Node[]): Node {
  const inner = (child: Node): Node => withDice(child, change);
  const bare = node.type === "label" ? node.operand : node;
  if (
    bare.type === "dice" ||
    (bare.type === "pool" && isLooseDice({ ...bare, modifiers: [] })) ||
    (bare.type === "group" && isCount(bare))
  ) {
    const [first, second] = change(bare).map((term) =>
      labelled(term, node.type === "label" ? node.labels : undefined),
    ) as [Node, Node?];
    return second ? arithmetic(first, "+", second, node.span) : first;
  }
  switch (node.type) {
    case "compare":
    case "and":
    case "or":
    case "not":
      return node;
    case "arithmetic":
      // A count that multiplies, as in (1d20>=11)*1d8, decides whether or how often the damage is dealt.
      return flattened(
        withChildren(node, (term) =>
          !isSum(node) && isCount(unlabelled(term)) ? term : inner(term),
        ) as Arithmetic,
      );
    case "if":
      return {
        ...node,
        branches: node.branches.map((branch) => ({ ...branch, value: inner(branch.value) })),
        otherwise: inner(node.otherwise),
      };
    case "times":
      return { ...node, each: inner(node.each) };
    case "block":
      return { ...node, value: inner(node.value) };
    case "group":
      return { ...node, items: node.items.map(inner) };
    default:
      if (
        node.type === "name" ||
        node.type === "recipe" ||
        node.type === "pool" ||
        (node.type === "call" && takesPools(node.name))
      )
        throw new DiceError(
          "INVALID",
          "Damage from a name, a recipe or a hand cannot be doubled here. Write the critical into the rule.",
          node.span,
        );
      return withChildren(node, inner);
  }
}

/** `a+(b+c)` as `a+b+c`. */
function flattened(node: Arithmetic): Node {
  const spread = ({ operator, operand }: Operation): readonly Operation[] =>
    operator === "+" && operand.type === "arithmetic" && isSum(operand)
      ? [{ operator, operand: operand.first }, ...operand.rest]
      : [{ operator, operand }];
  return { ...node, rest: node.rest.flatMap(spread) };
}

/** Twice as many dice would change what a keep does, so a term with modifiers is rolled twice. */
function doubled(dice: Term): Node[] {
  const plain = dice.type === "dice" && dice.modifiers.length === 0 && !numbersOf(dice).some(hasDice);
  if (
    !plain ||
    dice.count.type !== "number" ||
    typeof dice.count.value !== "number" ||
    uses(dice, "variable")
  )
    return [dice, dice];
  return [{ ...dice, count: literal(2 * dice.count.value, dice.span) }];
}

/** Explosions have no most, so it is the most that the dice can show without them. */
function plusMost(dice: Term): Node[] {
  const calm = (node: Node): Node => {
    const copy = withChildren(node, calm);
    return "modifiers" in copy
      ? { ...copy, modifiers: copy.modifiers.filter(({ kind }) => kind !== "explode") }
      : copy;
  };
  if (uses(dice, "name") || uses(dice, "recipe"))
    throw new DiceError("INVALID", "The most that these dice can show hangs on a name.", dice.span);
  try {
    return [dice, literal(fromDecimal(String(odds(print(calm(dice))).max)), dice.span)];
  } catch (error) {
    throw error instanceof DiceError ? new DiceError(error.code, error.message, dice.span) : error;
  }
}

function uses(node: Node, type: Node["type"]): boolean {
  return node.type === type || childrenOf(node).some((child) => uses(child, type));
}
