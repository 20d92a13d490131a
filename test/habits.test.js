import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { explain, odds, oddsAll, parse } from "../src/index.js";
import { refusal } from "./support/refusal.js";

const CASES = JSON.parse(readFileSync(new URL("cases/habits.json", import.meta.url)));

const chances = (found) => found.outcomes.map(({ value }) => `${value} ${found.chanceOf(value)}`).join();
const weightsOf = ({ outcomes }) =>
  Object.fromEntries(outcomes.map(({ value, weight }) => [value, `${weight}`]));

test.each(CASES)(
  "$formula",
  ({ formula, dialect, variables, sameAs, mend, weights, results = [{ weights }] }) => {
    const options = { dialect, variables };
    if (sameAs) expect(chances(odds(formula, options))).toBe(chances(odds(sameAs, options)));
    else if (mend) {
      const { suggestions } = refusal(() => parse(formula, options));
      expect(suggestions.map((each) => chances(odds(each.text, each)))).toContain(chances(odds(mend)));
    } else expect(oddsAll(formula, options).map(weightsOf)).toEqual(results.map((each) => each.weights));
  },
);

describe("dice as other languages and books write them", () => {
  test.each([
    ["2К6+Д20+W%", "2d6+1d20+1d100"],
    ["4k6k3", "4d6kh3"],
    ["(1d4)W6+T20kh1", "(1d4)d6+1d20kh1"],
    ["4d6k3", "4d6kh3"],
    ["3#1w20+4", "3 times 1d20+4"],
    ["1w20+5, 2w6", "1d20+5; 2d6"],
    ["k20\nk6", "1d20; 1d6"],
    ["4d6\nk3", "4d6kh3"],
    ["1d20 # hit\n2W6", "1d20; # hit\n2d6"],
    ["1d20 # hit\nT2 is next", "1d20 # hit\nT2 is next"],
    ["4d6 # stats\nk3", "4d6 # stats\nk3"],
    ["let w6 = 1W4; w6+w8", "let w6 = 1d4; w6+1d8"],
    ["5d6 - l - H", "5d6dl1dh1"],
    ["let p = 4d6; p-L", "let p = 4d6; p dl1"],
    ["let L = 2; 4d6-L", "let L = 2; 4d6-L"],
    ["let H = 2; 4d6-L-H", "let H = 2; 4d6dl1-H"],
    ["2D00kh1", "2d100kh1"],
    ["dF.1+2dF.2", "1d{-1,0,0,0,0,1}+2dF"],
  ])("%j is %j", (text, canonical) => {
    expect([String(parse(text)), String(parse(canonical))]).toEqual([canonical, canonical]);
  });

  test.each([
    ["a keep after brackets", "(2d6)k1"],
    ["a keep after a bonus", "2d20+5k1"],
    ["a forgotten plus", "2k6 k4"],
    ["a name with a number before it", "let w6 = 3; 2w6"],
    ["a name that is out of sight", "let w6 = 3; define f() = w6; f()"],
    ["a slip in a series of names", "let t1 = 1d6; let t2 = 1d6; t1+t3"],
    ["a drop of the only die", "1d20-H"],
    ["a longer word", "4d6-Level"],
  ])("%s is not taken for dice or a drop", (_, text) => {
    expect(refusal(() => parse(text)).span).toBeDefined();
  });
});

describe("notes", () => {
  test.each([
    ["6x4d6k3", undefined, "write 6 times 4d6kh3."],
    ["4d6k3 x 6", undefined, "write 6 times 4d6kh3."],
    ["3×1d20+5", undefined, "write 3 times 1d20+5."],
    ["d66", undefined, "write 1d6*10+1d6."],
    ["let a = 2W66; a", undefined, "write 2 times 1d6*10+1d6."],
    ["d666", "roll20", "write 1d6*100+1d6*10+1d6 in the standard notation."],
    ["4dFx", "foundry", 'ignores "x"'],
    ["4dFkh3cs>0", "foundry", 'ignores "cs>0"'],
    ["2d20khcs>=15", "foundry", 'drops the number of "khcs>=15"'],
    ["4d6xkh3", "foundry", 'drops the number of "xkh3"'],
    ["@level-1", "foundry", "part of its name"],
    ["(4d6)mi3", "avrae", 'cannot read "mi3"'],
    ["4d6[fire]kh3", "avrae", 'cannot read "kh3"'],
    ["(1d4)d6", "avrae", 'cannot read "d6"'],
    ["(1d4)[a] d6", "avrae", 'cannot read "d6"'],
    ["1D20 to hit", "avrae", 'cannot read "D20"'],
  ])("%s in %s has a note", (text, dialect, note) => {
    expect(explain(text, { dialect }).split("Note: ")).toEqual([
      expect.any(String),
      expect.stringContaining(note),
    ]);
  });

  test.each([
    ["6*4d6k3"],
    ["2d6x10"],
    ["2x3"],
    ["4dF!"],
    ["4dFkh3", "foundry"],
    ["2d20kh1cs>=15", "foundry"],
    ["2d20xkh1", "foundry"],
    ["(4d6)kh3[FIRE] + 1d4mi2 # To Hit", "avrae"],
  ])("%s has none", (text, dialect) => expect(explain(text, { dialect })).not.toContain("Note"));
});
