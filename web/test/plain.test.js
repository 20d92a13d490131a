// The page's logic that needs no browser.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Cup, odds, rollAll, scriptedRandom, seededRandom } from "../../src/index.js";
import { SCORING_RULES } from "../../src/internal.js";
import { FORMULAS, RULES } from "../src/guide/recipes.js";
import { unwrapped, wrapped } from "../src/odds/parcel.js";
import { countOf, outlineOf } from "../src/rolls/outline.js";

const choose = () => 0;
const flat = (steps) => steps.flatMap((step) => [step, ...flat(step.steps)]);
const lines = (steps, indent = "") =>
  steps.flatMap(({ name, keyword, text, filled, dice = [], fate, value, steps }) => [
    indent +
      [
        name,
        keyword,
        text,
        filled && `→ ${filled}`,
        dice.length > 0 && `[${dice.map(({ face }) => face)}]`,
        fate,
        value && `= ${value}`,
      ]
        .filter(Boolean)
        .join(" "),
    ...lines(steps, `${indent}  `),
  ]);

test("every recipe of the manual is an example, and rolls with its variables", () => {
  const manual = readFileSync(new URL("../../docs/recipes.md", import.meta.url), "utf8");
  expect(RULES).toHaveLength(manual.match(/^```rule/gm).length);
  expect(FORMULAS).toHaveLength(manual.match(/^\|.*`/gm).length);
  for (const { game, title, formulas, variables } of [...RULES, ...FORMULAS]) {
    expect(game && title).toBeTruthy();
    expect(() => rollAll(formulas[0], { variables, choose, random: seededRandom(1) })).not.toThrow();
  }
});

describe("a roll's outline", () => {
  test.each([
    ["2*(1d6-3)-(1d4+1)", [1, 2], ["2*(1d6-3)-(1d4+1) → 2 × (1 - 3) - (2 + 1) [1,2] = -7"]],
    ["(1d2-2)**2", [1], ["(1d2-2)**2 → (1 - 2) ^ 2 [1] = 1"]],
    ["(1d4)d6", [2, 5, 6], ["(1d4)d6 [5,6] = 11", "  1d4 [2] = 2"]],
    ["{1d6, 1d8}kh1", [2, 7], ["{1d6, 1d8}kh1 = 7", "  1d6 [2] dropped = 2", "  1d8 [7] = 7"]],
    ["sets(3d6)", [2, 2, 5], ["sets(3d6) → [2, 1] [2,2,5] = 3"]],
    [
      'let a = 1d20; hit: a+5 >= 15; if a == 20 then "crit" else "plain"',
      [12],
      [
        "a 1d20 [12] = 12",
        "hit a+5 >= 15 → 12 + 5 ≥ 15? = pass",
        "= “plain”",
        "  if a == 20 → 12 = 20? = no",
        "  else = “plain”",
      ],
    ],
    [
      "let n = 0; repeat (set n = n+1d2) until n > 1; n",
      [2],
      [
        "n = 0",
        "repeat = 1 round",
        "  round 1",
        "    n n+1d2 → 0 + 2 [2] = 2",
        "    until n > 1 → 2 > 1? = yes",
        "n = 2",
      ],
    ],
    ['2d6 on {..6: "miss", 7..: "hit"}', [3, 5], ["table 2d6 [3,5] = 8", "row 7.. = “hit”"]],
    [
      "{d*2 for d in 2d4}",
      [1, 3],
      ["{d*2 for d in 2d4} = 8", "  2d4 [1,3] = 4", "  for 3 d*2 → 3 × 2 = 6", "  for 1 d*2 → 1 × 2 = 2"],
    ],
    ["let a = 1d6; given a > 1; a", [1, 4], ["a 1d6 [4] = 4", "given a > 1 → 4 > 1? try 2 = yes", "a = 4"]],
    [
      "let n = 0; repeat while n < 1 (if 1d2 == 2 then (set n = 1)); n",
      [2],
      [
        "n = 0",
        "repeat = 1 round",
        "  while n < 1 → 0 < 1? = yes",
        "  round 1",
        "    if 1d2 == 2 → 2 = 2? [2] = yes",
        "    n = 1",
        "  while n < 1 → 1 < 1? = no",
        "n = 1",
      ],
    ],
    [
      "let h = 2d6; choose k from any of h; aim high k",
      [2, 5],
      ["h 2d6 [2,5] = 7", "choose k = 5, 2", "k = 7"],
    ],
    [
      "let n = 1; set n = 1d2; set n = n*1d2; set n = n*1d2; n",
      [1, 1, 1],
      ["n = 1", "n 1d2 [1] = 1", "n n*1d2 → 1 × 1 [1] = 1", "n n*1d2 → 1 × 1 [1] = 1", "n = 1"],
    ],
  ])("of %s follows its faces", (text, faces, outline) => {
    expect(lines(outlineOf(rollAll(text, { faces, choose })).steps)).toEqual(outline);
  });

  test("has each die that was drawn once, however many results read it", () => {
    for (const { title, formulas, variables } of [...RULES, ...FORMULAS]) {
      // The dice of a try whose condition failed are in no working.
      if (/^given /m.test(formulas[0])) continue;
      for (let seed = 0; seed < 10; seed++) {
        const source = seededRandom(seed);
        const drawn = [];
        const random = { face: (sides) => drawn[drawn.push(source.face(sides)) - 1] };
        const { steps, cut } = outlineOf(rollAll(formulas[0], { variables, random, choose }));
        const shown = flat(steps).reduce(
          (count, { dice = [], moreDice = 0 }) => count + dice.length + moreDice,
          0,
        );
        if (!cut) expect([title, shown]).toEqual([title, drawn.length]);
      }
    }
  });

  test.each([
    "5000 times 1d1",
    `${"1d1;".repeat(200)}1`,
    "let n = 0; repeat (set n = n+9d1) until n > 9000; n",
  ])("is bounded, and says so, for a huge roll (%#)", (text) => {
    const { steps, cut } = outlineOf(rollAll(text));
    expect(cut).toBe(true);
    expect(countOf(steps)).toBeLessThan(100);
    expect(flat(steps).flatMap(({ dice = [] }) => dice).length).toBeLessThanOrEqual(120);
  });
});

test("a parcel gives back every outcome, however many blobs they fill", async () => {
  const { outcomes } = odds("1000d6");
  const findings = { results: [{ heading: {}, series: { outcomes } }] };
  const parcel = wrapped(findings);
  expect(parcel.results[0].blobs.length).toBeGreaterThan(1);
  expect(await unwrapped(parcel)).toEqual(findings);
});

test.each([
  [
    [3, 3, 3, 5, 5],
    {
      "Highest sum": 19,
      "Most alike": 3,
      "Longest run": 1,
      Threes: 9,
      Fives: 10,
      "Three of a kind": 19,
      "Full house": 25,
      "Best poker hand": 5,
    },
  ],
  [
    [1, 2, 3, 4, 6],
    {
      "Highest sum": 16,
      "Most alike": 1,
      "Longest run": 4,
      Ones: 1,
      Twos: 2,
      Threes: 3,
      Fours: 4,
      Sixes: 6,
      "Small straight": 30,
    },
  ],
  [
    [2, 3, 4, 5, 6],
    {
      "Highest sum": 20,
      "Most alike": 1,
      "Longest run": 5,
      Twos: 2,
      Threes: 3,
      Fours: 4,
      Fives: 5,
      Sixes: 6,
      "Small straight": 30,
      "Large straight": 40,
      "Best poker hand": 4,
    },
  ],
  [
    [2, 2, 2, 2, 2],
    {
      "Highest sum": 10,
      "Most alike": 5,
      "Longest run": 1,
      "All alike": 1,
      Twos: 10,
      "Three of a kind": 10,
      "Four of a kind": 10,
      Yahtzee: 50,
      "Best poker hand": 7,
    },
  ],
])("the scoring rules to pick from score %j as their games do", (faces, scores) => {
  const cup = new Cup("5d6", { random: scriptedRandom(faces) });
  cup.roll();
  const all = Object.values(SCORING_RULES)
    .flat()
    .map(({ name, rule }) => [name, cup.score(rule).total]);
  expect(Object.fromEntries(all.filter(([, score]) => score > 0))).toEqual(scores);
});

test("the poker scoring ranks each hand as often as it comes up in poker dice", () => {
  const [{ rule, scores }] = SCORING_RULES["Poker dice"];
  const { outcomes, denominator } = odds(`let hand = 5d6\n${rule}`);
  const ways = outcomes.map(({ value, weight }) => [scores[value], Number((weight * 7776n) / denominator)]);
  expect(Object.fromEntries(ways)).toEqual({
    bust: 480,
    "one pair": 3600,
    "two pairs": 1800,
    "three of a kind": 1200,
    straight: 240,
    "full house": 300,
    "four of a kind": 150,
    "five of a kind": 6,
  });
});
