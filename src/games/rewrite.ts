// Makes a new formula from the tree of another, as editing the text gets it wrong.
import { DiceError } from "../core/errors.js";
import { remembered } from "../core/remembered.js";
import { type Formula, formulaOf, type ParseOptions, readingOf } from "../notation/formula.js";
import { printRule } from "../notation/print-rule.js";
import { read } from "../notation/read.js";
import { type Reading, resultsOf } from "../notation/reading.js";
import { asOneItem, placedAt, standingAlone } from "../notation/rewriting.js";
import { isGiven, type Ready, type Variables, withVariables } from "../notation/variables.js";
import { isDice } from "../rules/variables.js";
import { literal } from "../tree/build.js";
import type { Define, Node, Rule } from "../tree/nodes.js";
import { ruleWith, withChildren } from "../tree/rewrite.js";
import { allSteps } from "../tree/traverse.js";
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
  const { rule, comments } = standingAlone(changed, spelled.declared, reading);
  try {
    return formulaOf(withCallsOf(reading, read(printRule(rule, comments))));
  } catch (error) {
    // The span is dropped, as it points into the new text, which the caller has not seen.
    throw error instanceof DiceError ? new DiceError(error.code, error.message) : error;
  }
}

/** A text spells a recipe's results out, and so does not say which call gave them. */
function withCallsOf(original: Reading, reading: Reading): Reading {
  const calls = resultsOf(original).map(({ call }) => call);
  if (calls.every((call) => call === undefined)) return reading;
  const comments = new Map(reading.comments);
  let results = 0;
  const rule = reading.rule.map((step) => {
    const call = step.type === "result" ? calls[results++] : undefined;
    if (step.type !== "result" || call === undefined) return step;
    const [called, comment] = [{ ...step, call }, comments.get(step)];
    if (comment !== undefined) comments.set(called, comment);
    return called;
  });
  return { ...reading, rule, comments };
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
