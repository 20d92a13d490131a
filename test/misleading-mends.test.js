import { expect, test } from "vitest";
import { notes, parse } from "../src/index.js";
import { refusal } from "./support/refusal.js";

test.each([
  ["let r = 2d6; not 7 <= r <= 9"],
  ["1d20 == 19 or 20"],
  ["2d6+1d8 reroll 1s"],
  ["1d8+3 piercing 1d20+5 attack"],
  ["1d8+3 1d20+5", "1d8+3; 1d20+5"],
  ["1d8 exploding + 1d6 exploding", "1d8! + 1d6!"],
  ["1d6 fire and 2d6+3 slashing", "1d6[fire] + (2d6+3)[slashing]"],
  ["2 d20+5", "2d20+5"],
])("%j is offered only what it may mean", (text, ...wanted) => {
  expect(refusal(() => parse(text)).suggestions.map((each) => each.text)).toEqual(wanted);
});

test("no message advises writing a die twice to test it twice", () => {
  expect(refusal(() => parse("1d20 == 19 or 20")).message).toMatch(/name it first/);
});

test("a note says what its suggestion does", () => {
  const [{ message, suggestions }] = notes("1d20+5 and 1d8");
  expect([message, suggestions]).toEqual([expect.stringContaining("put a ;"), [{ text: "1d20+5; 1d8" }]]);
});

test("a test inside a branch gets a note where it grades the same dice, and not where it rolls to wound", () => {
  const graded = 'if 2d6 >= 7 then (if 2d6 >= 10 then "full" else "partial") else "miss"';
  expect(notes(graded)[0].suggestions).toEqual([
    { text: `let roll = 2d6; ${graded.replaceAll("2d6", "roll")}` },
  ]);
  expect(notes('if 1d6 >= 3 then (if 1d6 >= 4 then "wound" else "graze") else "miss"')).toEqual([]);
});
