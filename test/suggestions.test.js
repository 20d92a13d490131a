import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DiceError, odds, oddsAll, parse, roll } from "../src/index.js";
import { DIALECT_NAMES, read } from "../src/notation/read.js";
import { boundsOf, isFixed, namesIn } from "../src/notation/suggestions/range.js";
import { finiteFormulas, nearlyFormulas, variables } from "./support/formulas.js";
import { attempt, refusal } from "./support/refusal.js";
import { finiteGames, finiteRules, ruleVariables } from "./support/rules.js";

const RUNS = Number(process.env.FC_RUNS ?? 1);

const offered = (action) =>
  refusal(action).suggestions.map(({ text, dialect }) => (dialect ? `${dialect}: ${text}` : text));

function offers(rows, dialect) {
  test.each(rows)("%j", (text, ...texts) => expect(offered(() => parse(text, { dialect }))).toEqual(texts));
}

describe("words become notation", () =>
  offers([
    ["adv 1d20+5", "2d20kh1+5"],
    ["1d4+1d20ro1 (with disadvantage)", "1d4+2d20ro1kl1"],
    ["2d6+1 adv", "{2d6, 2d6}kh1+1"],
    ["roll 1d20 plus 5 with advantage against AC 15.", "2d20kh1+5 >= 15"],
    ["4d6+2, drop the lowest", "4d6dl1+2"],
    ["5d6 drop the two lowest", "5d6dl2"],
    ["5d6 drop highest and lowest", "5d6dh1dl1"],
    ["1d6+1d8 keep highest", "{1d6+1d8}kh1"],
    ["4d6 drop lowest, reroll 1s", "4d6ro1dl1", "4d6rr1dl1"],
    ["4d6 reroll 1s keep 3", "4d6ro1kh3", "4d6rr1kh3"],
    ["1d100 vs 45", "1d100 <= 45", "1d100 >= 45"],
    ["2d6+3 slashing + 1d4-1 fire", "(2d6+3)[slashing] + (1d4-1)[fire]"],
    ["2d6 fire + 1d4 cold damage", "2d6[fire] + 1d4[cold damage]"],
  ]));

describe("other tools' habits become notation", () =>
  offers([
    ["2d20l1+3", "2d20kl1+3"],
    ["4d6+2-L", "4d6dl1+2"],
    ["2d20+5kh1", "2d20kh1+5"],
    ["2d6=<7", "2d6 <= 7"],
    ["2d-1 cut", "(2d6-1)[cut]"],
    ["10 (3d6) fire damage", "3d6[fire damage]"],
    ["!rr 6 4d6k3", "6 times 4d6k3"],
    ["repeat(1d20+5,3)+1", "(3 times 1d20+5)+1"],
    ["10d10>=7=10f1", "(let rolled = 10d10; rolled count>=7f1 + rolled count=10)"],
    ["/r 4d6k3", "4d6k3"],
    ["/r 2d6ro<2", "roll20: /r 2d6ro<2"],
    ["(2d6)kh1.", "{2d6}kh1"],
    ["4d6kh 3", "4d6kh3"],
    ["2d6 d8", "2d6+d8"],
  ]));

describe("what would give a number that was not meant is not offered", () => {
  offers([["2d6 half damage"], ["4d6 drop some"], ["1d20 drop lowest"], ["+5 to hit"], ["0d0"]]);

  test.each(["4d6 drop lowest", "1d20+5 twice", "0d0", "10d10 >= 8", "1d6x # a\n2d6"])(
    "%j names no dialect",
    (text) => {
      expect(refusal(() => parse(text)).message).not.toContain("dialect");
    },
  );
});

describe("an ambiguous text gives each reading that can vary", () =>
  offers([
    ["2d6>7", "2d6 > 7"],
    ["10d10 >= 8", "10d10count>=8"],
    ["2d6!=7", "2d6 != 7"],
    ["2d6d8", "2d6+d8"],
    ["1d20>1d20", "1d20 > 1d20"],
    ["2d20+5k1", "2d20k1+5"],
    ["1d6r1+1d8r1", "1d6ro1+1d8ro1", "1d6rr1+1d8rr1", "foundry: 1d6r1+1d8r1", "roll20: 1d6r1+1d8r1"],
    ["let p = 5d10; p>=8", "let p = 5d10; p count>=8", "let p = 5d10; p >= 8"],
    ["3 times (1d6)+2", "3 times (1d6+2)", "(3 times (1d6))+2"],
    ["{3d20+5}>21", "{3d20+5,}>21", "{3d20}count>(21-5)", "roll20: {3d20+5}>21"],
    ["{4d6+2}kh3", "{4d6+2,}kh3", "({4d6}kh3+2)"],
    ["{3d6*2}>7", "{3d6*2,}>7", "{3 times 1d6*2}count>7"],
  ]));

describe("a suggestion is the whole text, with the rest as it was typed", () =>
  offers([
    [
      "let attack = 1d20 # adv\r\nhit: atack+5 ≥ 15\r\nattck",
      "let attack = 1d20 # adv\r\nhit: attack+5 ≥ 15\r\nattack",
    ],
    ["1d8\n１ｄ２０ ＋ ５[1d4 — plus] adv # “x”", "1d8\n2d20kh1 ＋ ５[1d4 — plus] # “x”"],
    ["flor(@Str/2) plus 1d6", "floor(@Str/2)+1d6"],
  ]));

describe("in a dialect", () => {
  offers([["1d20+5>15", "{1d20+5}>15"], ["3d6 > 10"], ["3W6", "3d6"]], "roll20");
  offers(
    [
      ["3d6>4", "3d6cs>4", "{3d6}cs>4"],
      ["1d6!", "standard: 1d6!"],
    ],
    "foundry",
  );
  offers([["1d20+5 adv", "2d20kh1+5"]], "avrae");
});

describe("with variables", () => {
  test("a misspelt one gives the nearest", () => {
    const sheet = { abilities: { str: { mod: 3 } }, level: 2 };
    expect(offered(() => roll("1d4+@abilites.Str.mod", { variables: sheet }))).toEqual([
      "1d4+@abilities.str.mod",
    ]);
    expect(offered(() => roll("1d4+@wisdom", { variables: sheet }))).toEqual([]);
  });

  test("the odds offer the nearest too, in a branch as well", () => {
    const variables = { level: 2 };
    expect(offered(() => odds("1d4+@levl", { variables }))).toEqual(["1d4+@level"]);
    expect(offered(() => odds("if 1d4 > 2 then @levl else 0", { variables }))).toEqual([
      "if 1d4 > 2 then @level else 0",
    ]);
  });

  test.each([roll, odds])("a fault in a variable's own text suggests nothing: %#", (answer) => {
    for (const text of ["1d20 adv", "1d6r1", "@levl", "let p = @b; p>=2"])
      expect(offered(() => answer("1+@a", { variables: { a: text, b: "3d6", level: 1 } }))).toEqual([]);
  });

  test("a test that dice make ambiguous gives each reading", () => {
    expect(offered(() => roll("let p = @a; p>=8", { variables: { a: "5d10" } }))).toEqual([
      "let p = @a; p count>=8",
      "let p = @a; p >= 8",
    ]);
  });
});

test("the suggestions in the docs are the ones that are made", () => {
  const section = readFileSync("docs/notes.md", "utf8")
    .split("## ")
    .find((each) => each.startsWith("Suggestions"));
  const rows = [...section.matchAll(/^\| `(.+?)` \| `(.+?)` \|/gm)];
  expect(rows.length).toBeGreaterThan(5);
  for (const [, typed, first] of rows) expect(offered(() => parse(typed))[0]).toBe(first);
});

const SLIPS = [
  ..." adv| dis| drop lowest| keep 2| plus | vs 9| fire|h2|=>|.|r1|cs>2|x3|>=3|d|-L|k1|w6|,| |\n|;|#|(|)|{|}|/r |6 |@tow".split(
    "|",
  ),
  "",
];

const damaged = fc
  .tuple(
    fc.oneof(
      finiteFormulas,
      nearlyFormulas,
      fc.constantFrom("1d20+5", "4d6", "let p = 3d6\np+1", "2 times (1d4)"),
    ),
    fc.array(fc.tuple(fc.nat(40), fc.nat(1), fc.constantFrom(...SLIPS)), { minLength: 1, maxLength: 2 }),
  )
  .map(([whole, slips]) =>
    slips.reduce((text, [at, cut, slip]) => text.slice(0, at) + slip + text.slice(at + cut), whole),
  );

test.each(DIALECT_NAMES)("every suggestion for a damaged formula reads in %s", (dialect) => {
  let suggested = 0;
  fc.assert(
    fc.property(damaged, (text) => {
      const error = attempt(() => parse(text, { dialect }));
      for (const each of error instanceof DiceError ? error.suggestions : []) {
        suggested++;
        parse(each.text, { dialect: each.dialect ?? dialect });
      }
    }),
    { numRuns: (dialect === "standard" ? 1500 : 500) * RUNS },
  );
  expect(suggested).toBeGreaterThan(20);
});

test("a result lies within its bounds, and one that is taken not to vary has one outcome", () => {
  let [fixed, bounded] = [0, 0];
  fc.assert(
    fc.property(fc.oneof(finiteFormulas, finiteRules, finiteGames), (text) => {
      const all = attempt(() =>
        oddsAll(text, { variables: { ...variables, ...ruleVariables }, effort: 0.01 }),
      );
      if (all instanceof DiceError) return;
      const { rule } = read(text);
      const [{ value }, names] = [rule.find(({ type }) => type === "result"), namesIn(rule)];
      const [{ min, max, outcomes }, [lowest, highest]] = [all[0], boundsOf(value, names)];
      expect([lowest <= min + 1e-9, max <= highest + 1e-9]).toEqual([true, true]);
      if (highest < Infinity) bounded++;
      if (!isFixed(value, names)) return;
      fixed++;
      expect(outcomes).toHaveLength(1);
    }),
    { numRuns: 400 * RUNS },
  );
  expect(Math.min(fixed, bounded)).toBeGreaterThan(20);
});

test("faults that multiply are given up on, and one fault in a long text is mended", () => {
  expect(offered(() => parse(Array(900).fill("1d6 vs 3").join(";")))).toEqual([]);
  const long = "1d6+".repeat(2490);
  expect(offered(() => parse(`${long}4d6 drop lowest`))).toEqual([`${long}4d6dl1`]);
});

test("a bot's command is named as one, and is not taken for a negation", () => {
  expect(() => parse("!roll 4d6kh3 stats")).toThrow(/bot's command/);
  expect(() => parse("let r = 1d2; !r + 1")).toThrow(/Write not/);
});
