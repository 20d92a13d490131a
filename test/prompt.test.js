import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { afterAll, expect, test } from "vitest";
import { readFaces } from "../src/cli/real-dice.js";
import { astragal } from "./support/command.js";

const folder = mkdtempSync(join(tmpdir(), "astragal-"));
afterAll(() => rmSync(folder, { recursive: true }));

const AS_TERMINAL = ["--import", "data:text/javascript,process.stdin.isTTY=process.stdout.isTTY=true"];

/** Types the lines at the prompt. The output has their echo first, as they arrive all at once. */
function sitting(lines, args = [], state = mkdtempSync(join(folder, "state-"))) {
  const options = { node: AS_TERMINAL, env: { XDG_STATE_HOME: state, NO_COLOR: "1" } };
  const { stdout, stderr, status } = astragal(args, `${lines.join("\n")}\n`, options);
  return { stdout: stripVTControlCharacters(stdout), stderr, status };
}

test("bare astragal opens the prompt only on a terminal, and a typo there is no failure", () => {
  expect(astragal([], "1d6\n")).toMatchObject({
    stdout: "",
    stderr: expect.stringContaining("Usage:"),
    status: 2,
  });
  const { stdout, stderr, status } = sitting([
    "2d6+",
    "odds 1d6 --vz 1",
    "help",
    "@n = 2",
    "odds 1d4 > @n --vs 1d2 > 1",
    "explain 1d6",
  ]);
  expect([status, stderr]).toEqual([
    0,
    expect.stringMatching(/^2d6\+\n +\^\n.*\nerror: unknown option '--vz/),
  ]);
  expect(stdout).toMatch(/Tab completes.*1d4 > @n: 50% \(1\/2\).*Roll one six-sided die/s);
});

test("the sitting in the manual goes as it is shown", () => {
  const lines = /```text\n(> .*?)\n```/s.exec(readFileSync("docs/command.md", "utf8"))[1].split("\n");
  const typed = lines.flatMap((line) => (line.startsWith("> ") ? line.slice(2) : []));
  const { stdout } = sitting(typed, ["--seed", "astragal"]);
  for (const line of lines) if (!line.startsWith("> ")) expect(stdout).toContain(`> ${line}\n`);
});

test("a variable that could never be rolled is refused, and the old value stays", () => {
  const lines = ["@hp = 10", "@hp = @hp-3", "@hp = 3; 1d6", "@half = @hp/2", "@hp = 2*@half", "left: @hp"];
  const { stdout, stderr } = sitting(lines);
  expect(stderr).toMatch(/cannot use itself.*holds one.*uses itself/s);
  expect(stdout).toMatch(/left: .*10/);
});

test("a name keeps its roll until it is given another", () => {
  const lines = ["let a = 1d1000000", "x: a", "let a = a+1", "y: a", "let a = 7", "z: a"];
  const { stdout } = sitting(lines, ["--seed", "a"]);
  const first = Number(/a = 1d1000000: \[(\d+)\]/.exec(stdout)[1]);
  expect([...stdout.matchAll(/[xyz]: a = (\d+)/g)].map(([, total]) => Number(total))).toEqual([
    first,
    first + 1,
    7,
  ]);
});

test("a deck is dealt from line by line, and a refused line takes no card", () => {
  const deal = "draw 1 from deck";
  const lines = ["let deck = {1..4}", deal, "draw 1 from deck; 1/0", "odds deck", deal, deal, deal, deal];
  const { stdout, stderr } = sitting(lines, ["--seed", "a"]);
  const dealt = [...stdout.matchAll(/draw 1 from deck: \[(\d)\]/g)].map(([, card]) => Number(card));
  expect(dealt.toSorted()).toEqual([1, 2, 3, 4]);
  expect(stdout).toContain(`mean ${10 - dealt[0]}.00`);
  expect(stderr).toMatch(/^draw 1 from deck; 1\/0\n.*\ndraw 1 from deck\n\^/s);
});

test("a hand can count a symbol that it was not dealt", () => {
  const { stdout, stderr } = sitting([
    'let deck = {"land", "spell"}',
    "let one = draw 1 from deck",
    "let other = draw 1 from deck",
    'lands: (one == "land") + other count="land" + deck count="land"',
    'let suits = {2 "spades", 2 "hearts"}',
    "let card = draw 1 from suits",
    'spades: card count="spades" + suits count="spades"',
  ]);
  expect(stderr).toBe("");
  expect(stdout).toMatch(/lands: .* = 1\n.*spades: .* = 1 success\n/s);
});

test("the history lasts between sittings, and the prompt works where it cannot", () => {
  const state = join(folder, "kept");
  sitting(["1d1+41", "1d1+41", ""], [], state);
  expect(readFileSync(join(state, "astragal", "history"), "utf8")).toBe("1d1+41\n");
  expect(sitting(["\u001b[A"], [], state).stdout).toContain("= 42");
  writeFileSync(join(folder, "file"), "");
  const { stdout, stderr } = sitting(["1d1+1", "1d1+2"], [], join(folder, "file"));
  expect([stdout, stderr]).toEqual([
    expect.stringContaining("= 3"),
    expect.stringMatching(/^The history will not be kept.*\n$/),
  ]);
});

test("--faces takes cards, bare or as a roll prints them", () => {
  expect(readFaces('14 spades, 2 "hearts",3 “a, b”')).toEqual(["14 spades", "2 hearts", "3 a, b"]);
  const { stdout } = astragal([
    'draw 2 from {2..14 "spades", 2..14 "hearts"}',
    "--faces",
    '14 spades,2 "hearts"',
    "--draw",
  ]);
  expect(stdout).toMatch(/14 .* 2 .*\n.*spades.*hearts.*= 16\n$/s);
});

test("recipes last for the sitting, and a new one replaces the old for its callers too", () => {
  const path = join(folder, "recipes");
  writeFileSync(path, "\ufeff# House rules\r\ndefine base() = 1 # low\r\ndefine twice() = 2*base()\r\n");
  const { stdout, stderr } = sitting(
    [
      ...["x: twice()", "define base() = 5", "y: twice()", "define base(n) = n", "z: twice()"],
      ...["let a = 3", "define pair() = (let a = 1d1; one: a; two: a+1)", "pair()", "odds twice()+a"],
    ],
    ["--recipes", path],
  );
  expect(stdout).toMatch(/x: .* 2\n.*y: .* 10\n.*z: .* 10\n.*two: .* 2\n.*mean 13.00/s);
  expect(stderr).toMatch(/^This does not fit the recipes.*\n$/);
});

test("--recipes works with a formula, and a fault in the file is shown there", () => {
  const path = join(folder, "shared");
  writeFileSync(path, "define hit(n) = 1d20+n >= 15\n");
  expect(astragal(["odds", "hit(5)", "--recipes", path]).stdout).toBe("55% (11/20)\n");
  writeFileSync(path, "define a() = 1\ndefine b() = 1d6+)\n");
  expect(astragal(["1d6", "--recipes", path])).toEqual({
    stdout: "",
    stderr: expect.stringMatching(/^In the recipes of ".*shared":\nLine 2:\ndefine b/),
    status: 2,
  });
});
