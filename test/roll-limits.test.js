import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  critical,
  DiceError,
  formatRoll,
  roll,
  rollAll,
  rollAllAsync,
  rollAsync,
  seededRandom,
  simulate,
} from "../src/index.js";
import { attempt, refusal } from "./support/refusal.js";
import { endlessGames, finiteGames, gamesWithChoices, poolRules, ruleVariables } from "./support/rules.js";

const LOOP = "let n=0;repeat(set n=n+1)until n>20000;n";

describe("maxSteps", () => {
  test.each([
    LOOP,
    "2000 times 1",
    "{2000 of 1}",
    "let p = 100d6; 20 times p kh1",
    "{1 for t in any of {1..10}}",
  ])("stops %s, in every roller", async (text) => {
    const options = { maxSteps: 1000 };
    for (const call of [roll, rollAll, simulate])
      expect(refusal(() => call(text, options)).code).toBe("LIMIT");
    const ask = ({ count }) => Array(count).fill(1);
    await expect(rollAsync(text, { ...options, ask })).rejects.toMatchObject({ code: "LIMIT" });
    expect(roll(text).total).toBeGreaterThan(0);
  });

  test("counts the parts of a plain sum too, and not its dice", () => {
    expect(roll("1000d1+1", { maxSteps: 3 }).total).toBe(1001);
    expect(refusal(() => roll("1000d1+1", { maxSteps: 2 })).code).toBe("LIMIT");
  });

  test.each([[-1], [1.5], ["9"], [Number.NaN]])("of %j is INVALID", (maxSteps) => {
    for (const text of ["1d6", "4d6kh3"])
      expect(refusal(() => roll(text, { maxSteps })).code).toBe("INVALID");
  });

  test("can allow more than the default", () => {
    const text = LOOP.replace("20000", "45000");
    expect([refusal(() => roll(text)).code, roll(text, { maxSteps: 400_000 }).total]).toEqual([
      "LIMIT",
      45001,
    ]);
  });
});

test.each([
  "{1000000000 of 1}",
  "{1..4000000000}kh1",
  "size({t for t in any of 100d6})",
  "size({t for t in any 50 of 100d1})",
  "choose t from any of 100d6; aim high t",
  "{{{a+b+c for c in {1..100}} for b in {1..100}} for a in {1..100}}",
  "let n = 0; repeat 1000000000 times (set n = 1); n",
  "let p = 20d6; given p == 120; p",
  "draw 90000 from {90000 of 1}",
])("%s is a LIMIT", (text) => {
  expect(refusal(() => roll(text, { random: seededRandom(1), choose: () => 0 })).code).toBe("LIMIT");
});

describe("rollAsync", () => {
  const ones = ({ count }) => Array(count).fill(1);

  test.each([
    ["let q = 50000 times 1; 990 times 1d6", 990],
    ["(50000 times 1)+(990 times 1d6)", 50990],
    ["let n = 0; repeat (let r = 1d6; let a = r+r; let b = a+a; set n = n+r) until n == 990; n", 990],
    [`${LOOP}+(990 times 1d6)`, 20991],
  ])("does not roll the start of %s again at each throw, and lets timers fire", async (text, total) => {
    let fired = false;
    setTimeout(() => {
      fired = true;
    });
    expect([(await rollAsync(text, { ask: ones })).total, fired]).toEqual([total, true]);
  });

  test("has one budget for what it must roll again", async () => {
    const ask = ({ count }) => Array(count).fill(count > 1 ? 6 : 1);
    await expect(rollAsync("50000d6!", { ask })).rejects.toThrow(/too large to wait/);
  });

  test("gives what rollAll does, for any rule", async () => {
    let waited = 0;
    const rules = fc.oneof(finiteGames, endlessGames, gamesWithChoices, poolRules);
    await fc.assert(
      fc.asyncProperty(rules, async (text) => {
        const [a, b] = [seededRandom(text), seededRandom(text)];
        const options = { variables: ruleVariables, choose: ({ options }) => options.length >> 1 };
        const rolls = attempt(() => rollAll(text, { ...options, random: a }));
        if (rolls instanceof DiceError) return;
        const ask = ({ count, sides, faces, cards }) =>
          Array.from({ length: count }, () => {
            waited++;
            if (cards) return faces.splice(b.face(faces.length) - 1, 1)[0];
            return faces?.[b.face(sides) - 1] ?? b.face(sides);
          });
        expect((await rollAllAsync(text, { ...options, ask })).map(String)).toEqual(rolls.map(String));
      }),
      { numRuns: 200 * Number(process.env.FC_RUNS ?? 1) },
    );
    expect(waited).toBeGreaterThan(300);
  });
});

test("a critical's terms share one budget", () => {
  const terms = (term) => Array.from({ length: 60 }, (_, index) => term(3000 + index)).join("+");
  const rule = "max-plus-roll";
  expect(
    String(
      critical(
        terms((count) => `${count}d6`),
        { rule },
      ),
    ),
  ).toMatch(/^3000d6\+18000\+3001d6\+18006/);
  expect(String(critical("1500d6ro1", { rule }))).toBe("1500d6ro1+9000");
  expect(
    refusal(() =>
      critical(
        terms((count) => `${count - 1500}d6ro1`),
        { rule },
      ),
    ).code,
  ).toBe("LIMIT");
});

test.each(["negation", "steps", "group", "if", "repeat", "let"])(
  "a %s nested past the stack is refused",
  (type) => {
    const nested = (depth) => {
      const stored = roll("1d6", { faces: [4] }).toJSON();
      for (let level = 0; level < depth; level++)
        stored.working = { type, text: "x", value: 4, kept: true, dice: [], parts: [stored.working] };
      return stored;
    };
    for (const options of [{}, { maxLength: 99 }, { detail: "brief" }]) {
      expect(formatRoll(nested(1690), options)).toMatch(/4$/);
      for (const depth of [5000, 50_000])
        expect(refusal(() => formatRoll(nested(depth), options)).code).toBe("INVALID");
    }
  },
);
