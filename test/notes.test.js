import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DiceError, explain, notes, odds, parse } from "../src/index.js";
import { finiteFormulas } from "./support/formulas.js";
import { attempt, refusal } from "./support/refusal.js";
import { finiteGames, finiteRules, gamesWithChoices } from "./support/rules.js";

const RUNS = Number(process.env.FC_RUNS ?? 1);

/** Each row is a text, the part that its one note points to, and the texts that it offers. */
function noted(rows, options) {
  test.each(rows)("%j", (text, part, ...offered) => {
    const found = notes(text, options).map(({ span, suggestions }) => [
      text.slice(span.start, span.end),
      ...suggestions.map((each) => (each.dialect ? `${each.dialect}: ${each.text}` : each.text)),
    ]);
    expect(found).toEqual([[part, ...offered]]);
  });
}

describe("tests that roll their dice twice", () => {
  noted([
    [
      "if 1d20 == 20 then 2d8 else if 1d20+5 >= 15 then 1d8 else 0",
      "1d20",
      "let roll = 1d20; if roll == 20 then 2d8 else if roll+5 >= 15 then 1d8 else 0",
    ],
    [
      "damage: if 1d20>=20 then 2d8\nelse if 1d20>=15 then 1d8 else 0",
      "1d20>=15",
      "let roll = 1d20\ndamage: if roll >= 20 then 2d8\nelse if roll >= 15 then 1d8 else 0",
    ],
    [
      "if 3d6count=6 >= 2 then 2 else if 3d6kh1 >= 4 then 1 else 0",
      "3d6kh1",
      "let roll = 3d6; if roll count=6 >= 2 then 2 else if roll kh1 >= 4 then 1 else 0",
    ],
    [
      "3 times if 1d8 > 1d8 then 1 else if 1d8 == 1d8 then 0 else -1",
      "1d8",
      "3 times (let roll = 1d8; let roll2 = 1d8; if roll > roll2 then 1 else if roll == roll2 then 0 else -1)",
    ],
    [
      "if 1d20+5 >= 15 then (if 1d20 == 20 then 2d8 else 1d8) else 0",
      "1d20",
      "let roll = 1d20; if roll+5 >= 15 then (if roll == 20 then 2d8 else 1d8) else 0",
    ],
    ["given 2d6 >= 7; 2d6", "2d6", "let roll = 2d6; given roll >= 7; roll"],
    [
      "hit: 1d20+5 >= 15\ndamage: if 1d20+5 >= 15 then 1d8 else 0",
      "1d20+5",
      "let roll = 1d20+5\nhit: roll >= 15\ndamage: if roll >= 15 then 1d8 else 0",
    ],
    [
      "let n = 0; if 1d8 == 8 then (set n = 2) else if 1d8 > 4 then (set n = 1); n",
      "1d8",
      "let n = 0; let roll = 1d8; if roll == 8 then (set n = 2) else if roll > 4 then (set n = 1); n",
    ],
    ["(1d20 == 20 or 1d20+5 >= 15)", "1d20", "let roll = 1d20; (roll == 20 or roll+5 >= 15)"],
    [
      "let Roll = 7; 2d6 >= Roll and 2d6 <= 9",
      "2d6",
      "let Roll = 7; let roll2 = 2d6; roll2 >= Roll and roll2 <= 9",
    ],
    [
      "define f() = 2d6; if f() > 9 then 2 else if f() > 6 then 1 else 0",
      "f()",
      "define f() = 2d6; let roll = f(); if roll > 9 then 2 else if roll > 6 then 1 else 0",
    ],
  ]);

  test("the mend has the odds that were meant", () => {
    const text = 'if 2d6+1 >= 10 then "full" else if 2d6+1 >= 7 then "partial" else "miss"';
    expect(String(odds(text).chanceOf("partial"))).toBe("169/324");
    expect(String(odds(notes(text)[0].suggestions[0].text).chanceOf("partial"))).toBe("4/9");
  });

  test("a variable is rolled twice only if it holds dice", () => {
    const text = "if @move > 9 then 2 else if @move > 6 then 1 else 0";
    const count = (move) => notes(text, { variables: { move } }).length;
    expect([undefined, 7, "7", "2d6", parse("2d6")].map(count)).toEqual([0, 0, 0, 1, 1]);
  });
});

describe("parts that can do nothing", () =>
  noted([
    ["let r = 2d6; (7 <= r) <= 9", "(7 <= r) <= 9", "let r = 2d6; 7 <= r and r <= 9"],
    ["7 <= (2d6 <= 9)", "7 <= (2d6 <= 9)", "let roll = 2d6; 7 <= roll and roll <= 9"],
    ["2d6[a and b] and 1d6", "2d6[a and b] and 1d6", "2d6[a and b] + 1d6"],
    ["1d20+5 and 1d8", "1d20+5 and 1d8", "1d20+5; 1d8"],
    ["1d8 or 1d10", "1d8"],
    ["let a = 1d20; if a then 1d8 else 0", "a"],
    ["sets(10d10)", "sets(10d10)", "sets(10d10) kh1"],
    ["let s = sets(10d10); s", "s", "let s = sets(10d10); s kh1"],
    ["runs(5d6) >= 4", "runs(5d6)", "runs(5d6) kh1 >= 4"],
    ["1d8 + 1d10 k1", "1d10 k1", "{1d8+1d10}kh1"],
    ["2+1d6+1d8+1d10dl1+3", "1d10dl1", "2+{1d6+1d8+1d10}dl1+3"],
    ["1d20kh1", "1d20kh1"],
    ["1d20ro<1", "1d20ro<1"],
    ["let r = 2d6; r count>=10", "r count>=10"],
  ]));

describe("other tools' spellings", () => {
  noted([
    ["let p = 3d6; p[1]", "[1]", "let p = 3d6; p kh1"],
    ["4d6[2]", "[2]", "4d6kh2kl1"],
    ["1d10!1=10", "1d10!1=10", "1d10!o=10"],
    ["10d10!8", "10d10!8", "10d10!>=8"],
    ["2d6ro<2", "<2", "2d6ro<=2"],
    ["12d6>5", ">5", "12d6>=5"],
    ["1d20!=1", "!=", "1d20 != 1"],
    ["if 1d6!=6 then 1 else 0", "!=", "if 1d6 != 6 then 1 else 0"],
    ["7k3", "7k3", "7d10!!kh3"],
    ["4d6^3", "4d6^3", "4d6kh3"],
    ["3x1d20+5", "3x1d20+5", "3 times 1d20+5"],
    ["2*d66", "d66", "2*(1d6*10+1d6)"],
  ]);
  noted([["6x4d6k3", "6x4d6k3", "standard: 6 times 4d6kh3"]], { dialect: "roll20" });
});

describe("lists and tables", () =>
  noted([
    ['draw 7 from {17 "land", 23 "spell"}', '17 "land"', 'draw 7 from {17 of "land", 23 of "spell"}'],
    ["{1-6, 8}kh1", "1-6", "{1..6, 8}kh1"],
    ["{1..6, 9..7}", "9..7", "{1..6, 7..9}"],
    ["2d{0,1,2,2,2,3}u", "2d{0,1,2,2,2,3}u", "draw 2 from {0,1,2,2,2,3}"],
    ["2d{3 of 1, 2}ukh1+1", "2d{3 of 1, 2}ukh1", "{draw 2 from {3 of 1, 2}}kh1+1"],
    ['1d{"a","b"}!="a"', "!=", '1d{"a","b"} != "a"'],
    ["1d100 on {1..99: 1, 00: 2}", "00", "1d100 on {1..99: 1, 100: 2}"],
    ["2d6+1 on {..6: 1, 8..: 2}", "2d6+1"],
  ]));

describe("comments that hold notation", () => {
  noted([
    ["3 # 1d20+5", "3 # 1d20+5", "3 times 1d20+5"],
    ["@n#1d6", "@n#1d6", "@n times 1d6"],
    ["1d20+5 # adv", "adv", "2d20kh1+5 # adv"],
    ["1d6 # note\nchoose x from {1,2}", "choose x from {1,2}", "1d6; # note\nchoose x from {1,2}"],
    ["2d6+1 # move\non {..6: 0, 7..: 1}", "on {..6: 0, 7..: 1}", "2d6+1 on {..6: 0, 7..: 1} # move"],
    ["1d6 # note\nfire damage: 2d6", "fire damage: 2d6", '1d6; # note\n"fire damage": 2d6'],
    ["1d20 # note\n+5", "+5", "1d20 +5 # note"],
    ["1d20 # note\ndefine f() = 1", "define f() = 1", "1d20; # note\ndefine f() = 1"],
  ]);
  noted(
    [
      ["1d20+5 #bonus", "#bonus"],
      ["/r 1d20+5 dis", "dis", "/r 2d20kl1+5 dis"],
      ["3 # 1d20", "3 # 1d20", "standard: 3 times 1d20"],
    ],
    { dialect: "roll20" },
  );
});

describe("a plain, well-meant text has no note", () => {
  test.each([
    "1d6 >= 3 and 1d6 >= 4",
    "if 1d6 >= 3 then (if 1d6 >= 4 then 1d3 else 0) else 0",
    "if 1d20+5 >= 15 then 1 else if 1d20+5 >= 15 then 2 else 0",
    "if 1d6 > 3 then 1d6 else 0",
    "(1d6 > 3) == (1d6 > 3)",
    "1d20+5 >= 30",
    "4d6>=5 and 4dF",
    "1d6!kh1",
    "3k6+2k4",
    "12d6count>5",
    "1d20>19",
    "1d10!=10",
    "5d10!10>8",
    "2d6[fire]",
    "1d20 # I run\nchoose wisely\non the left\ngiven the chance",
    "5 # gold",
    '1d{1 "hit", 2 "crit"}',
    '{14 "spades", 13 "hearts"}',
    "2d{1,2,3}u",
    "2d6*10 on {20: 0, 30..: 1}",
    "first: 1d20+5 >= 15; second: 1d20+5 >= 15",
  ])("%j", (text) => expect(notes(text)).toEqual([]));

  test("no recipe has one", () => {
    const page = readFileSync("docs/recipes.md", "utf8");
    const texts = page.match(/(?<=```rule\n)[^`]+|(?<=\| `)[^`]+(?=` \| -?\d)/g);
    expect(texts.length).toBeGreaterThan(30);
    expect(texts.filter((text) => notes(text).length > 0)).toEqual([]);
  });
});

test("the notes in the docs are the ones that are made", () => {
  const rows = [...readFileSync("docs/notes.md", "utf8").matchAll(/^\| `(.+?)` \| [a-z].* \| `(.+?)` \|$/gm)];
  expect(rows.length).toBeGreaterThan(15);
  for (const [, typed, offered] of rows) expect(notes(typed)[0].suggestions[0].text).toBe(offered);
});

test("explain ends with the notes", () => {
  expect(explain("sets(10d10)").endsWith(`Note: ${notes("sets(10d10)")[0].message}`)).toBe(true);
});

test("a text that does not read is refused", () => expect(refusal(() => notes("2d")).code).toBe("SYNTAX"));

test("there are at most ten", () => expect(notes("1d6kh1+".repeat(1000) + 1)).toHaveLength(10));

test("every note points into its text, and what it offers reads", () => {
  let offered = 0;
  fc.assert(
    fc.property(fc.oneof(finiteFormulas, finiteRules, finiteGames, gamesWithChoices), (text) => {
      const found = attempt(() => notes(text));
      for (const { span, suggestions } of found instanceof DiceError ? [] : found) {
        expect(text.slice(span.start, span.end)).not.toBe("");
        offered += suggestions.map((each) => parse(each.text, each)).length;
      }
    }),
    { numRuns: 400 * RUNS },
  );
  expect(offered).toBeGreaterThan(5);
});
