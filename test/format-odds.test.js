import { marked } from "marked";
import { expect, test } from "vitest";
import { formatOdds, odds, oddsAll, seededRandom, simulate } from "../src/index.js";
import { astragal } from "./support/command.js";
import { refusal } from "./support/refusal.js";

const STYLES = ["text", "markdown", "svg"];
const copied = (value) => JSON.parse(JSON.stringify(value));
const MIXED = oddsAll('hit: 1d20 > 9; damage: 10d10; omen: 1d{"good", "bad", "bad"}; 1d6!');
const TABLE = odds(`1d{"common", "common", ${Array.from({ length: 98 }, (_, index) => `"row ${index}"`)}}`);

test("String(odds) is one line", () => {
  expect(MIXED.slice(0, 3).map(String)).toEqual([
    "hit: chance of 1 (pass) 55% (11/20)",
    "damage: mean 55.00, standard deviation 9.08, median 55, range 10 to 100",
    "omen: good 33.33% (1/3), bad 66.67% (2/3)",
  ]);
});

test("text has a summary and a chart", () => {
  expect(formatOdds(odds("2d2")).split("\n")).toEqual([
    "mean 3.00, standard deviation 0.71, median 3, range 2 to 4",
    "total  chance  at least",
    "    2  25.00%      100% ██████████",
    "    3  50.00%    75.00% ████████████████████",
    "    4  25.00%    25.00% ██████████",
  ]);
});

test.each(STYLES)("in %s, JSON gives what the odds or the estimate gave", (style) => {
  const all = [...MIXED, simulate("2d6", { trials: 50, random: seededRandom("a") })];
  const shown = formatOdds(all, { style });
  expect(formatOdds(copied(all), { style })).toBe(shown);
  expect(shown).toMatch(/left.*out/s);
  expect(shown).toMatch(/estimate from 50/);
});

test.each(["text", "markdown"])("%s fits any maxLength, and leaves no code block open", (style) => {
  for (const maxLength of [0, 1, 20, 60, 150, 400, 900, 2000]) {
    for (const each of [MIXED, TABLE]) {
      const shown = formatOdds(each, { style, maxLength });
      expect(shown.length).toBeLessThanOrEqual(maxLength);
      expect(shown.split("```").length % 2).toBe(1);
    }
  }
});

test("a long table keeps its likeliest words, and counts the rest", () => {
  expect(formatOdds(TABLE, { maxLength: 400 })).toMatch(/^word.*\ncommon +2.00%.*\(86 others\) +86.00%/s);
  expect(formatOdds(TABLE, { maxLength: 20 })).toBe("common 2.00%, …");
  expect(refusal(() => formatOdds(TABLE, { style: "svg", maxLength: 400 })).code).toBe("LIMIT");
});

test("users' words stay text", () => {
  const found = odds('"<b>*@here": 1d{"</text><script>", "```", "@everyone & <@1>", "\u001b[2J\uffff"}');
  expect(formatOdds(found)).not.toContain("\u001b");
  const markdown = formatOdds(found, { style: "markdown" });
  expect(markdown.match(/```/g)).toHaveLength(2);
  expect(marked.parse(markdown).match(/<\w+/g)).toEqual(["<p", "<strong", "<pre", "<code"]);
  expect(markdown).not.toMatch(/@\w|(?<!\\)<b/);
  const svg = formatOdds(found, { style: "svg" });
  expect(new Set(svg.match(/<\/?\w*/g))).toEqual(
    new Set(["<svg", "<title", "</title", "<rect", "<text", "</text", "</svg"]),
  );
  expect(svg).toContain("&#60;/text&#62;&#60;script&#62;");
  expect(svg).not.toMatch(/&(?!#)|\uffff/);
});

test("the bars of a picture are in proportion to the chances", () => {
  const { stdout } = astragal(["odds", "2d2", "--vs", "1d{2, 2, 2, 4}", "--svg"]);
  const widths = [...stdout.matchAll(/<rect x=.*? width="(.*?)"/g)].map(([, width]) => Number(width));
  expect(widths.map((width) => Math.round(width / widths[0]))).toEqual([1, 3, 2, 0, 1, 1]);
});

test.each([
  [undefined],
  ["1d6"],
  [{}],
  [structuredClone(odds("1d6"))],
  [{ ...copied(odds("1d6")), denominator: "5" }],
  [{ ...copied(odds("1d6")), outcomes: [{ value: 1, weight: "<b>" }] }],
  [{ ...copied(odds("1d6")), name: 5 }],
])("what is not odds is refused: %#", (damaged) => {
  expect(refusal(() => formatOdds(damaged)).code).toBe("INVALID");
});

test("an effort of 0.01 answers a small question, and refuses one that the default answers", () => {
  expect(String(odds("4d6kh3", { effort: 0.01 }).mean)).toBe("15869/1296");
  expect(odds("200d100").max).toBe(20_000);
  expect(refusal(() => odds("200d100", { effort: 0.01 })).code).toBe("LIMIT");
  expect(refusal(() => odds("1d6", { effort: 0.009 })).code).toBe("INVALID");
});
