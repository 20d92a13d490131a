import axe from "axe-core";
import { expect, test } from "vitest";
import { button, field, leaveStored, link, open, page, settled, visitSite } from "./visit.js";

visitSite();

// Colours depend only on the scheme, and layout only on the width.
test.each([
  ["light", 1440],
  ["dark", 360],
])("in %s at %i px, no view overflows or has a violation that axe-core finds", async (colorScheme, width) => {
  const rule = 'let a = 1d20+@x\nhit: a >= 10\nharm: {2d6, 1d12}kh1\nsky: 1d{"sun", "rain"}';
  await open(`${link(rule, "6x4d6k3", "4d6 drop lowest\n+1", "100000d4000000000kh9")}&v.x=1`, {
    colorScheme,
    reducedMotion: "reduce",
    viewport: { width, height: 800 },
  });
  await leaveStored({ "history.1": "damaged, for the notice" });
  await page.evaluate(axe.source);
  async function audit(within = "html") {
    const { violations } = await page.evaluate((within) => window.axe.run(within), within);
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
  await field("Formula A").press("Control+Enter");
  await button("Simulate it").click();
  await page.getByRole("progressbar").waitFor();
  await settled();
  await audit();
  await button("Stop").click();
  await page.locator(".badge").waitFor();
  await settled();
  await page.getByLabel("Table", { exact: true }).check();
  await field("Formula C").press("Control+Enter");
  await audit(".odds, .roll");
  await button("Remove formula D").click();
  await field("@x").fill("1..5");
  await page.locator(".caption", { hasText: "Mean" }).first().waitFor();
  await settled();
  await audit(".odds");
  await page.getByLabel("Chart", { exact: true }).check();
  await audit(".odds");
  await page.locator("#roll-1 summary").click();
  await button("Remove formula C").click();
  await button("Remove formula B").click();
  await field().fill(
    'let hand = draw 2 from {1..2 "hearts"}\nchoose x from any of hand\naim high x\na: x\nb: 1d2',
  );
  await page.getByLabel("See two together").check();
  await page.locator(".strategy table").waitFor();
  await settled();
  await field().press("Control+Enter");
  await page.locator(".roll .playing-card").first().waitFor();
  await audit(".formulas, .roll, .history, .odds, .strategy");
  await page.getByRole("link", { name: "Tray" }).click();
  await page.getByLabel("Scoring", { exact: true }).selectOption("All alike");
  for (const name of ["Roll all", "Freeze die 1"]) await button(name).click();
  await page.locator(".advice", { hasText: "best play" }).waitFor();
  await audit();
  for (const name of ["Add a d8", "Remove dice"]) await button(name).click();
  await audit();
  await page.getByRole("link", { name: "Games" }).click();
  await button("Roll the dice").click();
  await page.getByLabel("Username").fill("Johny");
  await button("Play the duel").click();
  await audit();
  await page.getByRole("link", { name: "Formula" }).click();
  await button(/^Play$/).click();
  await button("Hint").click();
  await page.locator(".hints").waitFor();
  await audit(".play");
  await button("Pick none").click();
  await page.locator(".slips").waitFor();
  await audit(".play");
});
