import { describe, expect, test } from "vitest";
import { advantage } from "../src/games/advantage.js";
import {
  critical,
  explain,
  formatRoll,
  notes,
  odds,
  oddsAll,
  parse,
  roll,
  rollAll,
  seededRandom,
  simulate,
} from "../src/index.js";
import { parseRecipes } from "../src/notation/recipes/recipes.js";
import { refusal } from "./support/refusal.js";

const recipes = parseRecipes(`# the server's own
define swing(bonus) = 1d20+bonus   # to hit
define twice(bonus) = swing(bonus)+swing(bonus)
define fireball(level) = (5+level)d6
define share(n) = 1d6/n
define sneak() = (@rogue)d6
define mood() = 1d{"calm", "angry"}
define tens(p) = p>=10
define rolledTwice() = if 2d6 >= 10 then 2 else if 2d6 >= 7 then 1 else 0
define attack(bonus) = (
  let a = 1d20
  hit: a+bonus
  damage: if a == 20 then 2d6 else 1d6
)`);

const printed = (text) => String(parse(text, { recipes }));
const faultIn = (text, options) => {
  const { code, message, span, suggestions } = refusal(() => rollAll(text, { recipes, ...options }));
  return { code, message, at: text.slice(span.start, span.end), suggestions };
};
const shown = (rolls) => rolls.map(({ name, total, word }) => [name, total, word]);

describe("shared recipes", () => {
  test.each([
    ["1d20+5", "1d20+5"],
    ["fireball(3)", "define fireball(level) = (5+level)d6; fireball(3)"],
    [
      "twice(1)",
      "define swing(bonus) = 1d20+bonus\ndefine twice(bonus) = swing(bonus)+swing(bonus)\ntwice(1)",
    ],
    ["3#swing(2)", "define swing(bonus) = 1d20+bonus; 3 times swing(2)"],
    ["swing(1), swing(2)", "define swing(bonus) = 1d20+bonus; swing(1); swing(2)"],
    ["1d20 # I swing\nhard", "1d20 # I swing\nhard"],
    ["1d4 # first\nswing(1)", "define swing(bonus) = 1d20+bonus\n1d4 # first\nswing(1)"],
    ["let swing = 1d4; swing", "let swing = 1d4; swing"],
    ["let swing = swing(1); swing", "define swing_2(bonus) = 1d20+bonus; let swing = swing_2(1); swing"],
    ["let bonus = 2; swing(bonus)", "define swing(bonus) = 1d20+bonus; let bonus = 2; swing(bonus)"],
  ])("%j stands alone as %j", (text, alone) => {
    expect(printed(text)).toBe(alone);
    expect(String(parse(alone))).toBe(alone);
  });

  test.each([
    "twice(2)",
    'if 1d2 == 1 then "tired" else mood()',
    "attack(5); attack(3)",
    "define swing(b) = twice(b)+1; swing(1)",
  ])("a stored roll of %j can be made again from its formula", (text) => {
    for (const seed of [1, 2, 3, 4]) {
      const rolls = rollAll(text, { recipes, random: seededRandom(seed) });
      expect(shown(rollAll(rolls[0].formula, { random: seededRandom(seed) }))).toEqual(shown(rolls));
    }
  });

  test("every reader of a text takes them", () => {
    expect(String(odds("fireball(3)", { recipes }).mean)).toBe("28");
    expect(simulate("swing(100) > 100", { recipes, trials: 10 }).outcomes).toMatchObject([{ value: 1 }]);
    expect(explain("fireball(3)", { recipes })).toContain("fireball");
    expect(String(odds(critical("fireball(3)", { recipes })).mean)).toBe("56");
    expect(String(odds(advantage("swing(0)", { recipes })).mean)).toBe("553/40");
    expect(roll("swing(2) adv", { recipes, chat: true, faces: [3, 9] }).total).toBe(11);
    expect(roll("@a+1", { recipes, variables: { a: "swing(2)" }, faces: [7] }).total).toBe(10);
    expect(roll("2d6r<2", { recipes, dialect: "roll20", faces: [3, 4] }).total).toBe(7);
  });

  test("a text has only the variables of the recipes that it calls, and none of their notes", () => {
    expect(parse("swing(@str)", { recipes }).variables).toEqual(["str"]);
    expect(parse("sneak()", { recipes }).variables).toEqual(["rogue"]);
    expect(String(odds("sneak()", { recipes, variables: { rogue: "1d3" } }).mean)).toBe("7");
    expect(notes("rolledTwice()", { recipes })).toEqual([]);
  });

  test.each([
    ["1+share(0)", "share(0)", /^In share: .*zero/],
    ['1+twice("a")', 'twice("a")', /^In swing: This is a word/],
    ["1+tens(5d10)", "tens(5d10)", /^In tens: This could count dice/],
    ["1+sneak()", "sneak()", /^In sneak: .*@rogue has no value/],
    ["1+swing(1, 2)", "swing(1, 2)", /called as swing\(bonus\)/],
    ["swing(1)+1d6r1", "r", /Foundry and Roll20/],
  ])("the fault in %j is shown at %j", (text, at, message) => {
    expect(faultIn(text)).toMatchObject({ at, message: expect.stringMatching(message) });
    expect(refusal(() => odds(text, { recipes })).span).toEqual({
      start: text.lastIndexOf(at),
      end: text.lastIndexOf(at) + at.length,
    });
  });

  test("a suggestion is a message, and may call them", () => {
    expect(faultIn("firebal(3)").suggestions).toEqual([{ text: "fireball(3)" }]);
    expect(faultIn("swing(1)+1d6r1").suggestions[0]).toEqual({ text: "swing(1)+1d6ro1" });
  });

  test("one text is read anew for each set of recipes", () => {
    const sets = [1, 2].map((number) => parseRecipes(`define f() = ${number}`));
    for (let round = 0; round < 200; round++)
      for (const [index, set] of sets.entries()) expect(roll("f()", { recipes: set }).total).toBe(index + 1);
    expect(refusal(() => roll("f()")).code).toBe("INVALID");
  });

  test("they print as text that reads as the same recipes", () => {
    expect(recipes.names.slice(0, 2)).toEqual(["swing", "twice"]);
    expect(String(parseRecipes(JSON.parse(JSON.stringify(recipes))))).toBe(String(recipes));
    expect(parseRecipes("\ufeff# none yet\r\n").names).toEqual([]);
  });

  test.each([
    ["define f() = 1\nlet a = 2", "let"],
    ["define f() = 1\n1d6", "1"],
    ['define f() = 1+"a"', '"a"'],
    ['define f() = (a: 1+"a"; b: 2)', '"a"'],
    ["define f() = 1; define F() = 2", "F"],
  ])("parseRecipes refuses %j at %j", (text, at) => {
    const { span } = refusal(() => parseRecipes(text));
    expect(text.slice(span.start, span.end)).toBe(at);
  });

  test("bad arguments are named", () => {
    expect(refusal(() => parseRecipes(3)).message).toContain("text");
    expect(refusal(() => roll("1d6", { recipes: "define f() = 1" })).message).toContain("parseRecipes");
    expect(refusal(() => parseRecipes("define f() = 1d6r1")).suggestions[0].text).toBe("define f() = 1d6ro1");
  });
});

describe("a recipe with named results", () => {
  test("gives each of them from one roll", () => {
    const rolls = rollAll("attack(5) # goblin", { recipes, faces: [20, 3, 4] });
    expect(rolls).toMatchObject([
      { name: "hit", total: 25 },
      { name: "damage", total: 7, comment: "goblin" },
    ]);
    expect(formatRoll(JSON.parse(JSON.stringify(rolls[0])))).toContain("25");
    expect(oddsAll("attack(1d4)", { recipes }).map(({ mean }) => String(mean))).toEqual(["13", "147/40"]);
  });

  test("is rolled anew at each call, whose results are numbered", () => {
    const rolls = rollAll("let a = 1; attack(a), attack(3)", { recipes, faces: [10, 2, 11, 6] });
    expect(rolls.map(({ name, total }) => `${name} ${total}`)).toEqual([
      "hit 11",
      "damage 2",
      "hit 2 14",
      "damage 2 6",
    ]);
    const both = advantage("let a = 1; attack(a); attack(3)", { recipes });
    expect(rollAll(String(both), { faces: [1, 10, 2, 11, 6] }).map(({ total }) => total)).toEqual([
      11, 2, 14, 6,
    ]);
  });

  test("may be called by another, as a step", () => {
    const arms = parseRecipes(`${recipes}
      define sword() = attack(7)
      define turn(n) = (let b = n+1; sword(); attack(b); shield: 1d4)`);
    const rolls = rollAll("turn(1)", { recipes: arms, faces: [10, 2, 11, 6, 3] });
    expect(rolls.map(({ name, total }) => `${name} ${total}`).join()).toBe(
      "hit 17,damage 2,hit 2 13,damage 2 6,shield 3",
    );
    expect(rolls[0].call).toBe("turn(1)");
    expect(shown(rollAll(rolls[0].formula, { faces: [10, 2, 11, 6, 3] }))).toEqual(shown(rolls));
  });

  test("cannot multiply the work of reading", () => {
    const chain = (length, body) =>
      Array.from({ length }, (_, n) => `define f${n + 1}x() = ${body(`f${n}x()`)}`).join("\n");
    const first = "define f0x() = (a: 1)\n";
    expect(refusal(() => parseRecipes(first + chain(40, (call) => `(${call}; ${call})`))).code).toBe("LIMIT");
    expect(refusal(() => parse(`${first}${chain(2000, (call) => call)}\nf2000x()`)).code).toBe("LIMIT");
  });

  test("may be a text's own, and is printed as it was written", () => {
    const text = 'define pair(n) = (x: 1d(n); "y z": n); pair(2)';
    expect(String(parse(text))).toBe(text);
    expect(parse("define pair(n) = (x: 1d(n), y: n)\npair(2)").results.map(({ name }) => name)).toEqual([
      "x",
      "y",
    ]);
  });

  test.each([
    ["attack(1)+2", "attack(1)"],
    ["let a = attack(1); a", "attack(1)"],
    ["2#attack(1)", "attack(1)"],
    ["first: attack(1)", "attack(1)"],
    ["define f() = (a: 1; 2); f()", "2"],
    ["define f() = (a: 1; let b = 2); f()", "let b = 2"],
    ["define f() = (a: 1; a: 2); f()", "a"],
    ["define f() = (given 1; a: 2); f()", "given 1"],
    ["(define f() = (a: 1); 2)", "define f() = (a: 1)"],
  ])("%j is refused at %j", (text, at) => expect(faultIn(text).at).toBe(at));
});
