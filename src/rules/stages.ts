// A term's modifiers with their numbers worked out. The roller and the odds both follow these.
import { DiceError, type Span } from "../core/errors.js";
import { type Exact, isWhole, order, tooLarge } from "../core/exact.js";
import type { Dice, Explosion, Node, Term, Test } from "../tree/nodes.js";
import {
  checkCanDiffer,
  type Faces,
  type FaceTest,
  howMany,
  meetsAny,
  numberedFaces,
  tellingFaces,
} from "./faces.js";
import { orderOf, type Turn } from "./order.js";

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

/** Gives one of `numbersOf(term)`, which the caller has worked out. */
export type ValueOf = (number: Node) => Exact;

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

export function setupOf(dice: Dice, numberAt: ValueOf): Setup {
  const { sides, span } = dice;
  const count = howMany(numberAt(dice.count), dice.count.span);
  const faces = sides.type === "faces" ? sides.faces : numberedFaces(numberAt(sides), sides.span);
  const rules = rulesOf(dice, numberAt);
  if (rules.unique) checkCanDiffer(count, faces, span);
  for (const stage of rules.stages) if (stage.type === "chain") checkEnds(stage, faces, span);
  return { count, faces, rules };
}

export function rulesOf(term: Term, numberAt: ValueOf): Rules {
  if (term.modifiers.length === 0) return NO_RULES;
  const { unique, turns, success, failure, critical, fumble, sort } = orderOf(term);
  return {
    unique,
    stages: turns.map((turn) => stageOf(turn, numberAt)),
    success: success && testOf(success, numberAt),
    failure: failure && testOf(failure, numberAt),
    critical: testsOf(critical, numberAt),
    fumble: testsOf(fumble, numberAt),
    sort: sort ? (sort === "lowest" ? 1 : -1) : 0,
  };
}

function stageOf(turn: Turn, numberAt: ValueOf): Stage {
  switch (turn.kind) {
    case "keep":
    case "drop": {
      const drop = turn.kind === "drop";
      const amount = howMany(numberAt(turn.amount), turn.amount.span);
      return { type: "keep", drop, highest: (turn.end === "highest") !== drop, amount };
    }
    case "filter":
      return { type: "filter", drop: turn.drop, test: testOf(turn.test, numberAt) };
    case "bound":
      return boundOf(turn.side, numberAt(turn.amount), turn.amount.span);
    case "chain":
      return {
        type: "chain",
        rerollUntil: testsOf(turn.rerollUntil, numberAt),
        rerollOnce: testsOf(turn.rerollOnce, numberAt),
        explode: testsOf(turn.explode, numberAt),
        style: turn.style,
      };
  }
}

function testOf(test: Test, numberAt: ValueOf): FaceTest {
  return typeof test === "string" ? test : { comparison: test.comparison, target: numberAt(test.target) };
}

function testsOf(tests: readonly Test[], numberAt: ValueOf): readonly FaceTest[] {
  return tests.length === 0 ? NO_TESTS : tests.map((test) => testOf(test, numberAt));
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

/** How many of `size` dice stay. */
export function survivors({ drop, amount }: Keep, size: number): number {
  return drop ? Math.max(size - amount, 0) : Math.min(amount, size);
}

/** Refuses rerolls and explosions that could never stop on a die with these faces. */
export function checkEnds({ rerollUntil, explode, style }: Chain, faces: Faces, span: Span): void {
  const tests =
    style === "once" ? rerollUntil : rerollUntil.length === 0 ? explode : rerollUntil.concat(explode);
  const stops = (face: number): boolean => !meetsAny(face, tests, faces);
  if (stops(faces.lowest) || tellingFaces(faces, tests).some(stops)) return;
  throw new DiceError("INVALID", "Every face is rerolled or explodes, so the roll could never end.", span);
}
