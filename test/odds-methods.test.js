// Each quick method against the general one, which the roller checks in its turn.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DiceError, Fraction, odds } from "../src/index.js";
import { Budget } from "../src/odds/distribution/budget.js";
import { Mixture, massOf } from "../src/odds/distribution/distribution.js";
import { sumAll } from "../src/odds/distribution/sums.js";
import { numberOdds, oddsOverCounts } from "../src/odds/hand/answers.js";
import { byCases } from "../src/odds/pool/by-cases.js";
import { byEdges } from "../src/odds/pool/by-edges.js";
import { casesOf } from "../src/odds/pool/cases.js";
import { explodingSum } from "../src/odds/pool/exploding-sum.js";
import { independentDice } from "../src/odds/pool/independent.js";
import { oneEndOf } from "../src/odds/pool/one-end.js";
import { withStages } from "../src/odds/pool/pool.js";
import { numberedFaces, scoreOf } from "../src/rules/faces.js";
import { attempt, refusal } from "./support/refusal.js";

const RUNS = Number(process.env.FC_RUNS ?? 1);
const SPAN = { start: 0, end: 0 };
const SUMMED = { success: undefined, failure: undefined };

const settingOf = (scoring, slack, share = 1) => ({
  budget: new Budget(share),
  slack,
  span: SPAN,
  score: scoring.success && ((item) => scoreOf(item, scoring)),
});
const dice = (faces, count, stages = []) => ({ is: "dice", faces, allDiffer: false, count, stages });
const subtotals = (die, count, stages = []) => ({ is: "dice", faces: undefined, die, count, stages });
const mixed = (parts, stages = []) => ({ is: "mixed", parts, stages });
const totalOf = (pool, rules) => (rules.success ? { is: "count", pool, rules } : { is: "sum", pool });
const listOf = (denominator, ...entries) => ({ weights: new Map(entries), denominator });

const pick = (...choices) => fc.constantFrom(...choices);
const upTo = (max, min = 1) => fc.integer({ min, max });
const some = (each, maxLength, minLength = 0) => fc.array(each, { minLength, maxLength });
const weighted = (...pairs) => fc.oneof(...pairs.map(([weight, arbitrary]) => ({ weight, arbitrary })));

function grammar(faces, target) {
  const test = fc.record({ comparison: pick("=", ">=", "<", ">", "<="), target });
  const chain = (rerollUntil, rerollOnce, explode, style) =>
    fc.record({ type: pick("chain"), rerollUntil, rerollOnce, explode, style });
  const none = fc.constant([]);
  const explosion = chain(
    none,
    weighted([4, none], [1, pick(["lowest"])]),
    weighted([2, pick(["highest"])], [1, some(test, 1, 1)]),
    pick("explode", "explode", "compound", "penetrate", "once"),
  );
  const stage = weighted(
    [4, explosion],
    [1, chain(some(pick("lowest"), 1), some(test, 1), none, pick("explode"))],
    [1, fc.record({ type: pick("filter"), drop: fc.boolean(), test })],
    [1, fc.record({ type: pick("bound"), low: pick(-Infinity, 2), high: pick(Infinity, 3, 5) })],
  );
  const subtotal = pick(listOf(4n, [2, 1n], [3, 2n], [7, 1n]), listOf(5n, [-2, 1n], [4, 3n]));
  const leaf = weighted(
    [9, fc.tuple(faces, upTo(3), some(stage, 1)).map((args) => dice(...args))],
    [1, fc.tuple(subtotal, upTo(2)).map((args) => subtotals(...args))],
  );
  const keep = fc.record({ type: pick("keep"), drop: fc.boolean(), highest: fc.boolean(), amount: upTo(4) });
  const counted = fc.record({ success: test, failure: fc.option(test, { nil: undefined }) });
  // Subtotals are never rolled on.
  const term = fc
    .record({
      leaves: some(leaf, 3, 1),
      before: weighted([3, none], [1, some(stage, 1)]),
      keep,
      later: weighted([1, none], [1, some(stage, 2)]),
    })
    .filter(
      ({ leaves, before, later }) =>
        leaves.every((each) => each.faces) || [...before, ...later].every(({ type }) => type !== "chain"),
    );
  return { leaf, keep, term, counted, scoring: weighted([3, pick(SUMMED)], [1, counted]) };
}

const listedFaces = (list) => ({ sides: list.length, list, lowest: list[0], highest: list.at(-1) });
const numbered = (...sides) => sides.map((each) => numberedFaces(each, SPAN));
const small = grammar(
  pick(...numbered(3, 4, 4, 6, 6), listedFaces([-1, 0, 1]), listedFaces([1, 1, 5])),
  upTo(5),
);
const large = grammar(pick(...numbered(12, 20, 30)), upTo(30));

/** What is listed is at most the truth, and what is omitted covers the rest. So each bounds the other. */
function expectAgreement(found, general, slack) {
  const omitted = (each) => each.denominator - massOf(each);
  const scaled = (each, other, value) => (each.weights.get(value) ?? 0n) * other.denominator;
  for (const [a, b] of [
    [found, general],
    [general, found],
  ]) {
    let excess = 0n;
    for (const value of a.weights.keys()) {
      const lead = scaled(a, b, value) - scaled(b, a, value);
      if (lead > 0n) excess += lead;
    }
    expect(excess <= omitted(b) * a.denominator).toBe(true);
  }
  expect([...found.weights.values()].every((weight) => weight > 0n)).toBe(true);
  expect(omitted(found) >= 0n).toBe(true);
  if (omitted(general) === 0n) expect(omitted(found)).toBe(0n);
  const ofSubtotals = new Fraction(omitted(general), general.denominator).toNumber();
  expect(new Fraction(omitted(found), found.denominator).toNumber()).toBeLessThanOrEqual(
    ofSubtotals + 20 * slack,
  );
}

/** `quick` gives undefined where it does not apply. A coarse cut of it shows any fault at the cut. */
function expectSame(arbitrary, quick, general, { runs, atLeast }) {
  let compared = 0;
  fc.assert(
    fc.property(arbitrary, pick(1e-2, 1e-5), (input, slack) => {
      const found = attempt(() => quick(input, settingOf(input.scoring, slack, 0.1)));
      const known = found && attempt(() => general(input, settingOf(input.scoring, 1e-7, 0.05)));
      if (!found || known instanceof DiceError || found.code === "LIMIT") return;
      expect(found).not.toBeInstanceOf(DiceError);
      expectAgreement(found, known, slack);
      compared++;
    }),
    { numRuns: runs * RUNS },
  );
  expect(compared).toBeGreaterThan(atLeast);
}

const kept = ({ leaves, before, keep, later }) => mixed(leaves, [...before, keep, ...later]);
const keptByCases = ({ term }, setting) => byCases(kept(term), setting);

function keptByEdges({ term }, setting) {
  const pool = oneEndOf(kept(term), setting);
  return pool && byEdges(pool, setting);
}

describe("agrees with the general method:", () => {
  test("a keep at one end, by its edge", () => {
    expectSame(fc.record({ term: small.term, scoring: small.scoring }), keptByEdges, keptByCases, {
      runs: 500,
      atLeast: 200,
    });
  });

  test("a sum of exploding dice, as one series", () => {
    expectSame(
      fc.record({ term: small.term, scoring: small.scoring }),
      ({ term }, setting) => explodingSum(mixed(term.leaves, term.later), setting),
      ({ term }, setting) =>
        sumAll(
          term.leaves.map((leaf) => independentDice(withStages(leaf, term.later), setting)),
          setting.budget,
        ),
      { runs: 400, atLeast: 50 },
    );
  });

  test("many like exploding dice, by a recurrence", () => {
    const many = fc.tuple(small.leaf, upTo(9, 5)).map(([leaf, count]) => ({ ...leaf, count }));
    expectSame(
      fc.record({ leaf: many, scoring: small.scoring }),
      ({ leaf }, setting) => explodingSum(leaf, setting),
      ({ leaf }, setting) => independentDice(leaf, setting),
      { runs: 300, atLeast: 30 },
    );
  });

  test.each([
    ["fair", [1n, 1n, 1n, 1n, 1n], [true, false]],
    ["fair but for the lowest", [5n, 2n, 2n, 2n], [true]],
    ["fair but for the highest", [3n, 3n, 3n, 1n], [false]],
    ["all one face", [4n], [true, false]],
  ])("the best of like dice that are %s, against a walk", (_, weights, ends) => {
    const die = listOf(
      weights.reduce((a, b) => a + b),
      ...weights.map((weight, index) => [index - 1, weight]),
    );
    // A bound that changes nothing leaves only the walk.
    const idle = [{ type: "bound", low: -9, high: 9 }];
    for (const highest of ends)
      for (let amount = 1; amount <= 8; amount++) {
        const pool = subtotals(die, 9, [{ type: "keep", drop: false, highest, amount }]);
        const setting = settingOf(SUMMED, 0);
        expectAgreement(byCases(pool, setting), byCases(withStages(pool, idle), setting), 0);
      }
  });

  test("compounding dice of unlike sizes, by their edge", () => {
    const compound = (explode) => ({
      type: "chain",
      rerollUntil: [],
      rerollOnce: [],
      explode,
      style: "compound",
    });
    const trigger = pick(["highest"], ["highest"], [{ comparison: ">=", target: 4 }], ["lowest"]);
    const leaf = fc
      .tuple(pick(...numbered(3, 4, 8)), upTo(2), some(trigger.map(compound), 1))
      .map((args) => dice(...args));
    const term = fc.record({ leaves: some(leaf, 3, 1), before: pick([]), keep: small.keep, later: pick([]) });
    expectSame(fc.record({ term, scoring: pick(SUMMED) }), keptByEdges, keptByCases, {
      runs: 150,
      atLeast: 70,
    });
  });

  test("a count, by ranges of faces", () => {
    const quick = ({ term, scoring }, setting) => numberOdds(totalOf(kept(term), scoring), setting);
    expectSame(fc.record({ term: large.term, scoring: large.counted }), quick, keptByCases, {
      runs: 150,
      atLeast: 60,
    });
  });

  test("a rolled number of dice, by Horner's rule", () => {
    const counts = pick(listOf(4n, [0, 1n], [1, 1n], [4, 2n]), listOf(9n, [2, 5n], [3, 3n], [6, 1n]));
    const questionFor =
      ({ leaf, keeps, scoring }) =>
      (count) =>
        totalOf(withStages({ ...leaf, count }, keeps), scoring);
    const keeps = weighted([5, pick([])], [1, some(small.keep, 1)]);
    expectSame(
      fc.record({ counts, leaf: small.leaf, keeps, scoring: small.scoring }),
      (input, setting) => oddsOverCounts(input.counts, questionFor(input), setting),
      (input, setting) =>
        [...input.counts.weights]
          .reduce(
            (so, [count, weight]) =>
              so.add(numberOdds(questionFor(input)(count), setting), weight, input.counts.denominator),
            new Mixture(setting.budget),
          )
          .total(),
      { runs: 200, atLeast: 150 },
    );
  });
});

test("the cases of a filter are binomial", () => {
  const pool = dice(numbered(6)[0], 3, [
    { type: "filter", drop: false, test: { comparison: ">=", target: 5 } },
  ]);
  const chances = casesOf(pool, settingOf(SUMMED, 0)).map(({ groups, weight, denominator }) => {
    const { die, count } = groups[0] ?? { die: { mass: 1n }, count: 0 };
    return [count, String(new Fraction(weight * die.mass ** BigInt(count), denominator))];
  });
  expect(Object.fromEntries(chances)).toEqual({ 0: "8/27", 1: "4/9", 2: "2/9", 3: "1/27" });
});

describe("the default budget reaches", () => {
  test.each([
    ["(1d100)d100", 50.5 * 50.5],
    ["(1d6!)d6!", 4.2 * 4.2],
    ["(1d6!) times 1d6!+1", 4.2 * 5.2],
    ["4d1000000!!count>=5", 4 * 0.999996],
    ["2d100!!>=78min1", 101 / 0.77],
    ["1d10!>=2", 55],
    ["1d20!>=2", 210],
    ["12d100!>=56", (12 * 50.5) / 0.55],
    ["4d1000000count>=5", 4 * 0.999996],
    ["4d4000000000rr1!count>2000000000", (4 * 2e9) / (4e9 - 2)],
  ])("%s, whose mean is known", (formula, mean) =>
    expect(odds(formula).mean.toNumber()).toBeCloseTo(mean, 7),
  );

  test.each([
    ["{4d4+4d6+4d8+4d10+4d12+4d20}", "kh10", "kl14", 132],
    ["{1d4!+1d6!+1d8!+1d10!}", "dl1", "kl1", 10 / 3 + 4.2 + 36 / 7 + 55 / 9],
    ["{1d6!+1d8!+1d10!+1d12!}", "dh1", "kh1", 4.2 + 36 / 7 + 55 / 9 + 78 / 11],
    ["100d100", "kh50", "kl50", 5050],
    ["10d10!!", "kh5", "kl5", 550 / 9],
  ])("%s, whose two ends add up to the whole", (pool, one, other, mean) => {
    expect(odds(pool + one).mean.toNumber() + odds(pool + other).mean.toNumber()).toBeCloseTo(mean, 8);
  });
});

describe("a refusal", () => {
  const refused = (pool, share) =>
    refusal(() => numberOdds(totalOf(pool, SUMMED), settingOf(SUMMED, 1e-13, share))).message;

  test("for work says that more effort may do, and it does", () => {
    const pool = dice(numbered(20)[0], 40, [{ type: "keep", drop: false, highest: true, amount: 20 }]);
    expect(refused(pool, 0.001)).toMatch(/More effort may do.*simulate/);
    expect(numberOdds(totalOf(pool, SUMMED), settingOf(SUMMED, 0, 0.1)).weights.get(20)).toBe(1n);
  });

  test("for memory offers only a simulation", () => {
    expect(refused(dice(numbered(20_000_000)[0], 1), 100)).toMatch(/at any effort.*simulate/);
  });
});
