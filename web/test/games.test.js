import { expect, test } from "vitest";
import { button, countOf, field, open, page, textOf, textsOf, travel, typedIn, visitSite } from "./visit.js";

visitSite();

test("the duel checks its names, and scores its ten rolls", async () => {
  await open("?view=games");
  await page.getByLabel("Computer name").fill("hal");
  await button("Play the duel").click();
  await textOf(".names .fault").toMatch(/four digits.*not "hal". \| Type your name.$/);
  await page.getByLabel("Computer name").fill(" ");
  await button("Play the duel").click();
  await textOf(".names .fault").toBe("Give the computer a name, like abc-1234. | Type your name.");
  await page.getByLabel("Computer name").fill("hal-9000");
  await page.getByLabel("Username").fill("Dave");
  await page.getByLabel("Username").press("Enter");
  await textOf(".verdict").toMatch(/^((hal-9000|Dave) wins the duel|The duel is a tie).$/);
  await textOf(".duel thead th").toBe("Roll | hal-9000 | Dave | Winner");
  const faces = await page
    .locator(".duel .die")
    .evaluateAll((dice) => dice.map((die) => die.querySelectorAll("circle").length));
  const leads = Array.from({ length: faces.length / 2 }, (_, roll) => faces[2 * roll] - faces[2 * roll + 1]);
  expect(leads).toHaveLength(10);
  await textOf(".duel-result .hint").toContain(
    `Dave won ${leads.filter((lead) => lead < 0).length} of the 10 rolls, and hal-9000 won ${leads.filter((lead) => lead > 0).length}.`,
  );
});

test("the duel needs only the user's name, and outlasts a reload", async () => {
  await open("?view=games");
  await page.getByLabel("Username").fill("Dave");
  await button("Play the duel").click();
  await countOf(".duel tbody tr").toBe(10);
  const result = await page.locator(".duel-result").innerHTML();
  await page.reload();
  expect(await page.locator(".duel-result").innerHTML()).toBe(result);
  await typedIn("Computer name").toBe("abc-1234");
  await typedIn("Username").toBe("Dave");
});

test("the Paradise Roller calls each roll, and the back button leaves it", async () => {
  await open();
  await page.getByRole("link", { name: "Games" }).click();
  for (let roll = 1; roll <= 12; roll++) {
    await button(roll === 1 ? "Roll the dice" : "Roll again").click();
    await textOf(".paradise").toContain(`Roll ${roll}:`);
    const [, count, a, b, call] = /Roll (\d+): (\d) & (\d)(.*)/.exec(
      await page.locator(".paradise").textContent(),
    );
    expect([Number(count), call]).toEqual([
      roll,
      { 2: "Snake eyes!", 7: "Craps!", 12: "Box cars!" }[+a + +b] ?? "",
    ]);
  }
  await travel(-1);
  await field().waitFor();
});

test("the Paradise Roller keeps a record through a reload, until a new game", async () => {
  await open("?view=games");
  for (const name of ["Roll the dice", "Roll again", "Roll again"]) await button(name).click();
  await textOf("[aria-labelledby=paradise-title] .number").toBe("3 | 2 | 1");
  const record = await textsOf("[aria-labelledby=paradise-title] li");
  await page.reload();
  expect(await textsOf("[aria-labelledby=paradise-title] li")).toEqual(record);
  await button("New game").click();
  await textOf("[aria-labelledby=paradise-title] h3").toBe("The last game");
  await countOf(".paradise .unrolled").toBe(2);
  await button("Roll the dice").click();
  await textOf("[aria-labelledby=paradise-title] .number").toBe("1");
  await page.getByText("The game before").click();
  await textOf("[aria-labelledby=paradise-title] .folded li").toBe(record.join(" | "));
});
