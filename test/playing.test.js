import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { strategyTables } from "../src/format/games/strategy.js";
import { computersTurn, replay, slipsOf, verdict } from "../src/games/play.js";
import { GAMES, gameNamed } from "../src/games/shipped.js";
import { optionsTyped } from "../src/games/typed-option.js";
import { bestPlay, notes, roll, seededRandom } from "../src/index.js";
import { read } from "../src/notation/read.js";
import { withVariables } from "../src/notation/variables.js";
import { astragal } from "./support/command.js";

const KEEP = 'let a = 1d6; choose move from {"keep", "reroll"}; aim high if move == "keep" then a else 1d6';
// The first die is a 1 or a 2 with any seed, so rerolling is best.
const LOW = KEEP.replace("a = 1d6", "a = 1d1+1");

const readyOf = (rule) => withVariables(read(rule), undefined);
const rowsOf = (rule) =>
  strategyTables(bestPlay(rule).strategy()).map(({ columns, rows }) => [
    columns,
    ...rows.map(({ cells, option }) => [...cells.map(({ text }) => text), option]),
  ]);

describe("the strategy", () => {
  test("of Pig is to roll up to 20, and then hold", () => {
    expect(rowsOf(gameNamed("Pig").rule)).toEqual([[["total"], ["2 to 20", "roll"], ["21 to 26", "hold"]]]);
  });

  test("shows the rounds that are left, and leaves out a name that changes nothing", () => {
    const rule = `let bonus = 1d2; let a = 1d6
      repeat 2 times (choose move from {"keep", "reroll"}; if move == "reroll" then (set a = 1d6))
      aim high a+bonus`;
    expect(rowsOf(rule)).toEqual([
      [
        ["rounds left", "a"],
        ["1", "1 to 4", "reroll"],
        ["1", "5 to 6", "keep"],
        ["0", "1 to 3", "reroll"],
        ["0", "4 to 6", "keep"],
      ],
    ]);
  });

  test("shows the options where no name holds them, and has a table for each choice", () => {
    expect(rowsOf("choose x from 2d2; choose y from {5, 6}; aim high x-y")).toEqual([
      [["on offer"], ["1", "1"], ["2", "2"], ["2 / 1", "2"]],
      [[], ["5"]],
    ]);
  });

  test("has exactly one row for each position that best play reaches, with its option", () => {
    const moves = bestPlay(gameNamed("potions").rule).strategy();
    const [{ columns, rows }] = strategyTables(moves);
    expect(rows.length).toBeLessThan(moves.length / 10);
    for (const { choice, option } of moves) {
      const values = columns.map((column) => Number(choice.names.find(({ name }) => name === column).text));
      const fitting = rows.filter(({ cells }) =>
        cells.every(({ range }, index) => range[0] <= values[index] && values[index] <= range[1]),
      );
      expect(fitting.map((row) => row.option)).toEqual([choice.options[option].text]);
    }
  });
});

describe("the shipped games", () => {
  test.each([
    ["pig", 8.1418],
    ["shut-the-box", 0.0714],
    ["threes", 6.254],
  ])("best play of %s has the known mean", (name, mean) => {
    expect(bestPlay(gameNamed(name).rule).mean.toNumber()).toBeCloseTo(mean, 4);
  });

  test.each(GAMES)("$name has no note, and the computer makes no slip in it", ({ rule }) => {
    const best = bestPlay(rule);
    const { choices, picks, rolls } = computersTurn(readyOf(rule), "friday", best);
    expect([notes(rule), slipsOf(choices, picks, best), rolls.length]).toEqual([[], [], 1]);
  });
});

describe("a game", () => {
  test("with the same seed and picks is the one that roll gives", () => {
    const rolled = roll(KEEP, { random: seededRandom("a"), choose: () => 1 });
    expect(String(replay(readyOf(KEEP), "a", [1]).rolls[0])).toBe(String(rolled));
  });

  test.each([
    ["high", 0, "computer"],
    ["low", 1, "player"],
  ])("that aims %s counts a slip's cost, and who won, that way", (end, worse, winnerWithThree) => {
    const rule = `choose x from {3, 5}; aim ${end} x`;
    const [ready, best] = [readyOf(rule), bestPlay(rule)];
    const { choices } = replay(ready, "a", [worse]);
    expect(slipsOf(choices, [worse], best).map(({ best, cost }) => [best, String(cost)])).toEqual([
      [1 - worse, "2"],
    ]);
    expect(verdict(ready, replay(ready, "a", [0]), replay(ready, "a", [1]))).toBe(winnerWithThree);
  });

  test.each([
    ["any of {6, 6, 2}", ["2 6", "6,2", "62", "[6, 2]", "6 + 2"], ["6, 2"]],
    ["any of {6, 6, 2}", ["all", "6 6 2"], ["6, 6, 2"]],
    ["any of {6, 6, 2}", ["none", "N"], ["none"]],
    ["any of {6, 6, 2}", ["", "5", "6 6 6", "0"], []],
    ["any of {12, 2, 1}", ["12"], ["12"]],
    ["{10, 11}", ["1"], []],
    ['{"roll", "run", "hold"}', ["ROLL", "ro", '"roll"'], ["roll"]],
    ['{"roll", "run", "hold"}', ["r"], ["roll", "run"]],
    ['any 2 of {2 "a", 3 "a", 2 "b", 3 "b"}', ["2 a, 3 b"], ["3 b, 2 a"]],
    ['{"pass"}', [""], ["pass"]],
  ])("from %s takes %j for %j", (source, answers, meant) => {
    const { waiting } = replay(readyOf(`choose x from ${source}; 1`), "a", []);
    for (const answer of answers)
      expect(optionsTyped(answer, waiting).map((option) => waiting.options[option].text)).toEqual(meant);
  });
});

describe("the command", () => {
  test("play asks again after a bad answer, gives a hint, and ends with the slip and the computer's turn", () => {
    const { stdout, stderr, status } = astragal(["play", LOW, "--seed", "a"], "maybe\r\nhint\r\n Keep \r\n");
    expect([stderr, status]).toEqual(["", 0]);
    expect(stdout).toMatch(
      /"maybe" is not an option.*Best: +reroll +a mean of 3.50\n +keep +a mean of 2.00\n/s,
    );
    expect(stdout).toMatch(
      /Your result: 2\nSlip at choice 1 \(a = 2\). You picked keep; best was reroll. That cost 1.50/,
    );
    expect(stdout).toMatch(
      /choose move: reroll\n.*The computer's result: \d\n\n(You win!|The computer wins.|It is a tie.)\n$/s,
    );
  });

  test("the game in the manual goes as it is shown", () => {
    const [, args, shown] = /`astragal (play .*?)`:\n\n```text\n(.*?)```/s.exec(
      readFileSync("docs/games.md", "utf8"),
    );
    const answers = [...shown.matchAll(/^Choose .*: (.*\n)/gm)].map(([, answer]) => answer);
    expect(astragal(args.split(" "), answers.join("")).stdout).toBe(shown);
  });

  test("quit is no failure, but input that ends early is", () => {
    expect(astragal(["play", LOW], "quit\n")).toMatchObject({ stderr: "", status: 0 });
    expect(astragal(["play", LOW], "")).toMatchObject({
      stderr: "The input ended before the game did.\n",
      status: 1,
    });
  });

  test("a game that is too large to solve is played with no hints, and is not rolled", () => {
    const rule =
      'let a = 1d1000000000; choose move from {"keep", "double"}; aim high mod(a*(1+(move == "double")), 7)';
    const { stdout, status } = astragal(["play", rule], "hint\nkeep\n");
    expect([status, stdout]).toEqual([0, expect.stringMatching(/too large.*no hints.*Your result: \d\n$/s)]);
    expect(astragal([rule])).toMatchObject({
      stdout: "",
      stderr: expect.stringContaining("too large"),
      status: 2,
    });
  });

  test("play --list names every game", () => {
    expect(astragal(["play", "--list"]).stdout.match(/^\S+/gm)).toEqual(GAMES.map(({ name }) => name));
  });

  test("roll and --simulate play best", () => {
    const rule = "choose x from {1, 9, 4}; aim high x";
    expect(astragal([rule]).stdout).toMatch(/= 9\n$/);
    expect(JSON.parse(astragal(["odds", rule, "--simulate", "5", "--json"]).stdout)).toMatchObject({
      bestPlay: true,
      outcomes: [{ value: 9, count: 5 }],
    });
  });

  test.each([[[]], [["--csv"]], [["--svg"]], [["--together"]], [["--for", "n=1..2"]]])(
    "odds %j says that it is best play",
    (flags) => {
      expect(astragal(["odds", `${KEEP}+@n`, "--var", "n=0", ...flags]).stdout).toContain("under best play");
    },
  );

  test("--strategy has CSV and JSON", () => {
    expect(astragal(["odds", KEEP, "--strategy", "--csv"]).stdout).toBe(
      '"choice","name","a from","a to","option"\n1,"move",1,3,"reroll"\n1,"move",4,6,"keep"\n',
    );
    expect(JSON.parse(astragal(["odds", KEEP, "--strategy", "--json"]).stdout)).toMatchObject({
      mean: { numerator: "17", denominator: "4" },
      choices: [
        { name: "move", rows: [{ when: { a: { from: 1, to: 3 } }, option: "reroll" }, { option: "keep" }] },
      ],
    });
  });
});
