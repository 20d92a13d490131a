// A group of named rolls is as random as they are, however often it is read.
import { expect, test } from "vitest";
import { Cup, odds, scriptedRandom } from "../src/index.js";

const NAMED = "let a = 1d6+1; let b = 1d6+2";
const ASKED = "p count>=7 and p count<=3";

test.each([
  `${NAMED}; let p = {a, b}; ${ASKED}`,
  `define ask(p) = ${ASKED}; ${NAMED}; ask({a, b})`,
  `let n = 0; repeat (${NAMED}; let p = {a, b}; set n = ${ASKED}) until 1; n`,
  `${NAMED}; let p = if a > 0 then {a, b} else {1, 2}; ${ASKED}`,
])("%s is 5/36", (rule) => expect(String(odds(rule).mean)).toBe("5/36"));

test("the gap between two named rolls is their difference", () => {
  const gap = odds("let a = 1d20+5; let b = 1d20+3; let p = {a, b}; p kh1 - p kl1");
  expect(String(gap.mean)).toBe(String(odds("abs(1d20+2-1d20)").mean));
});

test("advice reads such a group as one roll", () => {
  const cup = new Cup("1d6", { random: scriptedRandom([1]) });
  cup.roll();
  const { mean } = cup.advise(`${NAMED}; let p = {a, b}; hand*(${ASKED})`, { throwsLeft: 0 });
  expect(String(mean)).toBe("5/36");
});
