// Turns each call of a recipe with named results into steps and results that the roller and the odds know.
import { DiceError } from "../../core/errors.js";
import { MAX_NESTING, tooDeep } from "../../core/limits.js";
import { checkRule } from "../../rules/check.js";
import { literal } from "../../tree/build.js";
import { copied } from "../../tree/copy.js";
import type { Define, Node, Result, Rule, Step } from "../../tree/nodes.js";
import type { Parser } from "../parser/parser.js";
import { printCall } from "../print.js";
import { isRecipeStep, type ResultsCall, type ResultsRecipe, type WrittenStep } from "./written.js";

// About as many as the longest text can have, so that calls cannot multiply the work of reading.
const MOST_PARTS = 200_000;

interface Expanded {
  readonly rule: Rule;
  readonly comments: ReadonlyMap<Step | Result, string> | undefined;
}

/** A call's comment goes to its last result. */
export function expanded(
  written: readonly WrittenStep[],
  comments: ReadonlyMap<WrittenStep, string> | undefined,
  parser: Parser,
): Expanded {
  const rule: (Step | Result)[] = [];
  const moved = comments && new Map<Step | Result, string>();
  const uncalled: Define[] = [];
  let expander: Expander | undefined;
  for (const step of written) {
    if (step.type === "results recipe") {
      uncalled.push(asDefine(step));
      continue;
    }
    if (step.type === "results call") {
      expander ??= new Expander(written, parser);
      for (const each of expander.stepsOf(step)) rule.push(each);
    } else rule.push(step);
    const comment = comments?.get(step);
    if (comment !== undefined) moved?.set(rule.at(-1) as Step | Result, comment);
  }
  // As any recipe is checked where it is defined, with its arguments unknown.
  if (uncalled.length > 0) checkRule(uncalled, { review: (node, type) => parser.doubts?.get(node)?.(type) });
  return { rule, comments: moved };
}

class Expander {
  /** All calls share the text's recipes. */
  readonly #recipes: ReadonlySet<object>;
  readonly #parser: Parser;
  #parts = 0;

  constructor(written: readonly WrittenStep[], parser: Parser) {
    this.#recipes = new Set(written.filter(isRecipeStep));
    this.#parser = parser;
  }

  stepsOf(call: ResultsCall): Rule {
    const { names, span } = call;
    const text = printCall(call);
    let results = 0;
    return this.#inlined(call, 0).map((step) =>
      step.type === "result" ? { ...step, name: names[results++], call: text, span } : step,
    );
  }

  /** A `let` for each argument, and then the recipe's own steps, with new names. */
  #inlined({ recipe, items, span }: ResultsCall, depth: number): Rule {
    const copies = new Map<object, object>();
    const keeps = (part: object): boolean => this.#recipes.has(part);
    const [parameters, steps] = copied([recipe.parameters, recipe.steps] as const, { keeps }, copies);
    for (const [original, copy] of copies) {
      const doubt = this.#parser.doubts?.get(original as Node);
      if (doubt) this.#parser.doubt(copy as Node, doubt);
    }
    this.#parts += copies.size;
    if (this.#parts > MOST_PARTS) throw new DiceError("LIMIT", "This rule is too involved.", span);
    if (depth > MAX_NESTING) throw tooDeep(span);
    return [
      ...parameters.map((name, index): Step => ({ type: "let", name, value: items[index] as Node, span })),
      ...steps.flatMap((step) => (step.type === "results call" ? this.#inlined(step, depth + 1) : [step])),
    ];
  }
}

/** An ordinary recipe that rolls the same parts, for the checker. */
function asDefine({ name, parameters, steps, span }: ResultsRecipe): Define {
  const asStep = (value: Node): Step => ({ type: "let", name: { text: "" }, value, span: value.span });
  const named = steps.flatMap((step) =>
    step.type === "results call"
      ? step.items.map(asStep)
      : [step.type === "result" ? asStep(step.value) : step],
  );
  const body: Node = { type: "block", steps: named, value: literal(0, span), span };
  return { type: "define", name, parameters, body, span };
}
