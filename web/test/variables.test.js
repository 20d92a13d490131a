import { expect, test } from "vitest";
import {
  button,
  countOf,
  csv,
  field,
  inView,
  link,
  NARROW,
  open,
  page,
  settled,
  textOf,
  textsOf,
  typedIn,
  visitSite,
} from "./visit.js";

visitSite();

test("a variable shows the value that is used, offers a range, and takes Enter on one calmly", async () => {
  await open(link("1d20 >= @ac+@b"));
  await field("@ac").fill("10-20");
  await field("@ac").press("Enter");
  await page.keyboard.type("2*3");
  await textOf(".variable output").toBe("= -10 | = 6");
  await button("Use 10..20").click();
  await textOf(".odds .caption").toBe("Chance to pass as @ac goes from 10 to 20");
  for (const name of ["@ac", "@b"]) await field(name).press("Enter");
  await countOf(".refusal, .ranged, .roll .fault, .result").toBe(0);
});

test("Enter breaks a line that cannot end a text, which is no error until it is rolled", async () => {
  await open("?f=");
  for (const text of ["let r = 2d6", "define f(x) = x", "if 1d6 > 3 then 1", "repeat (", "1d6 +"]) {
    await field().fill(text);
    await field().press("Enter");
    await typedIn().toBe(`${text}\n`);
    await countOf(".refusal, [aria-invalid=true], .roll .fault").toBe(0);
  }
  await field().press("Control+Enter");
  await countOf(".refusal").toBe(1);
  await field().fill("1d6 fire");
  await field().press("Enter");
  await typedIn().toBe("1d6 fire");
  await countOf(".refusal").toBe(1);
});

test("the variables' fields stay while a text does not read", async () => {
  await open(`${link("1d20+@a+@empty")}&v.a=1d4%2B@b&v.b=1`);
  for (const [name, broken] of [
    ["@a", "1d4+@"],
    ["Formula", "1d20+@"],
  ]) {
    await field(name).fill(broken);
    await countOf(".refusal, .unfinished").toBe(1);
    await textOf(".variable label").toBe("@a | @empty | @b");
  }
  await field().fill("1d20+@b");
  await textOf(".variable label").toBe("@b");
});

test("rules that are compared across a range go by A and B, on one scale", async () => {
  const rule = (die) => `let a = ${die}\nif a == 20 then 2d8+3 else if a+5 >= @ac then 1d8+3 else 0`;
  await open(`${link(rule("1d20"), rule("2d20kh1"))}&v.ac=10..20`, NARROW);
  await textOf(".legend li").toBe("A | B");
  await page.getByLabel("Table", { exact: true }).check();
  await textOf(".scroller thead th").toBe("@ac | A | B");
  await page.locator(".scroller").scrollIntoViewIfNeeded();
  await inView(".scroller tbody tr:nth-child(5) td:last-child").toBe(true);
  await page.getByLabel("Chart", { exact: true }).check();
  await field("Formula A").fill('if 1d1000 <= 490+@ac then "hit" else "miss"');
  await field("Formula B").fill('if 1d20 >= @ac then "hit" else "miss"');
  await countOf(".chart svg").toBe(2);
  await settled();
  const [a, b] = await textsOf('[aria-label="y-axis tick label"]');
  expect([a, b]).toEqual([expect.stringMatching(/100%$/), a]);
});

test("a CSV has a check's fail and pass, and the variables", async () => {
  await open(`${link("hit: 1d20+@bonus >= @ac")}&v.bonus=5&v.ac=15`);
  await textOf(".word").toBe("fail | pass");
  expect(await csv()).toBe('word,"chance: hit, with @bonus = 5, @ac = 15"\n"fail",0.45\n"pass",0.55\n');
  await field("@ac").fill("15..16");
  await countOf(".odds .caption").toBe(1);
  expect(await csv()).toBe('"ac","chance to pass: hit, with @bonus = 5"\n15,0.55\n16,0.5\n');
});

test("a Roll20 menu offers its choices, and the one taken travels in the link", async () => {
  await open(`${link("?{Adv|Normal,1d20|Advantage,2d20kh1}+?{Bonus|1}")}&dialect=roll20`);
  expect(await field("@Bonus").getAttribute("placeholder")).toBe("1");
  await textOf(".variable option").toBe("Normal | Advantage");
  await textOf(".summary dd strong").toContain("11.50");
  await page.getByLabel("@Adv").selectOption("Advantage");
  await textOf(".summary dd strong").toContain("14.83");
  await page.reload();
  await textOf(".variable option:checked").toBe("Advantage");
});
