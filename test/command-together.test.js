import { expect, test } from "vitest";
import { gridOf } from "../src/format/odds/together.js";
import { formatOdds, odds, oddsTogether } from "../src/index.js";
import { astragal } from "./support/command.js";

const output = (...args) => astragal(args).stdout;
const TWO = 'let a = 1d4; low: a <= 1; says: if a == 4 then "=top" else "rest"';

test("two results make a grid, with the sums of its rows and columns", () => {
  expect(
    output("odds", TWO, "--together")
      .split("\n")
      .slice(1, -1)
      .map((line) => line.trim().split(/ +/)),
  ).toEqual([
    ["low", "=top", "rest", "any"],
    ["fail", "25.00%", "50.00%", "75.00%"],
    ["pass", "·", "25.00%", "25.00%"],
    ["any", "25.00%", "75.00%", "100%"],
  ]);
});

test("a grid of many totals bins them, and loses no weight", () => {
  const joint = { ...oddsTogether("let a = 1d100; a; a+1d10"), headings: [{ label: "a" }, { label: "b" }] };
  const { down, across, weights } = gridOf(joint, 12, 12);
  expect([down.length <= 12, across.length <= 12]).toEqual([true, true]);
  const inner = weights.slice(0, -1).flatMap((row) => row.slice(0, -1));
  expect(inner.reduce((sum, weight) => sum + weight)).toBe(joint.denominator);
  expect(weights[0].at(-1) * 100n).toBe(joint.denominator * BigInt(/\d+$/.exec(down[0])[0]));
});

test("more results make a list, and CSV and JSON have a line for each mix", () => {
  expect(output("odds", "let a = 1d2; x: a; y: -a; z: 7", "--together")).toBe(
    "x   y  z  chance\n1  -1  7  50.00%\n2  -2  7  50.00%\n",
  );
  expect(output("odds", TWO, "--together", "--csv")).toBe(
    `"low","says","chance"\n0,"'=top",0.25\n0,"rest",0.5\n1,"rest",0.25\n`,
  );
  expect(JSON.parse(output("odds", TWO, "--together", "--json"))).toMatchObject({
    names: ["low", "says"],
    denominator: "4",
    outcomes: [{ values: [0, "=top"], weight: "1" }, { weight: "2" }, { weight: "1" }],
  });
});

const GIVEN = "let a = 1d5; given a > @n; a";

test.each([
  ["odds", /own chance is 60% \(3\/5\)/],
  ["explain", /own chance is 60%/],
  ["odds --svg", /own chance is 60%/],
  ["odds --vs 1d6", /A: .*own chance is 60%/],
  ["odds --simulate 1000 --seed a", /own chance is ≈ [56]\d/],
  ["odds --csv", /"chance of the condition: .*\n3,.*,0\.6\n/],
  ["odds --json", /"given":\{"numerator":"3","denominator":"5"\}/],
  ["odds --together", /own chance is 60%/],
  ["odds --together --csv", /"chance of the condition"\n3,.*,0\.6\n/],
  ["odds --for n=2..2", /condition.* 60\.00%/s],
  ["odds --for n=2..2 --json", /"given":\{"numerator":"3"/],
])("%s says the chance of a condition", (command, chance) => {
  expect(output(...command.split(" "), GIVEN, "--var", "n=2")).toMatch(chance);
});

test("formatOdds says it too, even when it is short of room", () => {
  const found = odds(GIVEN, { variables: { n: 2 } });
  for (const options of [{}, { style: "markdown" }, { style: "svg" }, { maxLength: 100 }])
    expect(formatOdds(found.toJSON(), options)).toContain("60% (3/5)");
  expect(String(found)).toContain("60% (3/5)");
});
