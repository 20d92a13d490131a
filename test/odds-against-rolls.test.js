// The roller and the odds share only the rules. If they agree on every possible roll, both follow them.
import fc from "fast-check";
import { expect, test } from "vitest";
import { DiceError, Fraction, oddsAll, parse, rollAll, seededRandom } from "../src/index.js";
import { atMost, everyRollOfAll, plus } from "./support/every-roll.js";
import { endlessFormulas, finiteFormulas, variables } from "./support/formulas.js";
import { attempt } from "./support/refusal.js";
import { endlessRules, finiteRules, largeDieRules, poolRules, ruleVariables } from "./support/rules.js";

const RUNS = Number(process.env.FC_RUNS ?? 1);

const options = { variables: { ...variables, ...ruleVariables } };

/** Returns the chance of the rolls that were not tried, or undefined if there was nothing to compare. */
function compare(text, limits) {
  const rolled = attempt(() => everyRollOfAll(text, options, limits));
  if (!rolled) return undefined;
  const found = attempt(() => oddsAll(text, options));
  if (rolled instanceof DiceError) return void expect(found, rolled.message).toBeInstanceOf(DiceError);
  const [{ unseen }] = rolled;
  if (found instanceof DiceError) return void expect(unseen.numerator, found.message).not.toBe(0n);
  for (const [place, each] of rolled.entries()) compareResult(each, found[place]);
  return unseen.toNumber();
}

function compareResult({ chances, unseen }, found) {
  expect(found.omitted.toNumber()).toBeLessThanOrEqual(unseen.numerator === 0n ? 0 : 1e-12);
  const wrong = [...new Set([...chances.keys(), ...found.outcomes.map(({ value }) => value)])].filter(
    (total) => {
      const [seen, given] = [chances.get(total) ?? new Fraction(0n), found.chanceOf(total)];
      return !atMost(seen, plus(given, found.omitted)) || !atMost(given, plus(seen, unseen));
    },
  );
  expect(wrong).toEqual([]);
  const unlisted = [...chances].filter(([total]) => found.chanceOf(total).numerator === 0n);
  expect(atMost(unlisted.map(([, chance]) => chance).reduce(plus, new Fraction(0n)), found.omitted)).toBe(
    true,
  );
}

test("odds agree exactly with every possible roll of a finite formula", () => {
  let exact = 0;
  fc.assert(
    fc.property(finiteFormulas, (formula) => {
      if (compare(formula, { most: 4000, rarest: 1e12 }) === 0) exact++;
    }),
    { numRuns: 800 * RUNS },
  );
  expect(exact).toBeGreaterThan(550);
});

test("odds agree with the rolls of an endless formula, within what each leaves out", () => {
  let close = 0;
  fc.assert(
    fc.property(endlessFormulas, (formula) => {
      const unseen = compare(formula, { most: 4000, rarest: 1e5 });
      if (unseen > 0 && unseen < 0.01) close++;
    }),
    { numRuns: 400 * RUNS },
  );
  expect(close).toBeGreaterThan(80);
});

test("odds agree exactly with every possible roll of a finite rule", () => {
  let exact = 0;
  fc.assert(
    fc.property(finiteRules, (rule) => {
      if (compare(rule, { most: 1500, rarest: 1e6 }) === 0) exact++;
    }),
    { numRuns: 300 * RUNS },
  );
  expect(exact).toBeGreaterThan(150);
});

test("odds agree with the rolls of an endless rule, within what each leaves out", () => {
  let close = 0;
  fc.assert(
    fc.property(endlessRules, (rule) => {
      const unseen = compare(rule, { most: 1500, rarest: 3000 });
      if (unseen > 0 && unseen < 0.05) close++;
    }),
    { numRuns: 100 * RUNS },
  );
  expect(close).toBeGreaterThan(5);
});

test.each([
  ["several questions about unlike dice", poolRules],
  ["a large die that is compared", largeDieRules],
])("odds agree with the rolls of %s", (_, rules) => {
  let compared = 0;
  fc.assert(
    fc.property(rules, (rule) => {
      if (compare(rule, { most: 1500, rarest: 3000 }) < 0.05) compared++;
    }),
    { numRuns: 80 * RUNS },
  );
  expect(compared).toBeGreaterThan(30);
});

test("a printed rule reads back with the same odds and the same rolls", () => {
  const outcome = (text) =>
    [
      () => oddsAll(text, options).map((each) => each.toJSON()),
      () =>
        rollAll(text, { ...options, random: seededRandom("printed") }).map(({ name, total, word, dice }) => ({
          name,
          total,
          word,
          dice: dice.map(({ value }) => value),
        })),
    ].map((action) => {
      const found = attempt(action);
      return found instanceof DiceError ? found.code : found;
    });
  let read = 0;
  fc.assert(
    fc.property(finiteRules, (rule) => {
      const formula = attempt(() => parse(rule));
      if (formula instanceof DiceError) return;
      read++;
      expect(String(parse(String(formula)))).toBe(String(formula));
      expect(outcome(String(formula))).toEqual(outcome(rule));
    }),
    { numRuns: 300 * RUNS },
  );
  expect(read).toBeGreaterThan(250);
});

test.each([
  "{1d4+1d6}kh1!o",
  "{1d6+1d4}kh1!o",
  "{1d4+1d6}kl1ro4",
  "{1d4+1d3+1d6}dh1dl1ro",
  "{1d4+1d3}ro1kh1!o",
  "{1d4+1d3}!odl1ro3kh1",
  "{2d2min2+2d4max1+1d3}dl1",
  "{1d2!o+1d3!o+1d4!o}kh1",
  "6d4kh4",
  "6d4kl5",
  "5d{1,2,2,3,3,3}kh4",
  "5d4ro1kl4",
  "1d200-1d190",
])("odds of %s, where ties or a fast path matter, agree exactly", (formula) => {
  expect(compare(formula, { most: 1e6, rarest: 1e12 })).toBe(0);
});
