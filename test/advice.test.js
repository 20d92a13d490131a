import { describe, expect, test } from "vitest";
import { Cup, Fraction, odds, scriptedRandom, seededRandom } from "../src/index.js";
import { plus } from "./support/every-roll.js";
import { refusal } from "./support/refusal.js";

const YAHTZEE = "sets(hand) kh1 == 5";

function cupOf(values, dice = `${values.length}d6`) {
  const cup = new Cup(dice, { random: scriptedRandom(values) });
  cup.roll();
  return cup;
}

function advice(values, rule, throwsLeft, dice) {
  const { freeze, mean } = cupOf(values, dice).advise(rule, { throwsLeft });
  return [freeze, String(mean)];
}

const over = ({ numerator, denominator }, count) => new Fraction(numerator, denominator * BigInt(count));

/** Every way for dice with these sides to fall. */
const falls = (sides) =>
  sides.reduce(
    (all, size) => all.flatMap((some) => Array.from({ length: size }, (_, face) => [...some, face + 1])),
    [[]],
  );

describe("advice", () => {
  test.each([
    [[6, 6, 1, 2, 3], YAHTZEE, 2, [0, 1], "113/3888"],
    [[2, 3, 4, 5, 5], "runs(hand) kh1 == 5", 2, [0, 1, 2, 3], "5/9"],
    [[6, 5, 4, 3, 1], "hand", 2, [0, 1], "95/4"],
    [[6, 6, 1, 2, 3], "hand", 1, [0, 1], "45/2"],
    [[6, 6, 1, 2, 3], "hand", 0, [0, 1, 2, 3, 4], "18"],
    [[1, 6], "0-hand", 1, [0], "-9/2"],
    [[1, 2, 3], "7", 2, [0, 1, 2], "7"],
    [[1, 2, 3, 4, 6], YAHTZEE, 1, [0], "1/1296"],
    [[4], "hand > 1d6", 1, [0], "1/2"],
  ])("on %j for %s with %i throws left is to freeze %j, for %s", (values, rule, throwsLeft, freeze, mean) => {
    expect(advice(values, rule, throwsLeft)).toEqual([freeze, mean]);
  });

  test("gives the known chance of a Yahtzee, over all first throws", () => {
    const byHand = new Map();
    const means = falls([6, 6, 6, 6, 6]).map((values) => {
      // Hands with the same sizes of sets are as good as each other.
      const key = String(
        [...new Set(values)].map((value) => values.filter((each) => each === value).length).sort(),
      );
      if (!byHand.has(key)) byHand.set(key, cupOf(values).advise(YAHTZEE, { throwsLeft: 2 }).mean);
      return byHand.get(key);
    });
    expect(String(over(means.reduce(plus), means.length))).toBe("347897/7558272");
  });

  test.each(["hand kh2 - hand kl1", "size(unique(hand))/2 + beats(hand, 1d3)", "(hand count=2)d2 >= 2"])(
    "on mixed dice agrees with trying every choice, for %s",
    (rule) => {
      const sides = [2, 3, 2];
      const known = new Map();
      const after = (values, freeze, throwsLeft) => {
        const all = falls(sides).map((fall) =>
          fall.map((face, index) => (freeze.includes(index) ? values[index] : face)),
        );
        return over(all.map((next) => best(next, throwsLeft - 1)).reduce(plus), all.length);
      };
      const choices = falls([2, 2, 2]).map((picks) => [0, 1, 2].filter((index) => picks[index] === 2));
      function best(values, throwsLeft) {
        const key = `${values} ${throwsLeft}`;
        const means = () =>
          choices.map((freeze) => after(values, freeze, throwsLeft)).sort((a, b) => b.compare(a));
        if (!known.has(key))
          known.set(key, throwsLeft === 0 ? odds(`let hand = {${values}}; ${rule}`).mean : means()[0]);
        return known.get(key);
      }
      for (const values of falls(sides)) {
        const [freeze, mean] = advice(values, rule, 3, "d2+d3+d2");
        const equals = choices.filter((each) => String(after(values, each, 3)) === mean);
        expect([mean, freeze.length]).toEqual([
          String(best(values, 3)),
          Math.max(...equals.map(({ length }) => length)),
        ]);
        expect(equals).toContainEqual(freeze);
      }
    },
  );

  test("considers unfreezing, takes variables, and changes nothing", () => {
    const random = seededRandom("astragal");
    const cup = new Cup("4d6", { random });
    expect(cup.roll()).toEqual([6, 6, 1, 1]);
    cup.dice[0].freeze();
    const before = [cup.toJSON(), random.position];
    expect(cup.advise("hand count=@face + 1d2", { throwsLeft: 1, variables: { face: 1 } }).freeze).toEqual([
      2, 3,
    ]);
    expect([cup.toJSON(), random.position]).toEqual(before);
  });

  test.each([
    ["30d6", 1],
    ["5d100", 1],
    ["2d4000000000", 1],
    ["5d6", 1e9],
  ])("on %s with %i throws left is a LIMIT", (dice, throwsLeft) => {
    const cup = new Cup(dice);
    cup.roll();
    expect(refusal(() => cup.advise("hand", { throwsLeft })).code).toBe("LIMIT");
  });

  test.each([
    ["hand", undefined],
    ["hand", { throwsLeft: -1 }],
    ['if hand > 7 then "high" else "low"', { throwsLeft: 1 }],
    ["hand; hand kh1", { throwsLeft: 1 }],
    ["hand+1d6!", { throwsLeft: 1 }],
    ["6/(hand-2)", { throwsLeft: 1 }],
    ["hnad", { throwsLeft: 1 }],
    [7, { throwsLeft: 1 }],
  ])("for %s with %j is INVALID", (rule, options) => {
    expect(refusal(() => cupOf([3, 4]).advise(rule, options)).code).toBe("INVALID");
  });
});

describe("a score", () => {
  test("shows the hand, and takes any other dice from the cup's source", () => {
    const cup = new Cup("2d6+1d8", { random: scriptedRandom([2, 5, 8, 3]) });
    cup.roll();
    const { total, dice } = cup.score("hand kh2 + 1d4*@a", { variables: { a: 10 } });
    expect([total, dice.map(({ sides, face }) => [sides, face])]).toEqual([
      43,
      [
        [6, 2],
        [6, 5],
        [8, 8],
        [4, 3],
      ],
    ]);
    expect(cup.score('if hand >= 15 then "high" else "low"').word).toBe("high");
  });

  test("is INVALID before a turn's first throw", () => {
    const cup = cupOf([1, 2]);
    cup.newTurn();
    expect(refusal(() => cup.score("hand")).code).toBe("INVALID");
  });
});
