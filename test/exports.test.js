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
    "critical",
    "explain",
    "findRolls",
    "formatRoll",
    "jointSeed",
    "newSecret",
    "notes",
    "odds",
    "oddsAll",
    "parse",
    "roll",
    "rollAll",
    "rollAllAsync",
    "rollAsync",
    "scriptedRandom",
    "secureRandom",
    "seededRandom",
    "simulate",
  ]);
});

test("and these types", () => {
  const names = readFileSync("src/index.ts", "utf8")
    .match(/(?<=export type \{)[^}]+/g)
    .join()
    .match(/\w+/g);
  expect(names.sort()).toEqual([
    "Advice",
    "AdviceOptions",
    "AsyncRollOptions",
    "Check",
    "CriticalOptions",
    "CriticalRule",
    "CupData",
    "CupOptions",
    "DialectName",
    "DiceRequest",
    "DieOptions",
    "ErrorCode",
    "Estimate",
    "EstimatedOutcome",
    "Face",
    "FormatOptions",
    "Formula",
    "FormulaData",
    "FormulaResult",
    "FoundRoll",
    "Interval",
    "Kind",
    "Mark",
    "Note",
    "NoteOptions",
    "Odds",
    "OddsOptions",
    "Outcome",
    "ParseOptions",
    "Part",
    "PartType",
    "Random",
    "Reason",
    "Roll",
    "RollData",
    "RollOptions",
    "RolledDie",
    "ScoreOptions",
    "SeededRandom",
    "SimulateOptions",
    "Span",
    "StopSignal",
    "StoredRoll",
    "Subtotal",
    "Suggestion",
    "Variables",
  ]);
});
