import { DiceError, type Span } from "../core/errors.js";
import { quote } from "../core/quote.js";
import { type Formula, type ParseOptions, readingOf } from "../notation/formula.js";
import { checkOneResult, type Reading } from "../notation/reading.js";
import { type Variables, withVariables } from "../notation/variables.js";
import { isWord, type Type, wordsOf } from "../tree/types.js";
import { Budget, TooMuchWork } from "./distribution/budget.js";
import { type Distribution, mapped } from "./distribution/distribution.js";
import { ExactOdds, type Odds } from "./result.js";
import { Results } from "./results.js";

export interface OddsOptions extends ParseOptions {
  readonly variables?: Variables | undefined;
  /** Multiplies the budget of work: from 0.01 to 100. The default is 1. */
  readonly effort?: number | undefined;
}

export const LEAST_EFFORT = 0.01;
export const MOST_EFFORT = 100;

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

export function budgetFor(effort: number | undefined, report?: (spent: number) => void): Budget {
  const share = effort ?? 1;
  if (typeof share === "number" && share >= LEAST_EFFORT && share <= MOST_EFFORT)
    return new Budget(share, report);
  throw new DiceError(
    "INVALID",
    `effort must be a number from ${LEAST_EFFORT} to ${MOST_EFFORT}, not ${quote(effort)}.`,
  );
}

export function oddsWithin(budget: Budget, reading: Reading, variables: Variables | undefined): Odds[] {
  const ready = withVariables(reading, variables);
  const steps = ready.reading.rule.filter((step) => step.type === "result");
  let current = steps[0];
  return pointedAt(
    () => current?.value.span,
    () => {
      const results = new Results(ready, budget);
      return steps.map((step, index) => {
        current = step;
        const type = ready.types[index] as Type;
        const words = isWord(type) ? wordsOf(type) : undefined;
        const { odds: found, given } = results.of(step);
        const totals = new Map(words?.map((word, at) => [word, at + 1]));
        const numbered = words
          ? mapped(found, (word) => totals.get(word as string) as number, budget)
          : found;
        return new ExactOdds(numbered as Distribution, step, words, budget, given);
      });
    },
  );
}

/** A refusal with no span of its own points at the text that was being worked on. */
export function pointedAt<Found>(spanNow: () => Span | undefined, work: () => Found): Found {
  try {
    return work();
  } catch (error) {
    const span = spanNow();
    if (span && error instanceof TooMuchWork) throw error.at(span);
    throw error instanceof DiceError && !error.span ? new DiceError(error.code, error.message, span) : error;
  }
}
