// The odds of pools against every possible roll, with their shortcuts and without them.
import fc from "fast-check";
import { afterEach, describe, expect, test } from "vitest";
import { DiceError, Fraction, odds } from "../src/index.js";
import { read } from "../src/notation/read.js";
import { Budget } from "../src/odds/distribution/budget.js";
import { SHORTCUTS } from "../src/odds/hand/shortcuts.js";
import { oddsWithin } from "../src/odds/odds.js";
import { atMost, everyRoll, plus } from "./support/every-roll.js";
import { endlessFormulas, finiteFormulas, variables } from "./support/formulas.js";
import { cardRules, endlessCardRules } from "./support/pools.js";
import { attempt, refusal } from "./support/refusal.js";

const RUNS = Number(process.env.FC_RUNS ?? 1);
const ALL = [...SHORTCUTS];
const useOnly = (shortcuts) => SHORTCUTS.splice(0, Infinity, ...shortcuts);
afterEach(() => void useOnly(ALL));

/** Whether there was anything to compare. */
function agreesWithRolls(text) {
  const rolled = attempt(() => everyRoll(text, { variables }, { most: 1500, rarest: 1e5 }));
  if (!rolled || rolled instanceof DiceError) return false;
  const { chances, unseen } = rolled;
  const found = attempt(() => odds(text, { variables, effort: 0.2 }));
  if (found instanceof DiceError) {
    if (found.code !== "LIMIT") expect(unseen.numerator, found.message).not.toBe(0n);
    return false;
  }
  for (const total of new Set([...chances.keys(), ...found.outcomes.map(({ value }) => value)])) {
    const [seen, given] = [chances.get(total) ?? new Fraction(0n), found.chanceOf(total)];
    const agrees = atMost(seen, plus(given, found.omitted)) && atMost(given, plus(seen, unseen));
    expect(agrees, `${total} is rolled ${seen}, and said to be ${given}`).toBe(true);
  }
  return true;
}

function expectAgreement(texts, runs) {
  let compared = 0;
  fc.assert(
    fc.property(texts, (text) => {
      if (agreesWithRolls(text)) compared++;
    }),
    { numRuns: runs * RUNS },
  );
  expect(compared).toBeGreaterThan(runs / 2);
}

test("cards, draws and eaches have the odds of their rolls", () => expectAgreement(cardRules, 250));

test("cards that explode have the odds of their rolls", () => expectAgreement(endlessCardRules, 40));

describe("with no shortcut", () => {
  test.each([
    ["finite formulas", finiteFormulas, 120],
    ["endless formulas", endlessFormulas, 40],
    ["cards", cardRules, 100],
  ])("%s have the odds of their rolls", (_, texts, runs) => {
    useOnly([]);
    expectAgreement(texts, runs);
  });
});

// Work is counted, so this is the same on every machine.
test.each(ALL)("$needed takes over twice the work without its shortcut", (shortcut) => {
  let spent = 0;
  class Counting extends Budget {
    spend(work) {
      super.spend(work);
      spent += work;
    }
  }
  const reading = read(shortcut.needed);
  oddsWithin(new Counting(), reading);
  useOnly(ALL.filter((each) => each !== shortcut));
  expect(refusal(() => oddsWithin(new Budget((2 * spent) / 8e8), reading)).code).toBe("LIMIT");
});

describe("faces that no question tells apart are one:", () => {
  test.each([
    ["1d{1..4000000000} > 3000000000", 1, "1/4"],
    ["2d{1..3000000000, 1..1000000000}count<=1000000000", 2, "1/4"],
    ['2d{1..3000000000 "low", 1..1000000000 "high"}count="high"', 2, "1/16"],
    ["2d4000000000u count<=2", 2, "1/7999999998000000000"],
    ["1d4000000000rr<=2000000000 > 3000000000", 1, "1/2"],
    ["{draw 2 from {1..50000}}count<=2", 2, "1/1249975000"],
  ])("%s", (text, total, chance) => expect(String(odds(text).chanceOf(total))).toBe(chance));
});

test.each([
  ["size(unique(100d100))", 100 * (1 - 0.99 ** 100)],
  ["size(without({1..20}, 30d20))", 20 * 0.95 ** 30],
  [
    'let hand = draw 13 from {2..14 "s", 2..14 "h", 2..14 "d", 2..14 "c"}; {max(c-10, 0) for c in hand} + min(hand count="s", 13) + min(hand count="h", 13)',
    16.5,
  ],
  ["size(unique(6d{2 of 1..10, 11..30}u))", 6],
  ["size({x % 3 for x in 30d12}kh10) + sets({x % 3 for x in 30d12})", 40],
])("the default effort reaches %s, whose mean is known", (text, mean) =>
  expect(odds(text).mean.toNumber()).toBeCloseTo(mean, 9),
);

test.each([
  ["1d8!!max20", 20, "5/512"],
  ["{1d8!!+1d6!!}max8kh1", 8, "71/288"],
  ["let p = 2d4!!max9; p kh1 - p kl1", 8, "1/32"],
  ['1d{1 "a", 2 "b"}!!max4', 4, "1/4"],
])("%s compounds only as far as its max, and omits nothing", (text, total, chance) => {
  const found = odds(text);
  expect([String(found.chanceOf(total)), String(found.omitted)]).toEqual([chance, "0"]);
});

describe("a refusal", () => {
  test("names an effort only where the work can be foreseen", () => {
    const { effort, message } = refusal(() => odds("1000d6", { effort: 0.01 }));
    expect([effort, message]).toEqual([undefined, expect.stringContaining("More effort may do it,")]);
    expect(refusal(() => odds("10000d6")).message).toContain("(try 6)");
  });

  test("of a walk that no effort can finish comes early", () => {
    const reports = [];
    const error = refusal(() =>
      oddsWithin(new Budget(100, (spent) => reports.push(spent)), read("sets(60d100000) kh1")),
    );
    expect(error.message).toContain("at any effort");
    expect(reports.at(-1)).toBeLessThan(0.1);
  });
});
