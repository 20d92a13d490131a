// The recipes that the prompt has been given, of which a later one replaces an earlier of its name.
import { DiceError, isBorrowed } from "../core/errors.js";
import { keyOf } from "../notation/names.js";
import { parseText } from "../notation/parser/grammar.js";
import { parseRecipes, type Recipes } from "../notation/recipes/recipes.js";
import { isRecipeStep } from "../notation/recipes/written.js";
import { standard } from "../notation/standard.js";

type Written = ReturnType<typeof parseText>["written"];

/** The text of each `define` that the text itself has, by its name. */
export function definitionsIn(text: string, written: Written): Map<string, string> {
  return new Map(
    written
      .filter(isRecipeStep)
      .filter(({ span }) => !isBorrowed(span))
      .map(({ name, span }) => [keyOf(name), text.slice(span.start, span.end)]),
  );
}

export function definitionsOf(recipes: Recipes | undefined): Map<string, string> {
  const text = String(recipes ?? "");
  return definitionsIn(text, parseText(text, { ...standard, onlyRecipes: true }).written);
}

export function withDefinitions(recipes: Recipes | undefined, added: ReadonlyMap<string, string>): Recipes {
  const old = [...definitionsOf(recipes)];
  const parsed = (all: Iterable<[string, string]>): Recipes =>
    parseRecipes([...new Map(all).values()].join("\n"));
  try {
    // In the old one's position, so that its callers now call the new one.
    return parsed([...old, ...added]);
  } catch (error) {
    if (!(error instanceof DiceError)) throw error;
    try {
      // It may call a recipe that came after the old one.
      return parsed([...old.filter(([key]) => !added.has(key)), ...added]);
    } catch {
      throw new DiceError(
        error.code,
        `This does not fit the recipes that there already are. ${error.message}`,
      );
    }
  }
}
