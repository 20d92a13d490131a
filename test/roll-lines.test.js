import fc from "fast-check";
import { marked } from "marked";
import { describe, expect, test } from "vitest";
import { DiceError, formatRoll, roll, rollAll, seededRandom } from "../src/index.js";
import { endlessFormulas, finiteFormulas, variables } from "./support/formulas.js";
import { attempt, refusal } from "./support/refusal.js";
import { finiteGames, gamesWithChoices, ruleVariables } from "./support/rules.js";

const rules = fc.oneof(finiteGames, gamesWithChoices);
const FIREBALL = "define fireball(level) = (level+1)d6; fireball(2)";

describe("a label", () => {
  test.each([
    ["(1d8+3)[slashing]", [5], "([5] + 3) slashing = 8"],
    ["1d8+3[slashing]", [5], "[5] + (3 slashing) = 8"],
    ["1d8[slashing]+3", [5], "[5] slashing + 3 = 8"],
    ["1d8+1d6[fire]", [5, 2], "[5] + ([2] fire) = 7"],
    ["(1d8+1d6[fire]+3)[hit]", [5, 2], "([5] + ([2] fire) + 3) hit = 10"],
    ["1d8-(1+2)[cold]", [5], "[5] - ((1 + 2) cold) = 2"],
    ["max(1d4, 2)[fire]", [1], "max([1], 2) fire = 2"],
  ])("in %s stands after all that it covers", (text, faces, working) => {
    expect(String(roll(text, { faces }))).toBe(`${text}: ${working}`);
  });

  test.each([
    ["let p = (2 times 1d6)[f]; p kh1", [2, 5], "f 5"],
    ["let p = {1d6, 1d8}[f]; let q = p; q kh1", [2, 5], "f 5"],
    ["let q = 2d6; let p = q[f]; (p kh1)[g]", [2, 5], "f 5"],
    ["let p = 2d6; {p[f]+1d4}", [2, 5, 1], "f 7, - 1"],
    ["let p = (2 times 1d6[a]+1)[b]; p kh1", [2, 5], "a 5, b 1"],
    ["let p = 2 times 1d6[a]+1[a]; p max4", [2, 5], "a 7"],
    ["define two() = (2 times 1d6)[f]; two() kl1", [2, 5], "f 2"],
  ])("in %s reaches the subtotals", (text, faces, expected) => {
    const { subtotals } = roll(text, { faces });
    expect(subtotals.map(({ label = "-", total }) => `${label} ${total}`).join(", ")).toBe(expected);
  });
});

test.each([
  [45, "3 times 1d20+5: {19, 8, 14} = 41"],
  [25, "3 time…: {19, 8, 14} = 41"],
  [16, "{19, 8, 14} = 41"],
])("in %i characters the totals of repeats outrank their dice", (maxLength, line) => {
  expect(formatRoll(roll("3#1d20+5", { faces: [14, 3, 9] }), { maxLength })).toBe(line);
});

test("repeats that cannot all be shown are counted", () => {
  expect(formatRoll(roll("900#1d1+5"), { maxLength: 50 })).toBe(
    "900 times 1d1+5: {6, 6, 6, 6, 6} … 895 more = 5400",
  );
});

describe("detail", () => {
  test.each([
    ["1d20+5 # sneak", [14], "1d20+5: [14] = 19 # sneak", "19 # sneak"],
    ["hit: 1d20+5 >= 17", [14], "hit: [14] → 1 (pass)", "hit: 1 (pass)"],
    [FIREBALL, [1, 2, 3], "fireball(2): [1, 2, 3] = 6", "6"],
    ["let a = 2d6; let b = 1d6; a-b", [1, 2, 3], "a-b: [1, 2] [3] = 0", "0"],
    [
      'let p = 2d10; if p count=10 >= 2 then "critical" else if p count>=6 >= 1 then "success" else "failure"',
      [7, 2],
      "[7, 2] → success",
      "success",
    ],
    ["2#1d20+5", [14, 3], "2 times 1d20+5 = 27\n(1) [14] = 19\n(2) [3] = 8", "{19, 8} = 27"],
    ["2#1d20 >= 9", [14, 3], "2 times 1d20 >= 9 = 1\n(1) [14] → 1 (pass)\n(2) [3] → 0 (fail)", "{1, 0} = 1"],
  ])("of %s", (text, faces, brief, result) => {
    const rolled = roll(text, { faces });
    for (const each of [rolled, JSON.parse(JSON.stringify(rolled))])
      expect(["brief", "result"].map((detail) => formatRoll(each, { detail }))).toEqual([brief, result]);
  });

  test("in full names a recipe too", () => {
    expect(formatRoll(roll(FIREBALL, { faces: [1, 2, 3] }), { detail: "full" })).toMatch(/^fireball\(2\): /);
  });

  test("of result hides the target at every length", () => {
    const rolled = roll("3#1d20+5 >= 777 # save", { faces: [2, 4, 6] });
    for (let maxLength = 0; maxLength < 40; maxLength++)
      expect(formatRoll(rolled, { detail: "result", maxLength })).not.toMatch(/7|d20|[246]\]/);
  });

  test("is one of three", () => {
    expect(refusal(() => formatRoll(roll("1"), { detail: "short" })).code).toBe("INVALID");
  });
});

describe("Markdown, through a renderer,", () => {
  const html = (rolls, options) =>
    marked.parse(formatRoll(rolls, { style: "markdown", ...options }), { breaks: true });
  const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'" };
  const seen = (rendered) =>
    rendered
      .replaceAll("<br>", "\n")
      .replace(/<\/?(?:p|strong|del)>|\u200b/g, "")
      .replace(/&(amp|lt|gt|quot|#39);/g, (_, name) => ENTITIES[name])
      .trim();

  test("strikes a dropped subtotal once, with what is inside it", () => {
    expect(html(roll("{2d6kh1, 9}kh1", { faces: [2, 5] }))).toBe(
      "<p>{2d6kh1, 9}kh1: {<del>[2, 5] = 5</del>, 9} = <strong>9</strong></p>\n",
    );
  });

  test("reads as the plain line does, whatever the rule and its words", () => {
    const words = fc.constantFrom(
      "**a**",
      "_b_",
      "`c`",
      "~d~",
      "<b>",
      "&amp;",
      "\\",
      "www.a.example",
      "1. a",
      "> a",
      "(x)",
      "!",
    );
    const texts = fc
      .tuple(fc.oneof(finiteFormulas, endlessFormulas), words, rules)
      .chain(([formula, word, rule]) =>
        fc.constantFrom(
          rule,
          `"${word}": {(${formula})[${word}], 9}kh1 # ${word}`,
          `1d{"${word}"}`,
          `2#(${formula})`,
        ),
      );
    let struck = 0;
    fc.assert(
      fc.property(texts, fc.constantFrom("full", "brief", "result"), (text, detail) => {
        const options = {
          variables: { ...variables, ...ruleVariables },
          random: seededRandom(text),
          choose: () => 0,
        };
        const rolls = attempt(() => rollAll(text, options));
        if (rolls instanceof DiceError) return;
        const rendered = html(rolls, { detail });
        if (rendered.includes("<del>")) struck++;
        expect(rendered).not.toMatch(/<del>[^<]*<del>/);
        expect(seen(rendered).replaceAll(" dropped", "")).toBe(
          formatRoll(rolls, { detail }).replaceAll(" dropped", ""),
        );
      }),
      { numRuns: 400 * Number(process.env.FC_RUNS ?? 1) },
    );
    expect(struck).toBeGreaterThan(20);
  });
});

test("any roll fits any length in any detail, keeps its totals, and prints the same from JSON", () => {
  const options = fc.record({ detail: fc.constantFrom("full", "brief", "result"), maxLength: fc.nat(150) });
  fc.assert(
    fc.property(rules, options, (text, options) => {
      const rolls = attempt(() =>
        rollAll(text, { variables: ruleVariables, random: seededRandom(text), choose: () => 0 }),
      );
      if (rolls instanceof DiceError) return;
      const line = formatRoll(rolls, options);
      expect(line.length).toBeLessThanOrEqual(
        Math.max(options.maxLength, formatRoll(rolls, { maxLength: 0 }).length),
      );
      for (const { total, word } of rolls) expect(line).toContain(word ?? String(total));
      expect(formatRoll(JSON.parse(JSON.stringify(rolls)), options)).toBe(line);
    }),
    { numRuns: 300 * Number(process.env.FC_RUNS ?? 1) },
  );
});

test.each([
  ["1d10", [0], "give 10"],
  ["1d100", [0], "00 and 0 as 100"],
  ["1d100", ["00"], "00 and 0 as 100"],
  ["1d100", [40, 7], "40 and 7 as 47"],
  ["2d10", [40, 7], "one d100"],
])("a real %s that shows %j is told what to give", (text, faces, advice) => {
  expect(refusal(() => roll(text, { faces })).message).toContain(advice);
});
