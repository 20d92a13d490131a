import { expect, test } from "vitest";
import { advantage, odds, parse } from "../src/index.js";
import { refusal } from "./support/refusal.js";

test.each([
  ["1d20+5 # sneak", "2d20kh1+5 # sneak"],
  ["1d4+d20[luck]-1d20", "1d4+2d20kh1[luck]-1d20"],
  ["2d20+1d20", "2d20+2d20kh1"],
  ["1d20ro1min10+@dex >= 15", "2d20ro1min10kh1+@dex >= 15"],
  ["1d20>=15", "2d20kh1count>=15"],
  ["1d20!crit", "{1d20!crit, 1d20!crit}kh1"],
  ["{1d20+5, 10}kh1", "{2d20kh1+5, 10}kh1"],
  ["3#1d20+5", "3 times 2d20kh1+5"],
  ["let a = 1d20; hit: a+5 >= 15; luck: 1d20", "let a = 2d20kh1; hit: a+5 >= 15; luck: 1d20"],
  ["define f() = 1d20; 1d20+f()", "define f() = 1d20; 2d20kh1+f()"],
  ["define f(a) = a+1d20; f(1d20)", "define f(a) = a+1d20; f(2d20kh1)"],
  ["define f() = 1d20; f()-f()", "define f() = 2d20kh1; define f_2() = 1d20; f()-f_2()"],
  ["(define f() = 1d20; f())", "define f() = 2d20kh1; f()"],
])("%s becomes %s", (text, wanted) => expect(String(advantage(text))).toBe(wanted));

test("disadvantage keeps the lower", () => {
  expect(String(odds(advantage("1d20 >= 11", { kind: "disadvantage" })).mean)).toBe("1/4");
});

test("it goes through variables, and through recipes that call others", () => {
  const variables = { attack: "@die+@str", die: parse("1d20"), str: 3 };
  expect(String(advantage("@attack >= @ac", { variables }))).toBe("2d20kh1+3 >= @ac");
  const rule = "define f() = @attack; define g() = f()-f(); define f_2() = 0; g()+f_2()";
  expect(odds(advantage(rule, { variables })).mean).toEqual(odds("2d20kh1-1d20").mean);
});

test("it reads a dialect", () => {
  expect(String(advantage("{1d20+5}>15", { dialect: "roll20" }))).toBe("{2d20kh1}count>=10");
});

test.each(["2d6", "2d20kh1", "{1d20, 1d20}kh1", "@attack", "define f() = 1d20; 1d6"])(
  "%s has no lone d20, and is refused",
  (text) =>
    expect(refusal(() => advantage(text))).toMatchObject({
      code: "INVALID",
      message: expect.stringContaining("needs a d20"),
    }),
);

test("a bad kind is refused", () => {
  expect(refusal(() => advantage("1d20", { kind: "dis" })).message).toContain('not "dis"');
  expect(refusal(() => advantage("1d20", "disadvantage")).message).toContain("{ kind:");
});

test("recipes that each call the last twice are looked into once", () => {
  const recipes = Array.from(
    { length: 40 },
    (_, index) => `define r${index + 1}() = r${index}()+r${index}()`,
  );
  expect(String(advantage(`define r0() = 1\n${recipes.join("\n")}\nr40()+1d20`))).toContain("r40()+2d20kh1");
});
