// Puts before a text the shared recipes that it calls, so that from here on it stands alone.
import { type BorrowedSpan, DiceError, type Span } from "../../core/errors.js";
import { copied } from "../../tree/copy.js";
import type { Node } from "../../tree/nodes.js";
import { keyOf } from "../names.js";
import type { Parser } from "../parser/parser.js";
import { isVariable, type Recipe, type SharedRecipe, type SharedRecipes } from "./written.js";

/** Copies of the recipes, in their own order. The text's calls are pointed at them. */
export function borrowRecipes(parser: Parser, shared: SharedRecipes): Recipe[] {
  const entryOf = (recipe: Recipe): SharedRecipe | undefined => {
    const entry = shared.byName.get(keyOf(recipe.name));
    return entry?.recipe === recipe ? entry : undefined;
  };
  // A fault in a recipe is shown where the text calls it, however indirectly: from the first call to the last.
  const spans = new Map<SharedRecipe, Span>();
  const reach = (entry: SharedRecipe | undefined, span?: Span): void => {
    if (!entry) return;
    const known = spans.get(entry) ?? { start: Infinity, end: 0 };
    spans.set(
      entry,
      span ? { start: Math.min(known.start, span.start), end: Math.max(known.end, span.end) } : known,
    );
  };
  for (const { recipe, span } of parser.calls ?? []) reach(entryOf(recipe), span);
  for (const { calls } of spans.keys()) for (const callee of calls) reach(entryOf(callee));
  const needed = [...spans.keys()].sort((a, b) => a.index - b.index);
  for (const entry of needed.toReversed())
    for (const callee of entry.calls) reach(entryOf(callee), spans.get(entry));

  const copies = new Map<object, object>();
  const recipes = needed.map((entry) => {
    const { name } = entry.recipe;
    const shown = spans.get(entry) as Span;
    const span = (written: Span): BorrowedSpan => ({ ...shown, recipe: name, written });
    return Object.assign(copied(entry.recipe, { span }, copies), { name: freeName(name, parser, shared) });
  });
  for (const call of parser.calls ?? [])
    Object.assign(call, { recipe: copies.get(call.recipe) ?? call.recipe });
  for (const [original, copy] of copies) {
    if (isVariable(copy)) parser.uses.push({ variable: copy, prompt: undefined, needs: undefined });
    const doubt = shared.doubtOf(original as Node);
    if (doubt) parser.doubt(copy as Node, (type) => shownAt(copy as Node, () => doubt(type)));
  }
  return recipes;
}

/** The text may have a name of its own with that spelling. */
function freeName(name: string, { scope }: Parser, shared: SharedRecipes): string {
  let free = name;
  for (let number = 2; scope.hasOwn(free) || (free !== name && shared.hasName(free)); number++)
    free = `${name}_${number}`;
  return free;
}

function shownAt({ span }: Node, check: () => void): void {
  try {
    check();
  } catch (error) {
    throw error instanceof DiceError ? new DiceError(error.code, error.message, span) : error;
  }
}
