import { describe, expect, test } from "vitest";
import { Cup, odds, scriptedRandom } from "../src/index.js";
import { sameOdds } from "../src/odds/same.js";
import { everyRoll } from "./support/every-roll.js";

const chancesOf = (found) => new Map(found.outcomes.map(({ value }) => [value, found.chanceOf(value)]));

describe("a pool of named numbers is one roll", () => {
  test("however often it is read", () => {
    expect(String(odds("let a=1d6+1; let b=1d6+2; let p={a,b}; p count>=7 and p count<=3").mean)).toBe(
      "5/36",
    );
    expect(
      sameOdds(odds("let a=1d20+5; let b=1d20+3; let p={a,b}; p kh1 - p kl1"), odds("abs(1d20-1d20+2)")),
    ).toBe(true);
  });

  test.each([
    "define spread(p) = p kh1 - p kl1; let a = 1d4+1; let b = 1d3; spread({a, b})",
    "let p = {0, 0}; let n = 0; repeat (let a = 1d3+0; set p = {a, n}; set n = n + p kh1 - p kl1 + 1) until n > 3; p",
    "let a = 1d4+0; let p = 2 times a; let q = if 1d2 == 1 then p else {a,}; q + q count>2",
    "let n = 1d3+0; let p = {3, 1, 2}kh(n); p - size(p)*p kl1",
  ])("in %s", (rule) => {
    expect(chancesOf(odds(rule))).toEqual(everyRoll(rule).chances);
  });

  test("in advice", () => {
    const cup = new Cup("1d2", { random: scriptedRandom([1]) });
    cup.roll();
    const { mean } = cup.advise("let a = 1d4+hand; let p = {a, 3}; p kh1 - p kl1", { throwsLeft: 0 });
    expect(String(mean)).toBe("1");
  });
});

describe("a question that hangs on an earlier answer", () => {
  test.each([
    "let p = 4d4; p count=(p kh1)",
    "let a = 3d4; let b = 2d4; 10*a count>(b kh1) + b count>(a kh1)",
    "let p = 3d4; {p d=1 + (p count=1)d4}kh2",
    "let p = 3d3; let n = p count=(p kl1); p kh(n) + p count>(n)",
    // These divide by zero only on rolls that disagree with the earlier answer.
    "let p = 2d3; {6/(x-(p kl1)+1) for x in p}",
    "let d = {1..3}; let a = draw 2 from d; let b = draw 1 from d; {6/(x-b) for x in a}",
    "let p = 3d4; if p > 7 then p count>(1d3) else beats(p, 2d3)",
  ])("has the odds of every roll: %s", (rule) => {
    expect(chancesOf(odds(rule))).toEqual(everyRoll(rule).chances);
  });

  test.each([
    ["let p = 30d10; p count=(p kh1) >= 1", "1"],
    ["let a = 12d20; let b = 12d20; a count>(b kh1) > 0", "12d20kh1 > 12d20kh1"],
    ["let a = 8d20; let b = 8d20; a count>(b kh1) + b count>(a kh1) == 0", "8d20kh1 == 8d20kh1"],
    ["let p = 8d10; {p d=1 + (p count=1)d10}kh3", "8d10ro1kh3"],
    // Here the hands are few, and the earlier answers many.
    ["let p = 20d6; {p kh3 + (p count=1)d1}kh3", "20d6kh3"],
  ])("fits at table sizes: %s", (rule, twin) => {
    expect(sameOdds(odds(rule), odds(twin))).toBe(true);
  });
});

test("thirty dice against thirty fit, and unlike dice that take turns keep their odds", () => {
  expect(odds("beats(30d6, 30d6)").mean.toNumber()).toBeCloseTo(6.20845, 5);
  for (const rule of ["beats(3d4, 2d6)", "beats(2d6ro1, 3d{1,3,3})", "let p = 3d4; beats(p, p)"])
    expect(chancesOf(odds(rule))).toEqual(everyRoll(rule).chances);
});

test("a fault that a given rules out is no fault", () => {
  expect(String(odds("let p = 2d3; given p count=1 == 0; {x on {2: 0, 3: 1} for x in p}").mean)).toBe("1");
});
