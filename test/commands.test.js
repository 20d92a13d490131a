import { spawn } from "node:child_process";
import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { astragal, BIN } from "./support/command.js";

const SEED = ["--seed", "astragal"];
const output = (...args) => {
  const { stdout, stderr, status } = astragal(...args);
  expect([stderr, status]).toEqual(["", 0]);
  return stdout;
};

describe("roll", () => {
  test.each([
    [["4d6kh3", ...SEED], "4d6kh3: [6, 6, 1, 1 dropped] = 13\n"],
    [["roll", "2d6", "-", "3", ...SEED, "--times", "2"], "2d6-3: [6, 6] - 3 = 9\n2d6-3: [1, 1] - 3 = -1\n"],
    [[...SEED, "-1d6"], "-1d6: -[6] = -6\n"],
    [["roll", "-dF", "--faces", "-1"], "-1dF: -[-1] = 1\n"],
    [["@a.b*@c", "--var", "a.b=−2", "--var", "@c = +1.5"], "@a.b*@c: -2 × 1.5 = -3\n"],
    [["1d6r1", "--dialect", "foundry", "--faces", "1, 1"], "1d6ro1: [1 rerolled to 1] = 1\n"],
    [
      ["1d{5,9}", "--faces", "9", "--json"],
      '{"formula":"1d{5,9}","kind":"sum","total":9,"dice":[{"sides":2,"face":9,"value":9,"kept":true,"marks":[],"listed":true}],"working":{"type":"dice","text":"1d{5,9}","value":9,"kept":true,"dice":[0],"parts":[]},"subtotals":[{"total":9}]}\n',
    ],
  ])("%j", (args, expected) => expect(output(args)).toBe(expected));

  test.each([
    [["rol", "4d6"], "Did you mean roll?"],
    [["4d6", "--jsn"], "Did you mean --json?"],
    [["4d6", "--faces", "1,2,3"], "Too few faces"],
    [["4d6", "--faces", "1,2,3,4,5"], "Too many faces"],
    [["1dF", "--faces", "2"], "cannot show"],
    [["1d6", "--faces", "2", ...SEED], "cannot be used with"],
    [["@a", "--var", "a=9007199254740993"], "15 digits"],
    [["1d6", "--dialect", "gurps"], "roll20"],
    [["odds", "1d6", ...SEED], "--simulate"],
    [["odds", "1d6", "--vs", "2d"], "2d\n^^\n"],
    [["odds", "1000d1000kh500"], "--simulate"],
    [["explain", "2d"], "2d\n^^\n"],
    [["２ｄ６≥７"], "２ｄ６≥７\n      ^^^\n"],
  ])("%j exits 2 with the cause, and prints no result", (args, cause) => {
    expect(astragal(args)).toEqual({ stdout: "", stderr: expect.stringContaining(cause), status: 2 });
  });

  test("as a filter it skips blanks and comments, and goes on after a bad line", () => {
    const { stdout, stderr, status } = astragal(
      ["roll", ...SEED],
      "\ufeff# stats\r\n1d6\r\n\r\n  # more\r\n2d6+\r\n1d6 # last",
    );
    expect([stdout, status]).toEqual(["1d6: [6] = 6\n1d6: [6] = 6 # last\n", 2]);
    expect(stderr).toMatch(/^Line 5:\n2d6\+\n {3}\^\n.+\n$/);
  });

  test("an error quotes a line's worth of a long text", () => {
    const { stderr } = astragal(["roll"], `${"1+".repeat(2000)}?${"+1".repeat(2000)}`);
    const [, line, carets] = stderr.split("\n");
    expect([line.length <= 80, line[carets.indexOf("^")]]).toEqual([true, "?"]);
  });

  test("control characters in words reach neither text nor JSON", () => {
    const formula = "1d6[\x1b] # \x9b";
    expect(output([formula]).trim() + output([formula, "--json"]).trim()).not.toMatch(/\p{Cc}/u);
    expect(JSON.parse(output([formula, "--json"])).comment).toBe("\x9b");
  });

  test("--draw wraps the dice to the width, with their fates", async () => {
    const drawn = output(["3d6kh2+1d20", "--faces", "6,2,3,17", "--draw"], "", { env: { COLUMNS: "32" } });
    await expect(drawn).toMatchFileSnapshot("transcripts/draw.txt");
  });

  test("an endless stream ends quietly when its reader does", async () => {
    const child = spawn(process.execPath, [BIN, "1d6", "--times", "1000000000"]);
    let complaints = "";
    child.stderr.on("data", (data) => {
      complaints += data;
    });
    await once(child.stdout, "data");
    child.stdout.destroy();
    expect([await once(child, "close"), complaints]).toEqual([[0, null], ""]);
  });

  test.each([
    [{}, true],
    [{ NO_COLOR: "1" }, false],
  ])("on a terminal with %j, colour is %s", (env, coloured) => {
    const node = ["--import", "data:text/javascript,process.stdout.isTTY=true"];
    expect(output(["1d6"], "", { node, env }).includes("\x1b[")).toBe(coloured);
  });
});

describe("odds", () => {
  test.each([
    ["1d20+5 >= 15", /^55% \(11\/20\)\n$/],
    ["100d6 >= 600", /^1\.5e-76%\n$/],
    ["1000d6 == 6000", /^7\.1e-777%\n$/],
    ["100d6 < 600", /^>99\.99% \(the rest is 1\.5e-76%\)\n$/],
    ["1d6! >= 100", /^under \d\.\de-1[1-9]%\n$/],
    ["1d8! >= 4", /^≈ 62\.5%\n$/],
    ["1d6 > 6", /^0%\n$/],
  ])("%s is one answer", (formula, answer) => expect(output(["odds", formula])).toMatch(answer));

  test.each([
    [["1000d6"], 60, /binned, 10 wide.*folded/s],
    [["1d6!"], 40, /mean ≈ 4\.20.*range ≈ 1 to.*≥ 28.*left out/s],
    [["3d6", "--vs", "1d20", "--vs", "4d4"], 80, /C: 4d4.*A chance.*B chance.*C chance/s],
    [["10-1d6!"], 80, /median ≈/],
    [["2**(1d2!count=2)"], 80, /mean unknown/],
    [["1d40+100*(1d2-1)"], 80, /\n +61 to 65 +0% /],
    [["1d4000000000", "--simulate", "500", ...SEED], 80, /95% interval.*estimate from 500 simulated rolls/s],
  ])("the chart of %j fits %i columns and says what it did", (args, columns, said) => {
    const chart = output(["odds", ...args], "", { env: { COLUMNS: String(columns) } });
    expect(chart).toMatch(said);
    expect(chart.split("\n").filter((line) => line.length > columns)).toEqual([]);
  });

  test("--all lists every total, and none as 0%", () => {
    const rows = output(["odds", "100d6", "--all"]).match(/^ +\d+ +\S+%/gm);
    expect([rows.length, rows.at(-1).trim()]).toEqual([501, "600  1.5e-76%"]);
  });

  test("--json holds weights as strings, and for two formulas who wins", () => {
    expect(JSON.parse(output(["odds", "1d2", "--json"]))).toMatchObject({ formula: "1d2", denominator: "2" });
    const { formulas, higher, equal, lower } = JSON.parse(output(["odds", "2d6", "--vs", "1d12", "--json"]));
    expect([
      formulas.length,
      ...[higher, equal, lower].map((each) => `${each.numerator}/${each.denominator}`),
    ]).toEqual([2, "1/2", "1/12", "5/12"]);
  });

  test("--csv starts no cell with a formula, and never rounds a chance to 0 or 1", () => {
    expect(output(["odds", '-1d2[a,"b";=1]', "--csv"]).split("\n")).toEqual([
      `total,${["chance", "at least", "at most"].map((what) => `"${what}: -1d2[a,""b"";'=1]"`)}`,
      "-2,0.5,1,0.5",
      "-1,0.5,0.5,1",
      "",
    ]);
    expect(output(["odds", "500d6", "--csv"]).split("\n")[2]).toMatch(
      /^501,4\.2\d+e-387,0\.9999999999999999,4\.2\d+e-387$/,
    );
    expect(output(["odds", "1d6!", "--csv"])).toMatch(/^total,"chance \(truly up to 9\.9e-15 more\): 1d6!"/);
  });

  test("a seeded simulation repeats", () => {
    const args = ["odds", "1d20 >= 15", "--simulate", "1000", ...SEED];
    expect(output(args)).toMatch(/^≈ [\d.]+% \(95% interval [\d.]+% to [\d.]+%\)\nThis is an estimate/);
    expect(output(args)).toBe(output(args));
  });
});

describe("explain", () => {
  const dialectsIn = (...args) =>
    [...output(["explain", ...args]).matchAll(/^In (\w+) it is (.*)/gm)].map(
      ([, name, reading]) => `${name} ${reading}`,
    );

  test("lists each dialect with other odds, and no other", () => {
    expect(dialectsIn("3d6>4")).toEqual(["avrae 3d6 > 4", "roll20 3d6count>=4"]);
    expect(dialectsIn("2d6!+1d6/1")).toEqual([]);
    expect(dialectsIn("2*1d6/2")).toEqual([]);
    expect(dialectsIn("2d6ro<2+@str")).toContain("roll20 2d6ro<=2+@str");
    expect(dialectsIn("3d6>4", "--dialect", "standard")).toEqual([]);
  });

  test("leaves out odds that are costly", () => {
    expect(output(["explain", "1000d1000kh500"])).toBe(
      "1000d1000kh500\nRoll 1000 dice with 1000 sides and keep the highest 500.\nIts odds are too costly to give here.\n",
    );
  });
});
