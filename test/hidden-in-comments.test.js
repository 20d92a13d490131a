import { expect, test } from "vitest";
import { notes, odds, parse } from "../src/index.js";

test("a repeat may be of a repeat", () => {
  expect(String(odds("2#6#1d6").mean)).toBe("42");
  expect(String(parse("2#6#table"))).toBe("2 # 6#table");
});

test.each([
  ["(2)#1d6", "(2) times 1d6"],
  ["(1d4+1)#1d6", "(1d4+1) times 1d6"],
  ["@n#5+1d20", "@n times 5+1d20"],
  ["3 # 5+1d20", "3 times 5+1d20"],
  ["1d20+5 # attack\nfire damage: 2d6", '1d20+5; # attack\n"fire damage": 2d6'],
  ["1d20+5 # attack\ndamage = 2d6", '1d20+5; # attack\n"damage": 2d6'],
  ["1d20+5 # attack\ndamage: @dmg", "1d20+5; # attack\ndamage: @dmg"],
  ["1d20+5 # attack; 2d6 # damage", "1d20+5 # attack\n2d6 # damage"],
  ["1d20+5 # attack; damage: 2d6+3", "1d20+5 # attack\ndamage: 2d6+3"],
])("%j gets a note that offers %j", (text, mended) => {
  expect(notes(text).map(({ suggestions }) => suggestions)).toEqual([[{ text: mended }]]);
  expect(notes(mended)).toEqual([]);
});

test.each(["1d20 # lockpick; 2d6 gold if it opens", "(1d20+5) # 2d6 on a hit", "3 # goblins"])(
  "%j gets none",
  (text) => expect(notes(text)).toEqual([]),
);
