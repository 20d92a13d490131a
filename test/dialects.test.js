import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DiceError, explain, odds, parse, roll, simulate } from "../src/index.js";
import { DIALECT_NAMES } from "../src/notation/read.js";
import { dialectFormulas, variables } from "./support/formulas.js";
import { attempt, refusal } from "./support/refusal.js";

const READ = {
  roll20: [
    ["2d6 − 1", "2d6-1"],
    ["/roll 1d20 +5 +2 sneak attack", "1d20+5+2 # sneak attack"],
    ["4d6 kh3 for strength", "4d6kh3 # for strength"],
    ["1d20 sad (very)", "1d20 # sad (very)"],
    ["5d6d1k3!r<2", "5d6rr<=2!kh3dl1"],
    ["3d6>4+2", "3d6count>=4+2"],
    ["2d6>7", "2d6count>=7"],
    ["{2d20kh1-2}>15f<3", "{2d20kh1}count>=17f<=5"],
    ["{3d6+@{x}}>5", "{3d6}count>=(5-@x)"],
    ["/gr 1d20 &{tracker:+} + 5&{noerror}", "1d20+5"],
    ["/ssr [[1d20&{tracker}]] [a &{tracker}]", "1d20[a &{tracker}]"],
    ["1d20 first &{tracker}", "1d20 # first &{tracker}"],
    ["[Lift] [[1d4]]d6+1", "((1d4)d6+1)[Lift]"],
    ["2*?{A|Half - 1/2, 1/2|1/3} to hit", "2*(1/2) # to hit"],
    ["?{A|Str @{a|max},@{b|max}|Dex,2}+?{A}", "@{b|max}+@{b|max}"],
    ["?{Step|@{Step}}", "@Step"],
    ["3d6!>9", "3d6!>=(9)"],
    ["@{Bob|max hp}d[[2*3]]", "(round(@{Bob|max hp}))d(2*3)"],
  ],
  foundry: [
    ["1d6r1r2", "{1d6ro1}ro2"],
    ["/gmr @a.sneak-attack.die-size", "@{a.sneak-attack.die-size}"],
    ["@a-1-@b-d4-1d4-dF-floor(@c-2)", "@a-1-@b-1d4-1d4-1dF-floor(@c-2)"],
    ["@classes.bard-2024.levels-1", "@{classes.bard-2024.levels}-1"],
    ["3[acid],1[fire], 1d6 # splash", "3[acid]\n1[fire]\n1d6 # splash"],
    ["4d6xkh3", "4d6!kh3"],
    ["4d6min2max5kh3", "4d6min2max5kh3"],
    ["3d6min3cs>=3", "3d6count>=3"],
    ["2d6ms<7*2", "(7-2d6)*2"],
    ["{1d4+1d6}kh", "{1d4+1d6,}kh1"],
    ["/R 3d12cs<=(@power)[x] # y", "3d12count<=(@power)[x] # y"],
  ],
  avrae: [
    ["1d6ro1ro2e5e6", "{1d6ro1ro2}!5!6"],
    ["4d6p1p2", "4d6d=1d=2"],
    ["(4d6kh3)kl1", "{4d6kh3}kl1"],
    ["(3d6,)kh1", "{3d6,}kh1"],
    ["-7//2*3%2", "mod(floor(-7/2)*3, 2)"],
    ["7/2+7/2", "trunc(7/2+7/2)"],
    ["10d10>=8", "(10d10) >= 8"],
    ["1d20 keep something", "1d20 # keep something"],
    ["1d20+2 dc15", "1d20+2 # dc15"],
  ],
};

const REFUSED = {
  roll20: {
    UNSUPPORTED: [
      "1d20+5>15",
      "3d6 > 4",
      "6d6mt",
      "1d6rr1",
      "1t[loot]",
      "&{template:x}",
      "?{A|x|y}",
      "?{A|No, |Yes,+2}",
      "2*?{A|1d4+1}",
      "?{A|x,?{B|1}|y,2}",
      "1d20@{luck}",
      "2@{die}",
      "@{die}cs>19",
      "(@{a} @{b})",
      "{4d6+2}k3",
      "{2d6*2}>7",
    ],
    SYNTAX: [
      "2d6 d8",
      "1d20 5",
      "1d20 [[1d4]]",
      "4d6 pl1",
      "1d20 1d@{a}",
      "1d20+5 kh1",
      "1d20 (1d4)",
      "1d6 x (2)",
      "2d6+3 - fire",
      "1d20 ⁻1",
      "[@{bonus}]+2",
    ],
  },
  foundry: {
    UNSUPPORTED: [
      "3d6>4",
      "1d20 >= 15",
      "2@scale.die",
      "3d6even",
      "3d6sf<3",
      "3d6r1=1",
      "3d6x2=6",
      "3d6df1",
      "3d6cs<3df1",
      "3d6cs>4cf1",
      "5d10cs>=8x10",
      "1d6min3r1",
      "3d6min4max2",
      "3d6max2min(@two)",
      "2d6kh0",
      "4d6kh2dl2",
      "4dFr",
      "{1d6,1d8}ms>3",
    ],
    SYNTAX: ["1d6!", "1d8 damage", "1d6+1,5", "1,000", "3d6cs", "{1d6,1d8}x"],
  },
  avrae: {
    UNSUPPORTED: [
      "4d6k1k2",
      "4d6ph1pl1",
      "1d6ra6",
      "2d6rol1",
      "1d20+5 dis to hit",
      "1d20+@x",
      "{1d6,1d8}kh1",
      "4d(6)kh1",
      "((1,2,3))kh1",
    ],
    SYNTAX: ["4d6d1", "4d6 d1", "4d6 dl1", "1d6!", "1d6 !", "2d20kh", "2d20 kh", "4d6k>=3"],
  },
};

describe.each(DIALECT_NAMES.slice(1))("%s", (dialect) => {
  test.each(READ[dialect])("reads %s as %s", (text, standard) => {
    expect(String(parse(text, { dialect }))).toBe(standard);
  });

  test.each(Object.entries(REFUSED[dialect]).flatMap(([code, texts]) => texts.map((text) => [text, code])))(
    "refuses %s as %s",
    (text, code) => expect(refusal(() => parse(text, { dialect })).code).toBe(code),
  );

  test("a printed formula has the same odds, and nothing is ambiguous", () => {
    let compared = 0;
    fc.assert(
      fc.property(dialectFormulas[dialect], (text) => {
        const found = attempt(() => odds(text, { dialect, variables }));
        if (found instanceof DiceError) return void expect(found.code).not.toBe("AMBIGUOUS");
        compared++;
        const printed = odds(String(parse(text, { dialect })), { variables });
        expect([printed.outcomes, printed.denominator]).toEqual([found.outcomes, found.denominator]);
      }),
      { numRuns: 200 * Number(process.env.FC_RUNS ?? 1) },
    );
    expect(compared).toBeGreaterThan(80);
  });
});

test.each([
  ["1d6x", "foundry"],
  ["4d6pl1", "avrae"],
  ["[[1d4]]d6", "roll20"],
  ["1d6r1", "foundry, roll20. They read it differently"],
])("the standard notation's refusal of %s names %s", (text, names) => {
  expect(refusal(() => parse(text)).message).toMatch(new RegExp(`dialect that reads it: ${names}\\.$`));
});

test("a Roll20 prompt has its default until it is answered, and is asked once", () => {
  const formula = parse("?{Bonus|-2}+?{Bonus}", { dialect: "roll20" });
  expect([formula.variables, odds(formula).max, odds(formula, { variables: { Bonus: 5 } }).max]).toEqual([
    ["Bonus"],
    -4,
    10,
  ]);
});

test("a prompt's default may hold dice and variables, and an answer takes its place", () => {
  const formula = parse("1d4+?{Stat|Strong,1d6+@{str}|Weak,0}", { dialect: "roll20" });
  expect([formula.variables, String(formula)]).toEqual([["Stat", "str"], "1d4+(1d6+@str)"]);
  expect(odds(formula, { variables: { str: 3 } }).max).toBe(13);
  expect(odds(formula, { variables: { Stat: "1d8" } }).max).toBe(12);
  expect(roll(formula, { variables: { Stat: 2 } }).formula).toBe("1d4+@Stat");
});

test("simulate and explain take a dialect too", () => {
  expect(simulate("1d2r1", { dialect: "roll20", trials: 50 }).outcomes).toMatchObject([
    { value: 2, count: 50 },
  ]);
  expect(explain("2d6ro<2+3", { dialect: "roll20" })).toBe(
    "Roll two six-sided dice, reroll each 1 or 2 once, and add 3.",
  );
});

test("a long chain that a dialect nests is refused, not a stack overflow", () => {
  expect(refusal(() => parse(`1${"//1".repeat(3000)}`, { dialect: "avrae" })).code).toBe("LIMIT");
  expect(refusal(() => parse(`1d6${"r1".repeat(3000)}`, { dialect: "foundry" })).code).toBe("LIMIT");
});
