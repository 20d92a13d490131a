// Generated rules, small enough to roll in every possible way. Each part is made for a type and for the names
// in sight, so that nearly all are valid.
import fc from "fast-check";
import { pick, several, text } from "./text.js";
import { writeRound, writeRule } from "./writer/steps.js";

export const ruleVariables = {
  two: 2,
  die: "1d2",
  hand: "2d2",
  square: "(let s = 1d2; s*s)",
  deck: '{1..2 "x", 2 "y"}',
  dealt: 'let all = {1..2 "x", 2 "y"}; let top = draw 1 from all; all',
  coin: '1d2 on {1: "y", 2: "x"}',
};

function rules(allowed, write = writeRule) {
  const picks = fc.array(fc.noBias(fc.nat(720_719)), { minLength: 0, maxLength: 600, size: "max" });
  return fc.noBias(picks).map((list) => write(list, allowed));
}

export const finiteRules = rules({});
/** These may explode, and may loop without bound. */
export const endlessRules = rules({ endless: true });
/** With lists, cards, tables, each, every kind of step and `given`. */
export const finiteGames = rules({ games: true });
export const endlessGames = rules({ games: true, endless: true });
/** Each has at least one `choose`, and an aim that is a whole number. */
export const gamesWithChoices = rules({ games: true, choices: true });
/** What a cup's dice, which are named `hand`, are worth. */
export const scoringRules = rules({ names: [{ name: "hand", type: "pool" }], oneNumber: true });
/** Each is `{ steps, until, aim }`. */
export const rounds = rules({ games: true }, writeRound);
export const roundsWithChoices = rules({ games: true, choices: true }, writeRound);

const dice = text`${pick(1, 1, 2)}d${pick(2, 3, 4, 5, "F", "{1,1,3}")}${pick("", "", "", "", "", "!", "!!", "!p", "!o", "d=2", "ro1")}`;
const pool = pick("p", "p", "p", "q", "{p+q}", "{p+p}");
const question = fc.oneof(
  text`(${pool} ${pick("", "", "kh1", "kh2", "kl1", "dh1", "dl1", "k>1", "max2")}${pick("", "count>=2", "count=1", "count>2f=1")})`,
  text`${pick("size", "sets", "runs", "unique", "alike")}(${pool})`,
  text`${pick("beats", "beats", "cancel")}(${pool}, ${pool})`,
  text`(${pool} count${pick("=1", ">1", "<3")})`,
);

/** Several questions about unlike dice, each with its own digits in the result. */
export const poolRules = text`let p = {${several(dice, "+", 1, 3)}}; let q = ${dice}; ${several(
  question,
  ")*100+",
  1,
  3,
).map((all) => "(".repeat(all.split("*100").length - 1) + all)}`;

const moved = pick("a", "a", "a+5", "7-a", "a*3", "a*-0.5", "a/4", "max(a, 50)", "(a-20)*2+1", "a*a", "b");
const check = text`(${moved} ${pick("<", "<=", "==", "!=", ">", ">=")} ${pick(-30, 0, 1, 7.5, 25, 50, 51, 103, 300)})`;

/** A die that is large enough to be taken by ranges where it is only compared. */
export const largeDieRules = text`let a = 1d103${pick("", "", "kh1", "min9")}; let b = if a > 60 then a else 1d2; ${several(
  fc.oneof(check, check, text`(if ${moved} then ${check} else 2)`),
  "*3+",
  1,
  3,
)}`;
