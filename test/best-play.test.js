import { describe, expect, test } from "vitest";
import { bestPlay, Cup, odds, oddsAll, oddsTogether, roll, seededRandom } from "../src/index.js";
import { refusal } from "./support/refusal.js";

const REROLL = 'let a = 1d6; choose move from {"keep", "reroll"}; aim high if move == "keep" then a else 1d6';
const YAHTZEE =
  "let hand = 5d6; repeat 2 times (choose kept from any of hand; set hand = {kept + (5-size(kept))d6}); aim high sets(hand) kh1 == 5";

function choicesMet(rule, options) {
  const met = [];
  const choose = (choice) => met.push(choice) && 0;
  roll(rule, { ...options, choose });
  return met;
}

describe("bestPlay", () => {
  test("gives the mean of each option, from a choice or its JSON", () => {
    const { mean, means, choose } = bestPlay(REROLL);
    const [choice] = choicesMet(REROLL, { faces: [3] });
    expect(String(mean)).toBe("17/4");
    expect(means(choice).map(String)).toEqual(["3", "7/2"]);
    expect(choose(JSON.parse(JSON.stringify(choice)))).toBe(1);
  });

  test("takes the first of equal options, and the lowest mean where the aim is low", () => {
    const rule = "choose x from {5, 2, 6, 3}; aim low abs(x-4); x";
    const play = bestPlay(rule);
    expect(play.means(choicesMet(rule)[0]).map(String)).toEqual(["1", "2", "2", "1"]);
    expect([String(play.mean), odds(rule).outcomes.map(({ value }) => value)]).toEqual(["1", [5]]);
  });

  test("lists the choices that best play reaches, and agrees with itself on each", () => {
    const play = bestPlay(YAHTZEE);
    const strategy = play.strategy();
    expect(strategy.filter(({ choice }) => choice.loops[0].left === 1)).toHaveLength(252);
    for (const { choice, option } of strategy) expect(play.choose(choice)).toBe(option);
  });

  test("knows what a loop has still to go through", () => {
    const rule = `let left = 1; let won = 0
      repeat for x in 3d4 if x > 1 (choose take from {0, 1} if take <= left; set left = left-take; set won = won+take*(5-x))
      aim high won`;
    const { choose } = bestPlay(rule);
    expect(roll(rule, { choose, faces: [4, 2, 3] }).total).toBe(3);
    expect(roll(rule, { choose, faces: [4, 1, 3] }).total).toBe(2);
  });

  test("solves a game that can come back to a state", () => {
    const rule = `let n = 2
      repeat (choose stake from {1..2} if stake <= n and n+stake <= 4; set n = n + (if 1d3 == 1 then stake else -stake)) until n == 0 or n == 4
      aim high n == 4`;
    // Bold play is best against the odds, and timid play with them.
    expect(String(bestPlay(rule).mean)).toBe("1/3");
    expect(String(bestPlay(rule.replace("1d3 == 1", "1d3 > 1")).mean)).toBe("4/5");
  });

  test("banks a score that only adds up, and counts it in each mean", () => {
    const rule = `let score = 10; repeat 3 times (let die = 1d4; choose take from {0, 1}; set score = score + (if take then die else 1d4/2)); aim low score+1`;
    const play = bestPlay(rule);
    const last = choicesMet(rule, { faces: [1, 4, 1, 1, 3, 1] }).at(-1);
    expect([String(play.mean), ...play.means(last).map(String)]).toEqual(["233/16", "59/4", "33/2"]);
    expect(play.strategy()).toHaveLength(12);
    expect(String(odds(rule).mean)).toBe("233/16");
  });

  test("keeps a score in its states where it can be won and lost again", () => {
    const rule = `let n = 1; let score = 0
      repeat (choose by from {1, 2} if by <= n; let step = by*(2*1d2-3); set n = n+step; set score = score+step) until n == 0 or n >= 3
      aim high score`;
    expect(String(bestPlay(rule).mean)).toBe("0");
  });

  test("can be played with for as long as anyone likes", () => {
    const [{ choose }, random] = [bestPlay(REROLL, { effort: 0.01 }), seededRandom(1)];
    const totals = Array.from({ length: 3000 }, () => roll(REROLL, { choose, random }).total);
    expect(new Set(totals).size).toBe(6);
  });

  test("refuses a choice from another game", () => {
    const [choice] = choicesMet(REROLL.replace("1d6", "1d6+10"), { faces: [3] });
    expect(refusal(() => bestPlay(REROLL).choose(choice)).code).toBe("INVALID");
    expect(refusal(() => bestPlay(REROLL).choose({})).code).toBe("INVALID");
  });

  test.each([
    ["2d6", "INVALID", /no choice/],
    ["choose x from {1, 2}; x", "INVALID", /aim/],
    ["choose x from 2d6 if x > 5; aim high x", "INVALID", /no option/],
    [
      'let a = 0; repeat (set a = 1d6; choose m from {"stop", "on"}) until m == "stop"; aim high a',
      "INVALID",
      /for ever/,
    ],
    [
      'let a = 0; repeat (set a = a+1; choose m from {"stop", "on"}) until m == "stop" or 1d6 == 1; aim high a',
      "LIMIT",
      /no end/,
    ],
    ["choose x from {1, 2}; aim high x*1d6!", "LIMIT", /for ever/],
    ["choose x from {1..1000000}; aim high x", "LIMIT", /100,000/],
    ["choose x from any of {1..40}; aim high x", "LIMIT", /too large/],
  ])("refuses %s", (rule, code, message) => {
    const error = refusal(() => bestPlay(rule));
    expect([error.code, error.message]).toEqual([code, expect.stringMatching(message)]);
  });
});

describe("the odds under best play", () => {
  test("keep a result that was rolled before the choice together with those after it", () => {
    const rule = `let a = 1d2; first: a; choose move from {"keep", "reroll"}; let b = if move == "keep" then a else 1d2; aim high b; last: b`;
    const { outcomes, denominator } = oddsTogether(rule);
    expect(outcomes.map(({ values, weight }) => [values, Number((4n * weight) / denominator)])).toEqual([
      [[1, 1], 1],
      [[1, 2], 1],
      [[2, 2], 2],
    ]);
  });

  test("may count rounds that the aim does not", () => {
    const rule = `let a = 0; let rounds = 0
      repeat (set rounds = rounds+1; set a = 1d3; choose m from {"stop", "on"} if m == "stop" or a < 3) until m == "stop"
      aim high a; a; rounds`;
    const [best, rounds] = oddsAll(rule);
    expect([String(best.mean), String(best.omitted), String(rounds.chanceOf(2))]).toEqual(["3", "0", "2/9"]);
  });
});

test("a cup advises before its first throw, as the same game does when it is written as a rule", () => {
  const { freeze, mean } = new Cup("5d6").advise("sets(hand) kh1 == 5", { throwsLeft: 3 });
  expect([freeze, String(mean), String(bestPlay(YAHTZEE).mean)]).toEqual([
    [],
    "347897/7558272",
    "347897/7558272",
  ]);
  expect(refusal(() => new Cup("5d6").advise("hand", { throwsLeft: 0 })).code).toBe("INVALID");
});
