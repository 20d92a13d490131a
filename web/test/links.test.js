import { describe, expect, test } from "vitest";
import { button, field, goTo, link, open, openTab, page, textOf, typedIn, visitSite } from "./visit.js";

visitSite();

const MARKUP = "<img src=x onerror=alert(1)>";

// These addresses must open in every later release.
describe("a shared link", () => {
  test.each([
    ["?f=4d6kh3&f=3d6&dialect=roll20", "12.24 | 10.50"],
    ["?f=2d6ro%3C2&dialect=Roll20", "8.33"],
    ["?f=1d20%2B%40str&v.str=3&show=at-least", "13.50"],
    ["?f=1d20+5", "15.50"],
    ["?f=1d6%0A%2B1d4", "6.00"],
    ["?f=@a&v.a=1d4%2B@b&v.b=2", "4.50"],
    ["?f=1d20+%2B+5", "15.50"],
    ["?f=output%201d20+5&dialect=anydice", "15.50"],
    ["#f=1d20%2B%40str&v.str=3", "13.50"],
  ])("%s has the means %s", async (search, means) => {
    await open(search);
    await textOf(".summary dl > :first-child strong").toBe(means);
  });

  test("carries line breaks", async () => {
    await open();
    await field().fill("1d6\n+1d4\n+1");
    await expect.poll(() => new URL(page.url()).search).toBe("?f=1d6%0A%2B1d4%0A%2B1");
    await page.reload();
    await typedIn().toBe("1d6\n+1d4\n+1");
  });

  test("with a Windows line break marks a fault in the right place", async () => {
    await open(link("1d6\r\n+1/(1d2-1)"));
    await textOf(".editor mark").toBe("1/(1d2-1)");
  });

  test("with an unknown dialect says so, and does not guess", async () => {
    await open("?f=1d6&dialect=gurps");
    await textOf(".refusal p").toContain('not "gurps"');
  });

  test("keeps markup as text", async () => {
    await open(`?f=${encodeURIComponent(`1d6[${MARKUP}] # ${MARKUP}`)}&f=2&v.${MARKUP}=${MARKUP}`);
    await field("Formula A").press("Enter");
    await textOf(".dice small").toBe(MARKUP);
    await textOf(".subject").toContain(`# ${MARKUP}`);
    await field("Formula B").fill(`"${MARKUP}": 1d{"${MARKUP}"}`);
    await field("Formula B").press("Enter");
    await textOf(".panel h3, .word, .result h3, .symbols").toBe(
      `${Array(4).fill(MARKUP).join(" | ")} rolled`,
    );
    await page.getByRole("link", { name: "Games" }).click();
    await page.getByLabel("Computer name").fill(MARKUP);
    await button("Play the duel").click();
    await textOf("#computer-fault").toContain(MARKUP);
    expect(await page.locator("img").count()).toBe(0);
  });
});

describe("the address", () => {
  test("is copied, and of a long rule is one that a server takes", async () => {
    await open();
    const rule = `1d1${" + 1".repeat(2000)}`;
    await field().fill(rule);
    await button("Copy link").click();
    await button("Link copied").waitFor();
    const { search, hash } = new URL(await page.evaluate(() => navigator.clipboard.readText()));
    expect([search, hash.length > 16_384]).toEqual(["", true]);
    expect(await field("Formula", await openTab(hash)).inputValue()).toBe(rule);
    await page.reload();
    await typedIn().toBe(rule);
    await field().fill("1d6");
    await expect.poll(() => page.url()).toMatch(/\/\?f=1d6$/);
  });

  test("is shown to copy by hand where there is no clipboard", async () => {
    await open("?f=1d6", { before: () => Object.defineProperty(navigator, "clipboard", {}) });
    await button("Copy link").click();
    await typedIn("Link to copy").toBe(page.url());
  });

  test("is not rewritten for each key, and catches up after the browser has refused it", async () => {
    const before = () => {
      Object.assign(window, { writes: [], refusing: true });
      for (const how of ["replaceState", "pushState"]) {
        history[how] = (...entry) => {
          if (how === "replaceState") window.writes.push(performance.now());
          if (window.refusing) throw new DOMException("Too often", "SecurityError");
          History.prototype[how].apply(history, entry);
        };
      }
    };
    await open("?f=", { before });
    await field().pressSequentially("1d1+1+1+1+1+1+1+1+1+1");
    await textOf(".summary dd strong").toContain("10.00");
    const writes = await page.evaluate(() => window.writes);
    expect(writes.length).toBeLessThan(2 + (writes.at(-1) - writes[0]) / 300);
    await page.reload();
    await typedIn().toBe("1d1+1+1+1+1+1+1+1+1+1");
    await goTo("Tray");
    await page.evaluate(() => Object.assign(window, { refusing: false }) && undefined);
    await expect.poll(() => page.url()).toMatch(/f=1d1(%2B1){9}&view=tray$/);
  });
});
