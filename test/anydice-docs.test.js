import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { odds } from "../src/index.js";
import { inWords, outputsOf } from "./support/anydice.js";

const PAIRS = [
  ...readFileSync("docs/anydice.md", "utf8").matchAll(/^\| ([^|`]+) \| `([^`]+)` \| `([^`]+)` \|$/gm),
];

test("the manual sets programs beside rules", () => {
  expect(PAIRS.length).toBeGreaterThan(5);
});

test.each(PAIRS.map((match) => match.slice(1)))(
  "to %s, the program and the rule agree",
  (_, program, rule) => {
    expect(outputsOf(program)).toBe(inWords(odds(rule)));
  },
);
