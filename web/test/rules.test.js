import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  button,
  countOf,
  csv,
  field,
  link,
  open,
  page,
  settled,
  textOf,
  textsOf,
  travel,
  typedIn,
  visitSite,
} from "./visit.js";

visitSite();

const WORDS = ".word-bars :is(.word, strong)";
const MEANS = ".summary dl > :first-child strong";

describe("a rule", () => {
  test("opens from the recipes with its variables, has a chart for each result in view, and travels in a link", async () => {
    await open("", { viewport: { width: 1280, height: 800 } });
    await button("an attack with criticals").click();
    await textOf(`.panel h3, ${WORDS}, ${MEANS}`).toBe("hit | fail | 45.00% | pass | 55.00% | damage | 4.35");
    const { y, height } = await page.locator(".readout").boundingBox();
    expect([await page.evaluate(() => scrollY), y + height < 800]).toEqual([0, true]);
    const rule = await field().inputValue();
    await page.reload();
    await typedIn().toBe(rule);
    await field("@bonus").fill("−1");
    await textOf(WORDS).toBe("fail | 75.00% | pass | 25.00%");
    await field("@ac").fill("");
    await textOf(".refusal :is(strong, p), .editor mark").toBe(
      "@ac | Line 2 | The variable @ac has no value.",
    );
    const manual = readFileSync(new URL("../../docs/recipes.md", import.meta.url), "utf8");
    await countOf(".recipes li").toBe(manual.split("```rule").length - 1);
  });

  test("has a bar for each word, even one that cannot come up, and no mean", async () => {
    await open(link('let a = 1d4; if a > 4 then "never" else if a > 1 then "often" else ""'));
    await textOf(WORDS).toBe("never | 0% | often | 75.00% | blank | 25.00%");
    await countOf(".summary, [name='Chance of a total']").toBe(0);
    expect(await csv()).toMatch(/^word,.*\n"never",0\n"often",0.75\n"",0.25\n$/);
  });

  test("is compared result by result, and word by word", async () => {
    await open(link('sky: 1d{"sun", "rain"}; harm: 1d4', 'harm: 1d6; sky: 1d{"rain", "snow"}', "1d8"));
    await textOf(`.panel h3, ${MEANS}`).toBe("sky | harm | 2.50 | 3.50 | 4.50");
    await textOf(WORDS).toBe("sun | A 50.00% | B 0% | rain | A 50.00% | B 50.00% | snow | A 0% | B 50.00%");
    expect(await csv()).toMatch(/^total or word,"chance: A sky","chance: A harm",.*"chance: B sky"/);
  });

  test("rolls every result, marks each on its chart, shows its working, and is kept in the history", async () => {
    const rule = "let a = 1d1+@b\nhit: a >= @ac\nharm: if a > 9 then 0 else {2d1, 3d1}kh1[fire]+a";
    await open(`${link(rule)}&v.b=2d1&v.ac=3`);
    await field().press("Control+Enter");
    await textOf(".word .rolled, .chart svg").toMatch(/^rolled \| .*Rolled 6$/s);
    for (const _ of ["rolled", "reloaded"]) {
      await textOf(".result > *").toBe("hit | pass 3, needing ≥ 3 | harm | 6 3 fire · 3 unlabelled");
      await textOf(".given").toBe("With @b = 2d1, @ac = 3");
      await textOf(".step .what > p > :is(strong, em)").toBe("a  | @b  | hit  | harm  | if  | else ");
      await textOf(".dropped .value").toBe("dropped 2");
      await countOf(".working .die").toBe(8);
      await textOf(".history li p").toMatch(/^hit: .* 1 \(pass\) \| harm: .* = 6$/);
      await page.reload();
    }
    await field().fill('3d{"hit, star"}');
    await button(/^Roll$/).click();
    await textOf(".result p, .symbols").toBe("6 3 hit · 3 star | hit, star | hit, star | hit, star");
  });
});

describe("a variable", () => {
  test("takes dice, whose own variables get fields and stay in the link", async () => {
    await open("?f=1d20%2B@bless");
    await field("@bless").fill("1d4+@level");
    await field("@level").fill("2");
    await textOf(MEANS).toBe("15.00");
    await page.reload();
    await typedIn("@level").toBe("2");
    await field("@level").fill("@bless");
    await textOf(".refusal p").toContain("uses itself");
  });

  test("takes a range, which plots a chance, each word's chance and a mean, beside formulas without it", async () => {
    const rule = 'hit: 1d20 >= @n; harm: 1d4+@n; how: if 1d20 >= @n then "well" else "ill"';
    await open(`${link(rule, "1d6")}&v.n=10..20`);
    await countOf(".chart svg").toBe(3);
    for (const chart of await page.getByRole("slider").all()) await chart.press("End");
    await textOf(".readout").toBe(
      "@n = 20: A 5.00% | @n = 20: A 22.50 · B 3.50 | @n = 20: A well 5.00% · A ill 95.00%",
    );
    expect((await csv()).split("\n").slice(0, 2)).toEqual([
      '"n","chance to pass: A hit","mean: A harm","chance of ""well"": A how","chance of ""ill"": A how","mean: 1d6"',
      "10,0.55,12.5,0.55,0.45,3.5",
    ]);
    await page.getByLabel("Table", { exact: true }).check();
    await textOf(".panel:first-child tbody tr:nth-child(2) > *").toBe("11 | 50.00%");
    await field("Formula A").press("Enter");
    await textOf(".ranged, .refusal").toBe("@n is a range, which the odds plot. Give it one value to roll.");
    await field("Formula B").press("Enter");
    await countOf(".result").toBe(1);
  });

  test("says what is wrong with a range", async () => {
    await open(`${link("1d6/@a+@b")}&v.a=-1..1&v.b=1`);
    await textOf(".refusal p").toMatch(/^With @a = 0: /);
    await field("@b").fill("1..2");
    await textOf(".refusal p").toBe("Only one variable can be a range. Give @a or @b one value.");
    await field("@a").fill("1..");
    await textOf(".refusal p").toMatch(/^In @a: A range is two whole numbers/);
    await countOf(".panel").toBe(0);
  });
});

test("every example in the reference opens with odds, and Back restores the formula", async () => {
  await open("?f=7d7");
  await button(/^Notation$/).click();
  const texts = await textsOf(".notation code");
  await page.locator(".notation button").first().click();
  await typedIn().toBe(texts[0]);
  await travel(-1);
  await typedIn().toBe("7d7");
  for (const [index, text] of texts.entries()) {
    await page.locator(".notation button").nth(index).dispatchEvent("click");
    await typedIn().toBe(text);
    await settled();
    expect([text, await textsOf(".refusal, .offer, .odds .empty")]).toEqual([text, []]);
  }
});

test("cards show as cards, and a condition shows its chance, across a range too", async () => {
  const rule = 'let deck = {14 "spades", 2 "hearts"}\nlet hand = draw 2 from deck\ngiven 1d4 > @n\nhand';
  await open(`${link(rule)}&v.n=1`);
  await textOf(".premise").toContain("whose own chance is 75% (3/4)");
  await field().press("Control+Enter");
  await expect
    .poll(async () => (await textsOf(".roll .playing-card")).sort())
    .toEqual(["14 spades", "2 hearts"]);
  await textOf(".roll .red").toBe("2 hearts");
  await field("@n").fill("1..2");
  await page.getByLabel("Table", { exact: true }).check();
  await textOf(".panel:last-child :is(h3, td)").toBe("the given condition | 75.00% | 50.00%");
});

test("two results are seen together, as a heat map, a table and CSV", async () => {
  await open(link('let a = 1d4; high: a > 2; half: floor(a/2); side: if a%2 then "odd" else "even"'));
  await page.getByLabel("See two together").check();
  await textOf(".chart rect title").toBe(
    "fail with 0: 25.00% | fail with 1: 25.00% | pass with 1: 25.00% | pass with 2: 25.00%",
  );
  await page.getByRole("slider").press("End");
  await textOf(".readout").toBe("half 2, with high: pass 25.00%");
  await page.getByLabel("Down", { exact: true }).selectOption("side");
  await page.getByLabel("Table", { exact: true }).check();
  await textOf(".scroller tr:first-child > *").toBe(
    "side | 0 | 1 | 2 | any | odd | 25.00% | 25.00% | 0% | 50.00%",
  );
  expect(await csv()).toMatch(/^"high","half","side","chance"\n"fail",0,"odd",0.25\n/);
  await page.getByLabel("See two together").uncheck();
  await textOf(".panel h3").toBe("high | half | side");
});
