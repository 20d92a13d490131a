// The odds of each result of a whole rule.
import type { Ready } from "../../notation/variables.js";
import { isWord, type Type, wordsOf } from "../../tree/types.js";
import type { Budget } from "../distribution/budget.js";
import { asDistribution } from "../distribution/conditioned.js";
import { type Distribution, mapped } from "../distribution/distribution.js";
import { withinCut } from "./cut.js";
import { Evaluator, type Legend } from "./evaluate.js";
import { type Expression, Expressions } from "./expression.js";
import { Lowering } from "./lower.js";
import { type Binding, placeAll } from "./place.js";
import { asked } from "./questions.js";
import { thresholdsIn } from "./thresholds.js";

/** Gives the distribution of the result at a place. */
export function resultOdds(
  { reading, types, variable }: Ready,
  budget: Budget,
): (place: number) => Distribution {
  const make = new Expressions(budget);
  const lowering = new Lowering(make, variable);
  const bindings: Binding[] = [];
  const values = reading.rule.flatMap((step) => {
    if (step.type === "result") return [lowering.value(step.value)];
    bindings.push(...lowering.steps([step]));
    return [];
  });
  const { words } = lowering;
  let evaluator: Evaluator | undefined;

  return (place) => {
    const value = values[place] as Expression;
    const type = types[place] as Type;
    const measure = type.is === "symbols" && !type.single ? "symbols" : "sum";
    // Every step is rolled, so one that can be refused counts wherever it stands.
    const expression = placeAll(
      make,
      bindings,
      value.gives === "number" ? value : asked(make, measure, [value], value.span),
    );
    const legend: Legend = {
      words,
      thresholds: lowering.hasLargeDie ? thresholdsIn(expression, budget) : undefined,
    };
    const found = withinCut((slack) => {
      // Results share what has been worked out, but odds by ranges suit only the one that they were made for.
      if (evaluator?.slack !== slack || legend.thresholds) evaluator = new Evaluator(legend, budget, slack);
      return asDistribution(evaluator.odds(expression));
    });
    if (!isWord(type)) return found;
    const places = new Map(wordsOf(type).map((word, at) => [word, at + 1]));
    return mapped(found, (word) => places.get(words[word as number] as string) as number, budget);
  };
}
