import { describe, expect, test } from "vitest";
import { odds, parse, roll } from "../src/index.js";
import { readingOf } from "../src/notation/formula.js";
import { menusOf } from "../src/notation/reading.js";
import { refusal } from "./support/refusal.js";

const printed = (text) => String(parse(text));

describe("a # that touches a number", () => {
  test.each([
    "@attack",
    "@{max hp}",
    "5+1d20",
    "5[fire] + 1d6",
    "-1d4",
    "2*@a",
    "floor(8d6/2)",
    "Floor (8d6/2)",
    "(let a = 1d6; a*a)",
    "if 1d20 > 9 then 1 else 0",
    "{x*x for x in 2d6}",
    "draw 1 from {1..6}",
  ])("repeats %s", (formula) => {
    expect(printed(`3#${formula}`)).toBe(printed(`3 times ${formula}`));
    expect(printed(`1d4, 3#${formula}`)).toBe(printed(`1d4; 3 times ${formula}`));
    expect(parse(`1d4 # first\n3#${formula}`).results).toHaveLength(2);
  });

  test.each(["damage", "5", "2nd try with 1d6", "(see 1d20)", "attack (1d20)", " 1d20", "or 1d6", "@"])(
    "starts the comment %j",
    (comment) => expect(roll(`3#${comment}`)).toMatchObject({ total: 3, comment: comment.trim() }),
  );
});

describe("a comment after a plain formula", () => {
  test.each([
    "damage: 2d6",
    '"fire damage" : 3+2d6',
    "damage: floor(8d6/2)",
    "damage: @str+1d6",
    "damage: if @crit then 2d6 else 1d6",
    "damage: (let a = 1d6; a*a)",
    "damage: 2#@weapon",
  ])("ends at %j", (line) => {
    expect(printed(`1d20+5 # attack\r\nhard\r\n\r\n  ${line}`)).toBe(
      printed(`1d20+5; # attack hard\n${line}`),
    );
  });

  test.each(["Ann: I roll 2d6", "note: 5 gold", "to: @ann", "debt: (2d6 gold is owed)"])(
    "runs on over %j",
    (line) => {
      expect(roll(`1d20 # attack\n${line}`).comment).toBe(`attack\n${line}`);
    },
  );

  test.each(["size(2d6)", "1d{0..9}", "not 1d6", "a: 1d6", ";1d6", "1d6\n1d8", "1d6 # a\n+1d4+size(2d6)"])(
    "but one after %j, which is more than a plain formula, ends with its line",
    (text) => expect(refusal(() => parse(`${text} # note\nspeech`)).message).toContain("speech"),
  );
});

describe("a Roll20 prompt", () => {
  const dialect = "roll20";

  test.each([
    ["1d20+@{Bonus}+?{Bonus|0}", { Bonus: 5 }, "31/2"],
    ["1d20+?{Bonus|0}+@{Bonus}", { Bonus: 5 }, "31/2"],
    ["1d20+@{Bonus}+?{Bonus|0}", { Bonus: 5, "?Bonus": 2 }, "35/2"],
    ["@{Die}+?{Die|Small,1d4|Big,1d8}", { Die: "1d6" }, "6"],
    ["?{A|@{B}}+?{B|-2}", { B: 5 }, "3"],
    ["?{A|@{A}}+@{A}+?{A}", { A: 5 }, "15"],
    ["?{A|@{A}+1}", { A: 5 }, "6"],
    ["@{attack}+?{Bonus|0}", { attack: "1d20+@{Bonus}", Bonus: 5 }, "31/2"],
    ["@{attack}+@{Bonus}", { attack: "1d20+?{Bonus|0}", Bonus: 5 }, "31/2"],
    ["1d20+?{Bonus|0}", { Bonus: 5 }, "31/2"],
    ["1d20+?{Bonus|0}[@{Bonus}]", { Bonus: 5 }, "31/2"],
  ])("is no attribute: %s with %j has the mean %s", (text, variables, mean) => {
    expect(String(odds(text, { dialect, variables }).mean)).toBe(mean);
  });

  test("keeps the advantage of a chat message when a variable's text has the attribute", () => {
    const options = { dialect, chat: true, variables: { hit: "@{B}", B: 5 }, faces: [3, 9] };
    expect(roll("1d20+@{hit}+?{B|1} adv", options).total).toBe(15);
  });

  test("lends an attribute no default", () => {
    expect(refusal(() => roll("?{Bonus|2}+@{Bonus}", { dialect })).message).toContain("@Bonus has no value");
  });

  test("beside an attribute of its name is stored as what was rolled", () => {
    const stored = (variables) => roll("@{B}+?{B|1}", { dialect, variables }).formula;
    expect([stored({ B: 5 }), stored({ B: 5, "?B": 2 })]).toEqual(["@B+1", "@B+@{?B}"]);
  });

  test("keeps its menu", () => {
    expect([...menusOf(readingOf("?{Adv|Normal, 1d20|2d20kh1}+?{B|1}", { dialect }))]).toEqual([
      [
        "Adv",
        [
          { label: "Normal", value: "1d20" },
          { label: "2d20kh1", value: "2d20kh1" },
        ],
      ],
    ]);
  });
});
