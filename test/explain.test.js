import { expect, test } from "vitest";
import { explain } from "../src/index.js";

test("every kind of node and modifier has its words", async () => {
  const formulas = [
    "4d6kh3+2",
    "-1d4*2/3%5-@str**2",
    "floor(ceil(round(trunc(abs(4dF)))))",
    "mod(min(1d100, 3)[x], max(1d4, 2))",
    "(1d4)d(1d6)kl(1d2)",
    "2d{1,1,5}[fire]+(1d6+1)[cold] # burn",
    "5d6dh1dl1k>2d=6",
    "5d10>=8f1!>=9rr1",
    "2d6ro1ro2!!",
    "1d6!p5crit",
    "2d20!ofumblesdsa",
    "3d6min2max5ro<=2",
    "{1d4+1d6}!kh1",
    "{1d20+5, 1d20}count>=(@ac)",
    "1d20+5 >= 15",
    "1d6 != 1d8",
  ];
  const text = formulas.map((formula) => `${formula}\n  ${explain(formula)}\n`).join("");
  await expect(text).toMatchFileSnapshot("transcripts/explanations.txt");
});

test("lists, tables, cards and every kind of step have their words", async () => {
  const rules = [
    '3d{2 of "hit", "", "hit, surge"}ro=""!o="surge"count="hit"',
    '1d{1..3, 2 of 0 "miss", @n of 5}',
    '2d6+1 on {..6: "miss", 7: 1d{"a", "b"} on {"a": "near", else: "far"}, 8..9: "weak", 10..: "strong"}',
    'let deck = {2..14 "spades", 4 of 1}; let hand = draw 5 from deck; given hand count="spades" > 1; draw (1d2) from {1..3}',
    "let p = 5d6; {x*x for x in p}kh1; {s for s in sets of p if size(s) > 1}; {size(r) for r in runs of p}",
    "let p = 4d6; {t for t in any 2 of p}; {t for t in any 1..3 of p}; {t for t in any of p}",
    "let n = 0; repeat 2 times (set n = n+1); repeat (1d4) times (set n = n+1); repeat while n < 9 (set n = n+1d6); n",
    "let n = 0; repeat for i in {1..3} (if i == 1 then (set n = 1) else if i == 2 then (set n = 2) else (set n = n+i)); n",
    'choose move from {"stay", "go"}; choose kept from any of 3d6 if size(kept) < 3; aim low kept',
  ];
  const text = rules.map((rule) => `${rule}\n  ${explain(rule)}\n`).join("");
  await expect(text).toMatchFileSnapshot("transcripts/game-explanations.txt");
});

test("words from the formula cannot carry control characters", () => {
  expect(explain("1d6[\x1b] # \x07")).toBe('Roll one six-sided die labelled "\\u001b". Comment: \\u0007');
});
