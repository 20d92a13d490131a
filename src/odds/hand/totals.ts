// Several sums and counts of dice that are each read alone. Each total is one digit of a single number, so
// they add up together as the values of a die do.
import type { Exact } from "../../core/exact.js";
import type { Budget } from "../distribution/budget.js";
import { type Distribution, either, isEmpty, mapped, massOf, NEVER } from "../distribution/distribution.js";
import { geometricSum } from "../distribution/geometric.js";
import { sparsePower } from "../distribution/sparse-power.js";
import { sum, sumAll } from "../distribution/sums.js";
import { chance } from "../distribution/weights.js";
import { type ChainParts, mapParts, partsAt, unexploded } from "../pool/die-series.js";
import { addsDice, afterStages } from "../pool/one-die.js";
import { type DieStage, dieOf, type Leaf, leavesOf, type Setting } from "../pool/plan.js";
import { afterStage } from "./known.js";
import { knownPlan, type Shape, type Source, type Total } from "./shape.js";

/** Like dice. `worths` has what each value adds to each total. */
interface Dice {
  readonly count: number;
  readonly parts: ChainParts<Distribution>;
  readonly gone: Distribution;
  readonly worths: ReadonlyMap<Exact, readonly number[]>;
}

/** The questions must read each die alone. Undefined where dice explode twice, or the digits would not fit. */
export function totalsTogether(
  questions: readonly Total[],
  sources: readonly Source[],
  numberOf: (totals: Exact[]) => Exact,
  setting: Setting,
): Distribution | undefined {
  const { budget } = setting;
  const leaves = sources.map((source) =>
    source.is === "different"
      ? undefined
      : leavesOf(source.is === "dice" ? source.plan : knownPlan(source.values, budget), []),
  );
  if (!leaves.every((some) => some?.every(({ stages }) => !stages.slice(0, -1).some(addsDice))))
    return undefined;
  const count = leaves.flat().reduce((so, leaf) => so + (leaf as Leaf).count, 0);
  const each = { ...setting, slack: setting.slack / (2 * count) };
  const all = sources.flatMap((source, place) =>
    (leaves[place] as Leaf<DieStage>[]).map((leaf) => diceOf(leaf, source, questions, each)),
  );
  if (!all.every(({ worths }) => [...worths.values()].flat().every(Number.isInteger))) return undefined;

  // A digit may be negative. The one that grows most comes last, where the tail can be cut.
  const digits = questions
    .map((_, place) => ({ place, most: all.reduce((so, dice) => so + mostOf(dice, place, each), 0) }))
    .sort((a, b) => a.most - b.most);
  const units: number[] = [];
  let unit = 1;
  for (const { place, most } of digits) {
    units[place] = unit;
    unit *= 2 * most + 1;
  }
  if (!Number.isSafeInteger(unit)) return undefined;

  const packed = sumAll(
    all.map((dice) => sparsePower(packedDie(dice, units, each), dice.count, each.slack * dice.count, budget)),
    budget,
  );
  const totals = questions.map(() => 0);
  const unpacked = (value: Exact): Exact => {
    let rest = (value as number) + (unit - 1) / 2;
    for (let at = 0; at < digits.length; at++) {
      const { place, most } = digits[at] as (typeof digits)[number];
      const digit = rest % (2 * most + 1);
      totals[place] = digit - most;
      rest = (rest - digit) / (2 * most + 1);
    }
    return numberOf(totals);
  };
  return mapped(packed, unpacked, budget);
}

function diceOf(leaf: Leaf<DieStage>, source: Source, questions: readonly Total[], setting: Setting): Dice {
  const { count, faces, stages } = leaf;
  const { budget } = setting;
  const die = dieOf(leaf, setting);
  const withoutChain = (): Pick<Dice, "parts" | "gone"> => {
    const [kept, gone] = afterStages(die, faces, stages, setting);
    return { parts: unexploded(kept), gone };
  };
  const { parts, gone } =
    faces && stages.some(addsDice) ? partsAt(die, faces, stages, stages.length - 1, setting) : withoutChain();
  const worths = new Map<Exact, number[]>();
  for (const value of new Set(
    Object.values(parts).flatMap((part: Distribution) => [...part.weights.keys()]),
  )) {
    budget.addCase(questions.length);
    worths.set(
      value,
      questions.map(({ pool, worth }) =>
        seenAs(value, source, pool, budget).reduce((so: number, seen) => so + whole(worth(seen)), 0),
      ),
    );
  }
  return { count, parts, gone, worths };
}

function whole(value: Exact): number {
  return typeof value === "number" ? value : Number.NaN;
}

/** What one die of a source comes to in a pool, which may have dropped it, or may hold it twice. */
function seenAs(value: Exact, source: Source, pool: Shape, budget: Budget): readonly Exact[] {
  budget.step(6);
  if (pool.is !== "join") return pool === source ? [value] : [];
  const values = pool.parts.flatMap((part) => seenAs(value, source, part, budget));
  budget.step(values.length * (1 + pool.stages.length));
  return pool.stages.reduce(afterStage, values);
}

/** How far from 0 some dice can take one total. */
function mostOf({ count, parts, worths }: Dice, place: number, { slack, budget }: Setting): number {
  const { stays, explodes, again, last } = mapParts(parts, ({ weights }) =>
    [...weights.keys()].reduce(
      (so: number, value) => Math.max(so, Math.abs(worths.get(value)?.[place] ?? 0)),
      0,
    ),
  );
  const goesOn = again && chance(massOf(parts.again), parts.again.denominator, budget);
  return count * Math.max(stays, explodes + again * Math.ceil(Math.log(slack) / Math.log(goesOn)) + last);
}

function packedDie({ parts, gone, worths }: Dice, units: readonly number[], setting: Setting): Distribution {
  const { budget, slack } = setting;
  const packed = (value: Exact): number =>
    (worths.get(value) as number[]).reduce((so, worth, place) => so + worth * (units[place] as number), 0);
  const { stays, explodes, again, last } = mapParts(parts, (part) => mapped(part, packed, budget));
  const chain = isEmpty(explodes) ? NEVER : sum(explodes, geometricSum(again, last, slack, budget), budget);
  return either(either(gone, stays, budget), chain, budget);
}
