import { expect, test } from "vitest";
import { astragal } from "./support/command.js";

const TWICE = 'if 2d6+1 >= 10 then "full" else if 2d6+1 >= 7 then "partial" else "miss"';
const NOTE = /\n +\^+\nNote: .*\nTry:\n {2}'let /;

test("odds shows a note on standard error, and leaves its output as it was", () => {
  const { stdout, stderr, status } = astragal(["odds", TWICE, "--json"]);
  expect([JSON.parse(stdout).outcomes.length, status]).toEqual([3, 0]);
  expect(stderr).toMatch(NOTE);
});

test("explain shows a note once", () => {
  const { stdout } = astragal(["explain", TWICE]);
  expect(stdout).toMatch(NOTE);
  expect(stdout.match(/Note:/g)).toHaveLength(1);
});

test("roll shows a note only on a terminal", () => {
  expect(astragal([TWICE]).stderr).toBe("");
  const node = ["--import", "data:text/javascript,process.stdout.isTTY=true"];
  expect(astragal([TWICE], "", { node }).stderr).toMatch(NOTE);
});
