// Lists, tables, each, steps, cards, conditions and choices in the roller.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  DiceError,
  formatRoll,
  parse,
  roll,
  rollAll,
  rollAllAsync,
  rollAsync,
  scriptedRandom,
  seededRandom,
  simulate,
  simulateAll,
} from "../src/index.js";
import { read } from "../src/notation/read.js";
import { withVariables } from "../src/notation/variables.js";
import { rollKeeping } from "../src/roll/keeping.js";
import { playUpTo } from "../src/roll/play.js";
import { RealDice } from "../src/roll/real-dice.js";
import { attempt, refusal } from "./support/refusal.js";
import { endlessGames, finiteGames, gamesWithChoices, ruleVariables } from "./support/rules.js";

const DECK = '{2..14 "spades", 2..14 "hearts"}';
const PIG = `let total = 0; let over = 0
repeat (
  let die = 1d6
  if die == 1 then (set total = 0; set over = 1)
  else (set total = total+die; choose move from {"roll", "hold"}; set over = move == "hold")
) until over
aim high total`;

const allParts = (part) => [part, ...part.parts.flatMap(allParts)];
const picking =
  (...picks) =>
  () =>
    picks.shift();
const ready = (text) => withVariables(read(text), undefined);

/** The sides of each die that a text draws, where the dice show these sides and then 1s. */
function sidesDrawn(text, shown) {
  const sides = [];
  rollAll(text, { random: { face: (each) => shown[sides.push(each) - 1] ?? 1 }, choose: () => 0 });
  return sides;
}

// Saved games depend on these.
describe("the order of draws", () => {
  test.each([
    ["1d{3 of 1..2, 7}", [], [7]],
    ["1d4 on {1: 1d6, else: 1d8}", [2], [4, 8]],
    ["{1d(x) for x in 2d9 if 1d2 == 1}", [3, 7], [9, 9, 2, 7, 2, 3]],
    ["{1d(x) for x in {3, 7}}", [], [3, 7]],
    ["{1d(t) for t in any 1 of 2d9}", [3, 7], [9, 9, 7, 3]],
    ["let n = 0; repeat (1d3) times (set n = 1d6); n", [2], [3, 6, 6]],
    ["let n = 0; repeat while 1d2 == 2 (set n = 1d6); n", [2], [2, 6, 2]],
    ["let n = 0; repeat for x in 2d9 if 1d2 == 1 (set n = 1d(x)); n", [3, 7], [9, 9, 2, 7, 2, 3]],
    ["let n = 0; if 1d2 == 2 then (set n = 1d4) else if 1d3 == 1 then (set n = 1d6); n", [], [2, 3, 6]],
    ["draw (1d2) from 3d9", [2], [2, 9, 9, 9, 3, 2]],
    ["let a = 1d6; given a > 1; 1d8", [1, 2], [6, 6, 8]],
    ["choose x from 2d9; aim high x+1d4", [], [9, 9, 4]],
    ["choose x from 2d9; aim high x+1d4; 1d6", [], [9, 9, 4, 6]],
  ])("of %s", (text, shown, sides) => {
    expect(sidesDrawn(text, shown)).toEqual(sides);
  });

  test("counts a die's faces as written, and cards from the lowest that is left", () => {
    const showing = (text, ...sides) => roll(text, { random: { face: () => sides.shift() } }).dice;
    expect(showing("3d{9, 2 of 1..2}", 1, 3, 4).map(({ face }) => face)).toEqual([9, 2, 1]);
    const cards = showing('draw 3 from {9 "a", 1 "b", 1 "a", 5 "a"}', 2, 2, 1);
    expect(cards.map(({ face, symbols }) => face + symbols)).toEqual(["1b", "5a", "1a"]);
  });

  test("deals the seed astragal the same hand in every release", () => {
    const random = seededRandom("astragal");
    const { dice } = roll(`draw 3 from ${DECK}`, { random });
    expect([dice.map(({ face, symbols }) => `${face} ${symbols}`), random.position]).toEqual([
      ["7 spades", "14 hearts", "8 spades"],
      3,
    ]);
  });
});

describe("the line", () => {
  test.each([
    [
      `draw 2 from ${DECK}`,
      ["14 spades", '3 "hearts"'],
      'draw 2 from {2..14 "spades", 2..14 "hearts"}: [14 "spades", 3 "hearts"] = 17',
    ],
    [
      'let deck = {3 of "land", 4 of "spell"}; let hand = draw 2 from deck; hand count="land"',
      ["land", "spell"],
      'deck = {3 of "land", 4 of "spell"}; hand = draw 2 from deck: ["land", "spell"]; hand count="land" = 1 success',
    ],
    [
      `let hand = draw 2 from ${DECK}; hand k="spades"`,
      ["14 spades", "3 hearts"],
      'hand k="spades": [14 "spades"] = 14',
    ],
    ['2d{1..2 "red", 1..3 "blue"}kh1', ["2 blue", "2 red"], '[2 "blue" dropped, 2 "red"] = 2'],
    [
      '2d{3 of "hit", ""}ro=""count="hit"',
      ["", "hit", "hit"],
      '["" rerolled to "hit" success, "hit" success] = 2 successes',
    ],
    [
      '2d6+1 on {..6: "miss", 7..9: "weak hit", 10..: "strong hit"}',
      [3, 4],
      "2d6+1: [3, 4] + 1 = 8; row 7..9 → weak hit",
    ],
    ["1d6 on {1..3: 0, else: 2d4}", [5, 1, 2], "1d6: [5]; row else; 2d4: [1, 2] = 3"],
    ["{x*x for x in 2d4}", [2, 3], "(2d4: [2, 3] = 5) {for 3: 3 × 3 = 9, for 2: 2 × 2 = 4} = 13"],
    ["{s for s in sets of 3d6}kh1", [2, 5, 2], "(3d6: [2, 5, 2] = 9) {5, for [2, 2]: 4 dropped} = 5"],
    [
      "{x for x in 2d6 if 1d2 == 1}",
      [2, 5, 2, 1],
      "{for 5: 1d2 == 1? [2] against 1, no, for 2: 1d2 == 1? [1] against 1, yes, 2} = 2",
    ],
    [`{c for c in (draw 2 from ${DECK}) if c > 5}`, ["14 spades", "3 hearts"], '{14 "spades"} = 14'],
    ["{1..3, 1d6}kh2", [5], "{1..3, [5]} → [3, 5] = 8"],
    [
      "let n = 0; repeat for x in 2d6 (if x > 3 then (set n = n+x)); n",
      [2, 5],
      "2d6: [2, 5] = 7; for 5 (x > 3? 5 against 3, yes; n = n+x: 0 + 5 = 5); for 2 (x > 3? 2 against 3, no); n = 5",
    ],
    [
      "let n = 1; repeat while n < 2 (set n = 1d4); n",
      [3],
      "n < 2? 1 against 2, yes; round 1 (n = 1d4: [3]); n < 2? 3 against 2, no; n = 3",
    ],
    ["let n = 1; repeat (1d2-1) times (set n = 2); n", [1], "1d2-1: [1] - 1 = 0; n = 1"],
    ["let a = 1d6; given a > 4; a", [2, 6], "a = 1d6: [6]; given a > 4? 6 against 4, yes, at try 2; a = 6"],
    ["choose x from 2d6; aim high x", [2, 6], "2d6: [2, 6] = 8; choose x: 2; x = 2"],
    [
      PIG,
      [4],
      'choose move: "hold"; over = move == "hold": "hold" against "hold" → 1; over? 1, yes); total = 4',
    ],
  ])("of %s lets a player check it", (text, faces, ending) => {
    const result = roll(text, { faces, choose: () => 1 });
    expect(String(result).slice(-ending.length)).toBe(ending);
    expect(formatRoll(JSON.parse(JSON.stringify(result)))).toBe(String(result));
    expect(
      allParts(result.working)
        .flatMap(({ dice }) => dice)
        .sort(),
    ).toEqual([...result.dice.keys()]);
  });
});

describe("the working", () => {
  test("of any game holds each die once, adds up, and has a line that shows every die", () => {
    let dice = 0;
    fc.assert(
      fc.property(fc.oneof(finiteGames, endlessGames, gamesWithChoices), (text) => {
        const options = { variables: ruleVariables, random: seededRandom(text), choose: () => 0 };
        const rolls = attempt(() => rollAll(text, options));
        for (const result of rolls instanceof DiceError ? [] : rolls) {
          const stored = JSON.parse(JSON.stringify(result));
          const indexes = allParts(stored.working).flatMap((part) => part.dice);
          expect(indexes.sort((a, b) => a - b)).toEqual([...stored.dice.keys()]);
          expect(stored.working.value).toBe(stored.total);
          expect(stored.subtotals.reduce((sum, { total }) => sum + total, 0)).toBeCloseTo(stored.total, 6);
          expect(formatRoll(stored)).toBe(String(result));
          for (const die of stored.dice) die.marks = ["fumble"];
          for (const detail of ["full", "brief"])
            expect(formatRoll(stored, { detail }).match(/ fumble/g) ?? []).toHaveLength(indexes.length);
          dice += indexes.length;
        }
      }),
      { numRuns: 400 * Number(process.env.FC_RUNS ?? 1) },
    );
    expect(dice).toBeGreaterThan(500);
  });

  test("gives a card its number and its symbols", () => {
    expect(roll(`draw 1 from ${DECK}`, { faces: ["14 spades"] }).dice).toEqual([
      { sides: 26, face: 14, value: 14, kept: true, marks: [], listed: true, card: true, symbols: "spades" },
    ]);
  });

  test("has a table as an if with its row, and an each as a times with its things", () => {
    expect(roll("1d6 on {..3: 0, 4..: 1}", { faces: [5] }).working).toMatchObject({ type: "if", row: "4.." });
    const { type, parts } = roll("{2*s for s in sets of 3d6}", { faces: [2, 5, 2] }).working;
    expect([type, parts.map(({ thing, value }) => [thing?.text, value])]).toEqual([
      "times",
      [
        [undefined, 9],
        ["5", 10],
        ["2, 2", 8],
      ],
    ]);
  });

  test("has each choice with its pick", () => {
    const { working } = roll(PIG, { faces: [4, 5], choose: picking(0, 1) });
    expect(allParts(working).filter(({ step }) => step === "choose")).toMatchObject([
      { type: "let", name: "move", word: "roll", picked: 0, options: 2 },
      { type: "let", name: "move", word: "hold", picked: 1, options: 2 },
    ]);
  });

  test("of each result has the draws that emptied its deck, and the conditions", () => {
    const text =
      "let deck = {1..4}; let other = 1d8; let c = 1d2; given c == 1; a: draw 1 from deck; b: draw 1 from deck";
    const rolls = rollAll(text, { faces: [8, 1, 2, 3] });
    expect(rolls.map(({ dice }) => dice.map(({ face }) => face))).toEqual([
      [1, 2],
      [1, 2, 3],
    ]);
    expect(rolls[0].working.parts.at(-1).aside).toBeUndefined();
  });

  test.each([
    ["{2*x for x in 2d6[fire]}+1", [2, 5], "fire 14, - 1"],
    ["draw 1 from {1d6[fire]+1d6[cold]}", [2, 5, 5], "cold 5"],
    ["1d2 on {1: 1d6[fire], 2: 0}", [1, 4], "fire 4"],
  ])("of %s has subtotals by label", (text, faces, expected) => {
    const { subtotals } = roll(text, { faces });
    expect(subtotals.map(({ label = "-", total }) => `${label} ${total}`).join(", ")).toBe(expected);
  });
});

describe("real cards", () => {
  test("are known by their number alone where only one face has it", () => {
    expect(roll('draw 2 from {1..3 "a", 3 "b"}', { faces: [2, "3 b"] }).total).toBe(5);
    expect(refusal(() => roll('draw 1 from {1..3 "a", 3 "b"}', { faces: [3] })).message).toContain('"3 a"');
  });

  test.each([[[2, 2]], [[1, 9]], [[1, "2 a"]], [[1]], [[1, 2, 3]]])("%j from {1..3} is INVALID", (faces) => {
    expect(refusal(() => roll("draw 2 from {1..3}", { faces })).code).toBe("INVALID");
  });

  test("and the faces of a huge die are found without a list", () => {
    expect(roll("1d{-5..4000000000}", { faces: [3999999999] }).total).toBe(3999999999);
  });

  test("are asked for a draw at a time, with those that are left", async () => {
    const [asked, answers] = [[], [["b", "a"], ["a"]]];
    const ask = (request) => answers[asked.push(request) - 1];
    const text = 'let deck = {2 of "a", "b", "c"}; x: draw 2 from deck; y: draw 1 from deck';
    expect((await rollAllAsync(text, { ask })).map(({ tally, word }) => tally ?? word)).toEqual([
      { a: 1, b: 1, c: 0 },
      "a",
    ]);
    expect(asked).toEqual([
      { count: 2, sides: 4, faces: ["a", "a", "b", "c"], cards: true, reason: "roll" },
      { count: 1, sides: 2, faces: ["a", "c"], cards: true, reason: "roll" },
    ]);
    await expect(rollAllAsync(text, { ask: () => ["b", "b"] })).rejects.toMatchObject({ code: "INVALID" });
  });
});

describe("a condition", () => {
  test("that no die could change is INVALID, and one that never holds runs into the limits", () => {
    expect(refusal(() => roll("given 1 > 2; 1d6")).code).toBe("INVALID");
    const error = refusal(() => roll("let a = 1d6; given a > 6; a", { maxDice: 50 }));
    expect([error.code, error.message]).toEqual(["LIMIT", expect.stringContaining("failed 50 times")]);
  });

  test("has its chance in a simulation", () => {
    const options = { trials: 2000, random: seededRandom(1) };
    const [a, b] = simulateAll("let r = 1d4; given r > 3; a: r; b: -r", options);
    expect([a.name, a.mean.estimate, b.mean.estimate]).toEqual(["a", 4, -4]);
    expect([a.given.low < 0.25, a.given.high > 0.25, b.given]).toEqual([true, true, a.given]);
    expect(simulate("1d4", options)).not.toHaveProperty("given");
  });
});

describe("a choice", () => {
  test("shows the options, the names that matter and the rounds to come", () => {
    const choices = [];
    const text = `let hand = 3d6; let spare = 1d4; let sum = 2d6
      repeat 2 times (repeat for i in {7, 8} (choose kept from any 2 of hand if kept > 3)); aim high sum`;
    roll(text, { faces: [1, 5, 1, 4, 2, 3], choose: (choice) => choices.push(choice) * 0 });
    expect(choices[0]).toEqual({
      name: "kept",
      step: 0,
      options: [{ text: "5, 1", faces: [{ number: "5" }, { number: "1" }] }],
      names: [
        { name: "hand", text: "5, 1, 1", faces: [{ number: "5" }, { number: "1" }, { number: "1" }] },
        { name: "sum", text: "5", faces: [{ number: "5" }] },
      ],
      loops: [{ left: 1 }, { left: 1, things: [{ text: "8", faces: [{ number: "8" }] }] }],
    });
    expect(choices.map(({ loops }) => loops.map(({ left }) => left).join())).toEqual([
      "1,1",
      "1,0",
      "0,1",
      "0,0",
    ]);
  });

  test("has the options of its own position, however often the game has been played", () => {
    const game = parse("let most = 1d4; choose some from any of 2d3 if some <= most+@more; some");
    const offered = (faces, more) => {
      let texts;
      const choose = ({ options }) => {
        texts = options.map(({ text }) => text);
        return 0;
      };
      simulate(game, {
        random: scriptedRandom([...faces, ...faces]),
        trials: 2,
        variables: { more },
        choose,
      });
      return texts.join("; ");
    };
    expect([offered([3, 1, 2], 0), offered([3, 1, 2], -1), offered([1, 1, 2], 0)]).toEqual([
      "2, 1; 2; 1; none",
      "2; 1; none",
      "1; none",
    ]);
    const plain = parse("let most = 1d4; choose some from any of 2d3 if some <= most; some");
    const best = (faces) => roll(plain, { faces, choose: () => 0 }).total;
    expect(
      [
        [3, 1, 2],
        [2, 1, 2],
        [3, 2, 2],
        [3, 2, 1],
      ].map(best),
    ).toEqual([3, 2, 2, 3]);
  });

  test("has each face as an option once", () => {
    const texts = [];
    roll("choose x from {2, 5, 2}; x", {
      choose: ({ options }) => texts.push(...options.map(({ text }) => text)) * 0,
    });
    expect(texts).toEqual(["2", "5"]);
  });

  test.each([[undefined], ["best"], [() => 2], [() => "hold"], [() => 0.5], [async () => 0]])(
    "with choose: %s is INVALID",
    (choose) => {
      for (const call of [roll, simulate]) {
        expect(refusal(() => call(PIG, { choose, random: { face: () => 2 } })).code).toBe("INVALID");
      }
    },
  );

  test("needs choose even where it is not reached, and an option where it is", () => {
    expect(refusal(() => roll(PIG, { faces: [1] })).code).toBe("INVALID");
    const none = () => roll("choose x from 2d6 if x > 5; x", { faces: [1, 2], choose: () => 0 });
    expect(refusal(none).message).toContain("no option");
  });

  test("can be waited for, and the same seed and picks give the same game", async () => {
    for (let seed = 0; seed < 10; seed++) {
      const [a, b] = [seededRandom(seed), seededRandom(seed)];
      const choose = ({ names }) => Number(names[0].text >= 15);
      const waited = await rollAsync(PIG, { random: a, choose: async (choice) => choose(choice) });
      expect([waited.toJSON(), a.position]).toEqual([roll(PIG, { random: b, choose }).toJSON(), b.position]);
    }
    expect((await rollAsync(PIG, { ask: () => [3], choose: picking(0, 1) })).total).toBe(6);
  });

  test("is shown to a player with what was rolled since the last", () => {
    const played = (...picks) => playUpTo(ready(PIG), new RealDice([4, 1]).draw, picks);
    const lines = ({ turns }) => turns.map((turn) => turn.map(({ line }) => line));
    expect([lines(played()), played().waiting.name]).toEqual([[["die = 1d6: [4]"]], "move"]);
    expect([lines(played(0)), played(0).aim, played(1).aim]).toEqual([
      [["die = 1d6: [4]"], ["die = 1d6: [1]"]],
      0,
      4,
    ]);
  });
});

test("the names of a roll are kept as texts that read back", () => {
  const text = `let deck = {2 of -1..0 "a", 3}; let hand = draw 1 from deck; let half = -1/2; let w = "x"
    let none = hand k>5; let words = 2d{"b"}; 0`;
  const { names } = rollKeeping(ready(text), new RealDice([3, "b", "b"]).draw);
  const again = rollKeeping(
    ready(`${names.map(({ name, text }) => `let ${name} = ${text}`).join("; ")}; 0`),
    undefined,
  );
  expect(names.map(({ text }) => text)).toEqual([
    '{2 of -1 "a", 2 of 0 "a"}',
    "{3,}",
    "(-1/2)",
    '"x"',
    "{0 of 0}",
    '{2 of "b",}',
  ]);
  expect(again.names).toEqual(names);
});
