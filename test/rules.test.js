import { describe, expect, test } from "vitest";
import { explain, odds, oddsAll, parse, roll, rollAll, seededRandom, simulate } from "../src/index.js";
import { refusal } from "./support/refusal.js";

const HIT_AND_DAMAGE = "let attack = 1d20\nhit: attack+5 >= 15\ndamage: if attack+5 >= 15 then 1d8+3 else 0";

describe("reading a rule", () => {
  test.each([
    ["LET Größe = d6\r\n\r\nGRÖSSE * größe;", "let Größe = 1d6; Größe*Größe"],
    ["1d6\n-1d4", "1d6-1d4"],
    ["4d6\nkh3", "4d6kh3"],
    ["let s = 4d6\ns kh1", "let s = 4d6; s kh1"],
    [
      "let s = 1\ndefine f() = 4d6\nf()\ndefine g() = 4d6\ns",
      "let s = 1; define f() = 4d6; f(); define g() = 4d6; s",
    ],
    ["let x = 1d6\nx\nx2: x x 2", "let x = 1d6; x; x2: x*2"],
    ["let a = 1d6\nmax(a, 3)", "let a = 1d6; max(a, 3)"],
    ["let a = 4d6\nf: a", "let a = 4d6; f: a"],
    ["let d = 1d6; d % 2 + d% + d6", "let d = 1d6; d % 2+1d100+1d6"],
    ["let speed = 1d6; speed % 2 + @speed % 2", "let speed = 1d6; speed%2+@speed%2"],
    ["let n = 2; 4dn+4d6khn+4d6count>n", "let n = 2; 4d(n)+4d6kh(n)+4d6count>(n)"],
    ["let count = 2; let f = 1; 3d6!count>=count+4df", "let count = 2; let f = 1; 3d6!count>=(count)+4dF"],
    ["3#1d20+4", "3 times 1d20+4"],
    ["3#(1d20+4)", "3 times 1d20+4"],
    ["define f() = 1d6; let n = 2; n#f()", "define f() = 1d6; let n = 2; n times f()"],
    ["let t = 2; 4d6ro<t kh3; 4d6>t", "let t = 2; 4d6ro<(t)kh3; 4d6count>(t)"],
    ["dFx 4", "1dF*4"],
    ["1d20 # I ask\n(2d6 gold is owed)", "1d20 # I ask\n(2d6 gold is owed)"],
    ["d00 # a\nspeech", "1d100 # a\nspeech"],
    ["3#damage", "3 # damage"],
    ["3 #1d20", "3 # 1d20"],
    ["2 times ((1d6+2)*2)", "2 times ((1d6+2)*2)"],
    ["2 times (1d2)d4+1", "2 times ((1d2)d4+1)"],
    ["{2 times 1d4, 1d8}kl1", "{2 times 1d4, 1d8}kl1"],
    ["if 1d2 == 1 then “a” else „b“", 'if 1d2 == 1 then "a" else "b"'],
    ['"a # b; [c": 1d{"x,y", "#"}', '"a # b; [c": 1d{"x,y", "#"}'],
    ["hit: 1d20, harm: 2d6, (1d2)d4", "hit: 1d20; harm: 2d6; (1d2)d4"],
    ["not (1 or 0) and (1 and 0 or 1)", "not (1 or 0) and (1 and 0 or 1)"],
    ["1d6; -1d4 # down", "1d6;\n-1d4 # down"],
    ["1d20+5 # attack\n2d6+3 # damage", "1d20+5; # attack\n2d6+3 # damage"],
    ["1d20 # I swing\nwith all my might", "1d20 # I swing\nwith all my might"],
    ["1d20 # I swing\nhard\nlet a = 1d6\na", "1d20; # I swing hard\nlet a = 1d6\na"],
    ["# title\nlet a = (1d6 + # one\n 2)\n# two\na", "let a = 1d6+2 # title; one\na # two"],
    ["1d{1, # low\n 9}", "1d{1,9} # low"],
    ["@{max hp}+1", "@{max hp}+1"],
  ])("%j is %j", (text, canonical) => {
    expect([String(parse(text)), String(parse(canonical))]).toEqual([canonical, canonical]);
  });

  test("a long rule is printed on several lines", () => {
    const lines = [
      "define swing(bonus, ac) = (",
      "  let a = 1d20",
      "  if a == 20 then 2d6+2 else if a > 1 and a+bonus >= ac then 1d6+2 else 0",
      ")",
      'let verdict = if swing(5, 15) > 10 then "a mighty blow"',
      '  else if swing(5, 15) > 0 then "a blow"',
      '  else "a miss"',
      "verdict",
    ];
    expect(String(parse(lines.join("\n").replace(/\n +else/g, " else")))).toBe(lines.join("\n"));
  });

  test.each([
    [Array(3300).fill("d6").join("+"), "standard"],
    [Array(3300).fill("d6").join("+"), "roll20"],
    [`${"floor(".repeat(60)}1${")d1".repeat(60)}`, "standard"],
    ["1d20 attack\n2d6", "roll20"],
  ])("what is printed reads back, even where spelling it out would not (%#)", (text, dialect) => {
    const totals = [parse(text, { dialect }), String(parse(text, { dialect }))].map(
      (each) => roll(each, { random: seededRandom(1) }).total,
    );
    expect(totals[0]).toBe(totals[1]);
  });

  test.each([
    ["let attack = 1d20\natack+5", "INVALID", "atack", 'Did you mean "attack"?'],
    ["flor(1d6/2)", "INVALID", "flor", 'Did you mean "floor"?'],
    ["let n = 2; nd6", "INVALID", "nd6", "(n)d6"],
    ["let then = 1; 1", "INVALID", "then", "keyword"],
    ["let size = 1; 1", "INVALID", "size", "function"],
    ["let dF = 1; 1", "INVALID", "dF", "reads as dice"],
    ["let a = 1; (let A = 2; a)", "INVALID", "A", "already"],
    ["let a = 1; define f() = a; f()", "INVALID", "a", "outside this recipe"],
    ["define f(n) = f(n); 1", "INVALID", "f", "cannot call itself"],
    ["define f(n) = n; f(1, 2)", "INVALID", "f(1, 2)", "f(n)"],
    ["hit: 1d20; hit+1", "INVALID", "hit", "names a result"],
    ["a: 1; A: 2", "INVALID", "A", "Two results"],
    ["let p = 5d10; p>=8", "AMBIGUOUS", ">=", "p count>=8"],
    ["define f(p) = p>=8; f(5d10)", "AMBIGUOUS", ">=", "p >= 8"],
    ["3 times (1d6)+2", "AMBIGUOUS", "+2", "(3 times (1d6))+2"],
    ["let p = 4d6; p count=1d6", "AMBIGUOUS", "d6", "count=(1d6)"],
    ["let p = 4d6; {p+1d6}kh1d6", "AMBIGUOUS", "d6", "kh(1d6)"],
    ["let p = 4d6; p count=p kh1", "AMBIGUOUS", "p", "(p kh1)"],
    ["let k = 2; 4d6kh k", "AMBIGUOUS", "k", "4d6kh(k)"],
    ["let s = 2; 4d6khs", "AMBIGUOUS", "s", "4d6kh(s)"],
    ["define test(skill) = 3d6<=skill; test(12)", "AMBIGUOUS", "<=skill", "3d6 <= "],
    ["{(2 times 1d6), 1d12}kh1", "AMBIGUOUS", "2 times 1d6", "{2 times 1d6, 1d12}"],
    ["let a = 1d20; a == 19 or 20", "AMBIGUOUS", "20", "or a == 20"],
    ["let a = 1d20\na = a+5\na >= 15", "AMBIGUOUS", "a = a+5", "keeps its roll"],
    ["1d20 # a\n+5 # b\n+1d4 # c", "AMBIGUOUS", "+5 # b", "runs on"],
    ["let r = 1d100\nr <= 60%\n1d8", "SYNTAX", "%", "remainder"],
    ['1d{"heads", "tails"} == "haeds"', "INVALID", '"haeds"', 'Did you mean "heads"?'],
    ["let c = 6; 1d20 >= dc", "INVALID", "dc", "Nothing is named"],
    ["let a = 1d6, b = 1d6; a", "SYNTAX", ",", "semicolon"],
    ["1,5d6", "SYNTAX", ",", "1.5"],
    ["1+3 times 1d6", "SYNTAX", "times", "one term"],
    ["define f(p) = p kh1; f(1d6+1)", "INVALID", "p", "no dice"],
    ["let p = 4d6; {p+1d6}!", "INVALID", "p", "already rolled"],
    ['if 0 then "a"+1 else 2', "INVALID", '"a"', "a word"],
    ['define f() = "a"+1; 2', "INVALID", '"a"', "a word"],
    ['"a" < "b"', "INVALID", '"a" < "b"', "=="],
    ['1d{"hit", "miss"} == "Hit"', "INVALID", '"Hit"', 'Did you mean "hit"?'],
    ['"open\n1d6"', "SYNTAX", '"', "never closed"],
    ['{1d{"a"}+1d6}', "INVALID", "1d6", "do not mix"],
    ['3d6count="a"', "INVALID", '"a"', "a word"],
    ['2d{"a"}count>=1', "INVALID", '2d{"a"}count>=1', "by a symbol"],
    ["4d6kh3u", "SYNTAX", "u", "straight after"],
    ["1d6!!6!5", "INVALID", "1d6!!6!5", "braces"],
    ["1,500d6", "SYNTAX", ",", "1000"],
    ["let p = 1d6; repeat (set p = p+1) until 1; p kh1", "INVALID", "p+1", "holds dice"],
    ["let n = 0; (repeat (set n = 1) until 1; n)+n", "INVALID", "n", "set inside brackets"],
    ["let n = 0; 2 times (repeat (set n = n+1) until 1; n)", "INVALID", "n", "again and again"],
    ["let p = 1d6; repeat (let b = p>3; set p = 2d6) until 1; p", "AMBIGUOUS", ">", "count"],
  ])("%j is %s before any roll", (text, code, fault, cause) => {
    const error = refusal(() => parse(text));
    expect([error.code, text.slice(error.span.start, error.span.end)]).toEqual([code, fault]);
    expect(error.message).toContain(cause);
  });

  test("a formula lists its results, and its JSON has its text", () => {
    expect(
      JSON.parse(JSON.stringify(parse('let p = 3d6; a: p count>4+@b; p > 9 or 0; "c d": "e"; p'))),
    ).toEqual({
      kind: "count",
      variables: ["b"],
      results: [
        { name: "a", kind: "count" },
        { kind: "check" },
        { name: "c d", kind: "word" },
        { kind: "sum" },
      ],
      formula: 'let p = 3d6; a: p count>4+@b; p > 9 or 0; "c d": "e"; p',
    });
  });
});

describe("the order of draws", () => {
  // Saved games depend on these. Each die has a size of its own, so the sizes give the order.
  test.each([
    [
      "a let is rolled there and then, used or not",
      "let a = 1d2; let b = 1d3; 1d4+a; let c = 1d5",
      [2, 3, 4, 5],
    ],
    [
      "only the chosen branch is rolled",
      "if 1d2 == 2 then 1d3 else if 1d4 == 1 then 1d5 else 1d6",
      [2, 4, 5],
    ],
    ["and and or stop once they are settled", "1d2 == 2 and 1d3 or 1d4 or 1d5", [2, 4]],
    [
      "arguments come before the body, from the left",
      "define f(a, b) = 1d2+b+a+b; f(1d3, f(1d4, 1d5))",
      [3, 4, 5, 2, 2],
    ],
    ["a count of times comes first", "(1d2+1) times 1d3+1d4", [2, 3, 4, 3, 4]],
    ["modifiers' numbers come before a call's dice", "define f() = 2d3; f() kh(1d2)", [2, 3, 3]],
    ["a function's pools go from the left", "beats(1d2, 2d3)", [2, 3, 3]],
    [
      "a round comes before its test",
      "let n = 0; repeat (set n = n+1d2) until n+1d3 > 2; 1d4",
      [2, 3, 2, 3, 4],
    ],
    ["results go in written order", "1d2; a: 1d3, 1d4", [2, 3, 4]],
  ])("%s", (_, rule, expected) => {
    const sizes = [];
    rollAll(rule, { random: { face: (sides) => Math.min(sizes.push(sides), 1) } });
    expect(sizes).toEqual(expected);
  });

  test("u throws all its dice, and then rerolls each in turn", () => {
    expect(String(roll("3d6u", { faces: [2, 2, 5, 2, 5, 1] }))).toBe(
      "3d6u: [2, 2 rerolled to 2 rerolled to 5, 5 rerolled to 1] = 8",
    );
  });
});

describe("results", () => {
  test("each shows the named rolls that it reads, and no other", () => {
    const rolls = rollAll("let a = 1d4; let b = a+1d6; let c = 1d8; x: b; y: c+1d10", {
      faces: [1, 2, 3, 4],
    });
    expect(rolls.map(({ name, total, dice }) => [name, total, dice.map(({ sides }) => sides)])).toEqual([
      ["x", 3, [4, 6]],
      ["y", 7, [8, 10]],
    ]);
  });

  test("each has its odds, under its name", () => {
    expect(oddsAll(HIT_AND_DAMAGE).map((each) => [each.toJSON().name, String(each.mean)])).toEqual([
      ["hit", "11/20"],
      ["damage", "33/8"],
    ]);
  });

  test.each([roll, odds, simulate])("several are INVALID for %o", (one) => {
    expect(refusal(() => one(HIT_AND_DAMAGE))).toMatchObject({
      code: "INVALID",
      message: expect.stringContaining("2 results"),
    });
  });

  test("a word's total is its number in written order, whether or not the others can come up", () => {
    const rule =
      'let r = if 1d2 == 1 then "hit" else "miss"; if 0 then "never" else if 1d2 == 1 then "crit" else r';
    const found = odds(rule);
    expect(found.outcomes.map(({ value, word }) => [value, word])).toEqual([
      [1, "hit"],
      [2, "miss"],
      [4, "crit"],
    ]);
    expect([found.chanceOf("crit"), found.chanceOf(4), found.chanceOf("never")].map(String)).toEqual([
      "1/2",
      "1/2",
      "0",
    ]);
    expect(refusal(() => found.chanceOf("crti")).code).toBe("INVALID");
    expect(roll(rule, { faces: [2, 2] })).toMatchObject({
      kind: "word",
      word: "miss",
      total: 2,
      working: { value: 2 },
    });
    expect(simulate(rule, { trials: 50, random: seededRandom(1) }).outcomes.map(({ word }) => word)).toEqual([
      "hit",
      "miss",
      "crit",
    ]);
  });

  test("several dice with symbols give a tally", () => {
    const { total, tally, word } = roll('3d{"", "hit", "hit, hit", "__proto__"}', {
      faces: ["hit, hit", "", 2],
    });
    expect([total, Object.entries(tally), word]).toEqual([
      3,
      [
        ["hit", 3],
        ["__proto__", 0],
      ],
      undefined,
    ]);
  });

  test("a recipe may count the symbol that it is given", () => {
    const rule = 'define net(p, a, b) = p count=a - p count=b; net(2d{"S, S", "F"}, "S", "F")';
    expect([roll(rule, { faces: [1, 2] }).total, String(odds(rule).mean)]).toEqual([1, "1"]);
  });
});

test.each([
  ["size(p)", [6]],
  ["unique(p)", [2, 3, 5]],
  ["sets(p)", [2, 1, 3]],
  ["runs(p)", [2, 1]],
  ["alike(p)", [5, 5, 5]],
  ["alike(p dh1)", [5, 5]],
  ["cancel(p, {2, 5})", [2, 3, 5, 5]],
  ["without(p, {2, 5})", [3]],
  ["beats(p, {4, 5})", [1]],
])("on 2, 2, 3, 5, 5, 5, %s gives %j", (asked, values) => {
  const { pool, value } = roll(`let p = 6d6; ${asked}`, { faces: [2, 2, 3, 5, 5, 5] }).working.parts[1];
  expect(pool ?? [value]).toEqual(values);
});

test("every kind of step and value has its words", async () => {
  const rules = [
    HIT_AND_DAMAGE,
    "define best(p) = (let top = p kh1; top*2); 2 times best(3d6u)",
    'let p = 2d{"", "a"}; if p count="a" > 0 and not size(p) == 1 or 0 then "yes" else "no"',
    "let p = 5d6; beats(cancel(p, alike(p)), without(unique(p), sets(p))); runs(p) count>=3 # long",
    "let n = 0; repeat (set n = n+1) until 1d6 == 6; {(n) times 1d4, 2}kh1",
  ];
  await expect(rules.map((rule) => `${rule}\n  ${explain(rule)}\n`).join("")).toMatchFileSnapshot(
    "transcripts/rule-explanations.txt",
  );
});

describe("a roll's size is bounded", () => {
  const label = "a".repeat(8000);
  const doubling = Array.from({ length: 40 }, (_, n) => `define r${n + 1}() = r${n}()+r${n}()`).join("; ");
  test.each([
    ["a long label on many dice", `90000d4[${label}]`],
    ["a long word on many dice", `90000d{"${label}"}`],
    ["a long text, many times", `90000 times 1[${label}]`],
    ["a long word by its name, many times", `let w = "${label}"; 90000 times w == w`],
    ["escapes, which JSON spells out", `90000d4[${"\x01".repeat(200)}]`],
    ["many dice in many results", `let p = 90000d6${"; p".repeat(100)}`],
    ["nested times with no dice", "1000 times 1000 times 1000 times 1"],
    ["recipes that double", `define r0() = 1; ${doubling}; r40()`],
    ["a pool that is read again and again", "let p = 90000d6; 1000 times p kh1"],
    ["long fractions, many times", "90000 times 1/3**300+1/7"],
    [
      "many labels by one name, many times",
      `let a = ${Array.from({ length: 500 }, (_, n) => `1[${n}]`).join("+")}; 9000 times a`,
    ],
    ["a pool of long fractions, read again and again", "let p = 2000 times 1d2/3**300; 200 times p kh9999"],
    ["a loop that never ends", "repeat () until 0; 1"],
  ])("%s is a LIMIT", (_, rule) => expect(refusal(() => rollAll(rule)).code).toBe("LIMIT"));

  test("and the JSON of a long loop can be written", () => {
    const { subtotals } = roll("let n = 0[a]; repeat (set n = n+1[b]) until n == 15000; n").toJSON();
    expect(subtotals).toEqual([
      { label: "a", total: 0 },
      { label: "b", total: 15_000 },
    ]);
  });

  test("but leaves room for the most dice, and grows with maxDice", () => {
    expect(roll("100000 times 1d1[fire]").total).toBe(100_000);
    expect(roll("600000d1", { maxDice: 600_000 }).total).toBe(600_000);
  });
});
