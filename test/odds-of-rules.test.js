import { expect, test } from "vitest";
import { odds, oddsAll, rollAll } from "../src/index.js";
import { sameOdds } from "../src/odds/same.js";
import { refusal } from "./support/refusal.js";

const each = (count, write, between = "; ") =>
  Array.from({ length: count }, (_, index) => write(index)).join(between);
const doubling = (first, next) => `${first}; ${each(40, (at) => next(`f${at + 1}x`, `f${at}x`))}`;

test.each([
  ["1d1000000 <= 10", "1d100000count=1"],
  ["1d1000000+5 > 10", "1d1000000count>5"],
  ["7-2*1d1000000 >= -101", "1d1000000count<=54"],
  ["1d1000000/4 == 2.5", "1d1000000count=10"],
  ["let p = 4d1000000; p kh1 > 500", "4d1000000count>500 > 0"],
  ["4d1000000kh1 > 500", "4d1000000count>500 > 0"],
  ["let a = 1d1000000; if a <= 250000 then 1 else if a <= 500000 then 2 else 3", "1d{1,2,3,3}"],
  ["let a = 1d200; (a > 50) + (if a > 199 then a else 0)", "let a = 1d100*2-1d2+1; (a > 50) + 200*(a > 199)"],
  ["(1d200 > 50) + 1d200", "1d{0,1,1,1} + 1d200"],
  ["let p = 4d1000000; p count>=5 - p count<=100", "4d1000000count>100f<5"],
  ["let p = 20d6!; p count>=5 - p count=1", "20d6!count>=5f=1"],
  ["let p = 100d6; p + p count=6", "100d{1,2,3,4,5,7}"],
  ["let p = {3d4+3d6+3d8+3d20}kh5; p count>=5 + p count<5", "5"],
  ["let p = {2d4+2d6+2d8}; p kh2 + p dh2", "2d4+2d6+2d8"],
  [
    `${each(200, (at) => `let a${at} = 1d20`)}; ${each(200, (at) => `(a${at}>9)+(a${at}>19)`, "+")}`,
    `200d{${each(20, (face) => Number(face > 8) + Number(face > 18), ",")}}`,
  ],
  ["let n = 0; repeat (set n = n+1) until 1d20 == 1; n", "1d20!>1count>0"],
])("a large rule has the odds of its plainer twin: %#", (rule, twin) => {
  expect(sameOdds(odds(rule), odds(twin))).toBe(true);
});

test("each result of a rule tells a large die's faces apart as far as it needs", () => {
  const [low, high] = oddsAll("let a = 1d1000000; a <= 10; a <= 500000");
  expect([low, high].map((result) => String(result.chanceOf(1)))).toEqual(["1/100000", "1/2"]);
});

test("a loop that always ends omits nothing, however unlikely its last round is", () => {
  const found = odds("let n = 0; repeat (set n = n+1) until n == 200 or 1d2 == 1; n");
  expect([String(found.omitted), String(found.chanceOf(200))]).toEqual(["0", `1/${2n ** 199n}`]);
});

test("a loop whose way out lies past the cut is too large, and not stuck", () => {
  expect(refusal(() => odds("let n = 0; repeat (set n = 0) until 1d6! > 600; n")).code).toBe("LIMIT");
});

test.each([
  ["nested repeats", "1000 times 1000 times 1000 times 1d6"],
  [
    "recipes that double",
    `${doubling("define f0x() = 1d6", (f, g) => `define ${f}() = ${g}()+${g}()`)}; f40x()`,
  ],
  [
    "pools that double",
    `${doubling("define f0x(p) = {p+p}", (f, g) => `define ${f}(p) = ${g}(${g}(p))`)}; f40x(2d6)`,
  ],
  ["a loop that counts for ever", "let a = 0; repeat (set a = a+1) until a < 0; a"],
])("%s: refused by the roller and the odds", (_, rule) => {
  expect([rollAll, oddsAll].map((action) => refusal(() => action(rule)).code)).toEqual(["LIMIT", "LIMIT"]);
});

test("a walk over very many dice is refused before it fills the memory", () => {
  expect(refusal(() => odds("sets(100000d6)")).code).toBe("LIMIT");
});
