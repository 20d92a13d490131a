import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  button,
  countOf,
  field,
  fillStorage,
  goTo,
  leaveStored,
  open,
  openTab,
  PHONE,
  page,
  textOf,
  textsOf,
  visitSite,
} from "./visit.js";

visitSite();

// These texts must open in every later release.
const STORED = {
  tray: '{"version":1,"data":{"cup":{"version":1,"dice":[{"sides":6,"value":6,"frozen":true},{"sides":8,"value":3,"frozen":false},{"sides":20,"value":1,"frozen":false}],"throws":2},"added":1,"rule":"","undo":[{"change":"adding a d20","cup":{"version":1,"dice":[{"sides":6,"value":6,"frozen":true},{"sides":8,"value":3,"frozen":false}],"throws":2},"added":0}]}}',
  "history.71-5": '{"version":1,"data":{"number":7,"results":[{"line":"1000d6: [4, 2] … 998 more = 3511"}]}}',
  "history.12-9":
    '{"version":1,"data":{"number":8,"results":[{"line":"1d20 >= 10: [12] = 1 (pass)","roll":{"formula":"1d20 >= 10","kind":"check","total":1,"dice":[{"sides":20,"face":12,"value":12,"kept":true,"marks":[]}]}},{"line":"1d8: [5] = 5","roll":{"formula":"1d8","kind":"sum","total":5,"dice":[{"sides":8,"face":5,"value":5,"kept":true,"marks":[]}]}}]}}',
  duel: '{"version":1,"data":{"computer":"hal-9000","user":"Dave","faces":[[1,1],[5,3],[4,6],[2,6]]}}',
  paradise: '{"version":1,"data":{"rolls":[[3,4],[1,1],[2,3],[6,1]],"previous":[[6,6]]}}',
};

const stored = () => page.evaluate(() => ({ ...localStorage }));
const entries = (count, result) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `history.${index}`,
      JSON.stringify({ version: 1, data: { number: index + 1, results: [result] } }),
    ]),
  );

test("what version 1 stored opens", async () => {
  await open();
  await leaveStored(STORED);
  await textOf(".history .number").toBe("8 | 7");
  await textOf(".result strong").toBe("pass | 5");
  await goTo("Tray");
  await textOf(".turn, .sum strong").toBe("Throw 2 · 3 dice, 1 not rolled | 9");
  await textOf(".frozen .unseen").toBe("Freeze die 1, a d6 showing 6.");
  await textOf(".duel-result p").toBe(
    "Dave wins the duel. | Dave won 2 of the 4 rolls, and hal-9000 won 1. One was a tie.",
  );
  await textOf(".tally div").toBe("Rolls4 | Craps!2 | Snake eyes!1 | Box cars!0");
  await countOf(".notice").toBe(0);
  await button("Undo adding a d20").click();
  await textOf(".turn").toBe("Throw 2 · 2 dice");
});

// As must these, which have a scoring rule and a roll's working.
const WITH_RULES = {
  tray: '{"version":1,"data":{"cup":{"version":1,"dice":[{"sides":6,"value":6,"frozen":false},{"sides":6,"value":3,"frozen":false}],"throws":1},"added":0,"rule":"hand","turnLength":2,"undo":[]}}',
  "history.1-2":
    '{"version":1,"data":{"number":1,"results":[{"line":"hit: 1d20 >= @ac: [12] against 10 → 1 (pass)","roll":{"formula":"hit: 1d20 >= @ac","kind":"check","total":1,"name":"hit","dice":[{"sides":20,"face":12,"value":12,"kept":true,"marks":[]}],"working":{"type":"comparison","text":"1d20 >= @ac","value":1,"kept":true,"dice":[],"parts":[{"type":"dice","text":"1d20","value":12,"kept":true,"dice":[0],"parts":[]},{"type":"variable","text":"@ac","value":10,"kept":true,"dice":[],"parts":[],"operator":">="}]},"check":{"left":12,"comparison":">=","right":10},"subtotals":[{"total":1}]}}]}}',
};

test("a stored scoring rule and a stored working open", async () => {
  await open();
  await leaveStored(WITH_RULES);
  await textOf(".result p, .given, .filled").toBe("pass 12, needing ≥ 10 | With @ac = 10 |  12 ≥ 10?");
  await goTo("Tray");
  await textOf(".score, .advice").toBe(
    "Score 9 1 throw left | ★ Freeze 6. Mean score 9.50 (19/2), with best play.",
  );
});

describe("the history", () => {
  test("is numbered, outlasts a reload, says that it scrolls, and can be cleared and brought back", async () => {
    await open("?f=1d1000", PHONE);
    for (let roll = 0; roll < 14; roll++) await field().press("Enter");
    await countOf(".history li").toBe(14);
    const rolls = await textsOf(".history li");
    await page.reload();
    expect(await textsOf(".history li")).toEqual(rolls);
    await textOf(".history .number").toMatch(/^14 \| 13 .* 2 \| 1$/);
    await textOf(".history .hint").toBe("↓ Scroll for more, back to roll 1");
    await button("Clear").dblclick();
    await countOf(".history li").toBe(0);
    expect(await stored()).toEqual({});
    await button("Undo").click();
    await textOf(".history li").toBe(rolls.join(" | "));
  });

  test("holds the last 500 rolls", async () => {
    await open("?f=1d1");
    await leaveStored(entries(500, { line: "1d2: [1] = 1" }));
    await field().press("Enter");
    await textOf(".history li:is(:first-child, :last-child) .number").toBe("501 | 2");
    expect(Object.keys(await stored())).toHaveLength(500);
  });

  test("stores only the line of a huge roll, which is shown whole until a reload", async () => {
    await open("?f=100000d1");
    await field().press("Enter");
    await textOf(".roll").toContain("and 99,940 more dice");
    expect(JSON.stringify(await stored()).length).toBeLessThan(400);
    await page.reload();
    await textOf(".results").toMatch(/^100000d1: .* more = 100000$/);
  });

  test("stays within a million characters by shrinking its oldest rolls to their lines", async () => {
    await open("?f=1d1");
    const roll = { formula: "1", kind: "sum", total: 1, dice: [], comment: "x".repeat(15_000) };
    await leaveStored(entries(100, { line: "1 = 1", roll }));
    await field().press("Enter");
    await countOf(".history li").toBe(101);
    const texts = await stored();
    expect(Object.values(texts).join("").length).toBeLessThan(1_005_000);
    expect(["0", "99"].map((key) => texts[`astragal.history.${key}`].includes("comment"))).toEqual([
      false,
      true,
    ]);
  });
});

describe("what cannot be read", () => {
  test.each([
    ["tray", STORED.tray.slice(0, 50), "The saved tray is damaged"],
    ["tray", STORED.tray.replace('"value":3', '"value":9'), "The saved tray is damaged"],
    ["tray", '{"version":2,"data":"new"}', "The saved tray is from a later version"],
    ["duel", STORED.duel.replace("[5,3]", "[7,3]"), "The saved duel is damaged"],
    ["paradise", "null", "The saved Paradise Roller is damaged"],
    ["history.1", STORED["history.12-9"].replace("[]", "7"), "A saved roll is damaged"],
  ])("in %s (case %#) is set aside with a notice, and outlasts new play", async (key, text, notice) => {
    await open();
    await leaveStored({ [key]: text });
    await textOf(".notice p").toContain(notice);
    await field().press("Enter");
    await goTo("Tray");
    await button("Roll all").press("Enter");
    await goTo("Games");
    await button("Roll the dice").press("Enter");
    await field("Username").fill("Dave");
    await field("Username").press("Enter");
    await goTo("Tray");
    await page.reload();
    await textOf(".turn").toBe("Throw 1 · 5 dice");
    await textOf(".notice p").toContain(notice);
    expect(Object.values(await stored())).toContain(text);
  });

  test("can be downloaded, deleted alone, and brought back", async () => {
    await open();
    await leaveStored({ ...STORED, tray: "{" });
    const [download] = await Promise.all([page.waitForEvent("download"), button("Download it").click()]);
    expect(JSON.parse(readFileSync(await download.path(), "utf8"))).toEqual({ tray: "{" });
    await button("Delete it").click();
    await textOf(".notice p").toBe("What could not be read is deleted.");
    expect(Object.keys(await stored())).toHaveLength(4);
    await page.locator(".notice").getByText("Undo").click();
    await textOf(".notice p").toContain("The saved tray is damaged");
    expect(Object.values(await stored())).toContain("{");
  });
});

test("where storage is denied, the page works and says so", async () => {
  const before = () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Denied", "SecurityError");
      },
    });
  await open("?f=1d1", { before });
  await textOf(".notice p").toContain("does not let the page save");
  for (const _ of [1, 2]) await field().press("Enter");
  await textOf(".history .number").toBe("2 | 1");
  await goTo("Tray");
  for (const name of ["Hide", "Roll all", "Roll all"]) await button(name).click();
  await textOf(".turn").toBe("Throw 2 · 5 dice");
  await countOf(".notice").toBe(0);
});

test("where storage is full, the page works, says so, overwrites nothing, and saves when there is room", async () => {
  await open("?view=tray");
  const damaged = "{".repeat(2000);
  await leaveStored({ ...entries(1, { line: "x".repeat(5000) }), tray: damaged });
  await fillStorage();
  const storedTray = () => page.evaluate(() => localStorage["astragal.tray"]);
  await button("Roll all").click();
  await textOf(".notice p").toContain("storage is full");
  await textOf(".turn").toBe("Throw 1 · 5 dice");
  expect(await storedTray()).toBe(damaged);
  await goTo("Formula");
  await button("Clear").press("Enter");
  await textOf(".notice p").toMatch(/^The saved tray is damaged[^|]*$/);
  expect(await storedTray()).toContain('"throws":1');
});

describe("two tabs", () => {
  test("keep every roll that both make at once", async () => {
    await open("?f=1d1");
    const other = await openTab("?f=2d1");
    const rollTenTimes = (tab) =>
      button("Roll", tab)
        .first()
        .evaluate((roll) => {
          for (let count = 0; count < 10; count++) roll.click();
        });
    await Promise.all([page, other].map(rollTenTimes));
    for (const tab of [page, other]) {
      await countOf(".history li", tab).toBe(20);
      expect(new Set(await textsOf(".history .number", tab)).size).toBe(20);
    }
  });

  test("save again when one makes room, and a roll that does not fit holds up no tray", async () => {
    await open("?f=100d1");
    const other = await openTab("");
    await other.getByRole("link", { name: "Tray" }).click();
    await fillStorage(page, 1500);
    await field().press("Enter");
    await textOf(".notice p").toContain("storage is full");
    await goTo("Tray");
    await button("Roll all").press("Enter");
    await textOf(".turn", other).toBe("Throw 1 · 5 dice");
    await countOf(".history li", other).toBe(0);
    await other.evaluate(() => {
      for (const key of Object.keys(localStorage))
        if (!key.startsWith("astragal")) localStorage.removeItem(key);
    });
    await countOf(".history li", other).toBe(1);
    await countOf(".notice").toBe(0);
  });

  test("share one tray and one game", async () => {
    await open("?view=tray");
    const other = await openTab("?view=tray");
    await button("Roll all", other).click();
    await textOf(".turn").toBe("Throw 1 · 5 dice");
    await page.bringToFront();
    await button("Freeze die 1").click();
    await textOf(".tray-die", other).toBe((await textsOf(".tray-die")).join(" | "));
    await goTo("Games");
    await button("Roll the dice").click();
    await textOf(".paradise", other).toContain("Roll 1:");
  });
});
