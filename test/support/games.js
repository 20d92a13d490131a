// Generated games of the shapes that the odds have quicker ways for, which the general generator seldom makes.
import fc from "fast-check";
import { pick, several, text } from "./text.js";

const deck = pick(
  '{1..3 "x", 1..3 "y"}',
  '{1..4 "x", 2..3 "y"}',
  '{2 of 1 "x", 2 "y", 2, 3 "x, y", 5 "x, x"}',
  '{1..2 "x", 1..2 "y", 1..2 "z"}',
  '{2 of 1..2, 3 "x", -1 "y"}',
);
const hand = pick(
  "a",
  "a",
  "a",
  "b",
  "b",
  "{a+b}",
  "deck",
  "{a+deck}",
  "{a+a}",
  "cancel(a, b)",
  "without(a, b)",
  "alike({a+b})",
);
const cut = pick(
  "",
  "",
  "",
  "",
  "kh1",
  "kl1",
  "dl1",
  "kh2",
  'k="x"',
  'd="y"',
  "k>1",
  "max2",
  "min2kl1",
  'k="x"kh1',
  'kh1k="x"',
);
const held = text`{${hand}}${cut}`;
const aboutCards = fc.oneof(
  text`(${held}${pick("", 'count="x"', 'count="y"', 'count="x"f="y"', "count>=2", 'count=""', "count=(a kh1)", "count>(b kl1)")})`,
  text`(${pick("sets", "runs", "unique", "alike")}(${held}) ${pick("kh1", "kl1", "count=2", "count>=1")})`,
  text`${pick("beats", "cancel", "without")}(${held}, ${held})`,
  text`size(${held})`,
  text`({${held}count=suit for suit in {"x", "y"}}${pick("kh1", "kl1", "")})`,
  text`({${pick("c*c", 'c count="x"', "size(c)", "c", "c+(b kh1)", "12/(c-(a kl1)+5)", "12/(c-({a+b+deck}kl1)+1)")} for c in ${pick("", "", "sets of ", "runs of ", "any 2 of ")}(${held})${pick("", "", " if c > 1", " if size(c) > 1")}}${pick("", "kh1", "count>=2")})`.filter(
    (each) => !/count="x" for c in runs/.test(each),
  ),
);
const between = pick(
  "",
  "",
  "",
  "given a > 2; ",
  'given a count="x" > 0; ',
  "set deck = {deck + a kl1}; ",
  "set deck = deck dh1; ",
  "if a kh1 > 2 then (let burnt = draw 1 from deck); ",
);

/** Two hands from one deck with suits, and several questions about them and about what is left. */
export const cardRules = text`let deck = ${deck}; let a = draw ${pick(2, 2, 1, 3)} from deck; ${between}let b = draw ${pick(1, 1, 2, "(min(size(unique(a)), 2))")} from deck; ${several(aboutCards, "*17+", 1, 3)}`;

const faces = pick(
  '{1..3 "x", 2 "y"}',
  '{1, 1 "y", 3 "x, x"}',
  '{-1 "y", 2 "x", 2}',
  '{2 of 1 "x", 5 "y"}',
  "2",
);
const modifier = fc.oneof(
  pick("kh1", "kl1", "dl1", "min2", "max1"),
  text`${pick("ro", "!o", "k", "d", "rr", "!", "!!", "!p")}${pick('="x"', '="y"', "=1", ">2", "<2")}`,
);

/** Unlike dice with numbers and symbols, which are kept, rerolled and exploded. Some are endless. */
export const cardDiceRules = text`let p = {1d{1 "x", 2 "y"} + ${pick(1, 2)}d${faces}}${several(modifier, "", 1, 3)}; ${several(
  pick("p", "p", '(p count="x")', "(p count>=2)", "size(p)", "(sets(p) kh1)", '(p kl1count="y")'),
  "*17+",
  1,
  2,
)}`;

const gain = pick("a", "m", "a*m", "1d2", "(a > m)", "(0-a)");
const scoring = fc.oneof(
  text`set t = t${pick("+", "-")}${gain}`,
  text`if ${pick("m", "a == 1", "1d2 == 1")} then (set t = ${pick("t+a", "1+t", "0", "t+t", "a")})`,
  text`set t = if ${pick("m", "a > 1", "t > 1")} then t+${gain} else ${pick("t", "t-1", "0")}`,
  pick("set u = u+m", "set u = u+t", "set t = t+u", "repeat (m) times (set t = t+a)"),
);

/** A score that is only added to, and many that nearly are. */
export const scoredGames = text`let t = ${pick(0, 2, "1d2")}; let u = 0; repeat ${pick("2 times", "(1d2) times", "for i in {2, 1}")} (let a = 1d2; choose m from {0, 1}${pick("", "", " if m <= t or m == 0")}; ${several(scoring, "; ", 1, 2)}); aim ${pick("high", "low")} ${pick("t", "t", "t+u", "u-t", "t+t", "t+1d2", "if u then t else t+1", "if u then t else 0")}${pick("", "; r: t", "; r: u; s: t")}`;

const withCard = pick(
  "set t = t+c*c",
  'set t = t+(c count="x")',
  "set t = t+size(cancel(hand, c))",
  "set t = t+(deck kh1)",
  "set hand = {hand+c}",
  "set deck = {deck+c}",
  "if c > 1 then (set deck = {deck+hand}; set hand = 0d6)",
);
const pickOfCards = pick(
  "",
  "choose m from {hand+c}; set t = t+m; ",
  "choose m from {0, 1}; if m then (set deck = {deck+c}); ",
);

/** A deck that is part of a loop's state. */
export const deckGames = text`let deck = ${pick('{1..2 "x", 1..2 "y"}', '{2 of 1 "x", 2 "y", 3}')}; let hand = draw ${pick(0, 1)} from deck; let t = 0; repeat 2 times (let c = draw 1 from deck; ${pickOfCards}${several(withCard, "; ", 1, 3)}); aim ${pick("high", "low")} ${pick("t", "t+hand", "t+size(deck)", "t > 3")}${pick("", "; r: hand; s: t")}`;
