import fc from "fast-check";
import { expect, test } from "vitest";
import { DiceError, formatRoll, roll, rollAll, scriptedRandom, seededRandom } from "../src/index.js";
import { read } from "../src/notation/read.js";
import { readSimply, readUnproven } from "../src/notation/reading.js";
import { standard } from "../src/notation/standard.js";
import { withVariables } from "../src/notation/variables.js";
import { rollPlainSum } from "../src/roll/plain-sum.js";
import { drawFrom, rollWith } from "../src/roll/roll.js";
import { dialectFormulas, variables } from "./support/formulas.js";
import { attempt, refusal } from "./support/refusal.js";
import { pick, several, weighted } from "./support/text.js";

const RUNS = { numRuns: 1000 * Number(process.env.FC_RUNS ?? 1) };
const PLAIN = ["d20", "3d6", "0d4", "2d4294967296", "1d200", "7", "0", "4294967296", "@two", "@less"];
const NEARLY_FLAT = ["1d4[a]", "2[b][c]", "(1d6-2)", "(3-(1d4+@two))[d]"];
const OTHERS = [
  "4d6kh3",
  "3d4!",
  "2d3!!",
  "2d3!p",
  "4d4count>2f1",
  "2dF",
  "3d4sd",
  "2d4ro1",
  "2d4min3",
  "0d4kh1",
  "@two",
  "0.5",
  "1d4[a]",
  "-1d4",
  "2*1d4",
];

const sumOf = (term) =>
  fc
    .tuple(term, fc.array(fc.tuple(pick("+", "-"), term), { maxLength: 3 }), pick("", "", "", " # note"))
    .map(([first, rest, comment]) => first + rest.flat().join("") + comment);

test("a plain sum draws, totals and prints as the general roller does", () => {
  const given = { ...variables, less: -3, half: 0.5, die: "1d4", huge: 2 ** 52 };
  const term = weighted(
    [12, pick(...PLAIN)],
    [3, pick(...NEARLY_FLAT)],
    [1, pick(...OTHERS, "@half", "@die", "@huge", "@none")],
  );
  const check = weighted([3, pick("")], [1, pick(" >= 9", " < 1d20+@two", " == 3-1d2", " != 7")]);
  let quick = 0;
  fc.assert(
    fc.property(sumOf(term), check, (sum, test) => {
      const text = sum.includes("#") ? sum : sum + test;
      const [a, b] = [seededRandom(text), seededRandom(text)];
      if (attempt(() => read(text)) instanceof DiceError) return;
      const fast = rollPlainSum(read(text), given, drawFrom(a), { maxDice: 100 });
      if (!fast) return void expect(a.position).toBe(0);
      quick++;
      const [general] = rollWith(withVariables(read(text), given), drawFrom(b));
      expect([String(fast), fast.toJSON(), a.position]).toEqual([
        formatRoll(general),
        general.toJSON(),
        b.position,
      ]);
    }),
    RUNS,
  );
  expect(quick).toBeGreaterThan(500);
});

test("a simple sum is read as the parser reads it, or left to the parser", () => {
  const bits = pick(
    ..."d d kh kl dh dl k ! count > >= < = == + - 0 00 07 1 6 20 999999999 4294967297 . # x".split(" "),
    " ",
  );
  const terms = pick("2d6", "d20", "4d6kh3", "4d6dl0", "3d1!", "5d10count>=8", "2d4count=1", "12");
  const jumble = fc
    .array(fc.oneof(bits, terms), { minLength: 1, maxLength: 5 })
    .map((parts) => parts.join(""));
  const data = ({ memo, review, isBracketed, ...rest }) => rest;
  let quick = 0;
  fc.assert(
    fc.property(
      fc.oneof(
        sumOf(terms),
        sumOf(terms).map((text) => text.replaceAll("+", " + ")),
        jumble,
        jumble,
      ),
      (text) => {
        const simple = readSimply(text);
        if (!simple) return;
        quick++;
        expect(data(simple)).toEqual(data(readUnproven(text, standard)));
      },
    ),
    { numRuns: 3 * RUNS.numRuns },
  );
  expect(quick).toBeGreaterThan(1000);
});

test("a roll keeps the values that its variables had", () => {
  const sheet = { str: 3 };
  const result = roll("1d1+@str >= 4", { variables: sheet });
  sheet.str = 1;
  expect(result.check).toEqual({ left: 4, comparison: ">=", right: 4 });
});

test("a plain sum keeps to maxDice", () => {
  expect(refusal(() => roll("2d6+2d6", { maxDice: 3 })).code).toBe("LIMIT");
});

test.each(Object.keys(dialectFormulas))(
  "in %s, every result is rolled and printed as the general roller does",
  (dialect) => {
    const sums = several(pick("1d6", "2d4+1", "1d8[cold]", "2d6kh1"), pick(", ", "+"), 1, 3);
    let rolled = 0;
    fc.assert(
      fc.property(fc.oneof(dialectFormulas[dialect], sums), (text) => {
        const general = attempt(() =>
          rollWith(withVariables(read(text, dialect)), drawFrom(seededRandom(text))),
        );
        if (general instanceof DiceError) return;
        rolled++;
        const rolls = rollAll(text, { dialect, random: seededRandom(text) });
        expect(rolls.map((each) => [String(each), each.toJSON()])).toEqual(
          general.map((each) => [formatRoll(each), each.toJSON()]),
        );
      }),
      { numRuns: RUNS.numRuns / 4 },
    );
    expect(rolled).toBeGreaterThan(100);
  },
);

test("Foundry's damage parts are each rolled", () => {
  const rolls = rollAll("1d6, 1d8+1", { dialect: "foundry", random: scriptedRandom([2, 7]) });
  expect(rolls.map(String)).toEqual(["1d6: [2] = 2", "1d8+1: [7] + 1 = 8"]);
});
