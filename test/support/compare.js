// The roller and the odds share only the rules. If they agree on every possible roll, both follow them.
import assert from "node:assert/strict";
import {
  bestPlay,
  Cup,
  DiceError,
  Fraction,
  oddsAll,
  oddsTogether,
  parse,
  rollAll,
  scriptedRandom,
  seededRandom,
} from "../../src/index.js";
import { atMost, chancesIn, gameTree, over, plus, searchForBest } from "./every-roll.js";
import { variables } from "./formulas.js";
import { attempt } from "./refusal.js";
import { ruleVariables } from "./rules.js";

const ZERO = new Fraction(0n);

export const options = { variables: { ...variables, ...ruleVariables } };

/** Returns the chance of the rolls that were not tried, or undefined if there was nothing to compare. */
export function compareWithRolls(text, limits) {
  // As a result, the aim is rolled at the same point, and the search can see it.
  const [aim, end] = /\baim (high|low) /.exec(text) ?? [];
  const rolledText = aim ? text.replace(aim, "aimed: ") : text;
  const tree = attempt(() => gameTree(rolledText, options, limits));
  if (!tree || tree.code === "LIMIT") return undefined;
  const found = attempt(() => oddsAll(text, options));
  const play = /\bchoose /.test(text) && !(found instanceof DiceError) && bestPlay(text, options);
  if (tree instanceof DiceError) {
    // A fault in a result is no matter where best play never leads to it.
    if (play) return void gameTree(text, { ...options, choose: play.choose }, limits);
    return void assert(found instanceof DiceError, `Only the roller says: ${tree.message}`);
  }
  const names = parse(rolledText).results.map(({ name }) => name);
  const aimed = names.indexOf("aimed");
  const mean = aim && searchForBest(tree, aimed, end);
  if (aim && !mean) return undefined;
  const shown = names.map((_, index) => index).filter((index) => index !== aimed || names.length === 1);
  const together = chancesIn(tree, (totals) => shown.map((index) => totals[index]).join());
  const { held, unseen } = together;
  if (held.numerator === 0n) return void assert.equal(found.code, "INVALID", "The condition cannot hold");
  if (found instanceof DiceError)
    return void assert(unseen.numerator !== 0n, `Only the odds say: ${found.message}`);
  for (const [index, odds] of found.entries()) {
    const chances = new Map(odds.outcomes.map(({ value }) => [value, odds.chanceOf(value)]));
    compareChances(
      chancesIn(tree, (totals) => totals[shown[index]]),
      chances,
      odds.omitted,
    );
    if (unseen.numerator === 0n)
      assert.equal(String(odds.given ?? 1), String(held), "The chance of the conditions");
  }
  if (found.length > 1) compareTogether(together, oddsTogether(text, options), found);
  if (play) comparePlay(tree, mean, play);
  return unseen.toNumber();
}

function compareChances({ chances, unseen }, given, omitted) {
  assert(omitted.toNumber() <= (unseen.numerator === 0n ? 0 : 1e-12), `The odds omit ${omitted}`);
  for (const key of new Set([...chances.keys(), ...given.keys()])) {
    const [seen, said] = [chances.get(key) ?? ZERO, given.get(key) ?? ZERO];
    const agree = atMost(seen, plus(said, omitted)) && atMost(said, plus(seen, unseen));
    assert(agree, `${key} is rolled with the chance ${seen}, and the odds say ${said}`);
  }
  const unlisted = [...chances].filter(([key]) => !given.has(key)).map(([, chance]) => chance);
  assert(atMost(unlisted.reduce(plus, ZERO), omitted), "More is missing than is omitted");
}

function compareTogether(rolled, { outcomes, denominator, omitted }, apart) {
  const totalOf = (value, index) =>
    typeof value === "string" ? apart[index].outcomes.find(({ word }) => word === value)?.value : value;
  const chances = new Map(
    outcomes.map(({ values, weight }) => [values.map(totalOf).join(), new Fraction(weight, denominator)]),
  );
  assert.equal(chances.size, outcomes.length, "An outcome is listed twice");
  compareChances(rolled, chances, omitted);
}

/** At every choice, even those that best play never reaches. The search knows only what was rolled before each. */
function comparePlay(tree, mean, play) {
  assert.equal(String(play.mean), String(mean), "The mean of the aim");
  for (const nodes = [tree]; nodes.length > 0; ) {
    const { choice, means, best, next = [] } = nodes.pop();
    nodes.push(...next);
    if (!choice) continue;
    const stored = JSON.parse(JSON.stringify(choice));
    assert.deepEqual([play.means(stored).map(String), play.choose(stored)], [means.map(String), best]);
  }
}

/** Returns whether the text reads. */
export function compareWithPrinted(text) {
  const outcome = (each) =>
    [
      () => oddsAll(each, options).map((odds) => odds.toJSON()),
      () =>
        rollAll(each, { ...options, random: seededRandom("printed"), choose: () => 0 }).map(
          ({ name, total, word, dice }) => ({
            name,
            total,
            word,
            dice: dice.map(({ value }) => value),
          }),
        ),
    ].map((action) => {
      const found = attempt(action);
      return found instanceof DiceError ? found.code : found;
    });
  const formula = attempt(() => parse(text));
  if (formula instanceof DiceError) return false;
  assert.equal(String(parse(String(formula))), String(formula));
  assert.deepEqual(outcome(String(formula)), outcome(text));
  return true;
}

/** Every way for dice with these sides to fall. */
const falls = (sides) =>
  sides.reduce(
    (all, size) => all.flatMap((some) => Array.from({ length: size }, (_, face) => [...some, face + 1])),
    [[]],
  );

/** With one throw left, against rolling the rule on each hand that each freeze can lead to. Returns whether it did. */
export function compareAdvice(rule) {
  const [sides, values] = [
    [2, 3],
    [2, 1],
  ];
  const meanOf = (hand) => {
    const tree = gameTree(`let hand = {${hand}}; ${rule}`, options, { most: 200 });
    return tree && searchForBest(tree, 0);
  };
  const hands = falls(sides);
  const means = attempt(() => hands.map(meanOf));
  if (means instanceof DiceError || means.includes(undefined)) return false;
  const after = (freeze) => {
    const some = means.filter((_, index) => freeze.every((die) => hands[index][die] === values[die]));
    return over(some.reduce(plus), new Fraction(BigInt(some.length)));
  };
  const cup = new Cup("d2+d3", { random: scriptedRandom(values) });
  cup.roll();
  const { freeze, mean } = cup.advise(rule, { ...options, throwsLeft: 1 });
  const best = [[], [0], [1], [0, 1]].map(after).reduce((a, b) => (atMost(a, b) ? b : a));
  assert.deepEqual([String(mean), String(after(freeze))], [String(best), String(best)]);
  return true;
}
