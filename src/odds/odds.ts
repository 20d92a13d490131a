import { DiceError } from "../core/errors.js";
import { ratio } from "../core/fraction.js";
import { quote } from "../core/quote.js";
import { type Formula, type ParseOptions, readingOf } from "../notation/formula.js";
import { checkOneResult, type Reading } from "../notation/reading.js";
import { type Ready, type Variables, withVariables } from "../notation/variables.js";
import type { Result } from "../tree/nodes.js";
import { isWord, type Type, wordsOf } from "../tree/types.js";
import { Budget, TooMuchWork } from "./distribution/budget.js";
import { type Distribution, mapped, massOf } from "./distribution/distribution.js";
import { ExactOdds, type Odds } from "./result.js";
import { asDistribution, Evaluator } from "./rule/evaluate.js";
import { Expressions } from "./rule/expression.js";
import { Lowering } from "./rule/lower.js";
import { type Binding, placeAll } from "./rule/place.js";
import { asked } from "./rule/questions.js";

export interface OddsOptions extends ParseOptions {
  readonly variables?: Variables | undefined;
  /** Multiplies the budget of work: from 1, the default, to 100. */
  readonly effort?: number | undefined;
}

export const MOST_EFFORT = 100;
const MOST_OMITTED = 1e-12;
// Leaves room for several cuts in one formula.
const FIRST_SLACK = MOST_OMITTED / 8;

/** The exact chance of each total of a text with one result. Never an estimate: one that is too large is refused. */
export function odds(formula: string | Formula, options?: OddsOptions): Odds {
  const reading = readingOf(formula, options);
  checkOneResult(reading, "Use oddsAll.");
  return oddsWithin(budgetFor(options?.effort), reading, options?.variables)[0] as Odds;
}

/** The odds of each result of a text, under one budget. */
export function oddsAll(formula: string | Formula, options?: OddsOptions): Odds[] {
  const reading = readingOf(formula, options);
  return oddsWithin(budgetFor(options?.effort), reading, options?.variables);
}

export function budgetFor(effort: number | undefined): Budget {
  const share = effort ?? 1;
  if (typeof share === "number" && share >= 1 && share <= MOST_EFFORT) return new Budget(share);
  throw new DiceError("INVALID", `effort must be a number from 1 to ${MOST_EFFORT}, not ${quote(effort)}.`);
}

export function oddsWithin(budget: Budget, reading: Reading, variables: Variables | undefined): Odds[] {
  const ready = withVariables(reading, variables);
  const results = reading.rule.filter((step) => step.type === "result");
  let result = results[0] as Result;
  try {
    const found = distributions(ready, budget);
    return results.map((each, place) => {
      result = each;
      const type = ready.types[place] as Type;
      return new ExactOdds(found(place), each, isWord(type) ? wordsOf(type) : undefined, budget);
    });
  } catch (error) {
    const { span } = result.value;
    if (error instanceof TooMuchWork) throw error.at(span);
    throw error instanceof DiceError && !error.span ? new DiceError(error.code, error.message, span) : error;
  }
}

/** Gives the distribution of the result at a place. */
function distributions({ reading, types, variable }: Ready, budget: Budget): (place: number) => Distribution {
  const make = new Expressions(budget);
  const lowering = new Lowering(make, variable);
  const bindings: Binding[] = [];
  const values = reading.rule.flatMap((step) => {
    if (step.type === "result") return [lowering.value(step.value)];
    bindings.push(...lowering.steps([step]));
    return [];
  });
  const { words } = lowering;
  let slack = FIRST_SLACK;
  let evaluator = new Evaluator(words, budget, slack);

  return (place) => {
    const [value, type] = [values[place] as (typeof values)[number], types[place] as Type];
    const measure = type.is === "symbols" && !type.single ? "symbols" : "sum";
    // Every step is rolled, so one that can be refused counts wherever it stands.
    const expression = placeAll(
      make,
      bindings,
      value.gives === "number" ? value : asked(make, measure, [value], value.span),
    );
    for (;;) {
      const found = asDistribution(evaluator.odds(expression));
      const omitted = ratio(found.denominator - massOf(found), found.denominator);
      if (omitted < MOST_OMITTED) {
        const places = new Map(wordsOf(type).map((word, at) => [word, at + 1]));
        return isWord(type)
          ? mapped(found, (word) => places.get(words[word as number] as string) as number, budget)
          : found;
      }
      slack *= FIRST_SLACK / omitted;
      evaluator = new Evaluator(words, budget, slack);
    }
  };
}
