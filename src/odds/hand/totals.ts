// Several sums and counts of dice or cards that are each read alone. Each total is one digit of a single number, so
// they add up together as the values of a die do.
import type { Exact } from "../../core/exact.js";
import { type Item, numberIn } from "../../rules/items.js";
import type { Budget } from "../distribution/budget.js";
import { either, isEmpty, mapped, massOf, NEVER, type Share } from "../distribution/distribution.js";
import { geometricSum } from "../distribution/geometric.js";
import { sparsePower } from "../distribution/sparse-power.js";
import { sum, sumAll } from "../distribution/sums.js";
import { chance } from "../distribution/weights.js";
import { afterStage, handfulOf } from "../pool/build.js";
import { dieOf, listedFaces } from "../pool/die.js";
import { type ChainParts, chainPartsOf, mapParts } from "../pool/die-series.js";
import { drawnSum } from "../pool/drawn-sum.js";
import {
  addsDice,
  type Dice,
  type DieStage,
  type Drawn,
  isDieStage,
  isRolled,
  leavesOf,
  type Pool,
  poolsIn,
  type Rolled,
  type Setting,
} from "../pool/pool.js";
import type { Total } from "./question.js";

/** Like dice, whose values are what a die adds to each total. */
interface ScoredDice {
  readonly count: number;
  readonly parts: ChainParts<Share<readonly number[]>>;
  readonly gone: Share;
  /** Whether they are cards, and the die is their deck. */
  readonly areDrawn: boolean;
}

/** Whether what it makes of a die never hangs on the other dice. */
function readsDiceAlone(pool: Pool): boolean {
  if (pool.is === "joined") return pool.stages.every(isDieStage);
  return pool.is === "each" ? pool.takes === "dice" : pool.is !== "function";
}

/** Undefined where dice are kept or explode twice, or the digits would not fit. */
export function totalsTogether(
  questions: readonly Total[],
  setting: Setting,
): Share<readonly Exact[]> | undefined {
  const { budget } = setting;
  const pools = poolsIn(questions.map(({ pool }) => pool));
  if (!pools.every(readsDiceAlone)) return undefined;
  const leaves: [Dice<DieStage>, Rolled][] = [];
  for (const source of pools.filter(isRolled)) {
    const handful = source.is === "drawn" ? asDice(source, pools, setting) : handfulOf(source, setting);
    const some = handful && leavesOf(handful);
    if (!some || some.some(({ stages }) => stages.slice(0, -1).some(addsDice))) return undefined;
    for (const leaf of some) leaves.push([leaf, source]);
  }
  const count = leaves.reduce((so, [leaf]) => so + leaf.count, 0);
  const each = { ...setting, slack: setting.slack / (2 * count) };
  const all = leaves.map(([leaf, source]) => scoredDice(leaf, source, questions, each));

  // A digit may be negative. The one that grows most comes last, where the tail can be cut.
  const digits = questions
    .map((_, index) => ({ index, most: all.reduce((so, dice) => so + mostOf(dice, index, each), 0) }))
    .sort((a, b) => a.most - b.most);
  const units: number[] = [];
  let unit = 1;
  for (const { index, most } of digits) {
    units[index] = unit;
    unit *= 2 * most + 1;
  }
  // A fraction has made it NaN.
  if (!Number.isSafeInteger(unit)) return undefined;

  const packed = sumAll(
    all.map((dice) => {
      const { count, areDrawn } = dice;
      const die = packedDie(dice, units, each);
      return areDrawn ? drawnSum(die, count, budget) : sparsePower(die, count, each.slack * count, budget);
    }),
    budget,
  );
  const unpacked = (value: Exact): number[] => {
    const totals = questions.map(() => 0);
    let rest = Number(value) + (unit - 1) / 2;
    for (const { index, most } of digits) {
      const digit = rest % (2 * most + 1);
      totals[index] = digit - most;
      rest = (rest - digit) / (2 * most + 1);
    }
    return totals;
  };
  return mapped(packed, unpacked, budget);
}

/** A hand that is the only one asked about from its deck, so that other draws make no difference to it. */
function asDice(drawn: Drawn, pools: readonly Pool[], setting: Setting): Dice | undefined {
  const { deck, count, takesCopies } = drawn;
  if (takesCopies || pools.some((pool) => pool !== drawn && pool.is === "drawn" && pool.deck === deck))
    return undefined;
  return { is: "dice", faces: undefined, die: listedFaces(deck, setting), count, stages: [] };
}

function scoredDice(
  dice: Dice<DieStage>,
  source: Rolled,
  totals: readonly Total[],
  setting: Setting,
): ScoredDice {
  const { count, faces, stages } = dice;
  const { budget } = setting;
  const scores = (value: Item): number[] => {
    budget.addCase(totals.length);
    return totals.map(({ pool, score = numberIn }) =>
      seenAs(value, source, pool, budget)
        .map((seen) => score(seen))
        .reduce((so: number, each) => so + (typeof each === "number" ? each : Number.NaN), 0),
    );
  };
  const { parts, gone } = chainPartsOf(
    dieOf(dice, setting),
    faces,
    stages,
    stages.findIndex(addsDice),
    setting,
  );
  return {
    count,
    gone,
    areDrawn: source.is === "drawn",
    parts: mapParts(parts, (part) => mapped(part, scores, budget)),
  };
}

/** What one die of a source comes to in a pool, which may have dropped it, or may hold it twice. */
function seenAs(value: Item, source: Rolled, pool: Pool, budget: Budget): readonly Item[] {
  budget.step(6);
  if (pool.is === "each")
    return seenAs(value, source, pool.from, budget).flatMap((item) => pool.give([item]) ?? []);
  if (pool.is !== "joined") return pool === source ? [value] : [];
  const values = pool.parts.flatMap((part) => seenAs(value, source, part, budget));
  budget.step(values.length * (1 + pool.stages.length));
  return pool.stages.reduce(afterStage, values);
}

/** How far from 0 some dice can take one total. */
function mostOf({ count, parts }: ScoredDice, index: number, { slack, budget }: Setting): number {
  const { stays, explodes, again, last } = mapParts(parts, ({ weights }) =>
    [...weights.keys()].reduce((so, scores) => Math.max(so, Math.abs(scores[index] ?? 0)), 0),
  );
  const goesOn = again && chance(massOf(parts.again), parts.again.denominator, budget);
  return count * Math.max(stays, explodes + again * Math.ceil(Math.log(slack) / Math.log(goesOn)) + last);
}

function packedDie({ parts, gone }: ScoredDice, units: readonly number[], { budget, slack }: Setting): Share {
  const packed = (scores: readonly number[]): Exact =>
    scores.reduce((so, score, index) => so + score * (units[index] ?? 0), 0);
  const { stays, explodes, again, last } = mapParts(parts, (part) => mapped(part, packed, budget));
  const chain = isEmpty(explodes) ? NEVER : sum(explodes, geometricSum(again, last, slack, budget), budget);
  return either(either(gone, stays, budget), chain, budget);
}
