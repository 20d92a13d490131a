// What is shared by all that make a new rule from one that was read.
import { DiceError } from "../core/errors.js";
import { remembered } from "../core/remembered.js";
import { arithmetic, literal } from "../tree/build.js";
import type { Define, Node, RecipeCall, Result, Rule, Step } from "../tree/nodes.js";
import { ruleWith, withChildren } from "../tree/rewrite.js";
import { allSteps, childrenOf, nodesIn, unlabelled } from "../tree/traverse.js";
import { withDistinctNames } from "./distinct-names.js";
import { keyOf } from "./names.js";
import { parseText } from "./parser/grammar.js";
import { isPlainRule } from "./plain.js";
import { printRule } from "./print-rule.js";
import type { Reading } from "./reading.js";
import { standard } from "./standard.js";

/** `changed` has a step for each of the reading's. It gets their comments, and defines every recipe that it calls. */
export function standingAlone(
  changed: Rule,
  declared: ReadonlySet<Define>,
  reading: Reading,
): { rule: Rule; comments: ReadonlyMap<Step | Result, string> } {
  const { recipes, rule } = withOwnRecipes(changed, declared);
  const comments = new Map<Step | Result, string>();
  for (const [index, written] of reading.rule.entries()) {
    const [step, comment] = [rule[index], reading.comments?.get(written)];
    if (step && comment !== undefined) comments.set(step, comment);
  }
  const whole = recipes ? [...recipes, ...rule.filter(({ type }) => type !== "define")] : rule;
  return readsAsItIs(whole) ? { rule: whole, comments } : withDistinctNames(whole, comments);
}

/** Whether the rule, once printed, reads back. It may not, if names from a variable or a recipe clash with its own. */
function readsAsItIs(rule: Rule): boolean {
  try {
    if (!isPlainRule(rule)) parseText(printRule(rule), standard);
    return true;
  } catch (error) {
    if (error instanceof DiceError) return false;
    throw error;
  }
}

/** The call, to a copy of its recipe with another body. Other calls keep the recipe as it was. */
export function withRecipe(call: RecipeCall, body: Node): RecipeCall {
  return { ...call, recipe: { ...call.recipe, body } };
}

/** A variable is one subtotal of a group, though a `times` written there would be several. */
export function asOneItem(written: Node, item: Node): Node {
  const spreads = unlabelled(item).type === "times" && unlabelled(written).type === "variable";
  return spreads ? arithmetic(literal(0, item.span), "+", item, item.span) : item;
}

/** A variable's dice were written in another text, so all their parts take the span of its use. */
export function placedAt(node: Node, { span }: Node): Node {
  return { ...withChildren(node, (child) => placedAt(child, { ...child, span })), span };
}

/**
 * For a rule that calls a changed or a shared recipe, which it does not define. `recipes` then has every recipe that
 * it calls, each under a distinct name, to put before it. That is safe because a recipe sees no outer names.
 */
function withOwnRecipes(rule: Rule, declared: ReadonlySet<Define>): { rule: Rule; recipes?: Define[] } {
  const called = new Set<Define>();
  const taken = new Set<string>();
  const noteNames = (steps: Rule): void => {
    for (const step of allSteps(steps)) {
      const named = step.type === "repeat" ? step.rounds : step;
      if ("name" in named && typeof named.name === "object") taken.add(keyOf(named.name.text));
    }
  };
  const visit = (node: Node): void => {
    if (node.type === "block") noteNames(node.steps);
    if (node.type === "each") taken.add(keyOf(node.name.text));
    if (node.type === "recipe" && !called.has(node.recipe)) {
      called.add(node.recipe);
      for (const { text } of node.recipe.parameters) taken.add(keyOf(text));
      visit(node.recipe.body);
    }
    for (const child of childrenOf(node)) visit(child);
  };
  noteNames(rule);
  for (const step of rule) if (step.type !== "define") for (const node of nodesIn(step)) visit(node);
  if ([...called].every((recipe) => declared.has(recipe))) return { rule };

  const recipes: Define[] = [];
  const renamed = remembered((recipe: Define): Define => {
    let name = recipe.name;
    for (let copy = 2; taken.has(keyOf(name)); copy++) name = `${recipe.name}_${copy}`;
    taken.add(keyOf(name));
    const moved = { ...recipe, name, body: relink(recipe.body) };
    recipes.push(moved);
    return moved;
  });
  function relink(node: Node): Node {
    if (node.type === "recipe")
      return { ...node, recipe: renamed(node.recipe), items: node.items.map(relink) };
    if (node.type !== "block") return withChildren(node, relink);
    const steps = node.steps.filter(({ type }) => type !== "define");
    return steps.length > 0 ? withChildren({ ...node, steps }, relink) : relink(node.value);
  }
  const unchanged = new Set(rule.flatMap((step) => (step.type === "define" ? step.body : [])));
  return { rule: ruleWith(rule, (node) => (unchanged.has(node) ? node : relink(node))), recipes };
}
