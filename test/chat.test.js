import { describe, expect, test } from "vitest";
import * as library from "../src/index.js";
import { refusal } from "./support/refusal.js";

const { critical, explain, notes, odds, parse, roll, rollAsync, simulate } = library;
const chat = true;

describe("words after a whole formula are its comment", () => {
  test.each([
    ["1d20+5 stealth", "1d20+5 # stealth"],
    ["4d6 kh3, Ann's strength", "4d6kh3 # Ann's strength"],
    ["1d20+5 2nd attack\non the orc", "1d20+5 # 2nd attack on the orc"],
    ["1d20 and then I run", "1d20 # and then I run"],
    ["1d20 max damage", "1d20 # max damage"],
    ["1d20 hit-and-run, and/or flee", "1d20 # hit-and-run, and/or flee"],
    ["4d6 u ready?", "4d6 # u ready?"],
    ["1d20 adventure, no advantage", "1d20 # adventure, no advantage"],
    ["1d20 stealth # 2d6 adv", "1d20 # stealth # 2d6 adv"],
    ["1d20 # adv", "1d20 # adv"],
    ["1d20 I take advantage of him", "1d20 # I take advantage of him"],
    ["1d20 I don't have advantage", "1d20 # I don't have advantage"],
    ["1d20 attack(s) - I drop one torch", "1d20 # attack(s) - I drop one torch"],
    ["let a = 1d20; a+5 >= 15 sneak", "let a = 1d20\na+5 >= 15 # sneak"],
  ])("%j", (text, wanted) => expect(String(parse(text, { chat }))).toBe(wanted));

  test("only in chat", () => expect(refusal(() => parse("1d20+5 stealth")).code).toBe("SYNTAX"));
});

describe("adv and dis act", () => {
  test.each([
    ["1d20+5 stealth adv", "2d20kh1+5 # stealth"],
    ["1d20+5 with Disadvantage", "2d20kl1+5"],
    ["1d20+5 (adv) to hit", "2d20kh1+5 # to hit"],
    ["１ｄ２０＋５　隠密 ADV", "2d20kh1+5 # 隠密"],
    ["1d20 adv dis", "1d20"],
    ["3#1d20+5 attacks adv", "3 times 2d20kh1+5 # attacks"],
    ["define f() = 1d20; f() adv", "define f() = 2d20kh1; f()"],
  ])("%j", (text, wanted) => expect(String(parse(text, { chat }))).toBe(wanted));

  test.each(["roll20", "foundry", "avrae"])("in %s", (dialect) => {
    expect(String(parse("1d20+5 stealth adv", { chat, dialect }))).toBe("2d20kh1+5 # stealth");
    expect(refusal(() => parse("1d20 to hit 1d8", { chat, dialect })).code).toBe("SYNTAX");
  });

  test("through a variable", () => {
    const variables = { attack: "1d20+@str", str: 3 };
    const { formula, total } = roll("@attack adv", { chat, variables, faces: [4, 17] });
    expect([formula, total]).toEqual(["2d20kh1+@str", 20]);
  });

  test("through a shared recipe, whose other calls stay as they were", () => {
    const recipes = library.parseRecipes(
      "define attack(b) = (let a = 1d20; hit: a+b; damage: 1d8)\ndefine save() = 1d20",
    );
    const totals = (text, faces) => library.rollAll(text, { chat, recipes, faces }).map(({ total }) => total);
    expect(totals("attack(5) on the orc adv", [3, 11, 4])).toEqual([16, 4]);
    expect(totals("save()-save() dis", [9, 5, 2])).toEqual([3]);
    expect(String(odds(String(parse("save() adv", { chat, recipes }))).mean)).toBe("553/40");
  });

  test("and leave the text that was read without them alone", () => {
    for (let time = 0; time < 200; time++) roll("1d20+5 adv", { chat });
    expect(roll("1d20+5", { faces: [1] }).total).toBe(6);
  });
});

describe("what would change the roll is refused, never dropped", () => {
  test.each([
    ["1d20+5 to hit 1d8+3 damage", "1d8"],
    ["1d20 adv +5", "+"],
    ["1d20 stealth ×2", "×"],
    ["1d20 stealth -2", "-2"],
    ["1d20 stealth\n2W6", "2W6"],
    ["4d6 stats kh3", "kh3"],
    ["4d6 drop lowest", "drop lowest"],
    ["1d20 plus 15", "plus 15"],
    ["2d6 fire adv", "adv"],
    ["1d20 5", "5"],
    ["1d20+5 and then fireball(3)", "fireball(3)"],
    ["2 times firebal", "firebal"],
    ["1d20 stealth # quietly\ndamage: 2d6", "2d6"],
    ["1d20 stealth -str", "-str"],
    ["1d20 plus str", "plus str"],
    ["4d6 keep three", "keep three"],
    ["2d6 ro 1", "ro 1"],
    ["1d20 minimum 10", "minimum 10"],
    ["8d6 halved", "halved"],
    ["10d10 t6", "t"],
    ["1d20 - str", "str"],
    ["1d8damage", "damage"],
    ["1d20 >= 15 and b", "b"],
    ["let attack = 1d20; attack; atack", "atack"],
    ["let attack = 1d20\nattack\natack", "atack"],
  ])("%j, at %j", (text, part) => {
    const { span } = refusal(() => parse(text, { chat }));
    expect(text.slice(span.start, span.end)).toBe(part);
  });
});

test("a repeat that is refused is not taken for a number and a comment", () => {
  const recipes = library.parseRecipes("define attack(b) = (hit: 1d20+b; damage: 1d8)");
  expect(refusal(() => parse("2 times attack(5)", { chat, recipes })).message).toMatch(/a step by itself/);
});

test("spans are those of the message, and suggestions keep its words", () => {
  const { span, suggestions } = refusal(() =>
    roll("1d20+@levl sneak adv", { chat, variables: { level: 1 } }),
  );
  expect([span, suggestions]).toEqual([{ start: 5, end: 10 }, [{ text: "1d20+@level sneak adv" }]]);
  expect(refusal(() => parse("2d6>=7 go team", { chat })).suggestions).toEqual([
    { text: "2d6 >= 7 go team" },
  ]);
  expect(notes("1d8+1d10k1 axe", { chat })[0].suggestions).toEqual([{ text: "{1d8+1d10}kh1 axe" }]);
});

test("every function that reads a text takes it", async () => {
  const text = "1d20 luck adv";
  expect(String(odds(text, { chat }).mean)).toBe("553/40");
  expect(explain(text, { chat })).toContain("Comment: luck");
  expect(simulate(text, { chat, trials: 2 }).trials).toBe(2);
  expect((await rollAsync(text, { chat, ask: () => [3, 9] })).total).toBe(9);
  expect(String(critical("2d6 fire", { chat }))).toBe("4d6 # fire");
  for (const all of [library.rollAll, library.oddsAll, library.simulateAll])
    expect(all(text, { chat, trials: 2 })).toHaveLength(1);
});
