// Each quick method against the general one, which the roller checks in its turn.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DiceError, Fraction, odds } from "../src/index.js";
import { Budget } from "../src/odds/distribution/budget.js";
import { Mixture, massOf } from "../src/odds/distribution/distribution.js";
import { sumAll } from "../src/odds/distribution/sums.js";
import { byCases } from "../src/odds/pool/by-cases.js";
import { byEdges } from "../src/odds/pool/by-edges.js";
import { casesOf } from "../src/odds/pool/cases.js";
import { explodingSum } from "../src/odds/pool/exploding-sum.js";
import { independentDice } from "../src/odds/pool/independent.js";
import { bestOfLikeDice } from "../src/odds/pool/keep-best.js";
import { oneEndOf } from "../src/odds/pool/one-end.js";
import { oddsOverCounts } from "../src/odds/pool/over-counts.js";
import { dicePlan, joinedPlan, subtotalsPlan } from "../src/odds/pool/plan.js";
import { termOdds } from "../src/odds/pool/term.js";
import { numberedFaces } from "../src/rules/faces.js";
import { attempt, refusal } from "./support/refusal.js";

const RUNS = Number(process.env.FC_RUNS ?? 1);
const SPAN = { start: 0, end: 0 };
const SUMMED = { success: undefined, failure: undefined };

const settingOf = (scoring, slack, share = 1) => ({ budget: new Budget(share), slack, scoring, span: SPAN });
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
    [9, fc.tuple(faces, upTo(3), some(stage, 1)).map((args) => dicePlan(...args))],
    [1, fc.tuple(subtotal, upTo(2)).map((args) => subtotalsPlan(...args))],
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

const keptPlan = ({ leaves, before, keep }) => joinedPlan(leaves, [...before, keep]);
const keptByCases = ({ term }, setting) => byCases(keptPlan(term), term.later, setting);

function keptByEdges({ term }, setting) {
  const pool = oneEndOf(keptPlan(term), term.later, setting);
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
      ({ term }, setting) => explodingSum(joinedPlan(term.leaves), term.later, setting),
      ({ term }, setting) =>
        sumAll(
          term.leaves.map((leaf) => independentDice(leaf, [...leaf.stages, ...term.later], setting)),
          setting.budget,
        ),
      { runs: 400, atLeast: 50 },
    );
  });

  test("a chain within a chain, as one series", () => {
    const first = { type: "chain", rerollUntil: [], rerollOnce: [], explode: ["highest"], style: "explode" };
    const leafOf = (leaf) => ({ ...leaf, count: 2, stages: [first, ...leaf.stages] });
    expectSame(
      fc.record({ leaf: small.leaf.filter(({ faces }) => faces).map(leafOf), scoring: small.scoring }),
      ({ leaf }, setting) => explodingSum(leaf, [], setting),
      ({ leaf }, setting) => independentDice(leaf, leaf.stages, setting),
      { runs: 120, atLeast: 60 },
    );
  });

  test("many like exploding dice, by a recurrence", () => {
    const many = fc.tuple(small.leaf, upTo(9, 5)).map(([leaf, count]) => ({ ...leaf, count }));
    expectSame(
      fc.record({ leaf: many, scoring: small.scoring }),
      ({ leaf }, setting) => explodingSum(leaf, [], setting),
      ({ leaf }, setting) => independentDice(leaf, leaf.stages, setting),
      { runs: 300, atLeast: 30 },
    );
  });

  test.each([
    ["fair", [1n, 1n, 1n, 1n, 1n]],
    ["fair but for the lowest", [5n, 2n, 2n, 2n]],
    ["fair but for the highest", [3n, 3n, 3n, 1n]],
    ["uneven", [1n, 0n, 2n, 2n, 7n]],
    ["all one face", [4n]],
  ])("the best of like dice that are %s, against a walk", (_, weights) => {
    const die = listOf(
      weights.reduce((a, b) => a + b),
      ...weights.map((weight, place) => [place - 1, weight]).filter(([, weight]) => weight > 0n),
    );
    // A bound that changes nothing leaves only the walk.
    const idle = [{ type: "bound", low: -9, high: 9 }];
    for (const highest of [true, false])
      for (let amount = 1; amount <= 9; amount++) {
        const plan = subtotalsPlan(die, 9, [{ type: "keep", drop: false, highest, amount }]);
        const setting = settingOf(SUMMED, 0);
        expectAgreement(bestOfLikeDice(plan, [], setting), byCases(plan, idle, setting), 0);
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
      .map((args) => dicePlan(...args));
    const term = fc.record({ leaves: some(leaf, 3, 1), before: pick([]), keep: small.keep, later: pick([]) });
    expectSame(fc.record({ term, scoring: pick(SUMMED) }), keptByEdges, keptByCases, {
      runs: 150,
      atLeast: 70,
    });
  });

  test("a count, by ranges of faces", () => {
    const quick = ({ term }, setting) =>
      termOdds(joinedPlan(term.leaves, [...term.before, term.keep, ...term.later]), setting);
    expectSame(fc.record({ term: large.term, scoring: large.counted }), quick, keptByCases, {
      runs: 150,
      atLeast: 60,
    });
  });

  test("a rolled number of dice, by Horner's rule", () => {
    const counts = pick(listOf(4n, [0, 1n], [1, 1n], [4, 2n]), listOf(9n, [2, 5n], [3, 3n], [6, 1n]));
    const planOf =
      ({ leaf, keeps }) =>
      (count) => ({ ...leaf, count, stages: [...leaf.stages, ...keeps] });
    const keeps = weighted([5, pick([])], [1, some(small.keep, 1)]);
    expectSame(
      fc.record({ counts, leaf: small.leaf, keeps, scoring: small.scoring }),
      (input, setting) => oddsOverCounts(input.counts, planOf(input), setting),
      (input, setting) =>
        [...input.counts.weights]
          .reduce(
            (so, [count, weight]) =>
              so.add(termOdds(planOf(input)(count), setting), weight, input.counts.denominator),
            new Mixture(setting.budget),
          )
          .total(),
      { runs: 200, atLeast: 150 },
    );
  });
});

test("the cases of a filter are binomial", () => {
  const plan = dicePlan(numbered(6)[0], 3, [
    { type: "filter", drop: false, test: { comparison: ">=", target: 5 } },
  ]);
  const chances = casesOf(plan, settingOf(SUMMED, 0)).map(({ groups, weight, denominator }) => {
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
  const refused = (plan, share) => refusal(() => termOdds(plan, settingOf(SUMMED, 1e-13, share))).message;

  test("for work says that more effort may do, and it does", () => {
    const plan = dicePlan(numbered(20)[0], 40, [{ type: "keep", drop: false, highest: true, amount: 20 }]);
    expect(refused(plan, 0.001)).toMatch(/More effort may do.*simulate/);
    expect(termOdds(plan, settingOf(SUMMED, 0, 0.1)).weights.get(20)).toBe(1n);
  });

  test("for memory offers only a simulation", () => {
    expect(refused(dicePlan(numbered(20_000_000)[0], 1), 100)).toMatch(/at any effort.*simulate/);
  });
});
