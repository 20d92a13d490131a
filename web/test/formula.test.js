import { describe, expect, test } from "vitest";
import {
  button,
  countOf,
  field,
  goTo,
  link,
  open,
  PHONE,
  page,
  textOf,
  travel,
  typedIn,
  visitSite,
} from "./visit.js";

visitSite();

describe("the formula view", () => {
  test("shows what is typed in words and odds, and keeps it in the address", async () => {
    await open();
    await field().fill("2d6+1");
    await textOf(".words").toBe("Roll two six-sided dice and add 1.");
    await textOf(".summary dd strong").toBe("8.00 | 2.42 | 8 | 3 to 13");
    await expect.poll(() => new URL(page.url()).search).toBe("?f=2d6%2B1");
  });

  test("rolls on Enter, draws each die's fate, marks the chart and lists the rolls", async () => {
    await open("?f=3d1kh2");
    await field().press("Enter");
    await field().press("Enter");
    await textOf(".result strong").toBe("2");
    await textOf(".dice li").toBe(" |  | dropped");
    expect(await page.locator(".dice circle").count()).toBe(3);
    await textOf(".chart svg").toContain("Rolled 2");
    await textOf(".history li:first-child > *").toBe("2 | 3d1kh2: [1, 1, 1 dropped] = 2");
    await textOf(".roll [role=status]").toBe("Rolled 3d1kh2: [1, 1, 1 dropped] = 2");
  });

  test("rounds a half up, draws Fate dice as numbers, and comes back from an example", async () => {
    await open("?f=2d20kl1");
    await textOf(".summary dd strong").toContain("7.18");
    await page.getByLabel("Formulas", { exact: true }).check();
    await button("Fate a Good skill").click();
    await page.keyboard.press("Enter");
    await textOf(".dice .die text").toMatch(/^-?[01]( \| -?[01]){3}$/);
    await travel(-1);
    await expect.poll(() => field().inputValue()).toBe("2d20kl1");
  });

  test("underlines an error's place, and shows no odds", async () => {
    await open();
    await field().fill("2d6>=7");
    await textOf(".editor mark").toBe(">=7");
    await textOf(".refusal p").toContain("write 2d6 >= 7");
    await textOf(".summary").toBe("");
    await field().fill("1+1/(1d2-1)");
    await textOf(".editor mark").toBe("1/(1d2-1)");
  });

  test("offers a refusal's suggestions as buttons, with their dialects, and Back undoes one", async () => {
    await open(link("4d6 drop lowest"));
    await page.locator(".suggestions button").first().click();
    await textOf(".summary dd strong").toContain("12.24");
    await travel(-1);
    await typedIn().toBe("4d6 drop lowest");
    await field().fill("4d6mi2");
    await button("4d6mi2 as Avrae").click();
    await textOf(".summary dd strong").toContain("14.67");
    expect(await page.getByLabel("Dialect", { exact: true }).inputValue()).toBe("avrae");
    await page.getByLabel("Dialect", { exact: true }).selectOption("standard");
    await field().fill("let attack = 1d20\nif atack > 3 then 1 else 0");
    await textOf(".editor mark").toBe("atack");
    await button("if attack > 3").click();
    await typedIn().toBe("let attack = 1d20\nif attack > 3 then 1 else 0");
  });

  test("notes what a text was likely meant to be, with a button for it, and leaves a plain one alone", async () => {
    await open(link('if 2d6+1 >= 10 then "full" else if 2d6+1 >= 7 then "partial" else "miss"'));
    await textOf(".word-bars strong").toBe("27.78% | 52.16% | 20.06%");
    await textOf(".editor mark").toContain("2d6");
    await countOf(".refusal, [aria-invalid=true]").toBe(0);
    await page.locator(".note button").first().click();
    await textOf(".word-bars strong").toBe("27.78% | 44.44% | 27.78%");
    await countOf(".note").toBe(0);
    await field().fill("let a = d66\na");
    await textOf(".note").toContain("1d6*10+1d6");
  });

  test("dims the last total after a refused roll, until the next roll", async () => {
    await open("?f=1d1");
    await field().press("Enter");
    const colour = () => page.locator(".result strong").evaluate((total) => getComputedStyle(total).color);
    const bright = await colour();
    await field().fill("1/(1d1-1)");
    await field().press("Enter");
    await textOf(".roll .fault").toBe("Not rolled. This is the roll before.");
    expect(await colour()).not.toBe(bright);
    await field().fill("2d1");
    await field().press("Enter");
    await textOf(".result strong").toBe("2");
    expect(await colour()).toBe(bright);
  });

  test.each([[["1d4", "1d6", "1d8"]], [["1d4", "1d6"]]])(
    "removes one of %j on a double click, does nothing else, and Back restores it",
    async (formulas) => {
      await open(link(...formulas));
      await button("Remove formula A").dblclick();
      const typed = () =>
        page.locator(".formulas textarea").evaluateAll((all) => all.map(({ value }) => value));
      await expect.poll(typed).toEqual(formulas.slice(1));
      await countOf(".result").toBe(0);
      await travel(-1);
      await expect.poll(typed).toEqual(formulas);
    },
  );

  test("keeps a variable's latest value through Back, Forward and a reload", async () => {
    await open("?f=1d20%2B@str&v.str=1");
    await goTo("Tray");
    await goTo("Formula");
    await field("@str").fill("5");
    await travel(-1);
    await page.locator(".tray").waitFor();
    await travel(-1);
    await typedIn("@str").toBe("5");
    await field("@str").fill("7");
    await travel(1);
    await page.locator(".tray").waitFor();
    await page.reload();
    await page.evaluate(() => history.back());
    await typedIn("@str").toBe("7");
  });

  test("keeps the value of a variable that is out of use for a while", async () => {
    await open("?f=@str&v.str=4");
    await field().fill("1d6");
    await goTo("Games");
    await travel(-1);
    await field().fill("1d6+@str");
    await typedIn("@str").toBe("4");
  });
});

describe("the editor", () => {
  test("breaks a line on Shift+Enter, then on Enter, grows, and rolls on Ctrl+Enter", async () => {
    await open("?f=");
    const height = async () => (await field().boundingBox()).height;
    const oneLine = await height();
    await field().pressSequentially("1d1");
    await field().press("Shift+Enter");
    await field().pressSequentially("+2");
    await field().press("Enter");
    await field().pressSequentially("+4");
    await typedIn().toBe("1d1\n+2\n+4");
    await expect.poll(height).toBeGreaterThan(1.4 * oneLine);
    await countOf(".result").toBe(0);
    await field().press("Control+Enter");
    await textOf(".result strong").toBe("7");
  });

  test("rolls on Enter a line that was pasted with its line break", async () => {
    await open(link("3d1\n"));
    await field().press("Enter");
    await textOf(".result strong").toBe("3");
  });

  test("breaks a line at the caret by touch, and keeps the focus", async () => {
    await open("?f=1d1%2B2", PHONE);
    await field().tap();
    await field().evaluate((editor) => editor.setSelectionRange(3, 3));
    await button("New line").tap();
    await page.keyboard.type("+4");
    await typedIn().toBe("1d1\n+4+2");
  });

  test("rolls on the Enter of a phone's keyboard that names no key", async () => {
    await open("?f=5d1", PHONE);
    await field().evaluate((editor) =>
      editor.dispatchEvent(new InputEvent("beforeinput", { inputType: "insertLineBreak", cancelable: true })),
    );
    await textOf(".result strong").toBe("5");
  });

  test("marks a fault under its own letters, however the lines wrap", async () => {
    const text = `${"1d6 + ".repeat(12)}1\n+ 1/(1d2-1)\n+ 3`;
    await open(link(text), PHONE);
    await textOf(".editor mark").toBe("1/(1d2-1)");
    await textOf(".refusal strong").toBe("Line 2");
    const { x, y, height } = await page.locator(".editor mark").boundingBox();
    await page.mouse.click(x + 1, y + height / 2);
    expect(await field().evaluate((editor) => editor.selectionStart)).toBe(text.indexOf("1/("));
  });
});

test.each([
  ["no-preference", "tumble"],
  ["reduce", "none"],
])("with the motion setting %s, a die's animation is %s", async (reducedMotion, name) => {
  await open("?f=1d6", { reducedMotion });
  await field().press("Enter");
  expect(await page.locator(".dice .die").evaluate((die) => getComputedStyle(die).animationName)).toBe(name);
});
