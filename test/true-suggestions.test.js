// A suggestion is a claim about what was meant. These hold every one, in a message too, to what can be checked.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DiceError, oddsAll, parse } from "../src/index.js";
import { attempt, refusal } from "./support/refusal.js";

const RUNS = Number(process.env.FC_RUNS ?? 1);

const offered = (text) =>
  refusal(() => parse(text)).suggestions.map((each) => (each.dialect ? `${each.dialect}: ` : "") + each.text);

describe("only what can be meant is offered", () => {
  test.each([
    ["4d6kh3>=15", "4d6kh3 >= 15"],
    ["4d6dl1>=15", "4d6dl1 >= 15"],
    ["2d6>=13", "2d6 >= 13"],
    ["let r = 2d6; if r>=10 then 1 else 0", "let r = 2d6; if r >= 10 then 1 else 0"],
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

const pick = (list) => fc.constantFrom(...list.split("|"));

/** What people type: dice that can vary, with the habits of books, chat and other tools round them. */
const typed = fc
  .tuple(
    pick("|||||/r |!roll |6 |11 |let r = 2d6; r+|adv |7 <= "),
    pick("1d20|d20|2d6|3d6|4d6kh3|4d6dl1|10d10|2d20|1d8+1d10|{3d20+5}|(2d6)|(1d6+1)|2w6|1d100|3d"),
    fc.array(
      pick(
        "+5|+3|-1|>=15|>=5|>4|=10|<3| >= 8| <= 9|-=1|f1|!|r1|cs>19|h3|l|k1|-L|d8|x10| t6| 7| d8| 2d6| 1d8+3|+1d4|" +
          " fire| to hit| damage| and 1d6| or 1d4| vs 12| dc15| adv| drop lowest| keep 2| reroll 1s| plus 2|=>9|.|+ac",
      ),
      { minLength: 1, maxLength: 3 },
    ),
  )
  .map(([before, dice, after]) => before + dice + after.join(""));

const numbersIn = (text) => text.match(/\d+/g) ?? [];

function lostFrom(text, suggestion) {
  const kept = numbersIn(suggestion);
  // A stat block's average is left out, and advantage makes two dice of one.
  const needed = numbersIn(
    text.replace(/^11 \(3d6\+1\)/, "3d6+1").replace(/1(?=d\d)/g, (one) => (/adv/.test(text) ? "" : one)),
  );
  return needed.filter((number) => !(kept.includes(number) && kept.splice(kept.indexOf(number), 1)));
}

/** Undefined where the odds cannot be had. */
function canVary({ text, dialect }) {
  const all = attempt(() => oddsAll(text, { dialect, variables: { ac: 3 } }));
  return all instanceof DiceError ? undefined : all.every(({ outcomes }) => outcomes.length > 1);
}

test("every text that is offered reads, can vary, and keeps every die and number", () => {
  let [suggested, worded] = [0, 0];
  fc.assert(
    fc.property(typed, (text) => {
      const error = attempt(() => parse(text));
      if (!(error instanceof DiceError)) return;
      const { code, message, suggestions } = error;
      for (const each of suggestions) {
        suggested++;
        parse(each.text, each);
        expect([each.text, ...lostFrom(text, each.text)]).toEqual([each.text]);
        // Where no reading of an ambiguous text can vary, the likeliest stands alone.
        const alone = code === "AMBIGUOUS" && suggestions.filter(({ dialect }) => !dialect).length === 1;
        if (!alone && !each.dialect) expect([each.text, canVary(each)]).not.toContain(false);
      }
      for (const [, advice] of message.matchAll(
        /(?:To [a-z ]+, write|Did you mean) ([^"].*?)[.?](?= [A-Z]|$)/g,
      )) {
        worded++;
        expect(suggestions.map((each) => each.text)).toContain(advice);
      }
    }),
    { numRuns: 1500 * RUNS },
  );
  expect(Math.min(suggested, worded)).toBeGreaterThan(100);
});

test("a long run of modifiers is refused at once, with its suggestions", () => {
  // These once took longer than a test may.
  for (const run of ["!", "r", "k", "1", " "]) expect(offered(`1d20${run.repeat(150)}?x`)).toEqual([]);
});
