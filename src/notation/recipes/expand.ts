// Turns each call of a recipe with named results into steps and results that the roller and the odds know.
import { DiceError } from "../../core/errors.js";
import { checkRule } from "../../rules/check.js";
import { literal } from "../../tree/build.js";
import { copied } from "../../tree/copy.js";
import type { Node, Result, Rule, Step } from "../../tree/nodes.js";
import type { Parser } from "../parser/parser.js";
import { printCall } from "../print.js";
import type { ResultsCall, ResultsRecipe, WrittenStep } from "./written.js";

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
  // All calls share the text's other recipes.
  let recipes: ReadonlySet<object> | undefined;
  let parts = 0;
  for (const step of written) {
    if (step.type === "results recipe") {
      checkUncalled(step, parser);
      continue;
    }
    if (step.type === "results call") {
      recipes ??= new Set(written.filter(({ type }) => type === "define"));
      const copies = new Map<object, object>();
      for (const each of stepsOf(step, copies, recipes)) rule.push(each);
      for (const [original, copy] of copies) {
        const doubt = parser.doubts?.get(original as Node);
        if (doubt) parser.doubt(copy as Node, doubt);
      }
      parts += copies.size;
      if (parts > MOST_PARTS) throw new DiceError("LIMIT", "This rule is too involved.", step.span);
    } else rule.push(step);
    const comment = comments?.get(step);
    if (comment !== undefined) moved?.set(rule.at(-1) as Step | Result, comment);
  }
  return { rule, comments: moved };
}

/** A `let` for each argument, and then the recipe's own steps, with new names. */
function stepsOf(call: ResultsCall, copies: Map<object, object>, recipes: ReadonlySet<object>): Rule {
  const { recipe, items, names, span } = call;
  const { parameters, steps } = copied(recipe, { keeps: (part) => recipes.has(part) }, copies);
  const text = printCall(call);
  let results = 0;
  return [
    ...parameters.map((name, index): Step => ({ type: "let", name, value: items[index] as Node, span })),
    ...steps.map((step) =>
      step.type === "result" ? { ...step, name: names[results++], call: text, span } : step,
    ),
  ];
}

/** As any recipe is checked where it is defined, with its arguments unknown. */
function checkUncalled({ name, parameters, steps, span }: ResultsRecipe, { doubts }: Parser): void {
  const named = steps.map(
    (step): Step => (step.type === "result" ? { ...step, type: "let", name: { text: "" } } : step),
  );
  const body: Node = { type: "block", steps: named, value: literal(0, span), span };
  checkRule([{ type: "define", name, parameters, body, span }], {
    review: (node, type) => doubts?.get(node)?.(type),
  });
}
