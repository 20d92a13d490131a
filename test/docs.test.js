// Runs the examples in the README and the docs.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { anydice } from "../src/anydice/index.js";
import { decimal } from "../src/core/figures.js";
import { GAMES } from "../src/games/shipped.js";
import * as library from "../src/index.js";
import { BIN } from "./support/command.js";
import { figuresLine, variablesIn } from "./support/figures.js";
import { refusal } from "./support/refusal.js";

const PAGES = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

const found = (pattern) =>
  PAGES.flatMap((page) => [...readFileSync(page, "utf8").matchAll(pattern)].map(([, text]) => [page, text]));

/** Each row of every table, as its cells by heading. */
const ROWS = found(/((?:^\|.*\n)+)/gm).flatMap(([, table]) => {
  const cells = (line) =>
    line.split(/(?<!\\)\|/).map((cell) =>
      cell
        .trim()
        .replace(/^`(.*)`$/, "$1")
        .replaceAll("\\|", "|"),
    );
  const [headings, , ...rows] = table.trim().split("\n").map(cells);
  return rows.map((row) => Object.fromEntries(headings.map((heading, index) => [heading, row[index]])));
});

test.each(found(/```js\n(.*?)```/gs))("%s: the values in code example %# are right", async (_, code) => {
  expect.hasAssertions();
  const checked = code.replace(/^import .*/gm, "").replace(/^(.*); \/\/ (.*)$/gm, "expect($1).toEqual($2);");
  const names = { ...library, anydice };
  const run = new Function("expect", ...Object.keys(names), `return (async () => {${checked}})()`);
  await run(expect, ...Object.values(names));
});

test.each(found(/^\$ (astragal .*?)(?=^\$ |^```)/gms))(
  "%s: the output in command example %# is right",
  (_, example) => {
    const [command, ...output] = example.split("\n");
    const script = `${command.replace("astragal", '"$0" "$1"')} 2>&1`;
    const { stdout } = spawnSync("sh", ["-c", script, process.execPath, BIN], { encoding: "utf8", env: {} });
    expect(stdout).toBe(output.join("\n"));
  },
);

test.each(found(/```rule\n(.*?\n```\n\n[^\n]*)/gs))(
  "%s: rule %# rolls, and has the odds given under it",
  (_, example) => {
    const [rule, line] = example.split("\n```\n\n");
    const variables = variablesIn(line);
    expect(figuresLine(rule, variables)).toBe(line);
    expect(library.rollAll(rule, { variables, choose: () => 0 })).toHaveLength(
      library.parse(rule).results.length,
    );
  },
);

test.each(ROWS.filter((row) => row.Mean))("the mean of $Formula is $Mean", ({ Formula, Mean }) => {
  expect(decimal(library.odds(Formula, { variables: { str: 3 } }).mean.toNumber())).toBe(Mean);
});

test.each(ROWS.filter((row) => row.From))("a critical makes $From into $To", ({ rule, From, To }) => {
  expect(String(library.critical(From, { rule: /[a-z-]+/.exec(rule)[0] }))).toBe(To);
});

test.each(ROWS.filter((row) => row.Code))("$Formula is refused as $Code", ({ Formula, Dialect, Code }) => {
  expect(refusal(() => library.roll(Formula, { dialect: Dialect })).code).toBe(Code);
});

test.each(ROWS.filter((row) => row.Fits))(
  "the odds of $Fits are within the budget, unlike its neighbour's",
  (row) => {
    expect(library.odds(row.Fits).outcomes.length).toBeGreaterThan(1);
    expect(refusal(() => library.odds(row["Is refused"])).code).toBe("LIMIT");
  },
);

test("each kind of table above is in the docs", () => {
  for (const heading of ["Mean", "From", "Code", "Fits"]) expect(ROWS.some((row) => row[heading])).toBe(true);
});

test("every link leads to a file", () => {
  expect(
    found(/\]\(([\w./-]+)[#)]/g).filter(([page, link]) => !existsSync(join(dirname(page), link))),
  ).toEqual([]);
});

test("every link with an anchor leads to a heading", () => {
  const anchorsOf = (page) =>
    [...readFileSync(page, "utf8").matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const links = found(/\]\(([\w./-]*#[^)]*)\)/g);
  expect(links.length).toBeGreaterThan(0);
  const broken = links.filter(([page, link]) => {
    const [file, anchor] = link.split("#");
    return !anchorsOf(file ? join(dirname(page), file) : page).includes(anchor);
  });
  expect(broken).toEqual([]);
});

test.each(GAMES)("$name is a recipe, word for word", ({ rule }) => {
  expect(readFileSync("docs/recipes.md", "utf8")).toContain(rule);
});
