import { describe, expect, test } from "vitest";
import {
  button,
  countOf,
  csv,
  downloaded,
  field,
  link,
  NARROW,
  open,
  page,
  site,
  textOf,
  visitSite,
} from "./visit.js";

visitSite();

const TICKS = '.chart [aria-label="x-axis tick label"] text';

describe("the odds", () => {
  test("give a bar's fraction to the pointer and to the keyboard, for each measure", async () => {
    await open("?f=2d6");
    await page.locator(".chart rect").nth(5).hover();
    await textOf(".readout").toBe("7: 16.67% (1/6)");
    await page.getByLabel("At least").check();
    await textOf(".readout").toBe("At least 7: 58.33% (7/12)");
    await page.getByLabel("At most").check();
    await page.getByRole("slider").press("ArrowLeft");
    await textOf(".readout").toBe("At most 6: 41.67% (5/12)");
  });

  test("mark a roll only on its own formula's chart", async () => {
    await open("?f=1d1&f=1d4000000000&f=@x");
    await page.getByRole("textbox", { name: "@x" }).fill("3");
    await page.getByRole("textbox", { name: "@x" }).press("Enter");
    await textOf(".chart svg").toContain("C rolled 3");
    await field("Formula B").press("Enter");
    await textOf(".chart svg").not.toMatch(/rolled/i);
  });

  test("compare formulas on one chart, in a table and in CSV", async () => {
    await open("?f=1d2");
    await button("Compare").click();
    await field("Formula B").fill("-1d2+3");
    await textOf(".versus").toBe("A is higher than B 25% (1/4), equal 50% (1/2), lower 25% (1/4).");
    expect(await page.locator(".chart rect").count()).toBe(4);
    await page.getByLabel("Table", { exact: true }).check();
    await textOf(".scroller tbody tr:first-child > *").toBe("1 | 50.00% | 50.00%");
    expect(await csv()).toMatch(/^total,"chance: 1d2",.*\n1,0.5,1,0.5,0.5,1,0.5\n2,/);
  });

  test("answer the newest input, and bin a wide range", async () => {
    await open("?f=1d1000*1d1000");
    await expect.poll(() => page.workers().length).toBe(1);
    await field().fill("100d100");
    await textOf(".summary dd strong").toContain("5050.00");
    await countOf(".chart rect").toBeGreaterThan(20);
    await countOf(".chart rect").toBeLessThanOrEqual(120);
  });

  test("are 0 between two formulas' totals, in the lines and the readout", async () => {
    await open(link("1d6", "1d6+100"));
    const lines = page.locator('.chart [aria-label="line"] path');
    await expect.poll(() => lines.count()).toBe(2);
    // How far above its lowest point each line runs, halfway along.
    const heights = await lines.evaluateAll((paths) =>
      paths.map((path) => {
        const { y, height } = path.getBBox();
        return Math.round(Math.abs(y + height - path.getPointAtLength(path.getTotalLength() / 2).y));
      }),
    );
    expect(heights).toEqual([0, 0]);
    const { width } = await page.getByRole("slider").boundingBox();
    await page.getByRole("slider").hover({ position: { x: width / 2, y: 100 } });
    await textOf(".readout").toMatch(/^5\d: A 0% \(0\S*\) · B 0% /);
    await page.getByLabel("At least").check();
    await textOf(".readout").toMatch(/^At least 5\d: A 0% .* B 100% /);
    await page.getByLabel("At most").check();
    await textOf(".readout").toMatch(/^At most 5\d: A 100% .* B 0% /);
  });

  test("name the edge that a bin's chance is measured from, in the chart and the table", async () => {
    await open("?f=1d1000&show=at-least");
    await textOf(TICKS).toMatch(/^≥ 1 \| ≥ \d+1 /);
    await textOf(".chart rect:nth-child(2) title").toBe("At least 11: 99.00% (99/100)");
    await page.getByLabel("Table", { exact: true }).check();
    const row = ".scroller tbody tr:nth-child(2) > *";
    await textOf(row).toBe("At least 11 | 99.00% | 99/100");
    await page.getByLabel("At most").check();
    await textOf(row).toBe("At most 20 | 2.00% | 1/50");
    await page.getByLabel("Exactly").check();
    await textOf(row).toBe("11 to 20 | 1.00% | 1/100");
  });

  test("of a check read fail and pass, whatever the measure", async () => {
    await open(`${link("1d20+5 >= 15")}&show=at-least`);
    await textOf(".word-bars li").toBe("fail45.00% 9/20 | pass55.00% 11/20");
    expect(await page.getByLabel("At least").count()).toBe(0);
    await field().fill("1d20+5 >= 2");
    await field().press("Enter");
    await textOf(".word").toBe("fail | pass rolled");
    await page.getByLabel("Table", { exact: true }).check();
    await textOf(".scroller tbody :is(th, td:not(.hint))").toBe("fail | 0% | pass | 100%");
  });

  test("of a check beside a sum say what 0 and 1 mean", async () => {
    await open(link("1d4", "1d20+5 >= 15"));
    await textOf(".panel > .hint").toContain("For B, 0 is a fail and 1 is a pass.");
  });

  test.each([[["4d6kh3"]], [["1d4", "1d6", "1d8", "1d10", "1d12", "1d20\n+1\n+2\n+3"]]])(
    "of %j have their axis and readout in view at 1280 × 800",
    async (formulas) => {
      await open(link(...formulas), { viewport: { width: 1280, height: 800 } });
      await page.locator(".chart svg").waitFor();
      const { y, height } = await page.locator(".readout").boundingBox();
      expect(y + height).toBeLessThan(800);
    },
  );

  test("keep their totals in view as the table scrolls sideways", async () => {
    await open(link("1d4", "1d6", "1d8", "1d10", "1d12", "1d20"), NARROW);
    await page.getByLabel("Table", { exact: true }).check();
    const total = page.locator(".scroller tbody th").first();
    const { x } = await total.boundingBox();
    const scrolled = await page.locator(".scroller").evaluate((table) => {
      table.scrollLeft = 1000;
      return table.scrollLeft;
    });
    expect(scrolled).toBeGreaterThan(20);
    expect((await total.boundingBox()).x).toBeCloseTo(x, 0);
  });

  test("are saved as a picture that stands alone, in which users' words stay text", async () => {
    await open(`${link('"<b>&": 1d4+@n')}&v.n=1`);
    await countOf(".chart svg").toBe(1);
    const read = async () =>
      page.evaluate(
        (text) => {
          const { documentElement } = new DOMParser().parseFromString(text, "image/svg+xml");
          return {
            strays: documentElement.querySelectorAll("b, parsererror").length,
            words: documentElement.textContent,
            named: text.includes("var(--series"),
          };
        },
        String(await downloaded("Save an SVG picture")),
      );
    expect(await read()).toEqual({
      strays: 0,
      named: false,
      words: expect.stringMatching(/<b>&, with @n = 1.*25.00%/s),
    });
    await field("@n").fill("1..4");
    await countOf(".odds .caption").toBe(1);
    expect(await read()).toEqual({
      strays: 0,
      named: false,
      words: expect.stringContaining("<b>&Mean as @n goes from 1 to 4"),
    });
    expect(String((await downloaded("Save a PNG picture")).subarray(1, 4))).toBe("PNG");
  });

  test("say that their worker did not load, blame no formula, and can try again", async () => {
    site.missing = /worker/;
    await open("?f=2d6");
    await textOf(".odds [role=alert] p").toMatch(/^The part of this page .* did not load/);
    await countOf(".refusal").toBe(0);
    site.missing = undefined;
    await button("Try again").click();
    await textOf(".summary").toContain("7.00");
    page.faults = page.faults.filter((fault) => !/404|worker/i.test(fault));
  });
});
