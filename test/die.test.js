import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import {
  Die,
  DuelDie,
  IllegalArgumentException,
  PairOfDice,
  scriptedRandom,
  seededRandom,
} from "../src/index.js";
import { refusal } from "./support/refusal.js";

const NOT_WHOLE = [Number.NaN, 2.5, "3", null, {}, Object.create(null), [3], 3n, Symbol("3"), Infinity, true];
const scripted = (...faces) => ({ random: scriptedRandom(faces) });

function printed() {
  const lines = [];
  vi.spyOn(console, "log").mockImplementation((line) => lines.push(line));
  return lines;
}

afterEach(() => vi.restoreAllMocks());

describe("Die", () => {
  test("starts unfrozen with six sides, showing 1", () => {
    const die = new Die();
    expect([die.getValue(), die.getSide(), die.isFrozen(), String(die)]).toEqual([1, 6, false, "[1:6]"]);
  });

  test("has from 2 to 2^32 sides", () => {
    const lines = printed();
    expect([2, 2 ** 32, 1, 2 ** 32 + 1].map((sides) => new Die(sides).getSide())).toEqual([2, 2 ** 32, 6, 6]);
    expect(lines).toEqual([
      "*** Attempted to set sides to 1, assumed 6.",
      "*** Attempted to set sides to 4294967297, assumed 6.",
    ]);
  });

  test("a value that does not fit is reported and becomes 1", () => {
    const lines = printed();
    const die = new Die(4);
    die.setValue(4);
    expect(die.getValue()).toBe(4);
    die.setValue(5);
    expect([die.getValue(), lines]).toEqual([1, ["*** Attempted to set value to 5, assumed 1."]]);
  });

  test("anything but a whole number is invalid, and onInvalid gets the message", () => {
    const lines = printed();
    for (const bad of NOT_WHOLE) {
      const messages = [];
      const die = new Die(bad, { onInvalid: (message) => messages.push(message) });
      die.setValue(2);
      die.setValue(bad);
      expect(String(die)).toBe("[1:6]");
      expect(messages.join("\n")).toMatch(
        /^\*\*\* .* sides to .+, assumed 6\.\n\*\*\* .* value to .+, assumed 1\.$/,
      );
    }
    expect(lines).toEqual([]);
  });

  test('with "throw" it throws and changes nothing', () => {
    expect(() => new Die(1, { onInvalid: "throw" })).toThrow(IllegalArgumentException);
    const die = new Die(6, { onInvalid: "throw" });
    die.setValue(4);
    expect(refusal(() => die.setValue(7))).toMatchObject({
      name: "IllegalArgumentException",
      code: "INVALID",
    });
    expect(die.getValue()).toBe(4);
  });

  test.each([undefined, "throw"])("frozen, it ignores rolls and values in silence (%s)", (onInvalid) => {
    const lines = printed();
    const die = new Die(6, { ...scripted(3, 5), onInvalid });
    expect(die.roll()).toBe(3);
    die.freeze();
    for (const value of [2, 99, ...NOT_WHOLE]) die.setValue(value);
    expect([die.roll(), die.isFrozen(), lines]).toEqual([3, true, []]);
    die.unfreeze();
    expect([die.roll(), die.getValue()]).toEqual([5, 5]);
  });

  test.each([
    [1, "     ", "  *  ", "     "],
    [2, "*    ", "     ", "    *"],
    [3, "*    ", "  *  ", "    *"],
    [4, "*   *", "     ", "*   *"],
    [5, "*   *", "  *  ", "*   *"],
    [6, "*   *", "*   *", "*   *"],
  ])("draws %i as pips", (value, top, middle, bottom) => {
    const lines = printed();
    const die = new Die();
    die.setValue(value);
    die.draw();
    const picture = `.........\n.       .\n. ${top} .\n. ${middle} .\n. ${bottom} .\n.       .\n.........`;
    expect([die.picture(), lines]).toEqual([picture, [picture]]);
  });

  test("above six sides it draws as it prints", () => {
    const lines = printed();
    new Die(7).draw();
    new Die(7).print();
    expect(lines).toEqual(["[1:7]", "[1:7]"]);
  });
});

describe("DuelDie", () => {
  test("is a Die, rolled when made, with no names", () => {
    const die = new DuelDie(8, scripted(7));
    expect(die).toBeInstanceOf(Die);
    expect([String(die), die.getComputername(), die.getUsername()]).toEqual(["[7:8]", undefined, undefined]);
  });

  test("made from names it has six sides", () => {
    const die = new DuelDie("aBc-1234", "美咲", scripted(2));
    expect([String(die), die.getComputername(), die.getUsername()]).toEqual(["[2:6]", "aBc-1234", "美咲"]);
  });

  test.each([
    "ab-1234",
    "abcd-1234",
    "abc1234",
    "abc-123",
    "abc-12345",
    "ábc-1234",
    "abc-١٢٣٤",
    "abc-1234\n",
    5,
  ])("%j is no computer name", (name) => {
    const die = new DuelDie("abc-1234", "Johny");
    expect(() => die.setComputername(name)).toThrow(/three letters, a dash and four digits/);
    expect(() => new DuelDie(name, "Johny")).toThrow(IllegalArgumentException);
    expect(die.getComputername()).toBe("abc-1234");
  });

  test.each(["", " \t", "\u3000", "\u00a0", "\u200b", "\u3164", "\u2800", undefined, 7])(
    "%j is no username",
    (name) => {
      const die = new DuelDie("abc-1234", "Johny");
      expect(() => die.setUsername(name)).toThrow(/not empty or blank/);
      expect(() => new DuelDie("abc-1234", name)).toThrow(IllegalArgumentException);
      expect(die.getUsername()).toBe("Johny");
    },
  );

  test.each([false, true])("says what was given and what is needed (frozen: %s)", (frozen) => {
    const die = new DuelDie(6, scripted(4));
    if (frozen) die.freeze();
    expect(() => die.setValue(7)).toThrow("The value must be a whole number from 1 to 6, not 7.");
    expect(() => die.setSide(1)).toThrow("Sides must be a whole number from 2 to 4294967296, not 1.");
    expect(() => new DuelDie(1, { onInvalid: () => {} })).toThrow(IllegalArgumentException);
    expect(String(die)).toBe("[4:6]");
  });

  test("fewer sides than the value reset it, or throw when frozen", () => {
    const die = new DuelDie(6, scripted(5));
    die.freeze();
    die.setValue(2);
    die.setSide(5);
    expect(() => die.setSide(4)).toThrow(IllegalArgumentException);
    expect(String(die)).toBe("[5:5]");
    die.unfreeze();
    die.setSide(4);
    expect(String(die)).toBe("[1:4]");
  });
});

describe("PairOfDice", () => {
  test("holds two dice and their sum", () => {
    const pair = new PairOfDice(8, scripted(8, 3));
    expect(pair.getSum()).toBe(2);
    expect([pair.roll(), pair.getValue1(), pair.getValue2(), pair.getSum()]).toEqual([11, 8, 3, 11]);
  });

  test("has just four methods, and throws on bad sides", () => {
    const methods = Object.getOwnPropertyNames(PairOfDice.prototype);
    expect(methods).toEqual(["constructor", "roll", "getValue1", "getValue2", "getSum"]);
    expect(() => new PairOfDice(1)).toThrow(IllegalArgumentException);
  });
});

test.each([
  ["Die", (sides, random) => new Die(sides, { random, onInvalid: () => {} })],
  ["throwing Die", (sides, random) => new Die(sides, { random, onInvalid: "throw" })],
  ["DuelDie", (sides, random) => new DuelDie(sides, { random })],
])("no sequence of calls leaves a %s's value outside its sides", (_, make) => {
  const call = fc.tuple(
    fc.constantFrom("roll", "setValue", "setSide", "freeze", "unfreeze"),
    fc.oneof({ arbitrary: fc.integer({ min: -1, max: 14 }), weight: 4 }, fc.anything()),
  );
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 12 }), fc.array(call, { size: "medium" }), (sides, calls) => {
      const die = make(sides, seededRandom(sides));
      for (const [method, argument] of calls) {
        const before = String(die);
        try {
          die[method]?.(argument);
        } catch (error) {
          expect([error.name, String(die)]).toEqual(["IllegalArgumentException", before]);
        }
        expect(Number.isInteger(die.getValue()) && die.getValue() >= 1).toBe(true);
        expect(die.getValue()).toBeLessThanOrEqual(die.getSide());
      }
    }),
  );
});

describe("bad options", () => {
  const MAKERS = [
    (options) => new Die(6, options),
    (options) => new DuelDie(6, options),
    (options) => new DuelDie("abc-1234", "Jo", options),
    (options) => new PairOfDice(6, options),
  ];

  test.each([[seededRandom(1)], [8], ["throw"], [true], [[1, 2]], [Math.random]])(
    "%o is not ignored in their place",
    (options) => {
      for (const make of MAKERS) expect(() => make(options)).toThrow(IllegalArgumentException);
    },
  );

  test("nor are options that come a place late", () => {
    expect(() => new DuelDie(6, undefined, scripted(1))).toThrow(/straight after its sides/);
  });

  test.each([[null], [false], [0], [{ random: null, colour: "red" }]])("%j asks for nothing", (options) => {
    for (const make of MAKERS) expect(make(options).roll()).toBeGreaterThan(0);
  });

  test.each([[Math.random], ["seed"], [0], [{}], [{ face: 3 }]])("%o is no random source", (random) => {
    for (const make of MAKERS)
      expect(refusal(() => make({ random }).roll()).message).toMatch(/face\(sides\)/);
  });

  test.each(["warn", false, {}])(
    "the onInvalid %j is refused when it is needed, and changes nothing",
    (onInvalid) => {
      expect(() => new Die(-1, { onInvalid })).toThrow(IllegalArgumentException);
      const die = new Die(6, { onInvalid });
      die.setValue(4);
      expect(refusal(() => die.setValue(7)).message).toMatch(/onInvalid is a function or "throw"/);
      expect(die.getValue()).toBe(4);
    },
  );

  test("a scripted source refuses bad sides, as the others do, and keeps its face", () => {
    const random = scriptedRandom([2]);
    for (const sides of [...NOT_WHOLE, 0, undefined])
      expect(refusal(() => random.face(sides)).code).toBe("INVALID");
    expect(random.face(6)).toBe(2);
    expect(refusal(() => scriptedRandom({ [Symbol.iterator]: () => 3 })).code).toBe("INVALID");
  });
});
