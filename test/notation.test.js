import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DiceError, explain, formatRoll, odds, parse, roll, seededRandom } from "../src/index.js";
import { DIALECT_NAMES } from "../src/notation/read.js";
import { endlessFormulas, finiteFormulas, nearlyFormulas, variables } from "./support/formulas.js";
import { attempt, refusal } from "./support/refusal.js";

const RUNS = Number(process.env.FC_RUNS ?? 1);

describe("reading", () => {
  test.each([
    ["D20 + 5", "1d20+5"],
    ["d%", "1d100"],
    ["4d6d1", "4d6dl1"],
    ["2d20kh-1", "2d20kh1-1"],
    ["4dFro-1", "4dFro-1"],
    ["4dFro=-1", "4dFro=-1"],
    ["4d6 ro1 kh3", "4d6ro1kh3"],
    ["4d6[str]kh3", "4d6kh3[str]"],
    ["10d10>= 8", "10d10count>=8"],
    ["10d10 count >= 8 f1", "10d10count>=8f1"],
    ["2d6[x]>=7", "2d6[x] >= 7"],
    ["1d6 != 5", "1d6 != 5"],
    ["1d6!=5", "1d6!5"],
    ["1d6 ≠ 5", "1d6 != 5"],
    ["10d10\u200b≥8", "10d10count>=8"],
    ["\ufeff2d6\u00a0—\t1", "2d6-1"],
    ["２Ｄ６［火］＃ Ｘ", "2d6[火] # Ｘ"],
    ["((1d6+1))*2", "(1d6+1)*2"],
    ["1-(2-3)", "1-(2-3)"],
    ["(2**3)**2", "(2**3)**2"],
    ["(-2)^2", "(-2)**2"],
    [".50*1d6", "0.5*1d6"],
    ["floor(@level/2)d6", "(floor(@level/2))d6"],
    ["1d6[# not a comment] # [not a label", "1d6[# not a comment] # [not a label"],
    ["{2d6+1,}count>=7", "{2d6+1,}count>=7"],
    ["(10d10) >= 8", "(10d10) >= 8"],
    ["3d6!>(9)", "3d6!>(9)"],
    ["4d6sd % 2", "4d6sd%2"],
    ["4d6kh3x10", "4d6kh3*10"],
  ])("%j is %s", (text, canonical) => {
    expect([String(parse(text)), String(parse(canonical))]).toEqual([canonical, canonical]);
  });

  test.each([
    ["2d6+3", "sum"],
    ["(1d20 >= 15)*2", "sum"],
    ["10d10>=8", "count"],
    ["3d10count>=8[hits]+2", "count"],
    ["3d10count>=8+1d4", "sum"],
    ["1d20+5>=15", "check"],
  ])("%s is a %s", (text, kind) => expect(parse(text).kind).toBe(kind));

  test("a formula lists each variable once, and shows no tree", () => {
    expect({ ...parse("@str+(@a.b)d6+@str+@力") }).toEqual({
      kind: "sum",
      variables: ["str", "a.b", "力"],
      results: [{ kind: "sum" }],
    });
  });
});

describe("refusing", () => {
  test.each([
    ["2d6>=7", ">=7", "2d6 >= 7"],
    ["{2d6+1d4}>=1", ">=1", "{2d6+1d4} >= 1"],
    ["5 + 1d20>=15", ">=15", "5 + 1d20 >= 15", "5 + 1d20count>=15"],
    ["3d10>=8[x] × 2", ">=8", "3d10 >= 8[x] × 2", "3d10count>=8[x] × 2"],
    ["10d10 >= 8.5", ">=", "10d10count>=8.5"],
    ["2d6!=7", "!=7", "2d6 != 7"],
    ["3d6!>=10", "!>=10", "3d6! >= 10"],
    ["2d6d8", "d8", "2d6+d8"],
    ["4d6kh2d2", "d2", "4d6kh2+d2"],
    ["8d6>2d6", "d6", "8d6 > 2d6", "8d6>2dl6"],
    ["1d20count>=1d10", "d10", "1d20count>=(1d10)"],
    ["1d20>1d@n", "d@n", "1d20 > 1d@n", "1d20>1dl@n"],
    ["2+1d10x10", "x", "2+1d10!10", "2+1d10*10"],
    ["２ｄ６ｒ１", "ｒ", "２ｄ６ro１", "２ｄ６rr１"],
    ["1d20cs>19", "cs", "1d20count>19", "1d20crit>19"],
  ])("%s is ambiguous at %s, and the spellings that can vary parse", (text, fault, ...spellings) => {
    const { code, message, span } = refusal(() => parse(text));
    expect([code, text.slice(span.start, span.end)]).toEqual(["AMBIGUOUS", fault]);
    for (const spelling of spellings) {
      expect(message).toContain(`write ${spelling}.`);
      expect(() => parse(spelling)).not.toThrow();
    }
  });

  test.each([
    ["2d6 d8", "SYNTAX", "d", "Did you mean 2d6+d8?"],
    ["2(1d6)", "SYNTAX", "(", "Did you mean 2*(1d6)?"],
    ["4d6kh 3", "SYNTAX", "3", "Remove the space"],
    ["2d6 radiant", "SYNTAX", "radiant", "[label]"],
    ["1d8damage", "SYNTAX", "damage", "[label]"],
    ["≥≥ 1", "SYNTAX", "≥", "should come here"],
    ["1 ≥ 2 🎲", "SYNTAX", "🎲", "not notation"],
    ["1d4²", "SYNTAX", "²", "1d4**2"],
    ["50% + 1d6", "SYNTAX", "%", "0.5"],
    ["max(1d6, 1,000)", "SYNTAX", ",", "1000"],
    ["1d{500,1,000}", "SYNTAX", ",", "1000"],
    ["(2d6)kh1", "SYNTAX", "kh", "braces"],
    ["2d6≠7", "SYNTAX", "≠", "test"],
    ["4d6f1", "SYNTAX", "f1", "one count"],
    ["{1d6, 1d8}!", "SYNTAX", "!", "only keep, drop and count"],
    ["1d6!!!", "SYNTAX", "!", "name each"],
    ["1+(2d6", "SYNTAX", "(2d6", "never closed"],
    ["1d6!!6!5", "INVALID", "1d6!!6!5", "braces"],
    ["1d2rr1!", "INVALID", "1d2rr1!", "never end"],
    ["{1d6+1d1}!", "INVALID", "{1d6+1d1}!", "never end"],
    ["1d4000000000rr<=4000000000", "INVALID", "1d4000000000rr<=4000000000", "never end"],
    ["1+1d6%0", "INVALID", "1d6%0", "divide by zero"],
    ["0**-1", "INVALID", "0**-1", "divide by zero"],
    ["4**0.5", "INVALID", "4**0.5", "whole"],
    ["4d6kh(0-1)", "INVALID", "0-1", "not negative"],
    ["1d20+@toString", "INVALID", "@toString", "no value"],
  ])("%s is %s at %s", (text, code, fault, cause) => {
    const error = refusal(() => roll(text));
    expect([error.code, text.slice(error.span.start, error.span.end)]).toEqual([code, fault]);
    expect(error.message).toContain(cause);
  });

  test.each([
    ["too many dice", "999999999d6"],
    ["one die too many", "100000d6+1d6"],
    ["too many dice in a modifier", "(1d1000)d(1d1000)kh(999999d6)"],
    ["too many rerolls", "100d4000000000rr<4000000000"],
    ["too many sides", "1d4294967297"],
    ["too many modifiers on many dice", `100000d6${"dl1".repeat(30)}`],
    ["101 modifiers", `1d6${"kh1".repeat(101)}`],
    ["too many braces round many dice", `${"{".repeat(95)}100000d6${"}".repeat(95)}`],
    ["101 brackets", `${"(".repeat(101)}1${")".repeat(101)}`],
    ["4,000 brackets", "(".repeat(4000)],
    ["4,000 signs", `${"-".repeat(4000)}1`],
    ["2,000 powers", `${"1**".repeat(2000)}1`],
    ["a megabyte", "1+".repeat(500_000)],
    ["a runaway power", "9**9**9**9"],
    ["a total past 2^53", "2**53+1"],
    ["a vanishing total", "0.1**400"],
  ])("%s is past a limit, and the message is short", (_, text) => {
    const { code, message } = refusal(() => roll(text, { random: seededRandom(1) }));
    expect([code, message.length < 120]).toEqual(["LIMIT", true]);
  });

  test.each([
    [Array(2000).fill("1d1").join("+"), 2000],
    [`${"(".repeat(100)}7${")".repeat(100)}`, 7],
    ["100000d1kh50000", 50_000],
    ["2**53", 2 ** 53],
    ["2**60/2**59", 2],
    ["(0-1)**999999999999", -1],
  ])("just under a limit it works (%#)", (text, total) => {
    expect(roll(String(parse(text))).total).toBe(total);
  });

  test.each([
    () => parse(5),
    () => roll({ kind: "sum", variables: [] }),
    () => roll("1d6", { dialect: "constructor" }),
    () => roll("1d6", { maxDice: Number.NaN }),
    () => roll("1d6", { random: Math.random }),
    () => roll("@a", { variables: { a: true } }),
    () => roll("@a", { variables: { a: Infinity } }),
    () => roll("@a.length", { variables: { a: "text" } }),
    () => formatRoll({ dice: [null] }),
    () => formatRoll(roll("1"), { style: "html" }),
  ])("a bad argument is INVALID (%#)", (action) => expect(refusal(action).code).toBe("INVALID"));
});

test("a generated formula survives print and parse, and rolls the same", () => {
  let parsed = 0;
  fc.assert(
    fc.property(fc.oneof(finiteFormulas, endlessFormulas, nearlyFormulas), (text) => {
      const formula = attempt(() => parse(text));
      if (formula instanceof DiceError) return;
      parsed++;
      expect(String(parse(String(formula)))).toBe(String(formula));
      const rolled = (each) => attempt(() => roll(each, { variables, random: seededRandom(text) }).toJSON());
      const [first, second] = [rolled(text), rolled(String(formula))];
      expect(second.code ?? second).toEqual(first.code ?? first);
    }),
    { numRuns: 3000 * RUNS },
  );
  expect(parsed).toBeGreaterThan(1500);
});

test.each(DIALECT_NAMES)("any string gives a result or a DiceError in %s", (dialect) => {
  const strings = fc.oneof(
    { arbitrary: nearlyFormulas, weight: 8 },
    fc.string({ unit: "binary" }),
    finiteFormulas,
  );
  fc.assert(
    fc.property(strings, (text) => {
      const options = { dialect, variables, random: seededRandom(text), maxDice: 40 };
      const result = attempt(() => roll(text, options));
      if (result instanceof DiceError) {
        const { start, end } = result.span;
        expect(start >= 0 && start <= end && end <= text.length).toBe(true);
        expect(result.message).not.toMatch(/\p{Cc}|undefined|NaN/u);
        return;
      }
      expect(Number.isFinite(result.total) && !Object.is(result.total, -0)).toBe(true);
      expect(`${result} ${explain(text, options)}`).not.toMatch(/\p{Cc}|undefined|NaN|\[object/u);
      if (result.dice.length < 5 && !/d\d{3}/.test(result.formula)) attempt(() => odds(text, options));
    }),
    { numRuns: 3000 * RUNS },
  );
});
