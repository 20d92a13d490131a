import fc from "fast-check";
import { expect, test } from "vitest";
import { DiceError, reroll, roll, rollAll, seededRandom } from "../src/index.js";
import { endlessFormulas, finiteFormulas, variables } from "./support/formulas.js";
import { attempt, refusal } from "./support/refusal.js";
import { endlessGames, finiteGames, gamesWithChoices, poolRules, ruleVariables } from "./support/rules.js";

const stored = (rolls) => JSON.parse(JSON.stringify(rolls));
const facesOf = ({ dice }) => dice.map(({ face }) => face);
const ATTACK = "let a = 1d20; hit: a >= 10; damage: if a == 20 then 2d8 else if a >= 10 then 1d8 else 0";

test.each([
  ["keeps the other dice", "4d6kh3+1d4", [3, 1, 5, 2, 4], [1], [6], [3, 6, 5, 2, 4]],
  ["draws in the order of the roll", "3d6", [1, 2, 3], [2, 0, 2], [5, 6], [5, 2, 6]],
  ["loses the extra die of an explosion that is gone", "2d6!+1d6", [6, 6, 2, 3, 4], [0], [1], [1, 6, 3, 4]],
  ["draws for a new explosion", "2d6!+1d6", [1, 6, 3, 4], [0], [6, 5], [6, 6, 5, 3, 4]],
  ["can throw an extra die", "2d6!!", [6, 6, 2, 3], [2], [6, 1], [6, 6, 6, 1, 3]],
  ["follows a die that the rule rerolled", "2d6ro1", [1, 1, 2, 3], [0], [4], [4, 1, 3]],
  ["takes indexes after a sort", "3d6sd", [2, 5, 3], [0], [1], [3, 2, 1]],
  ["knows whose extra a sorted die is", "2d6!>=5s", [6, 5, 1, 2], [3], [3], [2, 3, 5]],
  ["keeps a pool's dice when its count grows", "(1d4)d6", [2, 5, 6], [0], [3, 1], [3, 5, 6, 1]],
  [
    "keeps each repeat's own dice",
    "2 times if 1d20 > 9 then 1d8 else 0",
    [3, 15, 7],
    [0],
    [12, 2],
    [12, 2, 15, 7],
  ],
  ["draws a die whose size has changed", "1d(1d4+4)", [1, 5], [0], [4, 8], [4, 8]],
  [
    "keeps each round's dice",
    "let n = 0; repeat (set n = n+1d6) until n > 6; n",
    [5, 4],
    [0],
    [1, 3],
    [1, 4, 3],
  ],
  ["throws again until a condition holds", "let p = 2d6; given p > 6; p", [1, 1, 5, 4], [0], [1, 3], [3, 4]],
  ["keeps the other cards", "draw 3 from {1..9}", [2, 5, 7], [0], [9], [9, 5, 7]],
])("a reroll %s", (_, text, faces, indexes, more, expected) => {
  const first = roll(text, { faces });
  for (const each of [first, stored(first)])
    expect(facesOf(reroll(each, indexes, { faces: more }))).toEqual(expected);
  expect(first.toJSON()).toEqual(roll(text, { faces }).toJSON());
});

test("results that share a die change together, and later ones add their own indexes", () => {
  const rolls = stored(rollAll(ATTACK, { faces: [12, 5] }));
  const totals = (indexes, faces) => reroll(rolls, indexes, { faces }).map(({ total }) => total);
  expect([totals([0], [15]), totals([0], [3]), totals([0], [20, 1, 2]), totals([1], [8])]).toEqual([
    [1, 5],
    [0, 0],
    [1, 3],
    [1, 8],
  ]);
  expect(reroll(rolls[1], [1], { faces: [2] })).toMatchObject({ name: "damage", total: 2 });
});

test("a new card is any but those that are kept, each as likely", () => {
  const hands = rollAll("let deck = {1..5}; a: draw 2 from deck; b: draw 1 from deck", { faces: [1, 2, 3] });
  const drawn = [1, 2, 3].map((side) => {
    const face = (sides) => (sides === 3 ? side : 0);
    return facesOf(reroll(hands, [0], { random: { face } })[1]);
  });
  expect(drawn).toEqual([
    [1, 2, 3],
    [4, 2, 3],
    [5, 2, 3],
  ]);
});

test("variables keep the values that they had, and one that was not reached can be given", () => {
  const text = "if 1d20+@skill.aim[x] >= 10 then @weapon+@{a b} else @other";
  const first = stored(
    roll(text, { variables: { skill: { aim: 2 }, weapon: "1d8+@str", str: 1, "a b": 0.5 }, faces: [9, 4] }),
  );
  expect(reroll(first, [1], { faces: [7], variables: { str: 99 } }).total).toBe(8.5);
  expect(reroll(first, [0], { faces: [1], variables: { other: -1 } }).total).toBe(-1);
});

test("a pick stays while it is offered, and a new choice needs choose", () => {
  const text = "choose x from 2d6; x";
  const first = stored(roll(text, { faces: [2, 5], choose: () => 1 }));
  expect(reroll(first, [1], { faces: [1] }).total).toBe(2);
  expect(refusal(() => reroll(first, [0], { faces: [3] })).code).toBe("INVALID");
  expect(reroll(first, [0], { faces: [3], choose: () => 0 }).total).toBe(5);
});

test("a roll of the first release, which has no working, can be rerolled", () => {
  const { formula, kind, total, dice } = roll("2d6kh1+1 # old", { faces: [2, 5] });
  expect(String(reroll({ formula, kind, total, dice }, [0], { faces: [6] }))).toBe(
    "2d6kh1+1: [6, 5 dropped] + 1 = 7 # old",
  );
});

test("bad indexes and damaged rolls are INVALID", () => {
  const first = stored(roll("2d6!", { faces: [6, 2, 3] }));
  for (const [each, indexes] of [
    ...[[3], [-1], [0.5], ["0"], 0, undefined].map((indexes) => [first, indexes]),
    [{ ...first, total: 12 }, [0]],
    [{ ...first, formula: "2d8!" }, [0]],
    [[first, first], [0]],
    [[], []],
    ["2d6", [0]],
  ])
    expect(refusal(() => reroll(each, indexes)).code).toBe("INVALID");
});

test("a reroll of no dice is the same roll, for any rule", () => {
  const texts = fc.oneof(
    finiteFormulas,
    endlessFormulas,
    finiteGames,
    endlessGames,
    gamesWithChoices,
    poolRules,
  );
  let dice = 0;
  fc.assert(
    fc.property(texts, (text) => {
      const options = { variables: { ...variables, ...ruleVariables }, random: seededRandom(text) };
      const rolls = attempt(() =>
        rollAll(text, { ...options, choose: ({ options }) => options.length >> 1 }),
      );
      if (rolls instanceof DiceError) return;
      dice += rolls[0].dice.length;
      const shown = ({ total, dice }) => ({ total, dice });
      const again = reroll(stored(rolls), [], { ...options, choose: () => 0 });
      expect(again.map(shown)).toEqual(rolls.map(shown));
    }),
    { numRuns: 500 * Number(process.env.FC_RUNS ?? 1) },
  );
  expect(dice).toBeGreaterThan(1000);
});
