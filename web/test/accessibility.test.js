import axe from "axe-core";
import { expect, test } from "vitest";
import { button, field, leaveStored, open, page, settled, visitSite } from "./visit.js";

visitSite();

// Colours depend only on the scheme, and layout only on the width.
test.each([
  ["light", 1440],
  ["dark", 360],
])("in %s at %i px, no view overflows or has a violation that axe-core finds", async (colorScheme, width) => {
  await open("?f=4d6kh3&f=1d6!%2B@x&f=2d%0A%2B1&f=100000d4000000000kh9&v.x=1", {
    colorScheme,
    reducedMotion: "reduce",
    viewport: { width, height: 800 },
  });
  await leaveStored({ "history.1": "damaged, for the notice" });
  await page.evaluate(axe.source);
  async function audit() {
    const { violations } = await page.evaluate(() => window.axe.run());
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
  for (const _ of [1, 2]) await field("Formula A").press("Enter");
  await settled();
  await audit();
  await field("Formula C").press("Enter");
  await button("Simulate it").click();
  await page.getByRole("progressbar").waitFor();
  await audit();
  await button("Stop").click();
  await page.locator(".badge").waitFor();
  await settled();
  await page.getByLabel("Table", { exact: true }).check();
  await audit();
  await page.getByRole("link", { name: "Tray" }).click();
  for (const name of ["Roll all", "Freeze die 1", "Add a d8"]) await button(name).click();
  await audit();
  await button("Remove dice").click();
  await audit();
  await page.getByRole("link", { name: "Games" }).click();
  await button("Roll the dice").click();
  await page.getByLabel("Username").fill("Johny");
  await button("Play the duel").click();
  await audit();
});
