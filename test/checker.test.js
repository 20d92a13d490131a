// What is known of a rule before any roll.
import { describe, expect, test } from "vitest";
import { odds, parse, roll } from "../src/index.js";
import { refusal } from "./support/refusal.js";

describe("a misfit is INVALID when it is read", () => {
  test.each([
    ['1d{1, "a"}', '"a"', "do not mix"],
    ['{2 "a", "b"}', '"b"', "do not mix"],
    ['let p = 2d{"a"}; cancel(p, 2d6)', "2d6", "do not mix"],
    ['let w = 2d{"a"}; {w, "b"}', "w", "Pools join"],
    ["define n() = 1d6; {(n()) of 1}", "n()", "cannot be rolled"],
    ['2d{"a", "b"}kh1', '2d{"a", "b"}kh1', "no highest"],
    ['2d{"a", "b"}min1', '2d{"a", "b"}min1', "no number"],
    ['2d{"a", "b"}!!="a"', '2d{"a", "b"}!!="a"', "no number"],
    ['2d{"a", "b"}ro1', '2d{"a", "b"}ro1', "by a symbol"],
    ['2d{1 "a", 2}count>"a"', '2d{1 "a", 2}count>"a"', "only by ="],
    ['2d{1 "a", 2}count="b"', '"b"', 'They have "a"'],
    ['2d{"a", "b"}count=""', '""', "is blank"],
    ['2d{"a, b"}count="a, b"', '"a, b"', "one symbol"],
    ['unique(2d{1 "a", 2}) count="a"', '"a"', "no face"],
    ['runs(2d{"a", "b"})', '2d{"a", "b"}', "with numbers"],
    ['{1 for r in runs of 2d{"a"}}', '2d{"a"}', "with numbers"],
    ['{s for s in sets of 2d{"a"}}', "s", "no sum"],
    ["{x for x in 5}", "5", "{1..5}"],
    ["draw 1 from 5", "5", "from a pool"],
    ['let c = 1d{1 "a"}; c == "a"', 'c == "a"', "Count a symbol"],
    ['let c = 1d{"a", "b"}; let taken = draw 1 from c; c == "a"', 'c == "a"', "do not mix"],
    ["1d6 on {1..3: 0, 3..6: 1}", "3..6: 1", "both hold 3"],
    ["1d6 on {4..: 0, ..4: 1}", "..4: 1", "both hold 4"],
    ["1d6 on {..2: 0, ..4: 1}", "..4: 1", "both hold 2"],
    ["1d6 on {else: 0, else: 1}", "else: 1", "same key"],
    ["1d6 on {6..1: 0}", "6..1: 0", "backward"],
    ['1d6 on {"a": 0}', '"a": 0', "looks up a number"],
    ['1d{"a"} on {1: 0}', "1: 0", "looks up a word"],
    ['1d{"sun", "rain"} on {"Sun": 1, else: 0}', '"Sun": 1', 'mean "sun"'],
    ['1d6 on {1: "a", else: 0}', "0", "do not mix"],
    ["let hp = 3d6; set hp = hp-1; hp kh1", "hp-1", "asks about"],
    ["let a = 3d6; let b = a; set a = 1; b kh1", "1", "asks about"],
    ['let w = "a"; set w = 1; w', "1", "holds a word"],
    ["let n = 0; repeat 2 times (given n == 0); n", "given n == 0", "own steps"],
    ["(let a = 1d6; given a > 1; a)", "given a > 1", "own steps"],
    ["define f() = (choose x from {1, 2}; x); f()", "choose x from {1, 2}", "Choose first"],
    ["given 1; choose x from {1, 2}; aim high x", "given 1", "both given and choose"],
    ["choose x from {1, 2} if 1d2 == x; aim high x", "1d2 == x", "cannot be rolled"],
    ["aim high 1; aim low 2", "aim low 2", "only one aim"],
    ["aim high 1; let a = 2; a", "let a = 2", "Only results"],
    ['aim high "a"', '"a"', "An aim is a number"],
  ])("%s", (text, part, cause) => {
    const { code, span, message } = refusal(() => parse(text));
    expect([code, text.slice(span.start, span.end)]).toEqual(["INVALID", part]);
    expect(message).toContain(cause);
  });

  test.each([
    ["{@x of 1}", "1d6"],
    ["@x", "let a = 1d6; a; given a > 3"],
    ["@x", "choose a from {1, 2}; aim high a"],
    ["draw 1 from @x", 5],
  ])("or when %s is given %j", (text, x) => {
    expect(refusal(() => roll(text, { variables: { x } })).code).toBe("INVALID");
  });
});

describe("a later set", () => {
  test.each([
    ["let hp = 2d2; repeat while hp>2 (set hp = hp-2); hp", "3/2"],
    ["let a = 2d2; let b = 2d2; repeat 2 times (let n = b>2; set b = a; set a = 1); b", "1"],
    ['let p = 0d6; let n = p count="x"; set p = {p + 1d{1 "x", 2}}; n + p count="x"', "1/2"],
    [
      'let s = 1d{"cold", "warm"}; let n = 0; repeat 2 times (set n = n+(s == "bold"); set s = "bold"); n',
      "1",
    ],
  ])("settles what an earlier step means: %s", (text, mean) => {
    expect(String(odds(text).mean)).toBe(mean);
  });

  test("does not hide a doubt that still holds", () => {
    expect(refusal(() => parse("let p = 3d6; let n = p>3; set p = 2d6; n")).code).toBe("AMBIGUOUS");
  });
});

test.each([
  ['draw 1 from {2 of "a", "b"}', "word"],
  ['draw 2 from {2 of "a", "b"}', "sum"],
  ['1d{"a", "b"}ro="a"', "word"],
  ['1d{"a", "b"}k="a"', "sum"],
  ['1d{1 "a", 2 "b"}', "sum"],
  ['1d6 on {1: "a", else: 1d{"b", "c"}}', "word"],
  ["1d6 on {1: 1d6 > 3, else: 1d6 > 4}", "check"],
])("the kind of %s is %s", (text, kind) => expect(parse(text).kind).toBe(kind));

test("a table of 5,000 words is within the limit on checking", () => {
  const rows = Array.from({ length: 5000 }, (_, index) => `${index + 1}: "w${index}"`);
  expect(roll(`1d5000 on {${rows.join(",")}}`, { random: { face: () => 4000 } }).word).toBe("w3999");
});
