import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DiceError, formatRoll, roll, rollAll, seededRandom } from "../src/index.js";
import { endlessFormulas, finiteFormulas, variables } from "./support/formulas.js";
import { attempt, refusal } from "./support/refusal.js";

const ATTACK = "let attack = 1d20; if attack == 20 then 2d8+3 else if attack+5 >= 15 then 1d8+3 else 0";

const allParts = (part) => [part, ...part.parts.flatMap(allParts)];
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const outline = ({ type, text, value, kept, parts }) => [
  `${type} ${text} = ${value}${kept ? "" : " dropped"}`,
  ...parts.map(outline),
];

/** What a part's value must be, from its own dice and parts, for the types that say. */
function madeOf(part, dice) {
  const terms = part.parts.filter(({ aside }) => !aside);
  const values = terms.map(({ value }) => value);
  const own = part.dice.map((index) => dice[index]);
  if (!part.kept || /count/.test(part.text)) return part.type === "sum" ? sum(values) : undefined;
  switch (part.type) {
    case "sum":
    case "times":
    case "if":
    case "steps":
    case "recipe":
    case "let":
      return sum(values);
    case "negation":
      return 0 - values[0];
    case "group":
      return sum(terms.filter(({ kept }) => kept).map(({ value }) => value));
    case "dice":
    case "pool":
      return sum(part.pool ?? own.filter(({ kept }) => kept).map(({ value }) => value));
    case "product":
      return (
        terms
          .slice(1)
          .reduce((so, { operator, value }) => ({ "*": so * value, "/": so / value })[operator], values[0]) ||
        undefined
      );
  }
}

test("a working adds up, holds each die once, and prints the same from JSON", () => {
  const formulas = fc.oneof(finiteFormulas, endlessFormulas);
  const rules = fc
    .tuple(formulas, formulas, formulas)
    .chain(([a, b, c]) =>
      fc.constantFrom(
        a,
        `(${a})[fire]-(${b})[cold]+(${c})`,
        `3*((${a})[fire]-(${b}))`,
        `let a = ${a}; if a > 2 then a[fire]+(${b}) else ${c}`,
        `let p = 3d4[cold]; define f(n) = n-(${a}); {p kh2+1d6}kl2+f(${b}); 2 times p+(${c})`,
      ),
    );
  let [rolled, sums] = [0, 0];
  fc.assert(
    fc.property(rules, (text) => {
      const rolls = attempt(() => rollAll(text, { variables, random: seededRandom(text) }));
      for (const result of rolls instanceof DiceError ? [] : rolls) {
        const { working, dice, total, subtotals } = result;
        const parts = allParts(working);
        rolled++;
        expect(working.value).toBe(total);
        expect(parts.flatMap((part) => part.dice).sort((a, b) => a - b)).toEqual([...dice.keys()]);
        expect(sum(subtotals.map((each) => each.total))).toBeCloseTo(total, 6);
        for (const part of parts) {
          const value = madeOf(part, dice);
          if (value === undefined) continue;
          sums++;
          expect(part.value, part.text).toBeCloseTo(value, 6);
        }
        expect(formatRoll(JSON.parse(JSON.stringify(result)))).toBe(String(result));
      }
    }),
    { numRuns: 600 * Number(process.env.FC_RUNS ?? 1) },
  );
  expect([rolled > 400, sums > 1500]).toEqual([true, true]);
});

describe("a working", () => {
  test("has a part for each subtotal, and a negation for what is subtracted", () => {
    expect(outline(roll("{1d6+1, 1d8}kh1-2", { faces: [3, 7] }).working)).toEqual([
      "sum {1d6+1, 1d8}kh1-2 = 5",
      [
        "group {1d6+1, 1d8}kh1 = 7",
        ["sum 1d6+1 = 4 dropped", ["dice 1d6 = 3 dropped"], ["number 1 = 1 dropped"]],
        ["dice 1d8 = 7"],
      ],
      ["negation -2 = -2", ["number 2 = 2"]],
    ]);
  });

  test("shows a named roll once, and only the branch that was taken", () => {
    const parts = allParts(roll(ATTACK, { faces: [14, 5] }).working);
    expect(parts.filter(({ type }) => type === "dice").map(({ text }) => text)).toEqual(["1d20", "1d8"]);
  });

  test("of a long sum has a JSON of linear size", () => {
    const size = (terms) => JSON.stringify(roll(Array(terms).fill("1d1").join("-"))).length;
    expect(size(2000) / size(200)).toBeLessThan(10.5);
  });

  test.each([
    ["1d20+@str >= 19", [14], { left: 17, comparison: ">=", right: 19 }],
    ["(1d6 == 2)[luck]", [2], { left: 2, comparison: "==", right: 2 }],
    ["let hit = 1d20 > 9; hit", [4], { left: 4, comparison: ">", right: 9 }],
    ["(1d20 >= 15)*2", [15], undefined],
    ["1d6 > 1 and 1d6 > 1", [2, 2], undefined],
  ])("of %s has the check that decided it", (formula, faces, check) => {
    expect(roll(formula, { faces, variables: { str: 3 } }).toJSON().check).toEqual(check);
  });

  test.each([
    ["2d6[fire]+1d8[cold]+3-1d4[fire]", [2, 5, 7, 1], "fire 6, cold 7, - 3"],
    ["(1d6[fire]+1d6)[hit]-(1[fire]-2)", [4, 5], "fire 3, hit 5, - 2"],
    ["(1d6[fire]+3)*2/4", [5], "fire 2.5, - 1.5"],
    ["1d6[fire]*1d4[cold]", [5, 2], "- 10"],
    ["12/1d6[fire]", [4], "fire 3"],
    ["floor(2d6[fire]/2)+1", [5, 2], "fire 3, - 1"],
    ["floor((1d6[fire]+3)/2)", [4], "- 3"],
    ["1d6[fire] >= 3", [4], "- 1"],
    ["(1d20[aim] >= 3)*1d6[fire]", [4, 6], "fire 6"],
    ["(1d2[many])d6", [1, 6], "- 6"],
    ["{1d6[fire]+2d8[cold]}kh2", [4, 8, 1], "fire 4, cold 8"],
    ["{1d6[fire]+1, 1d8[cold]}kh1", [4, 2], "fire 4, - 1"],
    ["3d6count>=5[hits]+1", [5, 6, 1], "hits 2, - 1"],
    ["let p = 2d6[fire]; size(p)*1d8[cold]", [4, 2, 3], "cold 6"],
    ["let a = 1d6[fire]+1; a+a", [3], "fire 6, - 2"],
    ["2 times 1d6[fire]+1[cold]", [3, 4], "fire 7, cold 2"],
  ])("of %s has subtotals by label", (formula, faces, expected) => {
    const { subtotals } = roll(formula, { faces });
    expect(subtotals.map(({ label = "-", total }) => `${label} ${total}`).join(", ")).toBe(expected);
  });

  test("says of each die whether it is numbered", () => {
    expect(roll("1d3+1dF+1d{1,1,2} # d{", { faces: [1, 1, 1] }).dice.map(({ listed }) => listed)).toEqual([
      undefined,
      true,
      true,
    ]);
  });
});

describe("the line", () => {
  test.each([
    ["1d20+@str >= 19", [14], "1d20+@str >= 19: [14] + 3 = 17 against 19 → 0 (fail)"],
    ["{1d6+1, 1d8}kh1", [3, 7], "{1d6+1, 1d8}kh1: {[3] + 1 = 4 dropped, [7]} = 7"],
    ["3d6ro1", [1, 5, 1, 4, 2], "3d6ro1: [1 rerolled to 4, 5, 1 rerolled to 2] = 11"],
    ["3d6ro1sd", [1, 5, 3, 4], "3d6ro1sd: [5, 3, 1 rerolled to 4] = 12"],
    ["10-(1d4-1)*2", [3], "10-(1d4-1)*2: 10 - ([3] - 1) × 2 = 6"],
    ["10-(1d4+1)", [3], "10-(1d4+1): 10 - ([3] + 1) = 6"],
    ["(0-1d4)**2", [3], "(0-1d4)**2: (0 - [3]) ^ 2 = 9"],
    [
      "(@str)d6count>=@str",
      [1, 2, 3],
      "(@str)d6count>=(@str): (@str = 3) (@str = 3) [1, 2, 3 success] = 1 success",
    ],
    ["2+3 # a\nb", [], "2+3 = 5 # a b"],
    [
      "let p = 3d6; p kh2+beats(p, 1d6)+size(p)",
      [2, 6, 5, 4],
      "p = 3d6: [2, 6, 5] = 13; p kh2+beats(p, 1d6)+size(p): [6, 5] + beats(p, [4]) + 3 = 15",
    ],
    ["let p = 2d6; {p d=1+1d4}", [1, 5, 3], "p = 2d6: [1, 5] = 6; {p d=1+1d4}: [5] and [3] → [5, 3] = 8"],
    [ATTACK, [20, 1, 2], "attack = 1d20: [20]; attack == 20? 20 against 20, yes; 2d8+3: [1, 2] + 3 = 6"],
    [
      ATTACK,
      [2],
      "attack = 1d20: [2]; attack == 20? 2 against 20, no; attack+5 >= 15? 2 + 5 = 7 against 15, no → 0",
    ],
    ['if 1d2 == 1 then "a" else "b"', [2], "1d2 == 1? [2] against 1, no → b"],
    ['2d{"", "x, y"}', [2, 2], '2d{"", "x, y"}: ["x, y", "x, y"] = 4 (2 x, 2 y)'],
  ])("of %s lets a player check it", (formula, faces, line) => {
    expect(String(roll(formula, { faces, variables: { str: 3 } }))).toBe(line);
  });

  test.each([
    ["30d20kh1+100", [...Array(29).fill(3), 19], /19\] … \d+ dropped \+ 100 = 119$/],
    ["30d10count>=9", [...Array(29).fill(3), 9], /9 success\] … \d+ more = 1 success$/],
    ["let p = 30d20; p kh1+100", [...Array(29).fill(3), 19], /19\] … \d+ more = 119$/],
    [`"${"a".repeat(5000)}"`, [], /^a{59}…$/],
    ["{10 times 1d6+1}kh1", [...Array(9).fill(2), 6], /6\] … \d+ dropped = 7$/],
  ])("of %s keeps the dice that count when it is shortened", (formula, faces, ending) => {
    const line = formatRoll(roll(formula, { faces }), { maxLength: 60 });
    expect([line.length <= 60, line]).toEqual([true, expect.stringMatching(ending)]);
  });

  test("of a roll that the first release stored is as it was", () => {
    const stored =
      '{"formula":"2d6ro1kh1[fire]+1 # burn","kind":"sum","total":6,"comment":"burn","dice":[' +
      '{"sides":6,"face":1,"value":1,"kept":false,"marks":["rerolled"],"label":"fire"},' +
      '{"sides":6,"face":5,"value":5,"kept":true,"marks":[],"label":"fire"},' +
      '{"sides":6,"face":2,"value":2,"kept":false,"marks":[],"label":"fire"}]}';
    expect(formatRoll(JSON.parse(stored))).toBe(
      "2d6ro1kh1[fire]+1: [1 rerolled, 5, 2 dropped] fire = 6 # burn",
    );
  });

  test.each(["text", "markdown"])(
    "of each of several rolls shares one maxLength, and keeps its total, in %s",
    (style) => {
      const rolls = rollAll('a: 1d20+500; 100d6 # many; much; "b c": if 1d2 > 0 then "yes" else "no"\n40d4', {
        random: seededRandom(1),
      });
      const totals = rolls.map(({ word, total }) => word ?? String(total));
      for (let maxLength = 0; maxLength < 300; maxLength += 7) {
        const text = formatRoll(rolls, { style, maxLength });
        expect(text.length).toBeLessThanOrEqual(Math.max(maxLength, totals.join("\n").length));
        expect(text.split("\n")).toEqual(totals.map((total) => expect.stringContaining(total)));
      }
      expect(formatRoll(rolls, { style })).toBe(rolls.map((each) => formatRoll(each, { style })).join("\n"));
    },
  );

  test("in Markdown keeps names and words as text", () => {
    const rule = 'let a_b_c = 1d{"@everyone *x*"}; "# [h](i)": if a_b_c == "`q`" then "y" else a_b_c';
    const text = formatRoll(roll(rule), { style: "markdown" });
    expect(text.replace(/\\./g, "").replace(/\*\*(.*)\*\*$/, "$1")).not.toMatch(/^#|[*_`]|@\w|\]\(/);
  });

  test("of damaged JSON is a DiceError, whatever the damage", () => {
    const whole = JSON.stringify(
      roll("let p = 2d4ro1[a]; b: {sets(p) kh1, 1d6*2}count>1 # c", { faces: [1, 2, 3, 4] }),
    );
    const paths = (value, path) => [
      path,
      ...Object.keys(Object(value) === value ? value : {}).flatMap((key) =>
        paths(value[key], [...path, key]),
      ),
    ];
    let refused = 0;
    for (const path of paths(JSON.parse(whole), []).slice(1)) {
      for (const junk of [undefined, null, 99, "x", [], {}, [null]]) {
        const damaged = JSON.parse(whole);
        path.slice(0, -1).reduce((holder, key) => holder[key], damaged)[path.at(-1)] = junk;
        const line = attempt(
          () => formatRoll(damaged, { style: "markdown" }) + formatRoll(damaged, { maxLength: 70 }),
        );
        if (line instanceof DiceError) refused++;
        else expect(line).not.toMatch(/undefined|null|NaN|\[object/);
      }
    }
    expect(refused).toBeGreaterThan(500);
    const loop = JSON.parse(whole);
    loop.working.parts.push(loop.working);
    expect(refusal(() => formatRoll(loop)).code).toBe("INVALID");
  });
});
