import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Fraction, odds, oddsAll } from "../src/index.js";
import { sameOdds } from "../src/odds/same.js";
import { refusal } from "./support/refusal.js";

const gambler = (start, goal, wins = "1d2 == 1") =>
  `let n = ${start}; repeat (set n = n + (if ${wins} then 1 else -1)) until n == 0 or n == ${goal}; n`;

describe("a loop with finitely many states omits nothing", () => {
  test.each([
    [gambler(1, 3), 3, "1/3"],
    [gambler(50, 100), 100, "1/2"],
    [gambler(7, 400), 400, "7/400"],
    [gambler(2, 5, "1d3 == 1"), 5, "3/31"],
    ["let n = 0; repeat (set n = n+1) until 1d2 == 1 or n == 200; n", 200, `1/${2n ** 199n}`],
    ["let best = 0; repeat (set best = max(best, 1d2)) until 1d2 == 1; best", 1, "1/3"],
    ["let n = 0; repeat (set n = (n+1) % 3) until 1d2 == 1; n", 0, "1/7"],
    ["let n = 0; repeat (if n < 3 then (set n = n+1)) until 1d2 == 1; n", 3, "1/4"],
    // The count of rounds has no end, but this result does not read it.
    [gambler(1, 3).replace("repeat (", "let rounds = 0; repeat (set rounds = rounds+1; "), 3, "1/3"],
    // Two blows a round, either of which can miss.
    [
      "let a = 1; let b = 1; repeat (set b = b-(1d2-1); set a = a-(b > 0 and 1d2 == 1)) until a*b == 0; a",
      1,
      "2/3",
    ],
  ])("%s", (rule, value, chance) => {
    const found = odds(rule);
    expect([String(found.chanceOf(value)), String(found.omitted)]).toEqual([chance, "0"]);
  });

  test("and agrees with going round by round, on any small chain", () => {
    const chains = fc.array(fc.array(fc.integer({ min: -2, max: 4 }), { minLength: 1, maxLength: 4 }), {
      minLength: 5,
      maxLength: 5,
    });
    fc.assert(
      fc.property(chains, (moves) => {
        const faces = moves.map((row, state) => [...row, state - 1]);
        const next = faces.map((row, state) => `if n == ${state} then 1d{${row}} else `).join("");
        const found = odds(`let n = 3; repeat (set n = ${next}0) until n < 0; n`);
        let chances = new Map([[3, 1]]);
        for (let round = 0; round < 3000; round++) {
          const after = new Map();
          for (const [state, chance] of chances)
            for (const to of faces[state] ?? [state])
              after.set(to, (after.get(to) ?? 0) + chance / (faces[state]?.length ?? 1));
          chances = after;
        }
        expect(String(found.omitted)).toBe("0");
        const going = [...chances].reduce((sum, [state, chance]) => sum + (state < 0 ? 0 : chance), 0);
        for (const end of [-1, -2])
          expect(Math.abs(found.chanceOf(end).toNumber() - (chances.get(end) ?? 0))).toBeLessThan(
            going + 1e-9,
          );
      }),
      { numRuns: 40 },
    );
  });
});

describe("a loop with no end of states is cut", () => {
  test("and lists exact chances beside what it omits", () => {
    const [rounds, end] = oddsAll(
      `${gambler(1, 3).replace("repeat (", "let rounds = 0; repeat (set rounds = rounds+1; ")}\n`.replace(
        /; n\n$/,
        "; rounds; n",
      ),
    );
    expect(String(rounds.chanceOf(3))).toBe("1/8");
    expect(rounds.omitted.numerator > 0n && rounds.omitted.toNumber() < 1e-12).toBe(true);
    expect(rounds.atLeast(0).compare(new Fraction(1n))).toBe(-1);
    expect(String(end.omitted)).toBe("0");
  });

  test("as an explosion is", () => {
    expect(sameOdds(odds("let n = 0; repeat (let r = 1d6; set n = n+r) until r < 6; n"), odds("1d6!"))).toBe(
      true,
    );
  });

  test("where its test can wander off for ever", () => {
    const found = odds("let n = 1; repeat (set n = n + (if 1d4 == 1 then 1 else -1)) until n == 0; 1");
    expect(found.omitted.numerator > 0n && found.omitted.toNumber() < 1e-12).toBe(true);
  });

  test("and a fault that only an omitted roll reaches is part of omitted", () => {
    const safe =
      "let hp=12; let gold=0; repeat (set hp=max(hp-1,1); set gold=gold+1d6) until 1d20>1; floor(gold/hp)";
    expect(odds(safe).min).toBe(0);
    expect(odds("let n = 0; let x = 0; repeat (set n = n+1; set x = 1/(n-9000)) until 1d2 == 1; n").min).toBe(
      1,
    );
  });
});

test.each([
  ["let n = 0; repeat (set n = 1-n) until n == 2; n", /stuck/],
  ["let n = 1d3; repeat (set n = if n == 3 then 4 else 3-n) until n == 4; n", /stuck/],
  ["let n = 0; let x = 0; repeat (set n = n+1; set x = 1/(n-90)) until 1d2 == 1 or n == 99; n", /zero/],
])("%s is INVALID", (rule, message) => {
  const error = refusal(() => odds(rule));
  expect([error.code, error.message]).toEqual(["INVALID", expect.stringMatching(message)]);
});
