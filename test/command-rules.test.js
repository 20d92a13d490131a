import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { moreEffort, suggestionLines } from "../src/cli/complain.js";
import { readFaces } from "../src/cli/real-dice.js";
import { ruleIn } from "../src/cli/rule-file.js";
import { lineAt } from "../src/format/error.js";
import { TooMuchWork } from "../src/odds/distribution/budget.js";
import { astragal } from "./support/command.js";

const RULE =
  'let d = 1d4\n\nhit: d >= @ac\ndamage: if d >= @ac then @weapon else 0\nsays: if d == 4 then "wow" else "meh"\n';
const FROM_INPUT = ["--file", "-", "--var", "ac=3", "--var", "weapon=1d2+@str", "--var", "str=1"];

const output = (args, input = RULE) => {
  const { stdout, stderr, status } = astragal(args, input);
  expect([stderr, status]).toEqual(["", 0]);
  return stdout;
};
const complaint = (args, input = RULE) => {
  const { stdout, stderr, status } = astragal(args, input);
  expect([stdout, status]).toEqual(["", 2]);
  return stderr;
};

describe("--file", () => {
  const folder = mkdtempSync(join(tmpdir(), "astragal-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const saved = (content) => {
    writeFileSync(join(folder, "rule"), content);
    return ruleIn(join(folder, "rule"));
  };

  test("a rule is the same however an editor saves it", async () => {
    expect(await saved(`\ufeff${RULE.replaceAll("\n", "\r\n")}\r\n\r\n`)).toBe(RULE.trimEnd());
  });

  test("a file that holds no rule is refused with the cause", async () => {
    await expect(ruleIn(folder)).rejects.toThrow("it is a directory");
    await expect(ruleIn(join(folder, "missing"))).rejects.toThrow("no such file");
    await expect(saved(" \n")).rejects.toThrow("empty");
    await expect(saved(Buffer.from("\ufeff1d6", "utf16le"))).rejects.toThrow("not UTF-8");
    await expect(saved("é".repeat(1e6))).rejects.toThrow("at most 100,000 characters");
  });

  test("a fault shows its own line, by number, with a caret", () => {
    expect(complaint(["roll", "--file", "-"], "\ufefflet a = 1d6\r\n\r\nx: a + b\r\ny: a\r\n")).toMatch(
      /^Line 3:\nx: a \+ b\n {7}\^\n/,
    );
    expect(lineAt("a\r\nbc\nd", { start: 4, end: 7 })).toEqual({
      number: 2,
      line: "bc",
      span: { start: 1, end: 2 },
    });
  });
});

describe("several results and words", () => {
  test("roll --json gives a line a result, and a variable's dice take faces too", () => {
    const lines = output(["roll", ...FROM_INPUT, "--faces", "4,2", "--json"])
      .trim()
      .split("\n");
    expect(
      lines.map((line) => JSON.parse(line)).map(({ name, word, total }) => [name, word ?? total]),
    ).toEqual([
      ["hit", 1],
      ["damage", 3],
      ["says", "wow"],
    ]);
  });

  test("--faces takes words, in quotes where they are blank or hold a comma", () => {
    expect(readFaces('3 4, weak hit,"hit, surge" ,"",“7”,−1')).toEqual([
      3,
      4,
      "weak hit",
      "hit, surge",
      "",
      "7",
      -1,
    ]);
    for (const text of ["1,,2", "1,", "1.5", '"hit', 'a"b"'])
      expect(() => readFaces(text)).toThrow("commas between");
  });

  test("odds --json gives { results }", () => {
    const { results } = JSON.parse(output(["odds", ...FROM_INPUT, "--json"]));
    expect(results.map(({ name }) => name)).toEqual(["hit", "damage", "says"]);
    expect(results[1].mean).toEqual({ numerator: "5", denominator: "4" });
  });

  test("a simulation shows each result under its name, words with no mean, and its note once", () => {
    const report = output(["odds", ...FROM_INPUT, "--simulate", "100", "--seed", "a"]);
    expect(report).toMatch(/^hit: ≈ .*\n\ndamage\nmean ≈ .*\n\nsays\n\nword +chance\nwow .*\nmeh /s);
    expect(report.match(/is an estimate/g)).toHaveLength(1);
  });

  test("--vs sets results of one name side by side, and words by word", () => {
    const report = output(["odds", 'x: 1d4 > 1; w: 1d{"a","b"}', "--vs", 'x: 1d2 > 1; w: 1d{"c","a"}']);
    expect(report).toContain("\nx\nA: 75% (3/4)\nB: 50% (1/2)\n");
    expect(report).toMatch(/\na +50.00% █+ +50.00% █+\nb +50.00% █+ +0%\nc +0% +50.00% █+\n$/);
  });

  test("--vs refuses to chart results that do not match", () => {
    expect(complaint(["odds", "a: 1d4; b: 1d6", "--vs", "b: 1d6; a: 1d4"])).toContain("same names");
  });

  test("explain keeps a rule's lines, gives figures for each result, and names no dialect", () => {
    const [text, sentences, figures] = output(["explain", ...FROM_INPUT])
      .split("\n\n")
      .map((part) => part.trim().split("\n"));
    expect([text.length, sentences.length]).toEqual([4, 4]);
    expect(figures.slice(1)).toEqual([
      "damage: mean 1.25 (5/4), range 0 to 3",
      'says: "wow" 25% (1/4), "meh" 75% (3/4)',
    ]);
    expect(output(["explain", "3#1d20+@a", "--var", "a=1d4+@b"])).toMatch(
      /\.\nFor its odds, give --var b=…\n$/,
    );
  });
});

describe("--for", () => {
  test("--csv has a line for each pair of values", () => {
    expect(
      output(["odds", ...FROM_INPUT, "--for", "ac=4..5", "--for", "@str=-1..-1", "--csv"]).split("\n"),
    ).toEqual([
      '"ac","str","chance: hit","mean: damage","standard deviation: damage","chance of wow: says","chance of meh: says"',
      `4,-1,0.25,0.125,${Math.sqrt(7 / 64)},0.25,0.75`,
      "5,-1,0,0,0,0.25,0.75",
      "",
    ]);
  });

  test("--json has exact fractions", () => {
    const over = (numerator, denominator) => ({ numerator: `${numerator}`, denominator: `${denominator}` });
    expect(JSON.parse(output(["odds", ...FROM_INPUT, "--for", "ac=1..1", "--json"])).rows).toMatchObject([
      {
        variables: { ac: 1 },
        results: [
          { name: "hit", chance: over(1, 1) },
          { name: "damage", mean: over(5, 2), variance: over(1, 4) },
          {
            name: "says",
            words: [
              { word: "wow", chance: over(1, 4) },
              { word: "meh", chance: over(3, 4) },
            ],
          },
        ],
      },
    ]);
  });
});

describe("refusals", () => {
  test("--effort is named only where it may help", () => {
    expect(moreEffort(new TooMuchWork(), 20)).toEqual([expect.stringContaining("--effort 100")]);
    expect([moreEffort(new TooMuchWork(), 100), moreEffort(new TooMuchWork(undefined, false), 1)]).toEqual([
      [],
      [],
    ]);
  });

  test("each suggestion has a line, ready to copy", () => {
    const suggestions = [{ text: "5d10 > 8 # it's" }, { text: "1d6r1", dialect: "foundry" }];
    expect(suggestionLines({ suggestions }, { text: "x", inShell: true }).slice(1)).toEqual([
      "  '5d10 > 8 # it'\\''s'",
      "  1d6r1 --dialect foundry",
    ]);
    expect(suggestionLines({ suggestions: [{ text: "a\nc\x1b" }] }, { text: "a\nb" })).toEqual([
      "Try:",
      "  line 2: c\\u001b",
    ]);
  });
});

describe("advise", () => {
  test("--json gives places, best first, for the dice that --dice names", () => {
    const args = ["advise", "4,4", "--dice", "d6+d8", "--file", "-", "--var", "bonus=1", "--json"];
    const { freeze, mean, next } = JSON.parse(output(args, "hand + @bonus\n"));
    expect([freeze, mean, next.map((choice) => choice.freeze)]).toEqual([
      [0],
      { numerator: "19", denominator: "2" },
      [[0, 1], [], [1]],
    ]);
  });

  test("a value that its die cannot show is refused", () => {
    expect(complaint(["advise", "6,7", "hand"])).toContain("Value number 2 is 7, which a d6 cannot show");
    expect(complaint(["advise", "0,7", "hand", "--dice", "d10"])).toContain("give 10");
  });
});
