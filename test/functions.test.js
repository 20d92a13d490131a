// A function's row holds all that it means. Rows that only this file adds show that nothing else needs to be told.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { add, combine, negate, order } from "../src/core/exact.js";
import { FUNCTIONS } from "../src/rules/functions/index.js";
import { ONE_POOL, TWO_POOLS } from "../src/rules/functions/row.js";
import { highestFirst, numberIn } from "../src/rules/items.js";

const ON_NUMBERS = {
  takes: "number",
  gives: "number",
  example: "1d6, 4",
  canFail: () => false,
  associative: false,
};
const BY_NUMBER = { matches: "numbers", takesWords: false };
const words = (name) => ({ noun: (...items) => `the ${name} of ${items.join(" and ")}` });
const numbers = (hand) => hand.map(numberIn);

const THROWAWAYS = {
  twice: { ...ON_NUMBERS, arity: [1, 1], words: { order: () => "do it twice" }, apply: (a) => add(a, a) },
  less: { ...ON_NUMBERS, arity: [2, Infinity], words: words("less"), apply: (a, b) => add(a, negate(b)) },
  over: {
    ...ON_NUMBERS,
    arity: [2, 2],
    words: words("over"),
    canFail: ([, divisor]) => !divisor,
    apply: (a, b, span) => combine(a, "/", b, span),
  },
  squares: {
    ...ONE_POOL,
    ...BY_NUMBER,
    gives: "number",
    additive: true,
    words: words("squares"),
    apply: (hand) => numbers(hand).reduce((sum, each) => sum + each * each, 0),
  },
  gap: {
    ...TWO_POOLS,
    ...BY_NUMBER,
    gives: "number",
    additive: false,
    words: words("gap"),
    apply: (hand, others) => Math.max(0, ...numbers(hand)) - Math.max(0, ...numbers(others)),
  },
  middle: {
    ...ONE_POOL,
    gives: "pool",
    matches: "faces",
    takesWords: false,
    holds: "faces",
    words: words("middle"),
    apply: (hand) => highestFirst(hand).slice(1, -1),
  },
};
Object.assign(FUNCTIONS, THROWAWAYS);
const { explain, odds, parse } = await import("../src/index.js");
const { everyRoll } = await import("./support/every-roll.js");
const { attempt, refusal } = await import("./support/refusal.js");

describe("a new row alone", () => {
  test.each([
    "twice(1d6)",
    "twice(1d200) > 150",
    "less(1d6, 1d4, 1d3)",
    "less(1d200, 7) > 150",
    "let a = 1d4; less(a, 1d6, a)",
    "let a = 1d3-1; if a == 0 then 0 else over(1d4, a)",
    "squares(3d4)",
    "squares(1d300) > 100",
    "let p = 2d4; let q = 1d6; squares({p + q}) + p kh1",
    'squares(draw 2 from {1..3 "a", 1..3 "b"})',
    "gap(2d4, 2d3)",
    "let p = 3d4; gap(p, p kl1)",
    "middle(4d4)",
    'middle(4d{1..2 "a", 1..2 "b"}) count="a"',
    "let p = 4d3; sets(middle(p)) kh1 + p",
  ])("gives %s the odds of its rolls, and words", (text) => {
    const found = odds(text);
    const chances = found.outcomes.map(({ value }) => [value, found.chanceOf(value)]);
    expect(new Map(chances)).toEqual(everyRoll(text).chances);
    const name = Object.keys(THROWAWAYS).find((each) => text.includes(each));
    expect(String(parse(text))).toContain(name);
    expect(explain(text)).toContain(name);
  });

  test("is refused where it can fail, even if nothing reads it", () => {
    expect(refusal(() => odds("let a = over(1d4, 1d2-1); 1d6")).code).toBe("INVALID");
  });
});

const rows = Object.entries(FUNCTIONS);
const small = fc.integer({ min: -4, max: 4 });

test.each(rows.filter(([, row]) => row.takes === "number"))(
  "what the row of %s says of it is true",
  (_, row) => {
    fc.assert(
      fc.property(small, small, small, (a, b, c) => {
        const given = [a, b].slice(0, row.arity[0]);
        const found = attempt(() => row.apply(a, b));
        if (found instanceof Error) return [given, given.map(() => undefined)].every(row.canFail);
        if (row.picks) expect(found).toBe(row.picks === "highest" ? Math.max(a, b) : Math.min(a, b));
        if (row.associative) expect(order(row.apply(found, c), row.apply(row.apply(c, b), a))).toBe(0);
      }),
    );
  },
);
