import { expect, test } from "vitest";
import { advantage, critical, formatRoll, parseRecipes, rollAll } from "../src/index.js";
import { refusal } from "./support/refusal.js";

const oneLine = (formula) => String(formula).replaceAll("\n", "; ");

test.each([
  ["2*(5d10count>=8)", "2*(5d10count>=8+5d10count>=8)"],
  ["(3d20count>=11)*1d8", "3d20count>=11*2d8"],
  ["(1d20>=11)*5", "1d20count>=11*5"],
  ["let bonus = 3; 1d8+bonus", "let bonus = 3; 2d8+bonus"],
  ["hit: 1d20 >= 9; damage: 1d8", "hit: 1d20 >= 9; damage: 2d8"],
  ["1d6 on {..3: 1d4, else: 1d8}", "1d6 on {..3: 2d4, else: 2d8}"],
  ["define axe(bonus) = 1d12+bonus; axe(3)+axe(1d4)", "define axe(bonus) = 2d12+bonus; axe(3)+axe(2d4)"],
  ["define f(n) = (n)d6; f(1d4)", "define f(n) = (n)d6+(n)d6; f(1d4)"],
  ["define f() = 1d6; define g() = f()+1; g()", "define f() = 2d6; define g() = f()+1; g()"],
  [
    "define f() = 1d6; if f() > 3 then f() else 0",
    "define f() = 1d6; define f_2() = 2d6; if f() > 3 then f_2() else 0",
  ],
  [
    "define f() = (let a = 1d20; let x = 8d6; if a > 9 then x/2 else x); f()",
    "define f() = (let a = 1d20; let x = 16d6; if a > 9 then x/2 else x); f()",
  ],
  ["define f() = @weapon; f()", "define f() = 2d8; f()"],
])("a critical makes %s into %s", (text, expected) => {
  expect(oneLine(critical(text, { variables: { weapon: "1d8" } }))).toBe(expected);
});

test("the most of a recipe's dice is worked out from its arguments", () => {
  const formula = critical("define f(level) = (level+5)d6; f(3)", { rule: "max-plus-roll" });
  expect(oneLine(formula)).toBe("define f(level) = (level+5)d6+(level+5)*6; f(3)");
});

test.each([
  "define f(x) = if x > 3 then x else 0; f(1d6)",
  "define f() = (let x = 1d6; if x > 3 then x else 0); f()",
  "define f() = 1d6; let x = f(); x",
  "let a = 1d6; let b = a+1; b",
  "let a = 0; let b = 0; repeat 2 times (set a = b; set b = 1d6); a",
  "{x for x in 3d6}",
  "draw 2 from {1..6}",
  "choose x from {1, 2}; aim high x+1d6",
])("a critical that would leave the dice of %s as they are is refused", (text) => {
  expect(refusal(() => critical(text)).code).toBe("INVALID");
});

test("a shared recipe's roll to hit is not doubled, after advantage too, and its call keeps its name", () => {
  const recipes = parseRecipes("define attack(bonus) = (let a = 1d20; hit: a+bonus; damage: 1d8+bonus)");
  const rolls = rollAll(critical(advantage("attack(5)", { recipes })), { faces: [3, 20, 1, 2] });
  expect(formatRoll(rolls, { detail: "brief" })).toBe(
    "attack(5) hit: [3 dropped, 20] = 25\nattack(5) damage: [1, 2] = 8",
  );
});

test("a critical that is too large does not advise an effort, as it takes none", () => {
  const { code, message } = refusal(() => critical("3000d6kh1500", { rule: "max-plus-roll" }));
  expect([code, message]).toEqual(["LIMIT", "The most that these dice can show is too hard to work out."]);
});
