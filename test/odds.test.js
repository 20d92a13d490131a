import { describe, expect, test } from "vitest";
import { callOf } from "../src/games/paradise.js";
import { Fraction, odds, PairOfDice, scriptedRandom, seededRandom, simulate } from "../src/index.js";
import { plus } from "./support/every-roll.js";
import { refusal } from "./support/refusal.js";

describe("known figures", () => {
  test("the pass line in craps wins 244 times in 495", () => {
    const dice = odds("2d6");
    const seven = dice.chanceOf(7);
    const made = [4, 5, 6, 8, 9, 10].map((point) => {
      const { numerator, denominator } = dice.chanceOf(point);
      const either = plus(dice.chanceOf(point), seven);
      return new Fraction(numerator ** 2n * either.denominator, denominator ** 2n * either.numerator);
    });
    expect(String([seven, dice.chanceOf(11), ...made].reduce(plus))).toBe("244/495");
  });

  test.each([
    ["Craps!", 7, "1/6"],
    ["Snake eyes!", 2, "1/36"],
    ["Box cars!", 12, "1/36"],
  ])("the Paradise Roller calls %s on %i, with the chance %s", (call, total, chance) => {
    const calls = Array.from({ length: 36 }, (_, fall) => {
      const pair = new PairOfDice(6, { random: scriptedRandom([1 + (fall % 6), 1 + Math.floor(fall / 6)]) });
      pair.roll();
      return callOf(pair);
    });
    const called = new Fraction(BigInt(calls.filter((each) => each === call).length), 36n);
    expect([String(called), String(odds("2d6").chanceOf(total))]).toEqual([chance, chance]);
  });

  test.each([
    ["4d6kh3", "15869/1296"],
    ["2d20kh1", "553/40"],
    ["1d6/3", "7/6"],
    ["200d6+200d8", "1600"],
    ["40d{1,1000000}", "20000020"],
    [Array(500).fill("1d6").join("+"), "1750"],
  ])("the mean of case %# is exact", (formula, mean) => expect(String(odds(formula).mean)).toBe(mean));

  test.each([
    ["20d6!", 84],
    ["3d6!p", 12],
    ["5d10!count>=8", 5 / 3],
    ["{1d6!}!", 5.04],
    ["3d6!>=2dl1", 63 - 1],
  ])("the mean of %s is %d", (formula, mean) => expect(odds(formula).mean.toNumber()).toBeCloseTo(mean, 7));

  test("the highest and the lowest of many dice add up to them all", () => {
    expect(String(plus(odds("60d12kh25").mean, odds("60d12kl35").mean))).toBe("390");
  });
});

describe("odds", () => {
  const d10 = odds("1d10");

  test("answer questions about any number", () => {
    const asked = [
      d10.chanceOf(3),
      d10.chanceOf(3.5),
      d10.atLeast(3.5),
      d10.atMost(3),
      d10.atLeast(-Infinity),
      d10.variance,
    ];
    expect(asked.map(String)).toEqual(["1/10", "0", "7/10", "3/10", "1", "33/4"]);
    expect(refusal(() => d10.atLeast(Number.NaN)).code).toBe("INVALID");
  });

  test("give quantiles, however fine the margin", () => {
    expect([0, 0.1, 0.5, 0.51, 1].map((p) => d10.quantile(p))).toEqual([1, 1, 5, 6, 10]);
    expect([odds("100d6").quantile(1), odds("1d2+2*(100d6 == 600)").quantile(0.5)]).toEqual([600, 2]);
    expect(refusal(() => d10.quantile(2)).code).toBe("INVALID");
  });

  test("write bigints to JSON as decimal strings", () => {
    expect(JSON.parse(JSON.stringify(odds("1d2")))).toEqual({
      outcomes: [
        { value: 1, weight: "1" },
        { value: 2, weight: "1" },
      ],
      denominator: "2",
      omitted: { numerator: "0", denominator: "1" },
      mean: { numerator: "3", denominator: "2" },
      variance: { numerator: "1", denominator: "4" },
      min: 1,
      max: 2,
    });
  });

  test.each([4, 6, 20])(
    "of an exploding d%i list each total's true chance, and omit just the rest",
    (sides) => {
      const found = odds(`1d${sides}!`);
      const oneIn = (dice) => `1/${BigInt(sides) ** BigInt(dice)}`;
      const totals = Array.from({ length: found.max }, (_, index) => index + 1);
      expect(totals.map((total) => String(found.chanceOf(total)))).toEqual(
        totals.map((total) => (total % sides === 0 ? "0" : oneIn(Math.ceil(total / sides)))),
      );
      // The next die's chance for each total above the highest listed, and for exploding again.
      const dice = Math.ceil(found.max / sides);
      const beyond = new Fraction(BigInt(dice * sides - found.max), BigInt(sides) ** BigInt(dice));
      expect(String(found.omitted)).toBe(String(beyond));
    },
  );

  test("of the sixes among exploding dice fall short of the negative binomial by what they omit", () => {
    const found = odds("3d6!count=6");
    const truth = (sixes) =>
      new Fraction(BigInt(((sixes + 1) * (sixes + 2)) / 2) * 125n, 6n ** BigInt(sixes + 3));
    expect(String(found.chanceOf(2))).toBe(String(truth(2)));
    const shortfalls = Array.from({ length: 60 }, (_, sixes) => {
      const { numerator, denominator } = found.chanceOf(sixes);
      return plus(truth(sixes), new Fraction(-numerator, denominator)).toNumber();
    });
    expect(Math.min(...shortfalls)).toBe(0);
    expect(shortfalls.reduce((a, b) => a + b) / found.omitted.toNumber()).toBeCloseTo(1, 9);
  });

  test.each([
    "6d10kh5ro<5dl1min3kh3rr10kl2",
    "6d10dl1ro>6dh1ro<4count>=5",
    "3d6!dl1!dl1",
    "3d6!pkh2min2!!kl1",
    "{1d4!+1d6!+1d8!+1d10!}kh2",
    "(1d4!)d6",
    Array(40).fill("1d6!").join("-"),
  ])("of hard case %# leave out at most 1e-12, and agree with a simulation", (formula) => {
    const found = odds(formula);
    expect(found.omitted.toNumber()).toBeLessThanOrEqual(1e-12);
    const { mean } = simulate(formula, { trials: 4000, random: seededRandom(formula) });
    expect(Math.abs(mean.estimate - found.mean.toNumber())).toBeLessThan(mean.high - mean.low);
  });

  test.each([
    "1/(1d6-3)",
    "mod(5, 1dF)",
    "1d6%(1d2-1)",
    "1dF**-1",
    "1/(1d6!-20)",
    "(1d6!-20)**-1",
    "(1d4-2)d6",
    "1d(1d2)!",
  ])("of %s, which can go wrong, are INVALID", (formula) =>
    expect(refusal(() => odds(formula)).code).toBe("INVALID"),
  );

  test.each(["100000d1000", "1d4000000000", "1d1000*1d1000*1d1000*1d1000", "1000d1000kh500", "1d1000!>1"])(
    "of %s are refused, with the offer of a simulation",
    (formula) =>
      expect(refusal(() => odds(formula))).toMatchObject({
        code: "LIMIT",
        message: expect.stringContaining("simulate"),
      }),
  );
});

describe("a Fraction", () => {
  test("is in lowest terms, with the sign on top", () => {
    expect([new Fraction(22n, -40n), new Fraction(0n, 5n), new Fraction(14n, 2n)].map(String)).toEqual([
      "-11/20",
      "0",
      "7",
    ]);
    expect(refusal(() => new Fraction(1n, 0n)).code).toBe("INVALID");
  });

  test.each([
    [6n ** 2000n + 1n, 3n * 6n ** 2000n, 1 / 3],
    [-1n, 10n ** 300n, -1e-300],
    [10n ** 400n + 1n, 10n ** 100n, 1e300],
    [2n ** 53n + 1n, 1n, 2 ** 53],
    [2n ** 153n + 2n ** 100n + 1n, 2n ** 100n, 2 ** 53 + 2],
    [-1n, 10n ** 400n, 0],
  ])("of any size gives the nearest number (%#)", (numerator, denominator, number) => {
    expect(new Fraction(numerator, denominator).toNumber()).toBe(number);
  });
});

describe("a simulation", () => {
  test("tallies the real roller's rolls", () => {
    const { trials, mean, outcomes } = simulate("2d6kh1", {
      trials: 3,
      random: scriptedRandom([1, 2, 6, 3, 2, 2]),
    });
    expect([trials, outcomes.map(({ value, count }) => [value, count])]).toEqual([
      3,
      [
        [2, 2],
        [6, 1],
      ],
    ]);
    expect([mean.estimate, mean.low, mean.high].map((each) => each.toFixed(3))).toEqual([
      "3.333",
      "-2.404",
      "9.070",
    ]);
    expect(Object.values(outcomes[1].chance).map((each) => each.toFixed(4))).toEqual([
      "0.3333",
      "0.0615",
      "0.7923",
    ]);
  });

  test("has intervals that hold the truth about 95 times in 100", () => {
    const runs = Array.from({ length: 400 }, (_, seed) =>
      simulate("2d6", { trials: 200, random: seededRandom(seed) }),
    );
    const holding = (interval, truth) =>
      runs.map(interval).filter(({ low, high }) => low <= truth && truth <= high).length / 400;
    expect(holding(({ mean }) => mean, 7)).toBeCloseTo(0.95, 1);
    expect(holding(({ outcomes }) => outcomes.find(({ value }) => value === 7).chance, 1 / 6)).toBeCloseTo(
      0.95,
      1,
    );
  });

  test.each([0, -1, 1.5, Number.NaN, "10"])("refuses %j trials", (trials) => {
    expect(refusal(() => simulate("1d6", { trials })).code).toBe("INVALID");
  });
});
