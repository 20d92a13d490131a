import { expect, test } from "vitest";
import { critical, parse, roll } from "../src/index.js";
import { refusal } from "./support/refusal.js";

const variables = {
  weapon: "1d8[steel]+@magic",
  magic: 1,
  level: 3,
  sneak: parse("(@level)d6"),
  less: -2,
  twice: "2#1d6",
};

test.each([
  ["double-dice", "2d8kh1+1d4[cold]+2", "2d8kh1+2d8kh1+2d4[cold]+2"],
  ["double-dice", "3+2d6ro<3[fire] # burn", "3+2d6ro<3[fire]+2d6ro<3[fire] # burn"],
  ["double-dice", "10-2d4kh1", "10-(2d4kh1+2d4kh1)"],
  ["double-dice", "(1d4)d6*2", "((1d4)d6+(1d4)d6)*2"],
  ["double-dice", "max(1d4-1, 1)", "max(2d4-1, 1)"],
  ["double-dice", "{2d6+1, 2d6+1}kh1", "{4d6+1, 4d6+1}kh1"],
  ["double-dice", "{1d6+1d8}kh1", "{1d6+1d8}kh1+{1d6+1d8}kh1"],
  ["double-dice", "(1d20 >= 15)*1d8", "(1d20 >= 15)*2d8"],
  ["double-dice", "let a = 1d20; if a > 9 then 1d8 else 0", "let a = 1d20; if a > 9 then 2d8 else 0"],
  ["double-dice", "@weapon+@sneak+@less+@str", "2d8[steel]+1+6d6+-2+@str"],
  ["double-dice", "1d6[acid], 1d4[fire]", "2d6[acid]; 2d4[fire]"],
  ["double-dice", "5", "5"],
  ["double-dice", "(1d20>=11)*1d8+4d6count>4", "1d20count>=11*2d8+4d6count>4+4d6count>4"],
  ["double-total", "{@twice, 1d12}kh1", "2*{0+(2 times 1d6), 1d12}kh1"],
  ["double-total", "1d8-1", "2*(1d8-1)"],
  ["max-plus-roll", "3d6kh2+1", "3d6kh2+12+1"],
  ["max-plus-roll", "2d6![fire]+4dF", "2d6![fire]+12[fire]+4dF+4"],
  ["max-plus-roll", "1d6rr6+@sneak", "1d6rr6+5+3d6+18"],
])("%s makes %s into %s", (rule, formula, expected) => {
  expect(String(critical(formula, { rule, variables }))).toBe(expected);
});

test("a critical reads a dialect, with its prompts' defaults", () => {
  expect(String(critical("2d6ro<2+?{Bonus|3}", { dialect: "roll20" }))).toBe("2d6ro<=2+2d6ro<=2+3");
});

test("a doubled total keeps its kinds of damage apart", () => {
  const { subtotals } = roll(critical("1d6[fire]+1d4[cold]+1", { rule: "double-total" }), { faces: [5, 2] });
  expect(subtotals).toEqual([{ label: "fire", total: 10 }, { label: "cold", total: 4 }, { total: 2 }]);
});

test.each([
  ["1d20+5 >= 15", {}],
  ["let a = 1d8; a+a", {}],
  ["1d8", { rule: "triple" }],
  ["1d8", "double-total"],
  ["(@n)d6", { rule: "max-plus-roll" }],
])("a critical of %s with %j is INVALID", (formula, options) => {
  expect(refusal(() => critical(formula, options)).code).toBe("INVALID");
});
