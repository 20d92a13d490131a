import { expect, test } from "vitest";
import { botReplies } from "./support/bot.js";

const filled = (piece, start = "") => start + piece.repeat((4000 - start.length) / piece.length);

const REPLIES = [
  [filled("[[let n=0;repeat(set n=n+1)until n>20000;n]]"), /at most 10,000 steps/],
  [filled("[[let n=0;repeat(set n=n+1)until n>900;n]]"), /\*\*901\*\*\n… and 85 more, left out\.$/],
  [filled("q;", "/roll let q = 9d6;"), /… and 19\d\d more, left out\.$/],
  [filled("[[900 times 1d6]]"), /more, left out\.$/],
  [filled("!", "/roll 1d20"), /^```/],
  [filled("r", "/roll 1d20"), /./],
  ["/roll {1000000000 of 1}", /^```/],
  ["/roll @everyone", /has no value/],
  ["/roll 1d6 <@123> @here + )", /^```/],
  ['/roll "@everyone": 1d6[<@&1>] # @here', /\*\*\d\*\*/],
  ['/odds "@everyone": 1d{"@here", "<@1>"}', /50/],
  ["/odds 1d2; 1d3; 1d4; 1d5; 1d6; 1d7", /… and 1 more, left out\.$/],
  ["/odds 700d6", /mean 2,?450/],
  ["/odds 1000d1000kh500", /too large/],
  ["/adv attack(5)", /hit: \[(~~\d+~~, \d+|\d+, ~~\d+~~)\]/],
  ["/crit attack(5)", /hit: \[\d+\].*\n.*damage: \[\d, \d\]/],
  ["/reroll 2 3", /damage: \[\d, \d\]/],
  ["/reroll first", /^Say which dice/],
  ["/reroll 9", /3 dice.*die number 9/],
  ["/roll", /no formula/],
  ["/roll 10d10cs>7", /Try: 10d10crit>7\n```$/],
];

test("the documented bot answers long and hostile messages within a chat's limits, and mentions nobody", () => {
  const replies = botReplies(REPLIES.map(([message]) => message));
  for (const [index, { text }] of replies.entries()) {
    expect(text).toMatch(REPLIES[index][1]);
    expect(text.length).toBeLessThanOrEqual(2000);
    expect(text).not.toMatch(/@[\w&]/);
  }
  expect(replies.filter(({ picture }) => picture?.startsWith("<svg"))).toHaveLength(3);
}, 60_000);
