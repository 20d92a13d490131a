import { readFileSync } from "node:fs";
import { median } from "./clock.js";
import { MOST_SECONDS } from "./fresh.js";
import { hasIcepool, race } from "./icepool.js";
import { figure, table, times } from "./table.js";

const CASES = JSON.parse(readFileSync(new URL("../test/cases/rules-large.json", import.meta.url), "utf8"));
// For each case in turn: its name and size in one-icepool.py, and a title where its text is long.
const LARGE = [
  ["botch", 20, "three counts on a named `20d10`"],
  ["sets", 30],
  ["runs", 20],
  ["beats", 10],
  ["swings", 40, "`40 times swing(5, 15)`"],
  ["cancel", 12],
  ["symbols", 10, "ten dice with symbols against ten"],
  ["risk", 30, "Risk, 30 armies against 30"],
  ["names", 12, "twelve named attacks in one sum"],
  ["spread", 30],
].map((row, index) => [CASES[index].formula, ...row]);

// A poker hand's rank is a number here, so that its mean can be checked.
const POKER = `let s = sets(draw 5 from {4 of 1..13})
if s kh1 == 4 then 5 else if s kh2 == 5 then 4 else if s kh1 == 3 then 3
else if s count=2 == 2 then 2 else if s kh1 == 2 then 1 else 0`;
const TWO_HANDS = `let cards = {4 of 1..13}; let a = draw 5 from cards; let b = draw 4 from cards
size(unique(without(a, b)))`;
const CTHULHUTECH = `let p = 7d10
max({s for s in sets of p}kh1, {r for r in runs of p if size(r) >= 3}kh1)`;
const GAMBLER = "let n = 50; repeat (set n = n + (if 1d2 == 1 then 1 else -1)) until n == 0 or n == 100; n";
const OGRE = `define sword() = (let a = 1d20; if a == 20 then 2d8+4 else if a+7 >= 11 then 1d8+4 else 0)
define club() = (let a = 1d20; if a == 20 then 4d8+4 else if a+6 >= 18 then 2d8+4 else 0)
let fighter = 44
let ogre = 59
repeat (
  set ogre = ogre-sword()-sword()
  set fighter = if ogre > 0 then fighter-club() else fighter
) until ogre <= 0 or fighter <= 0
ogre <= 0`;

const ROWS = [
  [POKER, "poker", 5, "a poker hand's pairs and sets"],
  [TWO_HANDS, "two hands", 5, "two hands from one deck"],
  [CTHULHUTECH, "cthulhutech", 7, "CthulhuTech's sets and runs on `7d10`"],
  [GAMBLER, "gambler", 50, "a gambler, from 50 to 0 or 100"],
  [OGRE, "ogre", 44, "a fighter against an ogre, to the death"],
  ...LARGE,
];

if (hasIcepool("rules")) {
  const [cold, warm] = [[], []];
  const rows = ROWS.map(([text, name, size, title = `\`${text}\``]) => {
    const [ours, peer] = race(text, name, size, "warm");
    const milliseconds = [title, figure(ours.ms), figure(ours.warm)];
    if (!peer) return [...milliseconds, `over ${MOST_SECONDS} s`, "", ""];
    cold.push(peer.ms / ours.ms);
    warm.push(peer.ms / ours.warm);
    return [...milliseconds, figure(peer.ms), times(cold.at(-1)), times(warm.at(-1))];
  });
  table(
    "Whole rules beside icepool, in milliseconds",
    ["Rule", "Cold", "Warm", "icepool", "Ratio, cold", "Ratio, warm"],
    [...rows, ["median", "", "", "", times(median(cold)), times(median(warm))]],
  );
}
