// Reads odds that come from outside: an `Odds` or an `Estimate`, or the JSON of one, which may be damaged.
import { DiceError } from "../../core/errors.js";
import { Fraction } from "../../core/fraction.js";
import { quote } from "../../core/quote.js";
import { isWholeIn } from "../../core/whole.js";
import type { OddsFigures } from "../../odds/summary.js";
import type { Interval } from "../../simulate/intervals.js";
import { estimatedSeries, exactSeries, type Series } from "./series.js";

type Fields = Readonly<Record<string, unknown>>;

/** Its name is empty if the result has none. */
export function seriesIn(stored: unknown): Series {
  const fields = fieldsOf(stored, "the odds");
  const name = fields.name === undefined ? "" : textOf(fields.name, "name");
  if (!Array.isArray(fields.outcomes) || fields.outcomes.length === 0) throw damaged("outcomes");
  const outcomes = Array.from(fields.outcomes, (each) => fieldsOf(each, "an outcome"));
  const worded = outcomes[0]?.word !== undefined;
  const faceOf = ({ value, word }: Fields, index: number): { value: number; word?: string } => {
    const total = numberOf(value, "value");
    if (index > 0 && !(total > Number(outcomes[index - 1]?.value))) throw damaged("outcomes");
    return { value: total, ...(worded && { word: textOf(word, "word") }) };
  };
  if (fields.trials !== undefined) {
    return estimatedSeries(name, {
      trials: countOf(fields.trials, "trials"),
      mean: intervalOf(fields.mean, "mean"),
      outcomes: outcomes.map((each, index) => ({
        ...faceOf(each, index),
        count: countOf(each.count, "count"),
      })),
      ...(fields.given !== undefined && { given: intervalOf(fields.given, "given") }),
    });
  }
  const odds: OddsFigures = {
    outcomes: outcomes.map((each, index) => ({
      ...faceOf(each, index),
      weight: weightOf(each.weight, "weight"),
    })),
    denominator: weightOf(fields.denominator, "denominator"),
    omitted: fractionOf(fields.omitted, "omitted"),
    given: fields.given === undefined ? undefined : fractionOf(fields.given, "given"),
    mean: fractionOf(fields.mean, "mean"),
    variance: fractionOf(fields.variance, "variance"),
    min: numberOf(fields.min, "min"),
    max: numberOf(fields.max, "max"),
  };
  const series = exactSeries(name, odds);
  if (odds.outcomes.reduce((sum, { weight }) => sum + weight, series.omitted) > odds.denominator)
    throw damaged("denominator");
  return series;
}

function damaged(field: string): DiceError {
  return new DiceError(
    "INVALID",
    `formatOdds takes odds or their toJSON(), but "${field}" is missing or wrong.`,
  );
}

function fieldsOf(value: unknown, what: string): Fields {
  if (typeof value === "object" && value !== null) return value as Fields;
  throw new DiceError(
    "INVALID",
    `formatOdds takes odds or their toJSON(), but got ${quote(value)} for ${what}.`,
  );
}

function textOf(value: unknown, field: string): string {
  if (typeof value === "string") return value;
  throw damaged(field);
}

function numberOf(value: unknown, field: string): number {
  if (typeof value === "number" && Number.isFinite(value)) return value;
  throw damaged(field);
}

function countOf(value: unknown, field: string): number {
  if (isWholeIn(value, 1, Number.MAX_SAFE_INTEGER)) return value;
  throw damaged(field);
}

function bigintOf(value: unknown, field: string): bigint {
  if (typeof value === "bigint" || (typeof value === "string" && /^-?\d+$/.test(value))) return BigInt(value);
  throw damaged(field);
}

function weightOf(value: unknown, field: string): bigint {
  const weight = bigintOf(value, field);
  if (weight > 0n) return weight;
  throw damaged(field);
}

function fractionOf(value: unknown, field: string): Fraction {
  if (value instanceof Fraction) return value;
  const { numerator, denominator }: Fields = Object(value);
  const fraction = new Fraction(bigintOf(numerator, field), weightOf(denominator, field));
  if (field === "mean" || fraction.numerator >= 0n) return fraction;
  throw damaged(field);
}

/** JSON writes an endless bound as null. */
function intervalOf(value: unknown, field: string): Interval {
  const { estimate, low, high }: Fields = Object(value);
  return {
    estimate: numberOf(estimate, field),
    low: Number(low ?? -Infinity),
    high: Number(high ?? Infinity),
  };
}
