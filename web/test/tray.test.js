import { describe, expect, test } from "vitest";
import {
  button,
  countOf,
  field,
  leaveStored,
  open,
  PHONE,
  page,
  textOf,
  textsOf,
  visitSite,
} from "./visit.js";

visitSite();

const DICE = ".tray-die .unseen";
const values = async () => (await textsOf(DICE)).map((name) => Number(/showing (\d+)/.exec(name)?.[1] ?? 0));
const sum = (numbers) => String(numbers.reduce((so, each) => so + each));
const shown = () => textsOf(".tray-head, .tray-die");

async function press(...names) {
  for (const name of names) await button(name).click();
}

test("the tray adds dice, freezes them by keyboard and sums them", async () => {
  await open("?view=tray");
  await page.getByLabel("Sides").press("Enter");
  await textOf(".tray .fault:not(:empty)").toBe("Type a number of sides, such as 30.");
  await page.getByLabel("Sides").fill("1");
  await page.getByLabel("Sides").press("Enter");
  await textOf(".tray .fault:not(:empty)").toContain("from 2 to");
  await page.getByLabel("Sides").fill("d4000000000");
  await page.getByLabel("Sides").press("Enter");
  await button("Roll all").press("Enter");
  await button("Freeze die 6").press("Space");
  const frozen = (await values())[5];
  await button("Roll the rest").press("Enter");
  await textOf(".turn").toBe("Throw 2 · 6 dice");
  expect((await values())[5]).toBe(frozen);
  await textOf(".sum strong").toBe(sum(await values()));
  await textOf('.tray-die[aria-pressed="true"] .caption').toBe("Frozen");
});

test("a die that is not rolled has no face, counts for nothing and cannot be frozen", async () => {
  await open("?view=tray");
  await countOf(".hand .unrolled").toBe(5);
  await textOf(".sum strong").toBe("–");
  await press("Roll all", "Add a d8", "Freeze die 6, a d8 not rolled");
  await textOf(".tray .fault:not(:empty)").toBe("Roll this die before you freeze it.");
  await textOf(".turn").toBe("Throw 1 · 6 dice, 1 not rolled");
  await textOf(".sum strong").toBe(sum((await values()).slice(0, 5)));
  await press("Remove dice", "Remove die 1");
  await textOf(".turn").toBe("Throw 1 · 5 dice, 1 not rolled");
  await press("Remove die 5");
  await textOf(".turn").toBe("Throw 1 · 4 dice");
});

test("a reload in the middle of a turn keeps the hand, its freezes and its throws", async () => {
  await open("?view=tray");
  await press("Roll all", "Roll all", "Freeze die 2", "Freeze die 4", "Add a d20");
  await countOf(DICE).toBe(6);
  const [before, hand] = [await shown(), await values()];
  await page.reload();
  await expect.poll(shown).toEqual(before);
  await press("Roll the rest");
  await textOf(".turn").toBe("Throw 3 · 6 dice");
  const [, second, , fourth] = await values();
  expect([second, fourth]).toEqual([hand[1], hand[3]]);
});

test("unfreezing all keeps the hand, and a new turn starts from nothing", async () => {
  await open("?view=tray");
  await press("Roll all", "Freeze die 1", "Freeze die 2");
  const hand = await values();
  await press("Unfreeze all");
  await countOf(".frozen").toBe(0);
  expect(await values()).toEqual(hand);
  await press("Freeze die 1", "New turn");
  await textOf(".turn").toBe("5 dice, not rolled");
  await press("Roll all");
  await textOf(".turn").toBe("Throw 1 · 5 dice");
});

test("undo takes back each change in turn, after a reload too, but never a throw", async () => {
  await open("?view=tray");
  await press("Add a d4", "Roll all");
  const states = [];
  for (const names of [["Freeze die 3"], ["Add a d8"], ["Remove dice", "Remove die 3"], ["Empty the tray"]]) {
    if (states.length === 3) await press("Remove dice");
    states.push(await shown());
    await press(...names);
  }
  await textOf(".turn").toBe("No dice");
  await page.reload();
  for (const state of states.toReversed()) {
    await press("Undo");
    await expect.poll(shown).toEqual(state);
  }
  expect(await button("Undo").isDisabled()).toBe(true);
});

test("on a phone, no control moves as dice come and go, or for a message", async () => {
  // Tall enough that no tap scrolls.
  await open("?view=tray", { ...PHONE, viewport: { width: 390, height: 1200 } });
  await page.getByLabel("Scoring", { exact: true }).selectOption("Most alike");
  const indexes = () =>
    page
      .locator(".tray :is(button:not(.tray-die), input)")
      .evaluateAll((controls) => controls.map((control) => JSON.stringify(control.getBoundingClientRect())));
  const before = await indexes();
  const { x, y } = await button("Add a d8").boundingBox();
  for (let count = 6; count <= 25; count++) {
    await page.touchscreen.tap(x + 20, y + 20);
    await countOf(DICE).toBe(count);
    expect(await indexes()).toEqual(before);
  }
  for (const name of ["Roll all", "Freeze die 25", /^Add$/, "Remove dice", "Empty the tray"]) {
    await button(name).tap();
    expect(await indexes()).toEqual(before);
  }
});

test("a tap just under a die removes nothing", async () => {
  await open("?view=tray", PHONE);
  await button("Roll all").tap();
  const { x, y, width, height } = await button("Freeze die 3").boundingBox();
  for (const below of [2, 12, 24]) await page.touchscreen.tap(x + width / 2, y + height + below);
  await textOf(".turn").toBe("Throw 1 · 5 dice");
});

test("a double click or a repeated key removes one die, and rolls none", async () => {
  await open("?view=tray");
  await press("Remove dice");
  const { width } = await button("Remove die 1").boundingBox();
  // Where the next die will stand.
  await button("Remove die 1").dblclick({ position: { x: width - 15, y: 40 } });
  await textOf(".turn").toBe("4 dice, not rolled");
  await button("Remove die 1").press("Enter");
  await page.keyboard.press("Enter");
  await textOf(".turn").toBe("3 dice, not rolled");
  expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe("Dice");
});

describe("a scoring rule", () => {
  async function withHand(faces, rule = "", sides = 6) {
    const cup = { version: 1, dice: faces.map((value) => ({ sides, value, frozen: false })), throws: 1 };
    await open("?view=tray");
    await leaveStored({ tray: JSON.stringify({ version: 1, data: { cup, added: 0, rule, undo: [] } }) });
  }
  const marked = () =>
    page.locator(".tray-die").evaluateAll((dice) => dice.map((die) => Number(die.matches(".best"))).join(""));

  test("scores the hand, marks the best dice for the throws left, freezes them and is kept", async () => {
    await withHand([4, 5, 1, 4, 5]);
    await page.getByLabel("Scoring", { exact: true }).selectOption("Full house");
    // Two tries at a 4 or a 5 succeed 5 times in 9.
    await textOf(".score, .advice").toBe(
      "Score 0 2 throws left | ★ Freeze 4, 5, 4, 5. Mean score 13.89 (125/9), with best play.",
    );
    expect(await marked()).toBe("11011");
    await press("Freeze die 3", "Freeze the best");
    await textOf(".tray-die .caption").toBe("Frozen | Frozen | d6 | Frozen | Frozen");
    await page.getByLabel("Throws a turn").selectOption("2");
    await page.reload();
    await textOf(".advice").toContain("Mean score 8.33 (25/3)");
    await press("Roll the rest");
    await textOf(".score, .advice").toMatch(
      /^Score (0|25) No throws left \| That was the turn's last throw.$/,
    );
    expect(await marked()).toBe("00000");
  });

  test("can be written, and gives a chance, a word, a fault in place, or no score where that would vary", async () => {
    await withHand([6, 2]);
    await field("Scoring rule").fill("hand count=6 == 2");
    await textOf(".score strong, .advice").toBe(
      "fail | ★ Freeze 6. Chance to pass 30.56% (11/36), with best play.",
    );
    await field("Scoring rule").fill('if hand kh1 == 6 then "top" else "low"');
    await textOf(".score strong, .advice").toMatch(/^top \| This rule gives a word/);
    await field("Scoring rule").fill("hand+1d4");
    await textOf(".score strong, .advice").toMatch(/^– \| ★ Freeze 6. Mean score 12.75 .* no fixed score.$/);
    await field("Scoring rule").fill("1+hnad");
    await textOf(".scoring mark").toBe("hnad");
    expect(await marked()).toBe("00");
    await field("Scoring rule").fill("hand");
    await press("Add a d8");
    await textOf(".score strong, .advice").toBe("– | Roll every die to score the hand.");
  });

  test("scores a cup that is too large to advise on, and says so", async () => {
    await withHand(Array(30).fill(7), "sets(hand) kh1", 20);
    await textOf(".score strong, .advice").toMatch(/^30 \| This is too large to advise on/);
  });
});
