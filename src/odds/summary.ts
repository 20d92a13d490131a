// The few figures that sum odds up, as people read them.
import { chanceInFull, decimal, meanInFull, shortTotal } from "../core/figures.js";
import type { Fraction } from "../core/fraction.js";
import { printable } from "../core/quote.js";

/** What is needed of `Odds`, all of which its JSON has too. */
export interface OddsFigures {
  readonly name?: string | undefined;
  readonly outcomes: readonly { readonly value: number; readonly weight: bigint; readonly word?: string }[];
  readonly denominator: bigint;
  readonly omitted: Fraction;
  readonly given?: Fraction | undefined;
  readonly mean: Fraction;
  readonly variance: Fraction;
  readonly min: number;
  readonly max: number;
}

/** Ready to show; what is not exact starts with ≈. */
export interface Summary {
  readonly mean: string;
  readonly deviation: string;
  readonly median: string;
  readonly range: string;
}

export function omittedWeight({ omitted, denominator }: OddsFigures): bigint {
  return (omitted.numerator * denominator) / omitted.denominator;
}

/** Each figure is worked out when it is read, as a mean or a variance can cost as much as the odds. */
export function summaryOf(odds: OddsFigures): Summary {
  const { min, max } = odds;
  const about = odds.omitted.numerator === 0n ? "" : "≈ ";
  const unsettled = "unknown (too much lies in what is left out)";
  const farthest = (): number => Math.max(max - odds.mean.toNumber(), odds.mean.toNumber() - min);
  // How much the totals past the cut would weigh, even if none were larger than those listed.
  const pull = (): number => odds.omitted.toNumber() * farthest();
  return {
    get mean(): string {
      if (!about) return meanInFull(odds.mean);
      const mean = odds.mean.toNumber();
      return pull() > 1e-4 * Math.max(Math.abs(mean), 1) ? unsettled : about + decimal(mean);
    },
    get deviation(): string {
      const spread = Math.sqrt(odds.variance.toNumber());
      return pull() * farthest() > 1e-4 * Math.max(spread ** 2, 1) ? unsettled : about + decimal(spread);
    },
    get median(): string {
      const omitted = omittedWeight(odds);
      const listed = odds.denominator - omitted;
      // What is left out could lie at either end, and so move the median.
      const mayMove = about && totalAt(odds, listed - omitted) !== totalAt(odds, listed + omitted);
      return (mayMove ? about : "") + shortTotal(totalAt(odds, listed));
    },
    range: `${about}${shortTotal(min)} to ${shortTotal(max)}${about && " (rarer rolls left out)"}`,
  };
}

/** The first total at which the weights, summed from the lowest, reach half of `whole`. */
function totalAt({ outcomes, max }: OddsFigures, whole: bigint): number {
  let sum = 0n;
  for (const { value, weight } of outcomes) {
    sum += weight;
    if (2n * sum >= whole) return value;
  }
  return max;
}

export function summaryParts({ mean, deviation, median, range }: Summary): string[] {
  return [`mean ${mean}`, `standard deviation ${deviation}`, `median ${median}`, `range ${range}`];
}

/** Odds do not say whether they are of a check, but any that have just 0 and 1 can be read as one. */
export function isPassOrFail({ outcomes }: Pick<OddsFigures, "outcomes">): boolean {
  return outcomes.length === 2 && outcomes[0]?.value === 0 && outcomes[1]?.value === 1;
}

/** The chance of each word or of a pass, or else the summary. */
export function oddsLine(odds: OddsFigures): string {
  const { name, outcomes, denominator, given } = odds;
  const chance = (weight = 0n): string => chanceInFull(weight, denominator, omittedWeight(odds));
  const parts =
    outcomes[0]?.word !== undefined
      ? outcomes.map(({ word, weight }) => `${word || "blank"} ${chance(weight)}`)
      : isPassOrFail(odds)
        ? [`chance of 1 (pass) ${chance(outcomes[1]?.weight)}`]
        : summaryParts(summaryOf(odds));
  const condition = given ? `; the condition holds with a chance of ${givenChance(odds, given)}` : "";
  return printable((name === undefined ? "" : `${name}: `) + parts.join(", ") + condition);
}

/** Where rolls are left out, the fraction is not the exact one. */
export function givenChance({ omitted }: Pick<OddsFigures, "omitted">, given: Fraction): string {
  const chance = chanceInFull(given.numerator, given.denominator);
  return omitted.numerator === 0n ? chance : `≈ ${chance.replace(/ \(\d+\/\d+\)$/, "")}`;
}
