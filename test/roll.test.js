import { describe, expect, test } from "vitest";
import { formatRoll, parse, roll, scriptedRandom, seededRandom } from "../src/index.js";
import { refusal } from "./support/refusal.js";

/** Rolls with exactly these faces. */
function rolled(formula, faces, options) {
  const left = faces[Symbol.iterator]();
  const result = roll(formula, { ...options, random: scriptedRandom(left) });
  expect([...left]).toEqual([]);
  return result;
}

describe("the rules", () => {
  test.each([
    ["among ties the earlier die is kept", "4d6kh2", [5, 3, 3, 1], "[5, 3, 3 dropped, 1 dropped] = 8"],
    ["so the later die is dropped", "3d6dh1", [6, 6, 1], "[6, 6 dropped, 1] = 7"],
    [
      "one chain ends before the next begins",
      "2d6!!",
      [6, 6, 6, 1, 2],
      "[6!→13, 6!→8, 6! added, 1 added, 2 added] = 21",
    ],
    ["a keep before an explosion acts first", "2d6kh1!", [6, 6, 2], "[6!, 6 dropped, 2] = 8"],
    ["penetration tests before it subtracts", "1d6!p", [6, 6, 1], "[6!, 6!→5, 1→0] = 11"],
    ["extras of !o do not explode", "1d6!o", [6, 6], "[6!, 6] = 12"],
    ["an extra die is rerolled too", "1d6!rr1", [6, 1, 2], "[6!, 1 rerolled to 2] = 8"],
    ["a sort does not part a reroll from an explosion", "1d6rr1s!", [6, 1, 2], "[1 rerolled to 2, 6!] = 8"],
    ["braces start a new stage", "{1d6rr1}!", [6, 1], "[6!, 1] = 7"],
    ["rerolls side by side are one reroll", "1d6ro1ro2", [1, 2], "[1 rerolled to 2] = 2"],
    ["later modifiers see a bound", "2d6min3ro<3", [1, 4], "[1→3, 4] = 7"],
    ["a count is applied last", "2d10>=8!", [10, 1, 9], "[10! success, 1, 9 success] = 2 successes"],
    ["failures are taken off", "3d10>=8f1", [8, 1, 9], "[8 success, 1 failure, 9 success] = 1 success"],
    ["marks leave the total alone", "2d20crit>=19fumble", [19, 1], "[19 critical, 1 fumble] = 20"],
    [
      "a group drops a whole subtotal",
      "{2d6, 1d12+1}kl1",
      [3, 4, 2],
      "{[3, 4] = 7 dropped, [2] + 1 = 3} = 3",
    ],
    ["listed faces are drawn by index", "1dF+1d{5,9}", [1, 2], "[-1] + [9] = 8"],
    [
      "count, sides and numbers come before the dice",
      "(1d2)d(1d4)kh(1d3)",
      [2, 4, 1, 3, 4],
      "(1d2: [2]) (1d4: [4]) (1d3: [1]) [3 dropped, 4] = 4",
    ],
    ["a d1 is drawn too", "(2d1) >= 2", [1, 1], "[1, 1] = 2 against 2 → 1 (pass)"],
    ["the nearest label names a die", "(1d6[fire]+1d6)[hit]", [1, 2], "[1] fire + [2] hit = 3"],
  ])("%s: %s", (_, formula, faces, working) => {
    expect(String(rolled(formula, faces))).toBe(`${parse(formula)}: ${working}`);
  });

  test.each([
    ["0.1+0.2", 0.3],
    ["1/3*3", 1],
    ["-7%3", -1],
    ["mod(-7, 3)", 2],
    ["mod(7, -3)", -2],
    ["round(-2.5)", -2],
    ["2**-2", 0.25],
    ["-0*5", 0],
    ["ceil(-1/2)", 0],
    ["@tenth*3", 0.3],
    ["@a.b+@c.d", 3],
  ])("%s is exactly %d", (formula, total) => {
    expect(roll(formula, { variables: { tenth: 0.1, a: { b: 1 }, "c.d": 2 } }).total).toBe(total);
  });

  test("maxDice counts extra dice", () => {
    expect(rolled("1d6!", [6, 6, 1], { maxDice: 3 }).total).toBe(13);
    expect(refusal(() => rolled("1d6!", [6, 6, 1], { maxDice: 2 })).code).toBe("LIMIT");
  });

  test("a cached formula takes new variables", () => {
    const counts = Array.from({ length: 40 }, (_, n) => n);
    expect(counts.map((n) => roll("(@n)d1kh(@n)", { variables: { n } }).total)).toEqual(counts);
  });

  // Saved games depend on these. The seed's d6 faces begin 6 6 1 1 5 3 4 6 2 1.
  test.each([
    ["4d6kh3", 13, 4],
    ["3d6!!kh1", 11, 5],
    ["3d6!p", 17, 5],
    ["4d6rr1", 20, 6],
    ["2d6!rr1", 20, 6],
    ["(1d6)d6kh(1d6)", 20, 8],
    ["{1d6+2d6}kl(1d6)", 8, 4],
    ["{2d6, 2d6, 2d6}dh1", 10, 6],
  ])("the seed astragal rolls %s as %i in every release", (formula, total, position) => {
    const random = seededRandom("astragal");
    expect([roll(formula, { random }).total, random.position]).toEqual([total, position]);
  });
});

describe("a roll", () => {
  test("survives JSON, and reads the same afterwards", () => {
    const result = rolled("2d6!!kh1[fire]+1 # burn", [6, 2, 3]);
    const stored = JSON.parse(JSON.stringify(result));
    expect(stored).toMatchObject({
      formula: "2d6!!kh1[fire]+1 # burn",
      kind: "sum",
      total: 10,
      comment: "burn",
      dice: [
        { sides: 6, face: 6, value: 9, kept: true, marks: ["exploded"], label: "fire" },
        { sides: 6, face: 2, value: 2, kept: false, marks: [], label: "fire" },
        { sides: 6, face: 3, value: 3, kept: false, marks: [], label: "fire", compounded: true },
      ],
    });
    expect([formatRoll(stored), formatRoll(result)]).toEqual([String(result), String(result)]);
  });

  test("in Markdown strikes dice that do not count", () => {
    const text = formatRoll(rolled("3d6ro1kh2*2", [1, 5, 2, 4]), { style: "markdown" });
    expect(text).toBe("3d6ro1kh2\\*2: [~~1~~ rerolled to 4, 5, ~~2~~] × 2 = **18**");
  });

  test.each([
    "**a** _b_ `c` ~~d~~ ||e|| <b>f</b> &amp; \\",
    "@everyone <@1> <#2> :smile:",
    "https://a.example www.a.example a@b.example",
    "a\n# b\x1b[31m",
  ])("in Markdown keeps %j as text", (words) => {
    const result = rolled(`1d6[${words.replace("[", "")}] # [x](y) ${words}`, [4]);
    const text = formatRoll(result, { style: "markdown" }).replace("[4]", "").replace("**4**", "");
    expect(text.replace(/\\./g, "")).not.toMatch(/[*_`~|<&[\]\p{Cc}]/u);
    expect(text).not.toMatch(/@\w|<[@#]|:\/\/|:\w+:|\w\.[a-z]/);
  });

  test.each(["text", "markdown"])("in %s fits any maxLength and keeps its total", (style) => {
    const result = roll("500d6kh400[fire 🔥🔥]+3 # a long comment", { random: seededRandom(1) });
    for (let maxLength = 0; maxLength < 200; maxLength++) {
      const text = formatRoll(result, { style, maxLength });
      expect(text.length).toBeLessThanOrEqual(Math.max(maxLength, 4));
      expect(text).toContain(String(result.total));
    }
  });

  test("loses dice from its list before anything else", () => {
    expect(formatRoll(roll("100d1 # ones"), { maxLength: 42 })).toBe(
      "100d1: [1, 1, 1, 1] … 96 more = 100 # ones",
    );
  });
});
