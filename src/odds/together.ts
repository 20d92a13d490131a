// The joint odds of all of a text's results.
import { type Exact, order, toTotal } from "../core/exact.js";
import { Fraction } from "../core/fraction.js";
import { type Formula, readingOf } from "../notation/formula.js";
import type { Reading } from "../notation/reading.js";
import { type Variables, withVariables } from "../notation/variables.js";
import { wordsOf } from "../tree/types.js";
import type { Budget } from "./distribution/budget.js";
import { mapped } from "./distribution/distribution.js";
import { reductionWork, wordsIn } from "./distribution/work.js";
import type { Row } from "./expression/expression.js";
import { budgetFor, type OddsOptions, pointedAt } from "./odds.js";
import { Results } from "./results.js";

export interface JointOutcome {
  /** One for each result: its total, or its word. */
  readonly values: readonly (number | string)[];
  readonly weight: bigint;
}

/** The chance of each mix of results: its weight over the denominator. */
export interface OddsTogether {
  readonly names: readonly (string | undefined)[];
  readonly denominator: bigint;
  /** The chance that is not listed, as in `Odds`. */
  readonly omitted: Fraction;
  /** The chance of the text's conditions, if it has any. */
  readonly given?: Fraction;
  /** By the first result, then the second, and so on. Totals ascend, and words go in written order. */
  readonly outcomes: readonly JointOutcome[];
  /** Writes bigints as decimal strings. */
  toJSON(): OddsTogetherData;
}

export interface OddsTogetherData {
  readonly names: readonly (string | null)[];
  readonly denominator: string;
  readonly omitted: ReturnType<Fraction["toJSON"]>;
  readonly given?: ReturnType<Fraction["toJSON"]>;
  readonly outcomes: readonly { readonly values: readonly (number | string)[]; readonly weight: string }[];
}

export function oddsTogether(formula: string | Formula, options?: OddsOptions): OddsTogether {
  const reading = readingOf(formula, options);
  return togetherWithin(budgetFor(options?.effort), reading, options?.variables);
}

export function togetherWithin(
  budget: Budget,
  reading: Reading,
  variables: Variables | undefined,
): OddsTogether {
  const ready = withVariables(reading, variables);
  const steps = ready.reading.rule.filter((step) => step.type === "result");
  const span = steps.at(-1)?.value.span;
  const indexes = ready.types.map((type) => new Map(wordsOf(type).map((word, index) => [word, index])));
  const rank = (value: number | string, result: number): Exact =>
    typeof value === "string" ? (indexes[result]?.get(value) as number) : value;

  return pointedAt(
    () => span,
    () => {
      const { odds, given } = new Results(ready, budget).together();
      const rows = steps.length === 1 ? mapped(odds, (value): Row => [value], budget) : odds;
      budget.store(rows.weights.size * (1 + steps.length / 2), wordsIn(rows.denominator));
      budget.spend(reductionWork(wordsIn(rows.denominator)));
      const sorted = Array.from(rows.weights, ([row, weight]) => ({
        values: (row as readonly (Exact | string)[]).map((value) =>
          typeof value === "string" ? value : toTotal(value, span),
        ),
        weight,
      })).sort(lead);
      const outcomes: JointOutcome[] = [];
      for (const outcome of sorted) {
        // Two ratios may be nearest to one number.
        const last = outcomes.at(-1);
        const same = last && lead(last, outcome) === 0 && outcomes.pop();
        outcomes.push(same ? { values: same.values, weight: same.weight + outcome.weight } : outcome);
      }
      const { denominator } = rows;
      const found = {
        names: steps.map(({ name }) => name),
        denominator,
        omitted: new Fraction(rows.omitted, denominator),
        outcomes,
      };
      return withJSON(given ? { ...found, given } : found);
    },
  );

  function lead(a: JointOutcome, b: JointOutcome): number {
    const result = a.values.findIndex((value, index) => value !== b.values[index]);
    return result < 0
      ? 0
      : order(rank(a.values[result] as number, result), rank(b.values[result] as number, result));
  }
}

function withJSON(odds: Omit<OddsTogether, "toJSON">): OddsTogether {
  const toJSON = (): OddsTogetherData => ({
    names: odds.names.map((name) => name ?? null),
    denominator: String(odds.denominator),
    omitted: odds.omitted.toJSON(),
    ...(odds.given && { given: odds.given.toJSON() }),
    outcomes: odds.outcomes.map(({ values, weight }) => ({ values, weight: String(weight) })),
  });
  // Not enumerable, so that the rest can be cloned to or from a worker.
  return Object.defineProperty(odds, "toJSON", { value: toJSON }) as OddsTogether;
}
