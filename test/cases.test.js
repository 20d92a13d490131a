import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { bestPlay, Fraction, odds, oddsAll, oddsTogether, parse, roll, seededRandom } from "../src/index.js";
import { refusal } from "./support/refusal.js";

const load = (name) => JSON.parse(readFileSync(new URL(`cases/${name}.json`, import.meta.url)));

function totals(formula, options) {
  const random = seededRandom("cases");
  return Array.from({ length: 50 }, () => roll(formula, { ...options, random }).total);
}

function expectOdds(found, { name, weights, words, chances, mean, outcomes, given }) {
  expect(found.name).toBe(name);
  if (given) expect(String(found.given)).toBe(given);
  if (mean)
    return expect([`${found.mean.numerator}/${found.mean.denominator}`, found.outcomes.length]).toEqual([
      mean,
      outcomes,
    ]);
  if (chances) {
    for (const [total, chance] of Object.entries(chances))
      expect(found.chanceOf(Number(total)).toNumber()).toBeCloseTo(chance, 9);
    return;
  }
  expect(found.omitted.numerator).toBe(0n);
  const whole = Object.values(words ?? weights).reduce((sum, weight) => sum + BigInt(weight), 0n);
  const scaled = Object.entries(words ?? weights).map(([total, weight]) => [
    words ? total : Number(total),
    BigInt(weight) * found.denominator,
  ]);
  expect(new Map(found.outcomes.map(({ value, word, weight }) => [word ?? value, weight * whole]))).toEqual(
    new Map(scaled),
  );
}

function expectTogether({ outcomes, denominator }, together) {
  const whole = together.reduce((sum, [, weight]) => sum + BigInt(weight), 0n);
  expect(
    new Map(
      outcomes.map(({ values, weight }) => [String(values), String(new Fraction(weight, denominator))]),
    ),
  ).toEqual(
    new Map(
      together.map(([values, weight]) => [String(values), String(new Fraction(BigInt(weight), whole))]),
    ),
  );
}

const FILES =
  "standard typed dialects large rules hands rules-large lists each cards given loops choices".split(" ");

describe.each(FILES)("%s", (name) => {
  test.each(load(name))("$formula", (each) => {
    const { formula, dialect, variables, refused, oddsRefused, sameAs, together, bestMean } = each;
    const options = { dialect, variables };
    if (refused) {
      for (const call of [roll, odds]) expect(refused).toContain(refusal(() => call(formula, options)).code);
    } else if (oddsRefused) expect(oddsRefused).toContain(refusal(() => odds(formula, options)).code);
    else if (together) expectTogether(oddsTogether(formula, options), together);
    else if (bestMean) {
      const means = [bestPlay(formula, options), odds(String(parse(formula)), options)].map(
        ({ mean }) => mean,
      );
      expect(means.map(({ numerator, denominator }) => `${numerator}/${denominator}`)).toEqual([
        bestMean,
        bestMean,
      ]);
    } else if (sameAs) expect(totals(formula, options)).toEqual(totals(sameAs, options));
    else {
      const results = each.results ?? [each];
      const printed = formula.includes("?{") ? [] : [oddsAll(String(parse(formula, options)), { variables })];
      for (const found of [oddsAll(formula, options), ...printed]) {
        expect(found).toHaveLength(results.length);
        for (const [index, result] of results.entries()) expectOdds(found[index], result);
      }
    }
  });
});
