// Rolls a rule's first lone d20 twice, and keeps one.
import { DiceError, type Span } from "../core/errors.js";
import { constant } from "../rules/known.js";
import { braces, literal } from "../tree/build.js";
import type { Define, Dice, End, Modifier, Node, Rule, Variable } from "../tree/nodes.js";
import { ruleWith, withChildren } from "../tree/rewrite.js";
import { allSteps, hasDice } from "../tree/traverse.js";
import { asOneItem, placedAt, withRecipe } from "./rewriting.js";

/** Modifiers that act after the keep, and so only on the die that is kept. */
const AFTER_THE_KEEP: readonly Modifier["kind"][] = ["success", "failure", "critical", "fumble", "sort"];

interface Advantage {
  readonly keep: End;
  /** What a refusal points to. */
  readonly span?: Span;
  /** The dice of a variable that holds some. */
  readonly diceOf?: (variable: Variable) => Node | undefined;
}

/** First means first to be rolled: a recipe's d20 counts where it is called. */
export function withAdvantage(rule: Rule, { keep, span, diceOf }: Advantage): Rule {
  const searched = new Set<Define>();
  const definitions = new Set<Node>();
  let found = false;

  function passOverDefinitions(steps: Rule): void {
    for (const step of allSteps(steps)) if (step.type === "define") definitions.add(step.body);
  }

  /** The same node, unless the die is in it. */
  function changed(node: Node): Node {
    if (found || isKeptAmongOthers(node)) return node;
    if (node.type === "dice" && isLoneD20(node)) {
      found = true;
      return twice(node, keep);
    }
    if (node.type === "variable") {
      const dice = diceOf?.(node);
      const inside = dice && changed(dice);
      return inside && found ? placedAt(inside, node) : node;
    }
    if (node.type === "block") passOverDefinitions(node.steps);
    let copy = withChildren(
      node,
      node.type === "group" ? (item) => asOneItem(item, changed(item)) : changedPart,
    );
    if (copy.type === "recipe" && !found && !searched.has(copy.recipe)) {
      searched.add(copy.recipe);
      copy = withRecipe(copy, changed(copy.recipe.body));
    }
    return found ? copy : node;
  }

  function changedPart(node: Node): Node {
    return definitions.has(node) ? node : changed(node);
  }

  passOverDefinitions(rule);
  const steps = ruleWith(rule, changedPart);
  if (found) return steps;
  const what = keep === "highest" ? "Advantage" : "Disadvantage";
  throw new DiceError("INVALID", `${what} needs a d20 that is rolled alone, and this has none.`, span);
}

function keepsSome(node: Node): boolean {
  return "modifiers" in node && node.modifiers.some(({ kind }) => kind === "keep" || kind === "drop");
}

/** As in `{1d20, 1d20}kh1`, which has advantage already. `{1d20+5, 10}kh1` only sets a floor. */
function isKeptAmongOthers(node: Node): boolean {
  if ((node.type !== "pool" && node.type !== "group") || !keepsSome(node)) return false;
  return node.items.filter(hasDice).length > 1 || node.items.some(({ type }) => type === "times");
}

function isLoneD20(dice: Dice): boolean {
  const { count, sides } = dice;
  return constant(count) === 1 && sides.type === "number" && sides.value === 20 && !keepsSome(dice);
}

function twice(dice: Dice, end: End): Node {
  const { modifiers, span } = dice;
  const each = modifiers.filter(({ kind }) => !AFTER_THE_KEEP.includes(kind));
  const after: Modifier[] = [
    { kind: "keep", end, amount: literal(1, span) },
    ...modifiers.filter(({ kind }) => AFTER_THE_KEEP.includes(kind)),
  ];
  if (!each.some(({ kind }) => kind === "explode" || kind === "unique"))
    return { ...dice, count: literal(2, span), modifiers: [...each, ...after] };
  // An explosion's extra dice belong to their own roll, so each roll is a subtotal, and takes no marks.
  const counts = after.filter(({ kind }) => kind === "keep" || kind === "success" || kind === "failure");
  const one = { ...dice, modifiers: modifiers.filter((modifier) => !counts.includes(modifier)) };
  return { ...braces("group", [one, { ...one }], span), modifiers: counts };
}
