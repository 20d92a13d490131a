import { expect, test } from "vitest";
import { looksLikeAnyDice } from "../src/anydice/looks-like.js";
import { astragal } from "./support/command.js";

const run = (...args) => astragal(["odds", "--dialect", "anydice", ...args]);
const runFile = (text, ...args) => astragal(["odds", "--dialect", "anydice", "--file", "-", ...args], text);

test("outputs are printed as a rule's named results are, in each shape", () => {
  const program = 'output 2d6 named "a" output [highest 1 of 2d100] named "b"';
  for (const flags of [[], ["--all"], ["--csv"], ["--svg"]])
    expect(run(program, ...flags)).toEqual(astragal(["odds", "a: 2d6; b: 2d100kh1", ...flags]));
  const { results } = JSON.parse(astragal(["odds", "a: 2d6; b: 2d100kh1", "--json"]).stdout);
  expect(JSON.parse(run(program, "--json").stdout)).toEqual({ formula: program, results });
});

test("many outputs end in a summary, with a row for each", () => {
  const { stdout } = runFile(
    '\ufeffloop N over {1..2} {\r\n  output Nd4 named "[N]d4"\r\n}\r\noutput d{}\r\n',
  );
  expect(stdout).toContain("output 3\nempty: it has no outcome\n");
  expect(stdout.trimEnd().split("\n").slice(-4)).toEqual([
    "output     mean  deviation  median  min  max",
    "1d4        2.50       1.12       2    1    4",
    "2d4        5.00       1.58       5    2    8",
    "output 3  empty",
  ]);
});

test("an empty output has no outcomes in JSON, and is said to be left out of CSV", () => {
  expect(JSON.parse(run("output {}", "--json").stdout)).toMatchObject({ name: "output 1", outcomes: [] });
  const { stdout, stderr } = run("output {} output 4", "--csv");
  expect(stdout).toBe('total,"chance: output 2","at least: output 2","at most: output 2"\n4,1,1,1\n');
  expect(stderr).toContain('"output 1" is empty');
});

test("a name stays text", () => {
  const { stdout } = runFile('loop N over {1..3} { output N named "a\x1b[31m\rb" }');
  expect(stdout).toContain("a\\u001b[31m b");
  expect(stdout).not.toContain("\x1b");
});

test("warnings go to standard error", () => {
  const { stdout, stderr, status } = run("function: f { result: 1 + [f] } output [f]", "--json");
  expect([JSON.parse(stdout).min, status]).toEqual([10, 0]);
  expect(stderr).toContain('Warning: Calls went past the "maximum function depth".');
});

test("a slip gets its line, a caret and the cause", () => {
  expect(runFile("output d6\noutput 3D6\n")).toEqual({
    stdout: "",
    stderr: "Line 2:\noutput 3D6\n       ^^^\nDice take a small d: 3d6.\n",
    status: 2,
  });
});

test("a program that is too large is pointed to effort, and never to simulation", () => {
  const { stderr, status } = run("output 300d100", "--effort", "0.01");
  expect([stderr, status]).toEqual([expect.stringMatching(/too large.*\n.*--effort/), 2]);
  expect(stderr).not.toContain("simulate");
});

test.each(["odds", "roll", "explain"])("%s offers the dialect for a program", (command) => {
  const { stderr, status } = astragal([command, "output 3d6"]);
  expect([stderr, status]).toEqual([
    expect.stringContaining("astragal odds --dialect anydice 'output 3d6'"),
    2,
  ]);
});

test.each(["roll", "explain"])("%s says that it does not take a program", (command) => {
  const { stderr, status } = astragal([command, "--dialect", "anydice", "output 3d6"]);
  expect([stderr, status]).toEqual([
    expect.stringContaining(`${command} does not take an AnyDice program`),
    2,
  ]);
});

test("a flag that cannot act on a program is refused", () => {
  expect(run("output d6", "--simulate", "10").stderr).toContain(
    "--simulate does not work with an AnyDice program",
  );
});

test("a program is told from a rule that has a slip", () => {
  const programs = [
    "output3d6",
    "X: d6\noutput X",
    "\\ a \\output [explode d6]",
    "function: f {",
    "loop N over {",
  ];
  const rules = ["1d6 +", "output: 3d6 +", "let output = 1d6; output -1 +", "1d6+ # output damage"];
  expect([...programs, ...rules].filter(looksLikeAnyDice)).toEqual(programs);
});
