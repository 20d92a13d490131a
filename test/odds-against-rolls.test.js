// Generated texts, against every possible roll. Set FC_RUNS and FC_SEED to search further.
import { expect, test } from "vitest";
import { compareAdvice, compareWithPrinted, compareWithRolls } from "./support/compare.js";
import { compared } from "./support/compared.js";
import { endlessFormulas, finiteFormulas } from "./support/formulas.js";
import { endlessRules, finiteRules, largeDieRules, poolRules, scoringRules } from "./support/rules.js";

test.each([
  ["formula", finiteFormulas, 800, 550, 4000],
  ["rule", finiteRules, 400, 200, 1500],
])("odds agree exactly with every possible roll of a finite %s", (_, texts, runs, least, most) => {
  const exact = (text) => compareWithRolls(text, { most, rarest: 1e12 }) === 0;
  expect(compared(texts, runs, exact)).toBeGreaterThan(least);
});

test.each([
  ["formula", endlessFormulas, 400, 80, { most: 4000, rarest: 1e5 }, 0.01],
  ["rule", endlessRules, 100, 5, { most: 1500, rarest: 3000 }, 0.05],
])(
  "odds agree with the rolls of an endless %s, within what each leaves out",
  (_, texts, runs, least, limits, gap) => {
    const close = (text) => {
      const unseen = compareWithRolls(text, limits);
      return unseen > 0 && unseen < gap;
    };
    expect(compared(texts, runs, close)).toBeGreaterThan(least);
  },
);

test.each([
  ["several questions about unlike dice", poolRules],
  ["a large die that is compared", largeDieRules],
])("odds agree with the rolls of %s", (_, rules) => {
  const close = (rule) => compareWithRolls(rule, { most: 1500, rarest: 3000 }) < 0.05;
  expect(compared(rules, 80, close)).toBeGreaterThan(30);
});

test("advice agrees with trying every freeze, on every possible roll", () => {
  expect(compared(scoringRules, 100, compareAdvice)).toBeGreaterThan(40);
});

test("a printed rule reads back with the same odds and the same rolls", () => {
  expect(compared(finiteRules, 200, compareWithPrinted)).toBeGreaterThan(150);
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
  expect(compareWithRolls(formula, { most: 1e6, rarest: 1e12 })).toBe(0);
});
