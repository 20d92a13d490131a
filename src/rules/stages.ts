// A term's modifiers with their numbers worked out. The roller and the odds both follow these.
import { DiceError, type Span } from "../core/errors.js";
import { type Exact, isWhole, order, tooLarge } from "../core/exact.js";
import type { Dice, Explosion, Term, Test } from "../tree/nodes.js";
import {
  checkCanDiffer,
  type Faces,
  type FaceTest,
  facesOfRuns,
  howMany,
  isNumbered,
  meetsAny,
  numberedFaces,
  tellingFaces,
} from "./faces.js";
import { type Item, numberIn, withNumber } from "./items.js";
import { orderOf, type Turn } from "./order.js";
import { numberAt, runOf, type ValueOf } from "./runs.js";

export type { ValueOf };

/** Rerolls and explosions that stand side by side: one rule for each die as it lands. */
export interface Chain {
  readonly type: "chain";
  readonly rerollUntil: readonly FaceTest[];
  readonly rerollOnce: readonly FaceTest[];
  readonly explode: readonly FaceTest[];
  readonly style: Explosion;
}

export interface Keep {
  readonly type: "keep";
  /** Whether `amount` is how many go, and not how many stay. */
  readonly drop: boolean;
  /** Whether the highest dice are the ones that stay. */
  readonly highest: boolean;
  readonly amount: number;
}

export interface Filter {
  readonly type: "filter";
  readonly drop: boolean;
  readonly test: FaceTest;
}

export interface Bound {
  readonly type: "bound";
  readonly low: number;
  readonly high: number;
}

export type Stage = Chain | Keep | Filter | Bound;

export interface Rules {
  /** Whether the dice are first rerolled until they all differ. */
  readonly unique: boolean;
  readonly stages: readonly Stage[];
  readonly success: FaceTest | undefined;
  readonly failure: FaceTest | undefined;
  readonly critical: readonly FaceTest[];
  readonly fumble: readonly FaceTest[];
  /** 1 for ascending, -1 for descending, 0 for the order drawn. */
  readonly sort: number;
}

/** Dice ready to roll. */
export interface Setup {
  readonly count: number;
  readonly faces: Faces;
  readonly rules: Rules;
}

const NO_TESTS: readonly FaceTest[] = [];

const NO_RULES: Rules = {
  unique: false,
  stages: [],
  success: undefined,
  failure: undefined,
  critical: NO_TESTS,
  fumble: NO_TESTS,
  sort: 0,
};

export function setupOf(dice: Dice, valueAt: ValueOf): Setup {
  const { sides, span } = dice;
  const count = howMany(numberAt(dice.count, valueAt), dice.count.span);
  const faces = facesOf(sides, valueAt);
  const rules = rulesOf(dice, valueAt);
  if (rules.unique) checkCanDiffer(count, faces, span);
  for (const stage of rules.stages) if (stage.type === "chain") checkEnds(stage, faces, span);
  return { count, faces, rules };
}

function facesOf(sides: Dice["sides"], valueAt: ValueOf): Faces {
  if (sides.type === "faces") return sides.faces;
  if (sides.type !== "runs") return numberedFaces(numberAt(sides, valueAt), sides.span);
  return facesOfRuns(
    sides.runs.map((run) => runOf(run, valueAt)),
    sides.span,
  );
}

export function rulesOf(term: Term, valueAt: ValueOf): Rules {
  if (term.modifiers.length === 0) return NO_RULES;
  const { unique, turns, success, failure, critical, fumble, sort } = orderOf(term);
  return {
    unique,
    stages: turns.map((turn) => stageOf(turn, valueAt)),
    success: success && testOf(success, valueAt),
    failure: failure && testOf(failure, valueAt),
    critical: testsOf(critical, valueAt),
    fumble: testsOf(fumble, valueAt),
    sort: sort ? (sort === "lowest" ? 1 : -1) : 0,
  };
}

function stageOf(turn: Turn, valueAt: ValueOf): Stage {
  switch (turn.kind) {
    case "keep":
    case "drop": {
      const drop = turn.kind === "drop";
      const amount = howMany(numberAt(turn.amount, valueAt), turn.amount.span);
      return { type: "keep", drop, highest: (turn.end === "highest") !== drop, amount };
    }
    case "filter":
      return { type: "filter", drop: turn.drop, test: testOf(turn.test, valueAt) };
    case "bound":
      return boundOf(turn.side, numberAt(turn.amount, valueAt), turn.amount.span);
    case "chain":
      return {
        type: "chain",
        rerollUntil: testsOf(turn.rerollUntil, valueAt),
        rerollOnce: testsOf(turn.rerollOnce, valueAt),
        explode: testsOf(turn.explode, valueAt),
        style: turn.style,
      };
  }
}

function testOf(test: Test, valueAt: ValueOf): FaceTest {
  if (typeof test === "string") return test;
  const target = valueAt(test.target);
  return typeof target === "string" ? { symbol: target } : { comparison: test.comparison, target };
}

function testsOf(tests: readonly Test[], valueAt: ValueOf): readonly FaceTest[] {
  return tests.length === 0 ? NO_TESTS : tests.map((test) => testOf(test, valueAt));
}

function boundOf(side: "min" | "max", value: Exact, span: Span): Bound {
  if (!isWhole(value)) throw new DiceError("INVALID", `A die's ${side} must be a whole number.`, span);
  if (typeof value !== "number") throw tooLarge(span);
  return { type: "bound", low: side === "min" ? value : -Infinity, high: side === "max" ? value : Infinity };
}

/** A subtotal may be a fraction. */
export function bounded<Value extends Exact>(value: Value, { low, high }: Bound): Value | number {
  if (low > -Infinity && order(value, low) < 0) return low;
  return high < Infinity && order(value, high) > 0 ? high : value;
}

/** A card keeps its symbols. */
export function boundedItem(item: Item, bound: Bound): Item {
  return withNumber(item, bounded(numberIn(item), bound));
}

/** How many of `size` dice stay. */
export function survivors({ drop, amount }: Keep, size: number): number {
  return drop ? Math.max(size - amount, 0) : Math.min(amount, size);
}

/** Refuses rerolls and explosions that could never stop on a die with these faces. */
export function checkEnds({ rerollUntil, explode, style }: Chain, faces: Faces, span: Span): void {
  const tests =
    style === "once" ? rerollUntil : rerollUntil.length === 0 ? explode : rerollUntil.concat(explode);
  const stops = (face: Item): boolean => !meetsAny(face, tests, faces);
  if ((isNumbered(faces) && stops(1)) || tellingFaces(faces, tests).some(stops)) return;
  throw new DiceError("INVALID", "Every face is rerolled or explodes, so the roll could never end.", span);
}
