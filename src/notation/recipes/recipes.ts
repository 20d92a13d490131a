// Recipes that are read once, and that any text may then call.
import { DiceError } from "../../core/errors.js";
import { quote } from "../../core/quote.js";
import type { Dialect } from "../dialect.js";
import { keyOf } from "../names.js";
import { parseText } from "../parser/grammar.js";
import { printRule } from "../print-rule.js";
import { readIn } from "../read.js";
import { standard } from "../standard.js";
import { isRecipeStep, type Recipe, type SharedRecipe } from "./written.js";

/** From `parseRecipes`, for the option `recipes`. */
export interface Recipes {
  /** In the order written. */
  readonly names: readonly string[];
  /** Text that `parseRecipes` reads as the same recipes. */
  toString(): string;
  /** The same text. */
  toJSON(): string;
}

const ONLY_RECIPES: Dialect = { ...standard, onlyRecipes: true };

// The standard notation with these recipes in sight. As a dialect, they reach variables' texts and suggestions too.
const dialects = new WeakMap<object, Dialect>();

/** Reads and checks a text of `define` steps, or throws a `DiceError` with the cause. */
export function parseRecipes(text: string): Recipes {
  if (typeof text !== "string")
    throw new DiceError("INVALID", `Recipes are read from text, not ${quote(text)}.`);
  readIn(text, ONLY_RECIPES);
  const { written, writtenComments, parser } = parseText(text, ONLY_RECIPES);
  const all = written.filter(isRecipeStep);
  const calls = (parser.calls ?? []).toSorted((a, b) => b.span.start - a.span.start);
  const byName = new Map<string, SharedRecipe>();
  for (const [index, recipe] of all.entries()) {
    const callees = new Set<Recipe>();
    for (let call = calls.at(-1); call && call.span.start < recipe.span.end; call = calls.at(-1)) {
      callees.add(call.recipe);
      calls.pop();
    }
    byName.set(keyOf(recipe.name), { recipe, index, calls: callees });
  }
  const printed = (): string => printRule(written, writtenComments);
  const recipes = { names: all.map(({ name }) => name), toString: printed, toJSON: printed };
  dialects.set(recipes, {
    ...standard,
    recipes: {
      byName,
      hasName: (word) => parser.scope.hasOwn(word),
      doubtOf: (node) => parser.doubts?.get(node),
    },
  });
  return recipes;
}

export function standardWith(recipes: Recipes | undefined): Dialect {
  const dialect = recipes === undefined || recipes === null ? standard : dialects.get(recipes);
  if (dialect) return dialect;
  throw new DiceError(
    "INVALID",
    `The option recipes takes what parseRecipes(text) gives, not ${quote(recipes)}.`,
  );
}
