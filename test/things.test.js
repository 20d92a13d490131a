// The roller and the odds share these, so comparing the two cannot show a fault in them.
import fc from "fast-check";
import { expect, test } from "vitest";
import { roll } from "../src/index.js";
import { countOfThings, thingsOf } from "../src/rules/things.js";

const listed = (...source) =>
  [...thingsOf(...source)].map(({ items, copies }) => `${items.join("")}x${copies}`);

test.each([
  [["dice"], ["5x1", "3x1", "2x2"]],
  [["sets"], ["5x1", "3x1", "22x1"]],
  [["runs"], ["5x1", "32x1"]],
  [
    ["any", 3, 3],
    ["532x2", "522x1", "322x1"],
  ],
  [
    ["any", 0, 1],
    ["5x1", "3x1", "2x2", "x1"],
  ],
  [["any", 5, 9], []],
])("the things of %j in 2, 2, 3, 5", ([takes, ...sizes], things) => {
  expect(listed(takes, [2, 5, 2, 3], ...sizes)).toEqual(things);
});

test("picks are the subsets of the dice, from the most dice and then from the highest", () => {
  const size = fc.nat(8);
  fc.assert(
    fc.property(fc.array(fc.nat(4), { maxLength: 7 }), size, size, (dice, fewest, most) => {
      const subsets = dice
        .toSorted((a, b) => b - a)
        .reduce((some, die) => some.flatMap((each) => [each, each + die]), [""])
        .filter(({ length }) => length >= fewest && length <= most)
        .sort((a, b) => b.length - a.length || b.localeCompare(a));
      const wanted = [...new Set(subsets)].map(
        (pick) => `${pick}x${subsets.filter((each) => each === pick).length}`,
      );
      expect(listed("any", dice, fewest, most)).toEqual(wanted);
      expect(countOfThings("any", dice, fewest, most)).toEqual({
        different: wanted.length,
        all: subsets.length,
      });
    }),
    { numRuns: 300 },
  );
});

test("cards of one number are in the order of their symbols' code points", () => {
  // As UTF-16, the emoji would come before the full-width letter.
  expect(roll('{1 "😀", 1 "ｚ", 1 "z", 1}kh1count="😀"').total).toBe(1);
  expect(roll('{1 "😀", 1 "ｚ", 1 "z", 1}kl1count=""').total).toBe(1);
});
