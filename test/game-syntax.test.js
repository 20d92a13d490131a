import { describe, expect, onTestFinished, test } from "vitest";
import { critical, parse, roll } from "../src/index.js";
import { SOFT_KEYWORDS } from "../src/notation/names.js";
import { FUNCTIONS } from "../src/rules/functions/index.js";
import { refusal } from "./support/refusal.js";

const printed = (text) => String(parse(text));

describe("the syntax of games", () => {
  test.each([
    'let n = 3; {-n..n "a", n of (n+1), -1 "b", @a of @b..9}',
    '3d{6 of "miss", 2 of "hit"}ro="miss"count="hit"',
    '2d6+1 on {..6: "miss", 7..9: "weak", 10..: "strong"} == "miss"',
    "(1d6 on {-2..-1: 1, 0.5: 2, else: 3 times 1d4})+1",
    "{if x > 3 then 1 else 0 for x in 3d6 if x != 1}kh1",
    "{{x+y for y in runs of 3d6} for x in any 1..2 of 3d6}",
    "{d for d in 3d6}+{w6 for w6 in sets of 4d6}",
    "let deck = {1..5}; let hand = draw (1d2+1) from deck; draw 1 from (deck kh2)",
    "define deal() = (let deck = {1..5}; draw 2 from deck); deal()",
    "let n = 0; repeat (let m = 1d4; m) times (set n = n+1); n",
    "let n = 0; repeat while n < 3 (let m = 1; set m = 2; set n = n+m); n",
    "let n = 0; repeat for x in 3d6 if x > 2 (set n = n+x); n",
    "let n = 0; repeat (let r = 1d2) until (let r = r+1; r > 2); n",
    "let n = 0; if n then () else if 1 then (set n = 1) else (set n = 2); n",
    "if 1d2 == 1 then (let a = 1d6; a*a)+1 else 0",
    "let a = 1d6; given a > 1; a",
    'choose move from {"a", "b"}; aim low move == "a"',
    "choose high from any of 2d6 if high > 0 or 1; aim high high; size(high)",
  ])("prints %s as it is", (text) => expect(printed(text)).toBe(text));

  test.each([
    [
      "1d3 on {\n 0: 5\n -1: 1d4 # low\n +1: if 1 then 2 else 3\n else: 2,\n}",
      "1d3 on {0: 5, -1: 1d4, 1: if 1 then 2 else 3, else: 2} # low",
    ],
    ["1D{ “b” , 2 OF “a” }", '1d{"b", 2 of "a"}'],
    ['{\r\n  2 of "a",\r\n  3 of "b",\r\n}', '{2 of "a", 3 of "b"}'],
    ["1d{(1), 2}", "1d{1,2}"],
    ["{X # for y in z }\n for x in 2d6}", "{x for x in 2d6} # for y in z }"],
    ["{3#good for x in y\n, 2}", "{3, 2} # good for x in y"],
    ["{2#x for x in 3d6}", "{2 times x for x in 3d6}"],
    ["let p = {1..5}; draw 2 from (p)", "let p = {1..5}; draw 2 from {p}"],
    ["(draw 2 from {1..5})kh1", "{(draw 2 from {1..5})}kh1"],
    ["{1..6}min3", "{{1..6}}min3"],
    ["choose x from {1,2}\nif x == 1 then 1 else 2", "choose x from {1, 2}; if x == 1 then 1 else 2"],
    [
      "let a = 0\nif 1 then (set a = 2)\nelse (set a = 3)\n-a",
      "let a = 0; if 1 then (set a = 2) else (set a = 3); -a",
    ],
  ])("reads %j as %j", (text, canonical) => {
    expect([printed(text), printed(canonical)]).toEqual([canonical, canonical]);
  });

  test.each([
    ["1d{1-6}", "1d{1..6}"],
    ["{1...3}", "{1..3}"],
    ["{3 of 1d6}", "{3 times 1d6}"],
    ["let n = 3; 1d{1..n-1}", "let n = 3; 1d{1..(n-1)}"],
    ['1d{"a", "b",}', '1d{"a", "b"}'],
    ['1d{\n2 of "a"\n"b"\n3 of "c"}', '1d{\n2 of "a",\n"b",\n3 of "c"}'],
    ['1d100 on {01-60: "a", 61-00: "b"}', '1d100 on {1..60: "a", 61..100: "b"}'],
    ['2d6 on {6-: "a", 7+: "b"}', '2d6 on {..6: "a", 7..: "b"}'],
    ["1d6 on {1: 1, else: 3}+2", "(1d6 on {1: 1, else: 3})+2"],
    ["draw 2 from {1..5}kh1", "(draw 2 from {1..5})kh1"],
    ['draw 1 from {"a", "b"} == "a"', '(draw 1 from {"a", "b"}) == "a"'],
    ["let a = 0; while a < 3 (set a = a+1d2); a", "let a = 0; repeat while a < 3 (set a = a+1d2); a"],
  ])("mends %j as %j", (text, mend) =>
    expect(refusal(() => parse(text)).suggestions[0]).toEqual({ text: mend }),
  );

  test.each([
    ["1d6\non {1: 2}", "on", "on the line"],
    ["1d6 on {1: 1; 2: 2}", ";", "commas or new lines"],
    ["{x for x in 3d6\nif x > 2}", "if", "on the line"],
    ["{y for y in y}", "y", "its own source"],
    ["let x = 1; {x for x in 3d6}", "x", "already a name"],
    ["{x for x in 2d6}+x", "x", "ended with"],
    ["{1..(1d6)}", "1d6", "no dice"],
    ["{-2 of 1}", "-2", "no sign"],
    ["let p = {1..5}; 3 times draw 1 from p", "draw 1 from p", "whole value"],
    ["let p = {1..5}; let a = (let b = draw 1 from p; b); p", "p", "set inside brackets"],
    ["let a = 0; {(set a = 1; x) for x in 2d6}", "a", "again and again"],
    ["let a = 0; repeat while (set a = 1; 0) (); 1", "a", "again and again"],
    ["let a = 0; if 1 then (set a = 2; 5) else 1; a", "a", "set inside brackets"],
    ["let a = 0; if 1 then set a = 2; a", "set", "round brackets"],
    ["let a = 0; if 1 then (set a = 2) else 3", "3", "only steps"],
    ["let a = 0; repeat (let r = 1d2) until r; r", "r", "ended with"],
    ["let on = 1; 1d6 on {else: 2}", "on", "your own name"],
  ])("refuses %j at %j", (text, at, cause) => {
    const { span, message } = refusal(() => parse(text));
    expect([text.slice(span.start, span.end), message]).toEqual([at, expect.stringContaining(cause)]);
  });

  test("a variable's text may use all of it, beside names that are spelled like its keywords", () => {
    const variables = { loot: "1d2 on {1: 1d4, 2: {x for x in 2d1}}" };
    expect(roll("let on = 1; let x = 2; @loot+on+x", { variables, faces: [2, 1, 1] }).total).toBe(5);
    const doubled = critical("let on = 1; let x = 2; @loot", { variables, rule: "double-total" });
    expect(roll(String(doubled), { faces: [1, 3] }).total).toBe(6);
  });
});

describe("no new word takes a name away", () => {
  test.each([...SOFT_KEYWORDS])("%s may be a name, a recipe, an argument or a result", (word) => {
    expect(roll(`let ${word} = 2\n${word}+{${word}, 1}kh1+1d1kh(${word})`).total).toBe(5);
    expect(roll(`define ${word}(n) = n+1\n${word} (1)`).total).toBe(2);
    expect(roll(`define f(${word}) = (${word}); let n = 0; repeat f(2) times (set n = n+1); n`).total).toBe(
      2,
    );
    expect(parse(`1d6\n${word}: 1d8`).results[1].name).toBe(word);
  });

  test("nor does a function that is added later", () => {
    FUNCTIONS.later = FUNCTIONS.abs;
    onTestFinished(() => delete FUNCTIONS.later);
    expect(printed("later(1)")).toBe("later(1)");
    expect(roll("let later = 2; later+(3d1count<later)").total).toBe(5);
    expect(roll("define later(n) = n+1; later(-3)").total).toBe(-2);
    expect(printed("later: 1")).toBe("later: 1");
  });
});

test("a text may have 100,000 characters", () => {
  const rows = Array.from({ length: 3000 }, (_, index) => `  ${index + 1}: "thing ${index + 1}" # a note`);
  const text = `1d3000 on {\n${rows.join("\n")}\n}`;
  expect(roll(text.padEnd(100_000), { faces: [2999] }).word).toBe("thing 2999");
  expect(refusal(() => parse(text.padEnd(100_001))).code).toBe("LIMIT");
});
