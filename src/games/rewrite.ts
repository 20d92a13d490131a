// Makes a new formula from the tree of another, as editing the text gets it wrong.
import { DiceError } from "../core/errors.js";
import { remembered } from "../core/remembered.js";
import { type Formula, formulaOf, type ParseOptions, readingOf } from "../notation/formula.js";
import { keyOf } from "../notation/names.js";
import { printRule } from "../notation/print-rule.js";
import { read } from "../notation/read.js";
import { isGiven, type Ready, type Variables, withVariables } from "../notation/variables.js";
import { isDice } from "../rules/variables.js";
import { arithmetic, literal } from "../tree/build.js";
import type { Define, Node, RecipeCall, Result, Rule, Step } from "../tree/nodes.js";
import { ruleWith, withChildren } from "../tree/rewrite.js";
import { allSteps, childrenOf, nodesIn, unlabelled } from "../tree/traverse.js";
import type { Type } from "../tree/types.js";

export interface RewriteOptions extends ParseOptions {
  /** Those that are given are written into the formula, so that their dice are changed too. */
  readonly variables?: Variables | undefined;
}

/**
 * `change` gets the rule with its given variables written in, even inside recipes, and the type of each result.
 * It gives a step for each step. The new formula defines every recipe that it calls.
 */
export function rewritten(
  formula: string | Formula,
  options: RewriteOptions | undefined,
  change: (rule: Rule, types: readonly Type[]) => Rule,
): Formula {
  const ready = withVariables(readingOf(formula, options), options?.variables);
  const { reading } = ready;
  const spelled = spelledOut(ready, options?.variables);
  const changed = change(spelled.rule, ready.types);
  const { recipes, rule } = withOwnRecipes(changed, spelled.declared);
  const comments = new Map<Step | Result, string>();
  for (const [index, written] of reading.rule.entries()) {
    const [step, comment] = [rule[index], reading.comments?.get(written)];
    if (step && comment !== undefined) comments.set(step, comment);
  }
  const steps = recipes ? [...recipes, ...rule.filter(({ type }) => type !== "define")] : rule;
  try {
    return formulaOf(read(printRule(steps, comments)));
  } catch (error) {
    // Its span is in a text that the caller has not seen.
    throw error instanceof DiceError ? new DiceError(error.code, error.message) : error;
  }
}

/** The call, to a copy of its recipe with another body. Other calls keep the recipe as it was. */
export function withRecipe(call: RecipeCall, body: Node): RecipeCall {
  return { ...call, recipe: { ...call.recipe, body } };
}

/** `declared` are the recipes that the rule's own `define` steps stand for. */
function spelledOut({ reading, variable }: Ready, variables: Variables | undefined) {
  const declared = new Set<Define>();
  const recipeFor = remembered((recipe: Define): Define => ({ ...recipe, body: spell(recipe.body) }));
  const declare = (steps: Rule): void => {
    for (const step of allSteps(steps)) if (step.type === "define") declared.add(recipeFor(step));
  };
  function spell(node: Node): Node {
    if (node.type === "block") declare(node.steps);
    if (node.type === "group") return withChildren(node, (item) => asOneItem(item, spell(item)));
    if (node.type === "recipe")
      return { ...node, recipe: recipeFor(node.recipe), items: node.items.map(spell) };
    if (node.type !== "variable" || !isGiven(node, variables)) return withChildren(node, spell);
    const value = variable(node);
    return isDice(value) ? placedAt(spell(value), node) : literal(value, node.span);
  }
  declare(reading.rule);
  return { rule: ruleWith(reading.rule, remembered(spell)), declared };
}

/** A variable is one subtotal of a group, though a `times` written there would be several. */
function asOneItem(written: Node, item: Node): Node {
  const spreads = unlabelled(item).type === "times" && unlabelled(written).type === "variable";
  return spreads ? arithmetic(literal(0, item.span), "+", item, item.span) : item;
}

function placedAt(node: Node, { span }: Node): Node {
  return { ...withChildren(node, (child) => placedAt(child, { ...child, span })), span };
}

/**
 * If the rule calls a recipe that it does not define, a changed or a shared one, then `recipes` are all that it
 * calls, each with a name of its own, to stand first. A recipe sees no names, so it can stand anywhere.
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
