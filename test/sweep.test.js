import { expect, test } from "vitest";
import { readRange, sweepFigures } from "../src/format/odds/sweep.js";
import { sweep } from "../src/index.js";
import { read } from "../src/notation/read.js";
import { Budget } from "../src/odds/distribution/budget.js";
import { astragal } from "./support/command.js";

function swept(text, ranges, variables, budget = new Budget()) {
  const axes = Object.entries(ranges).map(([name, range]) => ({ name, values: readRange(range) }));
  return sweepFigures(read(text), axes, variables, budget);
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
  expect(() => sweep("1d20+@ac", { over: { AC: [1, 2] } })).toThrow("no @AC to sweep. It has @ac.");
  expect(() => swept("@a+@b", { a: "1..51", b: "1..50" })).toThrow("at most 2,500 pairs");
});

test("sweep gives the odds of every combination of numbers or dice", () => {
  const rows = sweep("@weapon+@str+@magic", {
    over: { weapon: ["1d8", "2d6"], str: [0, 3] },
    variables: { magic: 1, str: 9 },
  });
  expect(rows.map(({ variables, results }) => [variables, String(results[0].mean)])).toEqual([
    [{ weapon: "1d8", str: 0 }, "11/2"],
    [{ weapon: "1d8", str: 3 }, "17/2"],
    [{ weapon: "2d6", str: 0 }, "8"],
    [{ weapon: "2d6", str: 3 }, "11"],
  ]);
  for (const options of [undefined, {}, { over: { a: [] } }, { over: { a: "1..3" } }])
    expect(() => sweep("@a", options)).toThrow("needs a list of values");
});

test("--vs sweeps each formula, even one that does not read the variable", () => {
  const args = ["odds", "1d4 >= @n", "--vs", "1d2 > 1", "--for", "n=3..4"];
  expect(astragal(args).stdout).toMatch(
    /^A: 1d4 >= @n\nB: 1d2 > 1\n\n.*A.*B.*\n.*\n 3 +50.00% +50.00%\n 4 +25.00% +50.00%\n$/,
  );
  expect(astragal([...args, "--csv"]).stdout).toBe(
    '"n","chance: A: 1d4 >= @n","chance: B: 1d2 > 1"\n3,0.5,0.5\n4,0.25,0.5\n',
  );
  const { formulas } = JSON.parse(astragal([...args, "--json"]).stdout);
  expect(formulas.map(({ rows }) => rows[1].results[0].chance.denominator)).toEqual(["4", "2"]);
});
