import { describe, expect, test } from "vitest";
import { anydice } from "../src/anydice/index.js";
import { odds } from "../src/index.js";
import { inWords, outputsOf } from "./support/anydice.js";

const COIN = "1:1/2 2:1/2";
const TWO_COINS = "2:1/4 3:1/2 4:1/4";
const LOWEST_FIRST = 'set "position order" to "lowest first"';

describe("values", () => {
  test.each([
    ["a prefix binds tightest", "-2^2", "4"],
    ["# binds tighter than d", "#30d2", TWO_COINS],
    ["d binds tighter than @", "1@2d2", "1:1/4 2:3/4"],
    ["@ binds tighter than ^", "2@{1,3}^2", "9"],
    ["powers group to the left", "2^3^2", "64"],
    ["products come before sums, and sums before comparisons", "1 + 2 * 3 = 7", "1"],
    ["& and | bind alike", "1 | 1 & 0", "0"],
    ["division rounds toward zero", "-7 / 2", "-3"],
    ["division of large numbers is exact", "9007199254740991 / 2", "4503599627370495"],
    ["division by zero gives 0", "d2 / 0", "0"],
    ["a negative power with dice is cut", "d2 ^ -1", "0:1/2 1:1/2"],
    ["0^0 is 1", "0^0", "1"],
    ["! sums first", "!(2d{0,1})", "0:3/4 1:1/4"],
    ["a die of negative sides", "d-2", "-2:1/2 -1:1/2"],
    ["d0 shows 0", "d0", "0"],
    ["no dice are one die that shows 0", "0d6 + #(0d6)", "1"],
    ["a negative count negates each die", "1@-2d2", "-2:1/4 -1:3/4"],
    ["prefix - keeps a pool", "#-(3d6)", "3"],
    ["arithmetic sums a pool", "#(3d6 + 0)", "1"],
    ["a sequence is summed for a count", "{1,1}d2", TWO_COINS],
    ["each die of Nd(pool) is a total", "2@2d(2d2)", "2:7/16 3:1/2 4:1/16"],
    ["1d(pool) is the pool", "#(1d(3d6))", "3"],
    ["a rolled count gives one die", "d2d2", "1:1/4 2:3/8 3:1/4 4:1/8"],
    ["a listed face may repeat", "d{1,2,1:2}", "1:3/4 2:1/4"],
    ["an output shows a sequence as a die", "{2,2,5}", "2:2/3 5:1/3"],
    ["sequences flatten", "#{1, {2, {3, 4}}}", "4"],
    ["a range's dots may stand apart", "{1. .2}", COIN],
    ["a range that falls is empty", "{3..1}", "empty"],
    ["a repeat takes the whole range", "{1..2:2} = {1,2,1,2}", "1"],
    ["a repeat of none leaves nothing", "{7, 1:0, 2:-1}", "7"],
    ["dice in braces give their totals, rising", "{2d{3,1}} = {2,4,6}", "1"],
    ["arithmetic sums a sequence", "{1,2} * {3,4}", "21"],
    ["a sequence against a number counts", "({1,5,6} >= 5) * 10 + (5 > {1,2,3,9})", "23"],
    ["a sequence against a die is summed", "{1,1} > d2", "0:1/2 1:1/2"],
    ["sequences compare as words do", "({2} > {1,9}) + ({1} < {1,0}) + ({1,0} > {1}) + ({} = {})", "4"],
    ["two dice compare", "d2 >= d2", "0:1/4 1:3/4"],
    ["# counts digits", "#-120 + #0", "4"],
    ["@ takes a digit with its sign", "2@-456", "-5"],
    ["@ gives 0 out of range", "0@{4} + 2@{4} + 3@2d6 + 5@12", "0"],
    ["@ sums several positions", "{1,3,3}@{1,10,100}", "201"],
    ["several positions come from one roll", "{1,3}@3d2", "2:1/8 3:3/4 4:1/8"],
    ["a position may come twice", "{1,1}@2d2", "2:1/4 4:3/4"],
    ["one empty die is 0 in + - and |", "(d{} + 5) * (d{} - 2) * (3 | d{})", "-10"],
    ["two empty dice stay empty", "d{} + d{}", "empty"],
    ["other operators give the empty die", "(d{} * 2) + (2 = d{}) + (d{} & 1) + 2d{} + !d{}", "empty"],
    ["the empty die has no dice, but for a rolled count", "#d{} * 10 + #(d2d{})", "1"],
  ])("%s", (_, value, wanted) => {
    expect(outputsOf(`output ${value}`)).toBe(wanted);
  });
});

describe("built-in functions", () => {
  test.each([
    ["[absolute d{-2,1}]", COIN],
    ["[{1,2} contains d4]", "0:1/2 1:1/2"],
    ["[2d2 contains 2]", "0:1/4 1:3/4"],
    ["[count {1,2,2} in {2,2,1,3}]", "5"],
    ["[count {2,2} in 2d2]", "0:1/4 2:1/2 4:1/4"],
    ["[count d2 in {1,2,2}]", COIN],
    ["[highest of {1,2} and 2] + [lowest of 7 and 10]", "10"],
    ["[maximum of 3d6] + [maximum of d{}]", "18"],
    ["[reverse {1,3,2}] = {2,3,1}", "1"],
    ["[sort {1,10,2}] = {10,2,1}", "1"],
    ["[highest 5 of 2d2]", TWO_COINS],
    ["[lowest 0 of 2d2]", "0"],
    ["[highest d2 of 2d1]", COIN],
    ["[highest 1 of {1,2,3}]", "6"],
    ["[explode d2]", "1:1/2 3:1/4 5:1/8 6:1/8"],
    ["[explode 2d{0,1}]", "0:1/4 1:1/2 2:1/16 3:1/8 4:1/64 5:1/32 6:1/64"],
  ])("%s is %s", (value, wanted) => {
    expect(outputsOf(`output ${value}`)).toBe(wanted);
  });

  test.each([
    ["[highest 8 of 16d10]", "16d10kh8"],
    ["[lowest 2 of 5d6]", "5d6kl2"],
    ["[middle 1 of 4d6]", "4d6kh2kl1"],
    ["[middle 2 of 5d6]", "5d6kh3kl2"],
    ["{2..3}@6d8", "6d8kh3kl2"],
    ["[highest 3 of 2d6 and 3d8]", "{2d6+3d8}kh3"],
    ["[lowest 2 of d4 and 2d6 and d8]", "{1d4+2d6+1d8}kl2"],
    ["[highest of 10d6 and 3d20]", "max(10d6, 3d20)"],
    ["[lowest of 10d6 and 3d20]", "min(10d6, 3d20)"],
    ["[count {8..10} in 100d10]", "100d10count>=8"],
  ])("%s has the odds of %s", (value, formula) => {
    expect(outputsOf(`output ${value}`)).toBe(inWords(odds(formula)));
  });

  test("a large pool of exploding dice takes a small part of the budget", () => {
    const [{ odds: found }] = anydice("output [highest 5 of 10d[explode d10]]", { effort: 0.05 }).outputs;
    expect([found.min, found.max, String(found.chanceOf(5))]).toEqual([5, 150, "1/10000000000"]);
  });
});

describe("statements", () => {
  test.each([
    ["a variable holds a distribution", "X: d2 output X + X", TWO_COINS],
    ["a comment parts tokens, and tokens need no spaces", "N:2 X:2output\\ a\nb \\NdX", TWO_COINS],
    [
      "the first branch that holds is taken",
      "if 0 { output 1 } else if -1 { output 2 } else { output 3 }",
      "2",
    ],
    ["neither if nor loop makes a scope", "loop N over {4,2} { if N { X: N } } output X + N", "4"],
    ["explode depth", 'set "explode depth" to 1 output [explode d2]', "1:1/2 3:1/4 4:1/4"],
    ["position order acts on pools and digits", `${LOWEST_FIRST} output 1@2d2 output 1@57`, "1:3/4 2:1/4; 7"],
    [
      "position order acts on sort, and not on a sequence",
      `${LOWEST_FIRST} output 1@[sort {3,1}] * 1@{5,2}`,
      "5",
    ],
    [
      "position order acts on hands",
      `${LOWEST_FIRST} function: f S:s { result: 1@S } output [f 2d2]`,
      "1:3/4 2:1/4",
    ],
    ["position order leaves highest alone", `${LOWEST_FIRST} output [highest 1 of 2d2]`, "1:1/4 2:3/4"],
    ["what a forum or a keyboard made of the signs", "\ufeffoutput\u00a0３ｄ１ × 2 − 1 ≥ 5 named “a”", "1"],
  ])("%s", (_, program, wanted) => {
    expect(outputsOf(program)).toBe(wanted);
  });

  test("an output is named by its number, or by its text with variables put in", () => {
    const program =
      'N: -3 A: d4 B: 2d4 C: d{2,4} S: {1} output 1 named "[N] [A] [B] [C] [S] [n] ［N］" output 2';
    const { outputs } = anydice(program);
    expect(outputs.map(({ name }) => name)).toEqual(["-3 d4 2d4 d{?} {?} [n] ［N］", "output 2"]);
    expect(outputs[1].odds.name).toBe("output 2");
  });

  test("a program with no output says so", () => {
    expect(anydice("X: 1")).toEqual({ outputs: [], warnings: [expect.stringContaining("no output")] });
  });
});

describe("functions", () => {
  test.each([
    ["keywords are words of a name", "function: if A else B { result: A - B } output [if 3 else 1]", "2"],
    ["a later one replaces a built-in", "function: absolute N { result: 9 } output [absolute 1]", "9"],
    [
      "an untyped parameter takes dice as they are",
      "function: f X { result: X + X } output [f d2]",
      TWO_COINS,
    ],
    [":n runs once for each total", "function: f X:n { result: X + X } output [f d2]", "2:1/2 4:1/2"],
    [":n sums a sequence", "function: f X:n { result: X = 3 } output [f {1,2}]", "1"],
    [":s runs once for each hand", "function: f S:s { result: 1@S - 2@S } output [f 2d2]", "0:1/2 1:1/2"],
    [":s wraps a number", "function: f S:s { result: #S } output [f 123]", "1"],
    [":d sums a sequence into a die", "function: f D:d { result: 2dD } output [f {1,2}]", "6"],
    ["with no cases a result keeps its type", "function: f N:n { result: {N, 2} } output [f 1]", COIN],
    ["each case's result is summed", "function: f N:n { result: {N, 2} } output [f d1]", "3"],
    ["dice results are mixed by weight", "function: f N:n { result: dN } output [f d2]", "1:3/4 2:1/4"],
    ["a case with no result is dropped", "function: f N:n { if N < 3 { result: N } } output [f d6]", COIN],
    ["the empty die has no cases", "function: f N:n { result: 1 } output [f d{}]", "empty"],
    ["a result ends a loop", "function: f { loop N over {3,4} { result: N } } output [f]", "3"],
    ["the first of two like parameters counts", "function: f A A { result: A } output [f 1 2]", "1"],
    [
      "scope is dynamic",
      "function: g { result: X } function: f { X: 5 result: [g] } X: 4 output [f] output X",
      "5; 4",
    ],
    [
      "a variable lasts from case to case, and totals rise",
      "I: 0 function: f N:n { I: I + 1 result: 10 * I + N } output [f d2] output I",
      "11:1/2 22:1/2; 0",
    ],
    [
      "the first parameter varies fastest",
      "I: 0 function: f A:n B:n { I: I + 1 if I = 2 { result: 10 * A + B } } output [f d3 1d3]",
      "21",
    ],
    [
      "hands fall, but a lone die's rise",
      "I: 0 function: f S:s { I: I + 1 if I = 3 { result: 10 * 1@S + 2@S } } output [f 2d4] output [f d6]",
      "42; 30",
    ],
  ])("%s", (_, program, wanted) => {
    expect(outputsOf(program)).toBe(wanted);
  });

  test("parameters are set afresh for each case, with a warning where AnyDice's are not", () => {
    const program = (changed) =>
      `function: f A:n B:n { ${changed}: ${changed} + 10 result: A + B } output [f d2 0]`;
    expect([outputsOf(program("A")), outputsOf(program("B"))]).toEqual(["11:1/2 12:1/2", "11:1/2 12:1/2"]);
    expect(anydice(program("A")).warnings).toEqual([]);
    expect(anydice(program("B")).warnings).toEqual([expect.stringContaining("changes its parameter B")]);
  });

  test("a call past the depth limit gives the empty die and one warning", () => {
    const program = 'function: f { result: 1 + [f] } output [f] set "maximum function depth" to 3 output [f]';
    expect(outputsOf(program)).toBe("10; 3");
    expect(anydice(program).warnings).toEqual([expect.stringContaining("maximum function depth")]);
  });

  test("calls go deeper than JavaScript's stack, and keep their variables", () => {
    const start = 'set "maximum function depth" to 5000 X: 0';
    const down = "function: f N:n { X: X + 1 if N = 0 { result: X } Y: N Z: [f N - 1] result: Z + Y }";
    expect(outputsOf(`${start} ${down} output [f 4000] output X`)).toBe(`${4001 + (4000 * 4001) / 2}; 0`);
    expect(outputsOf(`${start} function: f { result: 1 + [f] } output [f]`)).toBe("5000");
    const again = "function: f N:n { if N = 2 { result: 1 + [f d2] } result: 0 }";
    const [{ odds: found }] = anydice(`set "maximum function depth" to 400 ${again} output [f d2]`).outputs;
    expect([found.max, String(found.chanceOf(399))]).toEqual([400, `1/${2n ** 400n}`]);
  });

  test("a built-in counts toward the depth", () => {
    expect(
      outputsOf('set "maximum function depth" to 1 function: f { result: [absolute 1] } output [f]'),
    ).toBe("empty");
  });
});

describe("a result is reused", () => {
  test("so that a recursion which branches is answered", () => {
    const program = `set "maximum function depth" to 70
      function: ways N:n { if N < 2 { result: 1 } result: [ways N - 1] + [ways N - 2] } output [ways 60]`;
    expect(outputsOf(program, { effort: 0.01 })).toBe("2504730781961");
  });

  const F = "function: g { result: X } function: f N:n { result: N * [g] }";
  test.each([
    ["a variable that a called function reads", `${F} X: 1 output [f d1] X: 2 output [f d1]`, "1; 2"],
    ["a called function", `${F} X: 1 output [f d1] function: g { result: 7 } output [f d1]`, "1; 7"],
    [
      "an option",
      'function: f N:n { result: [explode N] } output [f d1] set "explode depth" to 5 output [f d1]',
      "3; 6",
    ],
    [
      "a variable that is set in only one branch",
      "function: f N:n { if N = 2 { X: 0 } result: X } X: 1 output [f d1] X: 2 output [f d1]",
      "1; 2",
    ],
    [
      "a variable that a loop may not set",
      "function: f N:n { loop X over {} { } result: X } X: 1 output [f d1] X: 2 output [f d1]",
      "1; 2",
    ],
    [
      "the depth that is left",
      `set "maximum function depth" to 3 function: f N:n { if N { result: 1 + [f N - 1] } result: 10 }
       function: g { result: [f 2] } output [f 2] output [g] output [f 2]`,
      "12; 2; 12",
    ],
  ])("but not once %s has changed", (_, program, wanted) => {
    expect(outputsOf(program)).toBe(wanted);
  });
});
