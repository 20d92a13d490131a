// A text's steps as they were written. A recipe with named results is only notation: its call stands for its steps.
import type { Span } from "../../core/errors.js";
import type { Define, Name, Node, Result, Step, Variable } from "../../tree/nodes.js";
import type { Type } from "../../tree/types.js";

/** `define attack(bonus) = (let a = 1d20; hit: a+bonus; damage: 2d6)` */
export interface ResultsRecipe {
  readonly type: "results recipe";
  readonly name: string;
  readonly parameters: readonly Name[];
  /** All its results have names. One is last, or a call that gives some. */
  readonly steps: readonly (Step | Result | ResultsCall)[];
  /** Of all the results that it gives, in order. */
  readonly names: readonly string[];
  readonly span: Span;
}

export interface ResultsCall {
  readonly type: "results call";
  readonly recipe: ResultsRecipe;
  readonly items: readonly Node[];
  /** For its results, in order. Those of a second call are numbered. */
  readonly names: readonly string[];
  readonly span: Span;
}

export type Recipe = Define | ResultsRecipe;

export type WrittenStep = Step | Result | ResultsRecipe | ResultsCall;

export interface SharedRecipe {
  readonly recipe: Recipe;
  /** Among the recipes of its text. */
  readonly index: number;
  /** The others that it calls itself. */
  readonly calls: ReadonlySet<Recipe>;
}

/** What `parseRecipes` read, for other texts to call. */
export interface SharedRecipes {
  /** By the key of its name. */
  readonly byName: ReadonlyMap<string, SharedRecipe>;
  /** Whether their text has a name, at any depth. */
  readonly hasName: (word: string) => boolean;
  readonly doubtOf: (node: Node) => ((type: Type) => void) | undefined;
}

export function isRecipeStep(step: WrittenStep): step is Recipe {
  return step.type === "define" || step.type === "results recipe";
}

export function isVariable(part: object): part is Variable {
  return "type" in part && part.type === "variable";
}
