// What the tests of every view share. `page` is the tab that the running test opened.
import { readFileSync } from "node:fs";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { start } from "./browser.js";

export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true };
export const SMALL_PHONE = { viewport: { width: 375, height: 600 }, hasTouch: true };
export const NARROW = { viewport: { width: 360, height: 800 } };

export let site;
export let page;

/** Runs a browser for a file's tests, and fails a test whose page reported an error. */
export function visitSite() {
  beforeAll(async () => {
    site = await start();
  });
  afterAll(() => site.stop());
  afterEach(async () => {
    site.missing = undefined;
    await leave();
  });
}

async function leave() {
  const { faults } = page;
  await site.leave(page);
  page = undefined;
  expect(faults).toEqual([]);
}

export async function open(...args) {
  if (page) await leave();
  page = await site.open(...args);
}

export const openTab = (search) => site.openTab(page, search);

/** Puts texts in the page's storage, as an earlier visit left them, and reloads. */
export async function leaveStored(texts) {
  await page.evaluate((texts) => {
    for (const [key, text] of Object.entries(texts)) localStorage.setItem(`astragal.${key}`, text);
  }, texts);
  await page.reload();
}

export const textsOf = (selector, tab = page) => tab.locator(selector).allTextContents();
export const textOf = (selector, tab) => expect.poll(async () => (await textsOf(selector, tab)).join(" | "));
export const countOf = (selector, tab = page) => expect.poll(() => tab.locator(selector).count());
export const button = (name, tab = page) => tab.getByRole("button", { name });
export const field = (name = "Formula", tab = page) => tab.getByRole("textbox", { name, exact: true });
export const typedIn = (name) => expect.poll(() => field(name).inputValue());
export const goTo = (name) => page.getByRole("link", { name }).click();
export const settled = () => page.locator('.figures[aria-busy="false"]').waitFor();
export const link = (...formulas) => `?${formulas.map((text) => `f=${encodeURIComponent(text)}`).join("&")}`;

export async function downloaded(name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
  return readFileSync(await download.path());
}

export const csv = async () => String(await downloaded("Download CSV"));

/** Back or Forward. From inside the page, as the driver's own list of steps may lag behind. */
export const travel = (steps) =>
  page.evaluate(
    (steps) =>
      new Promise((arrived) => {
        addEventListener("popstate", () => arrived(), { once: true });
        history.go(steps);
      }),
    steps,
  );

/** Whether all of an element is in the window. */
export const inView = (selector) =>
  expect.poll(() =>
    page.locator(selector).evaluate((element) => {
      const { top, bottom, left, right } = element.getBoundingClientRect();
      return top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
    }),
  );

/** Two taps at one spot, whatever the first moves under it. */
export async function doubleTap(target) {
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await target.boundingBox();
  await page.evaluate(
    ([clientX, clientY]) => {
      // Made at once and with no count of clicks, as on a phone that keeps none.
      const taps = [1, 2].map(
        () => new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY }),
      );
      dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch" }));
      document.elementFromPoint(clientX, clientY).dispatchEvent(taps[0]);
      return new Promise(requestAnimationFrame).then(() =>
        document.elementFromPoint(clientX, clientY).dispatchEvent(taps[1]),
      );
    },
    [x + width / 2, y + height / 2],
  );
}

export const fillStorage = (tab = page, spare = 0) =>
  tab.evaluate((spare) => {
    localStorage.setItem("spare", "x".repeat(spare));
    for (let size = 2 ** 23, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(key, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
    if (spare) localStorage.removeItem("spare");
  }, spare);
