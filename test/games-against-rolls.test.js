// Generated rules with lists, cards, tables, each, conditions and choices, all inside one another.
import { expect, test } from "vitest";
import { explain, parse } from "../src/index.js";
import { compareWithPrinted, compareWithRolls } from "./support/compare.js";
import { compareLoop } from "./support/compare-loops.js";
import { compared } from "./support/compared.js";
import { cardDiceRules, cardRules, deckGames, scoredGames } from "./support/games.js";
import { attempt } from "./support/refusal.js";
import { endlessGames, finiteGames, gamesWithChoices, rounds, roundsWithChoices } from "./support/rules.js";

const exact = (rule) => compareWithRolls(rule, { most: 600, rarest: 1e12 }) === 0;

test("each result, all of them together and the chance of a condition agree with every possible roll", () => {
  expect(compared(finiteGames, 200, exact)).toBeGreaterThan(100);
});

test.each([
  ["hands from one deck", cardRules],
  ["a deck in a loop", deckGames],
  ["a score that adds up", scoredGames],
])("the odds of %s agree with every possible roll", (_, rules) => {
  expect(compared(rules, 50, exact)).toBeGreaterThan(35);
});

test("the odds of dice with numbers and symbols agree with their rolls", () => {
  const close = (rule) => compareWithRolls(rule, { most: 600, rarest: 3000 }) < 0.05;
  expect(compared(cardDiceRules, 100, close)).toBeGreaterThan(50);
});

test.each([
  ["loop", rounds],
  ["game", roundsWithChoices],
])("a %s that can come back to a state is solved exactly", (_, all) => {
  expect(compared(all, 40, compareLoop)).toBeGreaterThan(5);
});

test.each([
  '{1d2 + 1d{1..3 "x", 2 "y"}}dl1!o1',
  '{1d2 + 1d{1..3 "x"}}kh1ro1',
  '{{1d{1..3 "x"} + 1d2}kl1 + 1d1}ro2',
])("in %s, symbols that nothing tests still settle a tie", (rule) => expect(exact(rule)).toBe(true));

test.each([
  "let t = 0; if 0 then (choose x from {1, 2}; set t = x); aim high t",
  "let t = 1d2; if t > 2 then (choose x from {1, 2} if x > 5; set t = x); aim high t",
  "let t = 0; choose a from {0, 1}; if a > 1 then (choose x from {1, 2}; set t = x); aim low a+t; t",
])("a choice that never comes up is no matter: %s", (rule) => expect(exact(rule)).toBe(true));

test.each([
  "let t = 1d2; repeat for x in {1..0} (set t = t+x); t",
  'let t = 1d2; repeat for x in {0 of "a"} (set t = x == "a"); t',
])("a loop over an empty list has no round: %s", (rule) => expect(exact(rule)).toBe(true));

test("endless games agree with their rolls, within what each leaves out", () => {
  const close = (rule) => compareWithRolls(rule, { most: 600, rarest: 1000 }) < 0.1;
  expect(compared(endlessGames, 60, close)).toBeGreaterThan(20);
});

// The search sees only what the roller has drawn before each choice, so odds that peeked would have a higher mean.
test("no peeking: best play is that of a plain search of the game tree", () => {
  expect(compared(gamesWithChoices, 120, exact)).toBeGreaterThan(40);
});

test.each([
  ["game", finiteGames],
  ["game with choices", gamesWithChoices],
])("a printed %s reads back with the same odds and the same rolls", (_, rules) => {
  expect(compared(rules, 80, compareWithPrinted)).toBeGreaterThan(50);
});

test("every game that reads can be explained", () => {
  const explained = (rule) => {
    const formula = attempt(() => parse(rule));
    if (formula instanceof Error) return false;
    expect(explain(formula)).not.toMatch(/undefined|\[object/);
    return true;
  };
  expect(compared(gamesWithChoices, 100, explained)).toBeGreaterThan(70);
});
