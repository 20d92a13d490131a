import { describe, expect, test } from "vitest";
import { positionInWords } from "../src/format/games/play.js";
import { strategyTables } from "../src/format/games/strategy.js";
import { optionsTyped } from "../src/games/typed-option.js";
import { bestPlay, notes, odds, parse, roll } from "../src/index.js";
import { astragal } from "./support/command.js";
import { compareWithRolls } from "./support/compare.js";
import { attempt } from "./support/refusal.js";

const SUITED = 'let deck = {1..2 "red", 1..2 "black"}; let a = draw 1 from deck; let b = draw 1 from deck; ';
const WORDS = 'let bag = {2 of "red", "black"}; let a = draw 1 from bag; let b = draw 1 from bag; ';

const offeredFor = (text) => attempt(() => parse(text)).suggestions.map((each) => each.text);

function firstChoice(rule, faces) {
  let first;
  roll(rule, {
    faces,
    choose(choice) {
      first ??= choice;
      return 0;
    },
  });
  return first;
}

describe("in a list, one card or a word stays that face", () => {
  test.each([
    ['{1d{1 "a", 2 "b"}, 3 "a"}count="a"', "3/2"],
    [`${SUITED}{a, b}count="red"`, "1"],
    [`${SUITED}{a, 3 "red"}kl1 count="red"`, "1/2"],
    [`${SUITED}size(cancel({1..2 "red", 1..2 "black"}, {a, b}))`, "2"],
    [`${SUITED}let best = {a, b}kh1; best count="red"`, "2/3"],
    [`${SUITED}{a+0, 3 "red"}count="red"`, "1"],
    [`${SUITED}{if a > 1 then a else 0, 3 "black"}count="red"`, "1/4"],
    [`${SUITED}choose card from {a, b}; aim high card count="red"`, "5/6"],
    [`${WORDS}{a, b}count="red"`, "4/3"],
    [`${WORDS}sets({a, b, "black"}) kh1`, "2"],
    [`${WORDS}choose card from {a, b}; aim high card == "black"`, "2/3"],
    [`${WORDS}let n = 0; repeat for x in {a, "black"} (set n = 2*n + (x == "red")); n`, "4/3"],
    ['let w = if 1d2 == 1 then "a" else "b"; cancel({"a", "b"}, {w,}) count="a"', "1/2"],
    ['define both(x, y) = {x, y}count="a"; both("a", 1d{"a", "b"})', "3/2"],
    ['let held = {"a"}; let more = {held, 1d{"a", "b"}}; more count="a"', "3/2"],
  ])("%s", (text, mean) => {
    expect(String(odds(text).mean)).toBe(mean);
    expect(compareWithRolls(text)).toBe(0);
  });

  test("but an argument that is still unknown is a number", () => {
    expect(parse("define best(x) = {size(x), x}kh1; 2d6count>3 - best(@hand)").kind).toBe("sum");
  });

  test("and its line shows the symbols", () => {
    expect(String(roll(`${SUITED}{a, b}count="red"`, { faces: ["2 red", "1 black"] }))).toContain(
      '{2 "red" success, 1 "black"} = 1 success',
    );
  });

  test.each(['{2d{"a", "b"}, "a"}count="a"', '{2d{1 "a", 2 "b"}, 3 "a"}count="a"'])(
    "but several in %s are refused, and not counted as blanks",
    (text) => expect(() => parse(text)).toThrow("Pools join as {p+q}"),
  );
});

describe("a slip", () => {
  test.each([
    [
      "let deck = {1..4}; let hand = draw 2 from deck; set deck = {deck, hand}; draw 1 from deck",
      "set deck = {deck + hand}",
    ],
    ["let deck = {2 of 1..4}; let a = draw 2 from deck; sets({a, 2 of 1}) kh1", "sets({a + {2 of 1}})"],
    [
      'let n = 0; repeat 2 times (choose move from {"stick", "twist"}; set n = move == "stik"); n',
      'move == "stick"',
    ],
    ['1d{"heads", "tails"} on {"haeds": 1, else: 0}', '{"heads": 1'],
  ])("in %s gets a note", (text, mend) => {
    expect(notes(text).map(({ suggestions }) => suggestions[0].text)).toEqual([
      expect.stringContaining(mend),
    ]);
  });

  test("that is like no other word gets a note with no guess", () => {
    expect(notes('choose x from {"keep", "reroll"}; aim high x == "hold"')).toMatchObject([
      { message: '"hold" never comes up, as nothing in the text gives it.', suggestions: [] },
    ]);
  });

  test.each([
    "let deck = {1..4}; let a = draw 2 from deck; let b = draw 2 from deck; {a, b}kh1",
    `${SUITED}sets({a, b}) kh1`,
    '1d{"wolf", "bear"} on {"wolf": 1, "bear": 2, "dragon": 9}',
    'let w = "a"; repeat 2 times (if w == "b" then (set w = "c") else (set w = "b")); w == "c"',
    '{1.5 "a"}',
  ])("is not seen in %s", (text) => expect(notes(text)).toEqual([]));

  test("of an empty pool is offered the one that fits", () => {
    const rest = (die) => `; set hand = {hand + ${die}}; size(hand)*1d2`;
    expect(offeredFor(`let hand = {}${rest("1d6")}`)).toEqual([`let hand = {0 of 0}${rest("1d6")}`]);
    const die = '1d{"a", "b"}';
    expect(offeredFor(`let hand = {}${rest(die)}`)).toEqual([`let hand = {0 of ""}${rest(die)}`]);
  });

  test.each(["kh1", "count>=3"])("of a draw from a name with %s is offered a step of its own", (modifier) => {
    expect(offeredFor(`let deck = {1..6}; (draw 2 from deck)${modifier}`)).toEqual([
      `let deck = {1..6}; let cards = draw 2 from deck; cards ${modifier}`,
    ]);
  });

  test("with a name is not offered that name in quotes", () => {
    expect(offeredFor('let w = "a"; 1d{2 of w, "b"}')).toEqual([]);
  });
});

test("a count of a symbol is tested with or without a space", () => {
  for (const count of ['count="hit"', 'count="hit"f="miss"'])
    for (const sign of [">=", "<", "=="]) {
      const [tight, spaced] = ["", " "].map(
        (gap) => `let p = 3d{"hit", "miss"}; p ${count}${gap}${sign}${gap}2`,
      );
      expect(String(parse(tight))).toBe(String(parse(spaced)));
    }
});

describe("at the table", () => {
  test.each([
    ["12", ["12 hearts"]],
    ["10", ["10 spades", "10 hearts"]],
    ["10h", ["10 hearts"]],
    ["10 S, 12", ["12 hearts, 10 spades"]],
    ["10 10h", ["10 spades, 10 hearts"]],
    ["1", []],
    ["12s", []],
    ["", []],
  ])("%j picks cards", (typed, meant) => {
    const choice = firstChoice('choose x from any of {10 "hearts", 10 "spades", 12 "hearts"}; size(x)');
    expect(optionsTyped(typed, choice).map((index) => choice.options[index].text)).toEqual(meant);
  });

  test("several words go by their first letters", () => {
    const choice = firstChoice('choose x from any of {2 of "claw", "heart"}; size(x)');
    expect(optionsTyped("h c c", choice)).toEqual([0]);
  });

  test.each([
    ['{17 of "land", 23 of "spell"}', "deck = 23 of spell, 17 of land"],
    ['{2..14 "spades", 2..14 "hearts"}', "deck = 26 items"],
    ["{2 of 1..2}", "deck = 2, 2, 1, 1"],
  ])("the deck %s is shown briefly", (deck, shown) => {
    const rule = `let deck = ${deck}; choose n from {1, 2}; draw n from deck`;
    expect(positionInWords(firstChoice(rule))).toBe(shown);
  });

  test("a strategy goes by the hand, and not by the deck that it left", () => {
    const rule = `let deck = {1..6}; let hand = draw 2 from deck
      choose out from any 0..1 of hand; let fresh = draw size(out) from deck; aim high hand-out+fresh`;
    expect(strategyTables(bestPlay(rule).strategy())[0].columns).toEqual(["hand"]);
  });

  test("a long run of numbers is offered as a range", () => {
    const { stdout } = astragal(["play", "choose bet from {0..30}; aim high bet"], "30\n");
    expect(stdout).toContain("Choose bet (0 to 30): ");
  });
});
