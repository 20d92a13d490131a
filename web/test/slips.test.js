// What a tap did is in view, and nothing is lost by one slip.
import { describe, expect, test } from "vitest";
import {
  button,
  countOf,
  doubleTap,
  field,
  goTo,
  inView,
  link,
  open,
  page,
  SMALL_PHONE,
  textOf,
  textsOf,
  typedIn,
  visitSite,
} from "./visit.js";

visitSite();

const ATTACK =
  "let a = 1d1\nlet hits = a == 1 or a+@bonus >= @ac\nhit: hits\ndamage: if hits then 2d1+3 else 0";
const formulas = () =>
  expect.poll(() => page.locator(".formulas textarea").evaluateAll((all) => all.map(({ value }) => value)));

test("a row of the history opens its working, by tap or key, with the variables that it had", async () => {
  await open(`${link(ATTACK)}&v.bonus=5&v.ac=15`, SMALL_PHONE);
  await field("@ac").press("Enter");
  await field("@ac").fill("18");
  await field("@ac").press("Enter");
  await page.reload();
  await textOf(".history small").toBe("with @bonus = 5, @ac = 18 | with @bonus = 5, @ac = 15");
  await page.locator("#roll-1 summary").tap();
  await textOf(".history :is(.given, .big)").toBe("pass | 5 | With @bonus = 5, @ac = 15");
  await countOf(".history .die").toBe(3);
  await inView("#roll-1 .working").toBe(true);
  await page.locator("#roll-2 summary").press("Enter");
  await textOf("#roll-2 .given").toBe("With @bonus = 5, @ac = 18");
});

test("on a small phone, what a tap did is in view", async () => {
  await open(`${link(ATTACK)}&v.bonus=5&v.ac=15`, SMALL_PHONE);
  await button(/^Roll$/).tap();
  await inView(".roll .totals").toBe(true);
  await field().fill(`1/(1d1-1)${"\n+1".repeat(14)}`);
  await button(/^Roll$/).press("Enter");
  await inView(".refusal").toBe(true);
  await goTo("Tray");
  await page.getByLabel("Sides").fill("1");
  await button(/^Add$/).tap();
  await textOf(".setup .fault").toContain("from 2 to");
  await inView(".setup .fault").toBe(true);
  await button("Add a d8").tap();
  await textOf(".setup .hint").toBe("Added a d8. The tray has 6 dice.");
  await inView(".setup .hint").toBe(true);
  await button("Remove dice").tap();
  await inView(".hand").toBe(true);
  await goTo("Games");
  await field("Username").fill("Dave");
  await button("Play the duel").press("Enter");
  await inView(".verdict").toBe(true);
});

describe("one slip loses", () => {
  test("no scoring rule that was typed", async () => {
    await open("?view=tray");
    const menu = page.getByLabel("Scoring", { exact: true });
    for (const rule of ["hand kh2", "hand kl1"]) {
      await field("Scoring rule").fill(rule);
      await menu.selectOption("Best poker hand");
    }
    await button("Roll all").click();
    await textOf(".score").toMatch(/^Score \d (bust|straight|\w+ (pairs?|house|of a kind))/);
    await page.reload();
    await menu.selectOption({ label: "Your own rule: hand kh2" });
    await typedIn("Scoring rule").toBe("hand kh2");
    await menu.selectOption({ label: "Your own rule: hand kl1" });
    await typedIn("Scoring rule").toBe("hand kl1");
  });

  test("no cleared history, even after more rolls and another clearing", async () => {
    await open("?f=1");
    for (const total of ["1", "2", "3"]) {
      await field().fill(total);
      await field().press("Enter");
      if (total !== "3") await button(/^Clear$/).click();
    }
    await button("Undo the clearing").click();
    await textOf(".history :is(.number, summary)").toMatch(/^3 \| 3\D.* \| 2 \| 2\D.* \| 1 \| 1\D/);
  });

  test.each([
    ["click", (target) => target.dblclick()],
    ["tap", doubleTap],
  ])("no throw and no duel to a double %s", async (_, twice) => {
    await open("?view=tray");
    await twice(button("Roll all"));
    await textOf(".turn").toBe("Throw 1 · 5 dice");
    const hand = (await textsOf(".tray-die .unseen")).map((die) => /showing (\d)/.exec(die)[1]);
    await button("Roll all").press("Enter");
    await textOf(".prompt small").toBe(`The throw before: ${hand.join(", ")}`);
    await page.getByRole("link", { name: "Games" }).press("Enter");
    await field("Username").fill("Dave");
    await twice(button("Play the duel"));
    await countOf(".duel").toBe(1);
    await countOf(".folded").toBe(0);
    const first = await page.locator(".duel").innerHTML();
    await button("Play a new duel").press("Enter");
    await page.getByText("The duel before").press("Enter");
    expect(await page.locator(".folded .duel").innerHTML()).toBe(first);
  });

  test("no formula that was removed or replaced, and says so", async () => {
    await open(`${link("1d4+@x", "1d6")}&v.x=2`, SMALL_PHONE);
    await button("Remove formula B").click();
    await textOf(".undo-bar p").toBe("Removed formula B.");
    await button("Undo").click();
    await formulas().toEqual(["1d4+@x", "1d6"]);
    await button("death saves").click();
    await textOf(".undo-bar p").toBe("Opened death saves.");
    await inView(".undo-bar").toBe(true);
    await button("Undo").click();
    await formulas().toEqual(["1d4+@x", "1d6"]);
    await typedIn("@x").toBe("2");
    await button("Redo").click();
    await typedIn().toContain("saved");
  });
});

test("a suggestion that changes the dialect says which other formulas it changes", async () => {
  await open(link("/r 1d20+@{str}", "2d6ro<2", "1d6"));
  await button("as Roll20").click();
  await textOf(".undo-bar p").toBe("Every formula is now read as Roll20, which changes what B means.");
  await button("Undo").click();
  await expect.poll(() => page.getByLabel("Dialect", { exact: true }).inputValue()).toBe("standard");
});
