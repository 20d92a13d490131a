import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Switch } from "../switch.js";
import { type Example, FORMULAS, RULES } from "./recipes.js";

const SORTS = { rules: "Whole rules", formulas: "Formulas" } as const;

export function RecipesCard({ onChoose }: { readonly onChoose: (example: Example) => void }): JSX.Element {
  const [sort, setSort] = useState<keyof typeof SORTS>("rules");
  return (
    <section class="card recipes" aria-labelledby="recipes-title">
      <div class="card-head">
        <h2 id="recipes-title" tabIndex={-1}>
          Recipes
        </h2>
        <Switch legend="Sort of recipe" choices={SORTS} chosen={sort} onChoose={setSort} />
      </div>
      <ul>
        {(sort === "rules" ? RULES : FORMULAS).map((recipe) => (
          <li key={recipe.game + recipe.title}>
            <button type="button" onClick={() => onChoose(recipe)}>
              <strong>{recipe.game}</strong> <span>{recipe.title}</span>{" "}
              {sort === "formulas" && <code>{recipe.formulas}</code>}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
