import { expect, test } from "vitest";
import { readRange, sweep } from "../src/format/odds/sweep.js";
import { read } from "../src/notation/read.js";
import { Budget } from "../src/odds/distribution/budget.js";

function swept(text, ranges, variables, budget = new Budget()) {
  const axes = Object.entries(ranges).map(([name, range]) => ({ name, values: readRange(range) }));
  return sweep(read(text), axes, variables, budget);
}

const shown = ({ rows }) =>
  [...rows].map(({ values, cells }) => [...values, ...cells.map(({ text }) => text)]);

test("a range has both its ends, which may be negative or falling", () => {
  expect(["1..3", " -2 .. −1", "1...-1", "4..4"].map(readRange)).toEqual([
    [1, 2, 3],
    [-2, -1],
    [1, 0, -1],
    [4],
  ]);
  for (const text of ["10-20", "1..", "1..2..3", "0.5..2", ""])
    expect(() => readRange(text)).toThrow("two whole numbers");
  expect(() => readRange("1..999999999999")).toThrow("at most 2,500 values");
});

test("a row has a check's chance, each word's chance, and a total's mean and spread", () => {
  const rule = '1d4 >= @n; if 1d4 >= @n then "yes" else "no"; 1d2+@n';
  expect(shown(swept(rule, { n: "4..5" }))).toEqual([
    [4, "25.00%", "25.00%", "75.00%", "5.50", "0.50"],
    [5, "0%", "0%", "100%", "6.50", "0.50"],
  ]);
});

test("two variables give every pair, even from inside another variable", () => {
  expect(shown(swept("@hit >= @b", { a: "0..1", b: "2..3" }, { hit: "1d2+@a", b: 9 }))).toEqual([
    [0, 2, "50.00%"],
    [0, 3, "0%"],
    [1, 2, "100%"],
    [1, 3, "50.00%"],
  ]);
});

test("rows are worked out as they are read, and a fault names its row", () => {
  const { rows } = swept("1d6/@n", { n: "1..0" });
  expect(rows.next().value.values).toEqual([1]);
  expect(() => rows.next()).toThrow("With @n = 0: ");
});

test("rows share one budget", () => {
  expect(shown(swept("50d20+@n", { n: "1..1" }, {}, new Budget(0.05)))).toHaveLength(1);
  expect(() => shown(swept("50d20+@n", { n: "1..2500" }, {}, new Budget(0.05)))).toThrow("too large");
});

test("a sweep that would say nothing, or is too large, is refused before any row", () => {
  expect(() => swept("1d20+@ac", { AC: "1..2" })).toThrow("no @AC to sweep. It has @ac.");
  expect(() => swept("@a+@b", { a: "1..51", b: "1..50" })).toThrow("at most 2,500 pairs");
});
