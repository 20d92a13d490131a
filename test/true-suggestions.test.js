// A suggestion is a claim about what was meant. These hold every one, in a message too, to what can be checked.
import { describe, expect, test } from "vitest";
import { DiceError, oddsAll, parse } from "../src/index.js";
import { attempt, refusal } from "./support/refusal.js";

const offered = (text) =>
  refusal(() => parse(text)).suggestions.map((each) => (each.dialect ? `${each.dialect}: ` : "") + each.text);

describe("only what can be meant is offered", () => {
  test.each([
    ["4d6kh3>=15", "4d6kh3 >= 15"],
    ["4d6dl1>=15", "4d6dl1 >= 15"],
    ["2d6>=13", "2d6 >= 13"],
    ["let r = 2d6; if r>=10 then 1 else 0", "let r = 2d6; if r >= 10 then 1 else 0"],
    ["let r = 2d6; 7 <= r <= 9", "let r = 2d6; 7 <= r and r <= 9"],
    ["7 <= 2d6+1 <= 9", "let roll = 2d6+1; 7 <= roll and roll <= 9"],
    ["let a = 1d20; a+5 >= ac", "let a = 1d20; a+5 >= @ac"],
    ["a+1; let a = 1d20"],
    ["hello"],
    ['let c = 1d{"heads", "tails"}; c == heads', 'let c = 1d{"heads", "tails"}; c == "heads"'],
    ["if 2d6 >= 10 then full hit else miss", 'if 2d6 >= 10 then "full hit" else "miss"'],
    ["2d6 fire and 1d6 cold", "2d6[fire] + 1d6[cold]"],
    ["2d6 fire 1d6 cold", "2d6[fire]+1d6[cold]"],
    ["1d20+5 to hit 1d8+3 damage", "(1d20+5)[to hit]; (1d8+3)[damage]"],
    ["1d20+5 1d8+3", "1d20+5; 1d8+3"],
    ["4 (1d6+1)", "1d6+1"],
    ["2 (1d6+1)"],
    ["1d20+5 dc15 2d6"],
    ["10d10 t6"],
    ["10d10 6"],
    ["5d10 dc 8"],
    ["3d6>2<5"],
    ["10d6>=5-=1", "10d6count>=5f=1"],
    ["/r 3d6>4 stealth", "roll20: /r 3d6>4 stealth"],
    ["/r 3d6>4.", "roll20: 3d6>4"],
    ["/r 4d6 drop lowest", "4d6dl1"],
    ["[[1d20cs>19+5]]", "roll20: [[1d20cs>19+5]]"],
  ])("%j", (text, ...texts) => expect(offered(text)).toEqual(texts));
});

describe("lists, tables, cards and steps", () => {
  const deck = '{17 of "land", 23 of "spell"}';
  test.each([
    ["1d{1-6}", "1d{1..6}"],
    ["draw 5 from {1-52}", "draw 5 from {1..52}"],
    ["1d{1 to 6}", "1d{1..6}"],
    ["1d[1,2,3]", "1d{1,2,3}"],
    ["choose x in 1..6; aim max x", "choose x from {1..6}; aim high x"],
    ["{17 land, 23 spell}", deck],
    ['{17 of "land", 23 "spell"}', deck],
    ['{17x "land", "spell"*23}', deck],
    [`{"land": 17, 'spell': 23}`, deck],
    ["1d{0:4, 1:2}", "1d{4 of 0, 2 of 1}"],
    ["{3 of 1d6, 2 of 1d8}kh1", "{3 times 1d6, 2 times 1d8}kh1"],
    ['1d100 on {01-60: "a", 61–99: "b", 00: "c"}', '1d100 on {1..60: "a", 61..99: "b", 100: "c"}'],
    [
      "2d6 on {\n6-: miss\n7 to 9: weak hit\n>=10: hit\n}",
      '2d6 on {\n..6: "miss"\n7..9: "weak hit"\n10..: "hit"\n}',
    ],
    ["1d6 {1: 5, default => 0}", "1d6 on {1: 5, else: 0}"],
    ["let d = {1..5}; draw 2 cards from d", "let d = {1..5}; draw 2 from d"],
    ["let d = {1..5}; (draw 2 from d)+1", "let d = {1..5}; let cards = draw 2 from d; cards+1"],
    ["let d = {1..5}; 2 times draw 1 from d", "let d = {1..5}; 2 times draw 1 from {d}"],
    ["[x*x for x in 3d6 where x > 2]", "{x*x for x in 3d6 if x > 2}"],
    ["let n = 0; while n < 9 (set n = n+1d6); n", "let n = 0; repeat while n < 9 (set n = n+1d6); n"],
    ["let n = 0; repeat 3 (set n = n+1d6); n", "let n = 0; repeat 3 times (set n = n+1d6); n"],
  ])("%j", (text, ...texts) => expect(offered(text)).toEqual(texts));

  test("every row of a long table is mended", () => {
    const table = (row) =>
      `1d600 on {\n${Array.from({ length: 300 }, (_, index) => row(2 * index + 1)).join("\n")}\n}`;
    expect(offered(table((low) => `${low}-${low + 1}: an orc`))).toEqual([
      table((low) => `${low}..${low + 1}: "an orc"`),
    ]);
  });
});

const BEFORE = "/r |!roll |6 |11 |let r = 2d6; r+|adv |7 <= ".split("|");
const DICE = "1d20|4d6kh3|2d6|10d10|d20|3d6|4d6dl1|2d20|1d8+1d10|{3d20+5}|(2d6)|(1d6+1)|2w6|1d100|3d".split(
  "|",
);
const AFTER = (
  "+5|-1|>=15|>=5|>4|=10|<3| >= 8| <= 9|-=1|f1|!|r1|cs>19|h3|l|k1|-L|d8|x10| t6| 7| d8| 2d6| 1d8+3|+1d4| fire| to hit|" +
  " and 1d6| vs 12| dc15| adv| drop lowest| keep 2| reroll 1s| plus 2|=>9|.|+ac"
).split("|");

const joined = (...lists) =>
  lists.reduce((starts, list) => starts.flatMap((start) => list.map((end) => start + end)));

/** What people type: dice that can vary, with the habits of books, chat and other tools round them. */
const TYPED = [
  ...joined(DICE, AFTER),
  ...joined(BEFORE, DICE.slice(0, 3), AFTER),
  ...joined(DICE.slice(0, 2), AFTER, AFTER),
];

/** Each number, and each die's sides with a d before them. */
const partsOf = (text) => [...(text.match(/\d+/g) ?? []), ...(text.match(/(?<=\b\d*)d\d+/g) ?? [])];

function lostFrom(text, suggestion) {
  const kept = partsOf(suggestion);
  // Advantage makes two dice of one.
  const needed = partsOf(text.includes("adv") ? text.replace(/\b1d/, "d") : text);
  return needed.filter((part) => !(kept.includes(part) && kept.splice(kept.indexOf(part), 1)));
}

/** Undefined where the odds cannot be had. */
function canVary({ text, dialect }) {
  const all = attempt(() => oddsAll(text, { dialect, variables: { ac: "1d41-21" } }));
  return all instanceof DiceError ? undefined : all.every(({ outcomes }) => outcomes.length > 1);
}

test("every text that is offered reads, can vary, and keeps every die and number", () => {
  const faults = [];
  let [suggested, worded] = [0, 0];
  for (const text of TYPED) {
    const error = attempt(() => parse(text));
    if (!(error instanceof DiceError)) continue;
    const { code, message, suggestions } = error;
    // Where no reading of an ambiguous text can vary, the likeliest stands alone.
    const alone = code === "AMBIGUOUS" && suggestions.filter(({ dialect }) => !dialect).length === 1;
    for (const each of suggestions) {
      suggested++;
      parse(each.text, each);
      if (lostFrom(text, each.text).length > 0) faults.push(`${text} loses a part in ${each.text}`);
      if (!alone && canVary(each) === false)
        faults.push(`${text} cannot vary as ${each.text} ${each.dialect ?? ""}`);
    }
    for (const [, advice] of message.matchAll(
      /(?:To [a-z ]+, write|Did you mean) ([^"].*?)[.?](?= [A-Z]|$)/g,
    )) {
      worded++;
      if (!suggestions.some((each) => each.text === advice)) faults.push(`${text} is told ${advice}`);
    }
  }
  expect(faults).toEqual([]);
  expect(Math.min(suggested, worded)).toBeGreaterThan(500);
});

test("a long run of modifiers is refused at once, with its suggestions", () => {
  // These once took longer than a test may.
  for (const run of ["!", "r", "k", "1", " "]) expect(offered(`1d20${run.repeat(150)}?x`)).toEqual([]);
});
