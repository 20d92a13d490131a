import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as library from "../src/index.js";

// Every export is kept for good: add to these lists with care, and never take from them.
test("the library exports these values", () => {
  expect(Object.keys(library).sort()).toEqual([
    "Cup",
    "DiceError",
    "Die",
    "DuelDie",
    "Fraction",
    "IllegalArgumentException",
    "PairOfDice",
    "commitment",
    "explain",
    "findRolls",
    "formatRoll",
    "jointSeed",
    "newSecret",
    "odds",
    "parse",
    "roll",
    "scriptedRandom",
    "secureRandom",
    "seededRandom",
    "simulate",
  ]);
});

test("and these types", () => {
  const names = readFileSync("src/index.ts", "utf8")
    .match(/(?<=export type \{ )[^}]+/g)
    .join()
    .match(/\w+/g);
  expect(names.sort()).toEqual([
    "CupData",
    "CupOptions",
    "Estimate",
    "Formula",
    "FoundRoll",
    "Interval",
    "Odds",
    "Random",
    "Roll",
    "RolledDie",
  ]);
});
