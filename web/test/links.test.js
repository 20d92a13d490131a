import { describe, expect, test } from "vitest";
import { button, field, link, open, page, textOf, typedIn, visitSite } from "./visit.js";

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
