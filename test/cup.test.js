import { describe, expect, test } from "vitest";
import { Cup, Die, roll, scriptedRandom, seededRandom } from "../src/index.js";
import { refusal } from "./support/refusal.js";

const scripted = (dice, faces) => new Cup(dice, { random: scriptedRandom(faces) });
const freezes = (cup) => cup.dice.map((die) => die.isFrozen());

describe("a cup's dice", () => {
  test.each([
    ["5d6", [6, 6, 6, 6, 6]],
    ["2d8+1d4+d8", [8, 8, 4, 8]],
    [" 2D6 + D20\n", [6, 6, 20]],
    ["d4+(d6+d%)", [4, 6, 100]],
    ["0d4+2d6", [6, 6]],
  ])("%j are %j, in written order", (text, sides) => {
    const { dice } = new Cup(text);
    expect(dice.map((die) => die.getSide())).toEqual(sides);
    expect(dice.every((die) => die instanceof Die)).toBe(true);
  });

  test.each([
    "4d6kh3",
    "2d6+1",
    "2d6-1d4",
    "2*d6",
    "4dF",
    "d{1,3}",
    "(1d4)d6",
    "(@n)d6",
    "1d6!",
    "5",
    "{d6, d8}",
  ])("cannot be %s, which is not plain", (text) => {
    const { code, message } = refusal(() => new Cup(text));
    expect([code, message]).toEqual(["INVALID", expect.stringMatching(/only plain dice/)]);
  });

  test.each([
    ["0d6", /at least one die/],
    ["2d1", /at least 2 sides/],
    [5, /text, such as "5d6", not 5/],
    [undefined, /not undefined/],
  ])("cannot be %j", (text, cause) => {
    const { code, message } = refusal(() => new Cup(text));
    expect([code, message]).toEqual(["INVALID", expect.stringMatching(cause)]);
  });

  test("number at most 100", () => {
    expect(new Cup("60d6+40d8").dice).toHaveLength(100);
    expect(refusal(() => new Cup("60d6+41d8")).code).toBe("LIMIT");
    expect(refusal(() => new Cup("4000000000d6")).code).toBe("LIMIT");
  });

  test("need a source that gives faces", () => {
    expect(refusal(() => new Cup("d6", { random: Math.random })).code).toBe("INVALID");
  });
});

describe("a turn", () => {
  test("rolls only the dice that are not frozen, and counts its throws", () => {
    const cup = scripted("3d6", [6, 2, 3, 4, 5]);
    expect([cup.throws, cup.roll()]).toEqual([0, [6, 2, 3]]);
    cup.dice[0].freeze();
    expect([cup.roll(), cup.values, cup.throws]).toEqual([[6, 4, 5], [6, 4, 5], 2]);
  });

  test("draws as the same formula does", () => {
    const { dice } = roll("3d6+2d8", { random: seededRandom(1) });
    expect(new Cup("3d6+2d8", { random: seededRandom(1) }).roll()).toEqual(dice.map(({ face }) => face));
  });

  test("goes on after unfreezeAll, and starts again after newTurn", () => {
    const cup = scripted("2d6", [3, 4]);
    cup.roll();
    cup.dice[1].freeze();
    cup.unfreezeAll();
    expect([freezes(cup), cup.values, cup.throws]).toEqual([[false, false], [3, 4], 1]);
    cup.dice[0].freeze();
    cup.newTurn();
    expect([freezes(cup), cup.throws]).toEqual([[false, false], 0]);
  });

  test("cannot start with a frozen die, whose face it never rolled", () => {
    const cup = scripted("2d6", [3, 4]);
    cup.dice[1].freeze();
    expect(refusal(() => cup.roll()).message).toMatch(/^Die 2 is frozen/);
    cup.unfreezeAll();
    expect([cup.roll(), cup.throws]).toEqual([[3, 4], 1]);
    cup.newTurn();
    cup.dice[0].freeze();
    expect(refusal(() => cup.roll()).code).toBe("INVALID");
  });

  test("is unchanged by a throw that fails half way", () => {
    const cup = scripted("2d6", [3, 4, 5]);
    cup.roll();
    refusal(() => cup.roll());
    expect([cup.values, cup.throws]).toEqual([[3, 4], 1]);
  });
});

describe("a saved cup", () => {
  // This text must open in every later release.
  const STORED =
    '{"version":1,"dice":[{"sides":6,"value":6,"frozen":true},{"sides":6,"value":2,"frozen":false},{"sides":8,"value":7,"frozen":false}],"throws":2}';

  test("of version 1 opens, and is saved as it was", () => {
    const cup = Cup.fromJSON(JSON.parse(STORED), { random: scriptedRandom([1, 8]) });
    expect([cup.values, freezes(cup), cup.throws]).toEqual([[6, 2, 7], [true, false, false], 2]);
    expect(JSON.stringify(cup)).toBe(STORED);
    expect(cup.roll()).toEqual([6, 1, 8]);
  });

  test("goes on exactly, given the seed and its position", () => {
    const random = seededRandom("table");
    const cup = new Cup("3d6+97d4294967296", { random });
    cup.roll();
    cup.dice[1].freeze();
    const resumed = Cup.fromJSON(JSON.parse(JSON.stringify(cup)), {
      random: seededRandom("table", random.position),
    });
    expect([resumed.roll(), resumed.roll(), resumed.throws]).toEqual([cup.roll(), cup.roll(), 3]);
  });

  const die = { sides: 6, value: 2, frozen: false };
  test.each([
    [{ version: 2, dice: "new" }, /later release, as version 2/],
    [{ version: "1" }, /version must be a whole number from 1, not "1"/],
    [{ dice: undefined }, /dice must be a list/],
    [{ dice: [] }, /1 to 100 dice, not 0/],
    [{ dice: Array(101).fill(die) }, /1 to 100 dice, not 101/],
    [{ dice: [die, null] }, /die 2 must have 2 to \d+ sides/],
    [{ dice: [{ ...die, value: 7 }] }, /die 1 must show 1 to 6, not 7/],
    [{ dice: [{ ...die, frozen: "no" }] }, /true or false, not "no"/],
    [{ throws: -1 }, /throws must be a whole number from 0, not -1/],
  ])("with damage %# is refused with the cause %s", (damage, cause) => {
    const { code, message } = refusal(() => Cup.fromJSON({ ...JSON.parse(STORED), ...damage }));
    expect([code, message]).toEqual(["INVALID", expect.stringMatching(cause)]);
  });

  test.each([null, undefined, STORED])("is an object, not %j", (data) => {
    expect(refusal(() => Cup.fromJSON(data)).message).toMatch(/as JSON.parse gives it/);
  });
});
