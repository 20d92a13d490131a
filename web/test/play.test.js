import { expect, test } from "vitest";
import {
  button,
  countOf,
  doubleTap,
  downloaded,
  field,
  inView,
  leaveStored,
  link,
  open,
  page,
  SMALL_PHONE,
  site,
  textOf,
  textsOf,
  typedIn,
  visitSite,
} from "./visit.js";

visitSite();

const TWO_PICKS = "let a = 2d1\nchoose x from {1, 2, 3}\nchoose y from {10, 20}\naim high a+x+y+@n";
const option = (name) => page.locator(".options").getByRole("button", { name, exact: true });

test("a rule of one's own is played, with a hint, each slip's cost and the computer's turn, through a reload", async () => {
  await open(link(TWO_PICKS), SMALL_PHONE);
  await button(/^Play$/).click();
  await textOf(".refusal p").toBe("The variable @n has no value.");
  await field("@n").fill("0");
  await button(/^Play$/).click();
  await textOf(".position div, .options button").toBe("a2 | 1 | 2 | 3");
  await inView(".options").toBe(true);
  await doubleTap(option("1"));
  await textOf(".options button").toBe("10 | 20");
  await button("Copy link").press("Enter");
  await button("Link copied").waitFor();
  const { search } = new URL(await page.evaluate(() => navigator.clipboard.readText()));
  await page.reload();
  await button("Hint").click();
  await textOf(".hints li").toBe("★ Best: 20 has a mean of 23.00. | 10 has a mean of 13.00.");
  await inView(".hints").toBe(true);
  await option("★ 20").or(option("20")).click();
  await textOf(".scores :is(.big, .verdict)").toBe("23 | 25 | The computer beats you.");
  await textOf(".slips p").toBe("You picked 1; best was 3. That cost 2.00 on average.");
  await page.getByText("The computer's turn").click();
  await textOf(".solver .record strong").toBe("x: 3 | y: 20");
  await button("Play again").click();
  await textOf(".options button").toBe("1 | 2 | 3");
  await button("Back to the last game").click();
  await textOf(".scores .big").toBe("23 | 25");
  await open(search);
  await textOf(".options button").toBe("1 | 2 | 3");
});

test("dice are tapped, and the solver comes only for a hint", async () => {
  await open("?view=games", SMALL_PHONE);
  await textOf(".shipped strong").toBe("Pig | Shut the Box | Threes | A Yahtzee turn | A fight with potions");
  await button("Threes").click();
  await countOf(".to-tap .die").toBe(5);
  await inView(".options").toBe(true);
  await textOf(".options button").toBe("Tap a die first");
  expect(site.fetched.filter((name) => /worker/.test(name))).toEqual([]);
  await button("Hint").click();
  await page.locator(".to-tap .best").first().waitFor();
  for (const die of await page.locator(".to-tap .best").all()) await die.click();
  const [best] = await textsOf(".hints strong");
  await textOf(".options button").toBe(`Pick ${best}`);
  for (const die of await page.locator(".to-tap button:not(.best)").all()) await die.click();
  await button(/^Pick /).click();
  await textOf(".scores h3").toBe("You | The computer");
  await button("Its rule and best play").click();
  await typedIn().toContain("aim low score");
});

// This text must open in every later release.
const STORED =
  '{"version":1,"data":[{"text":"let a = 1d100\\nchoose x from {1, 2}\\nchoose y from {3, 4}\\naim high a+x+y","variables":{},"seed":"astragal","picks":[1]}]}';

test("a stored game opens where it was left, with the same dice", async () => {
  await open(
    `${link("let a = 1d100\nchoose x from {1, 2}\nchoose y from {3, 4}\naim high a+x+y")}&view=games&game=A`,
  );
  await leaveStored({ play: STORED });
  await textOf(".position dd, .options button").toBe("80 | 2 | 3 | 4");
});

test("the workbench shows the best play as a table, and rolls with it", async () => {
  await open("?view=games&game=pig");
  await button("Its rule and best play").click();
  await textOf(".premise").toBe("These are the odds under best play.");
  await textOf(".summary dd strong").toContain("8.14");
  await textOf(".strategy :is(th, td)").toBe("total | choose move | 2 to 20 | roll | 21 to 26 | hold");
  expect(String(await downloaded("Save Best play as CSV"))).toContain('1,"move",2,20,"roll"');
  await field().fill("choose x from {1, 7, 2}\naim high x");
  await field().press("Control+Enter");
  await textOf(".roll .big").toBe("7");
});

test("a game that is too large to solve can still be played", async () => {
  await open(link("let a = 1d4000000000\nchoose x from {1, 2}\naim high (a*x)%7"));
  await textOf(".offer p").toBe("This game is too large to solve, but it can be played.");
  await countOf(".strategy").toBe(0);
  await button(/^Play$/).click();
  await button("Hint").click();
  await textOf(".solver .offer p").toBe(
    "This game is too large to solve. You can play it, but with no hints.",
  );
  await option("2").click();
  await textOf(".scores h3").toBe("You");
});
