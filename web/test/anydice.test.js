import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { button, countOf, csv, field, link, NARROW, open, page, site, textOf, visitSite } from "./visit.js";

visitSite();

const LOOP = 'loop N over {1..3} {\n  output [highest 1 of Nd20] named "best of [N]"\n}';

test("a pasted program is offered AnyDice, and its outputs share a chart and a summary", async () => {
  await open("", NARROW);
  await field().fill(LOOP);
  await textOf(".note p, .refusal").toBe("This looks like an AnyDice program.");
  await button("Run it as AnyDice").click();
  await textOf(".legend li").toBe("best of 1 | best of 2 | best of 3");
  await countOf(".chart svg").toBe(1);
  await textOf(".outputs tbody tr:nth-child(2) > *").toBe("best of 2 | 13.83 | 4.71 | 15 | 1 to 20");
  await page.getByRole("slider").press("End");
  await textOf(".readout").toBe("20: best of 1 5.00% · best of 2 9.75% · best of 3 14.26%");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(await csv()).toMatch(/^total,"chance: best of 1",.*"chance: best of 3"/);
  await page.reload();
  await countOf(".legend li").toBe(3);
});

test("a program's fault is marked, its warnings are shown, and a formula is offered back", async () => {
  await open("?f=4d6kh3");
  await page.getByLabel("Dialect", { exact: true }).selectOption("AnyDice");
  await button("4d6kh3 as Standard").waitFor();
  await field().fill("output 1d6\noutput X");
  await textOf(".editor mark, .refusal strong").toBe("X | Line 2");
  await field().fill('output d{} named "none"\noutput 2d6');
  await textOf(".note").toContain('Empty, with no outcome to chart: "none".');
  await textOf(".summary dd strong").toContain("7.00");
  await field().fill("loop N over {1..600} { output N }");
  await countOf(".outputs tbody tr").toBe(500);
  await textOf(".figures").toMatch(/The chart has the first 24 outputs.*The CSV has 100 more results/);
});

test("the first load has neither the odds nor AnyDice, which comes only for a program", async () => {
  const folder = new URL("../dist/assets/", import.meta.url);
  const holding = (text) =>
    readdirSync(folder).filter((name) => readFileSync(new URL(name, folder), "utf8").includes(text));
  const [odds, anydice] = ["too large to work out exactly", "This program has no output"].map(holding);
  const fetched = (names) => names.filter((name) => site.fetched.includes(`assets/${name}`));
  await open("?view=games");
  await button("Play the duel").waitFor();
  expect(fetched([...odds, ...anydice])).toEqual([]);
  await open(link("2d6"));
  await textOf(".summary").toContain("7.00");
  expect([fetched(odds), fetched(anydice)]).toEqual([[expect.stringMatching(/^worker/)], []]);
  await open(`${link("output 3d6")}&dialect=anydice`);
  await textOf(".summary").toContain("10.50");
  expect(fetched(anydice)).toHaveLength(1);
});
