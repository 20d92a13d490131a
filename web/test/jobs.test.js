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
  visitSite,
} from "./visit.js";

visitSite();

const progress = () => expect.poll(() => page.getByRole("progressbar").evaluate((bar) => bar.value));

describe("a simulation", () => {
  // A billion dice in all, which no machine rolls before the test stops it.
  const ENDLESS = "100000d4000000000kh9";

  test("is all that is offered where effort cannot help, has every result, and outlasts an edit to another formula", async () => {
    await open(
      link('let a = 1d4000000000/4000000000\nhigh: a >= 0.5\nif a*a > 2 then "never" else "always"', "1d6"),
    );
    await textOf(".offer button").toBe("Simulate it");
    await button("Simulate it").click();
    await textOf(".offer p").toBe("Simulated 100,000 rolls.");
    await textOf(".odds").toMatch(/^Estimated odds.*Simulation.*95% interval.*not exact odds/s);
    await textOf(".panel:nth-child(2) .word-bars :is(.word, strong)").toBe(
      "never | A ≈ 0% | always | A ≈ 100%",
    );
    const [estimate] = await textsOf(".summary");
    const passes = async () => /^"pass",[\d.]+/m.exec(await csv())[0];
    const first = await passes();
    await field("Formula B").fill("1d8");
    await textOf(".summary").toContain("4.50");
    expect((await textsOf(".summary"))[0]).toBe(estimate);
    expect(await passes()).toBe(first);
  });

  test("shows progress, holds up no other formula or CSV, stops with the rolls so far, and ends with an edit", async () => {
    await open(link(ENDLESS, "1d6"));
    await button("Simulate it").click();
    await progress().toBeGreaterThan(1);
    await field("Formula B").fill("1d8");
    await textOf(".summary").toContain("4.50");
    expect(await csv()).toMatch(/^total,"chance: 1d8"/);
    await button("Stop").click();
    await textOf(".offer p").toMatch(/^Stopped after [\d,]+ of 10,000 rolls.$/);
    const [, trials] = /after (\S+)/.exec(await page.locator(".offer p").textContent());
    await textOf(".figures").toContain(`an estimate from ${trials} simulated rolls`);
    await button("Simulate again").click();
    await expect.poll(() => page.workers().length).toBe(2);
    await field("Formula A").fill("1d6");
    await textOf(".summary").toContain("3.50");
    await settled();
    await expect.poll(() => page.workers().length).toBe(1);
  });
});

describe("more effort", () => {
  test("gives exact odds past the usual budget, which outlast an edit to another formula", async () => {
    await open(link("300d100kh150", "1d6"));
    await button("Use more effort").click();
    await expect
      .poll(() => textsOf(".offer p"), { timeout: 50_000 })
      .toEqual(["Worked out exactly, with more effort."]);
    await textOf(".summary dl > :first-child strong").toBe("11312.29 | 3.50");
    await field("Formula B").fill("1d8");
    await textOf(".summary dl > :first-child strong").toBe("11312.29 | 4.50");
    await textOf("#odds-title").toBe("Exact odds");
    await countOf(".offer button").toBe(0);
  });

  test("shows the share of its budget that is spent, and can be stopped", async () => {
    await open(`${link("1d700%(1d700+@n)")}&v.n=1..2000`);
    await textOf(".offer button").toBe("Use more effort");
    await button("Use more effort").click();
    await progress().toBeGreaterThan(1);
    await textOf(".progress small").toMatch(/^\d+\.\d% of the budget spent/);
    await button("Stop").click();
    await textOf(".offer p, .offer button").toMatch(
      /^Stopped after \d+\.\d% of the budget. \| Use more effort$/,
    );
    await expect.poll(() => page.workers().length).toBe(1);
  });
});
