// The expressions that give a pool. Their value is the dice before they are rolled: only a question rolls them.
import type { Span } from "../../core/errors.js";
import type { Exact } from "../../core/exact.js";
import { MAX_DICE, tooManyDice } from "../../core/limits.js";
import { howMany } from "../../rules/faces.js";
import type { Item } from "../../rules/items.js";
import { subtotalsPool } from "../pool/build.js";
import type { Pool } from "../pool/pool.js";
import { changedOnce, isConstant } from "./basic.js";
import { asOdds, conditioned, conditionedOnAll, type Open } from "./conditioned.js";
import type { Evaluation } from "./expression.js";
import { type Change, type Dice, Expression, type Own, type Scalar, type Total } from "./expression.js";

export type Numbers = readonly (Exact | string)[];

/** So many things that are each rolled alike. */
export abstract class LikeDice extends Expression<Pool> {
  abstract readonly count: Total;
  /** Whether all else about them is certain. */
  abstract readonly isOnlyCountOpen: boolean;
  abstract withCount(count: Exact, run: Evaluation): Open<Pool>;

  workOut(run: Evaluation): Open<Pool> {
    return conditioned(run.odds(this.count), (count) => this.withCount(count, run), run.budget);
  }
}

export interface DiceMaking {
  /** Whether each die's value owes nothing to the others, and every die stays. */
  readonly independent: boolean;
  make(count: Exact, numbers: Numbers, run: Evaluation): Pool;
}

export class DiceTerm extends LikeDice {
  readonly count: Total;
  /** Its sides and its modifiers' numbers. */
  readonly numbers: readonly Scalar[];
  readonly making: DiceMaking;
  readonly isOnlyCountOpen: boolean;

  constructor(own: Own, count: Total, numbers: readonly Scalar[], making: DiceMaking) {
    super(own, [count, ...numbers]);
    this.count = count;
    this.numbers = numbers;
    this.making = making;
    this.isOnlyCountOpen = numbers.every(isCertain);
  }

  with(change: Change): DiceTerm {
    return new DiceTerm(this.own, change(this.count, "once"), changedOnce(this.numbers, change), this.making);
  }

  withCount(count: Exact, run: Evaluation): Open<Pool> {
    return conditionedOnAll(
      this.numbers.map((number) => run.odds(number)),
      (numbers) => run.once(this, [count, ...numbers], () => this.making.make(count, numbers, run)),
      run.budget,
    );
  }
}

/** A `times`, or one item of a group. An item that is undefined is skipped. */
export class Subtotals extends LikeDice {
  readonly count: Total;
  readonly each: Expression<Item | undefined>;
  readonly isOnlyCountOpen = true;

  constructor(count: Total, each: Expression<Item | undefined>, gives: "pool" | "symbols", span: Span) {
    const isWhole = isConstant(count) && typeof count.value === "number" && count.value >= 0;
    super({ signature: "subtotals", gives, span, fallible: !isWhole }, [count, each]);
    this.count = count;
    this.each = each;
  }

  with(change: Change): Subtotals {
    const { count, each, own } = this;
    const often = isConstant(count) && count.value === 1 ? "once" : "often";
    return new Subtotals(change(count, "once"), change(each, often), own.gives as "pool", own.span);
  }

  withCount(given: Exact, run: Evaluation): Pool {
    const { span } = this.own;
    const count = howMany(given, span);
    if (count > MAX_DICE) throw tooManyDice(MAX_DICE, span);
    const die = count === 0 ? undefined : run.odds(this.each);
    return run.once(this, [count, die], () => run.pool(subtotalsPool(asOdds(die), count, run.setting(span))));
  }
}

export interface PoolMaking {
  /** For braces: whether they only put their pools together. */
  readonly joins?: boolean;
  /** For a function: whether it does more than leave dice out. */
  readonly isOutOfOrder?: boolean;
  /** Whether it is what a draw has left. */
  readonly isRest?: boolean;
  make(numbers: Numbers, pools: readonly Pool[], run: Evaluation, from: PoolOf): Pool;
}

/** A pool that is made from others: braces with their modifiers, a function, or a draw. */
export class PoolOf extends Expression<Pool> {
  readonly numbers: readonly Scalar[];
  readonly pools: readonly Dice[];
  readonly making: PoolMaking;
  /** Whether it is made only of named and fixed pools, and has no part that dice could later be moved into. */
  readonly onlyReads: boolean;

  constructor(own: Own, numbers: readonly Scalar[], pools: readonly Dice[], making: PoolMaking) {
    super(own, [...numbers, ...pools]);
    this.numbers = numbers;
    this.pools = pools;
    this.making = making;
    this.onlyReads =
      !this.rolls &&
      pools.every((pool) => (pool instanceof PoolOf ? pool.onlyReads : pool.parts.length === 0));
  }

  with(change: Change): PoolOf {
    const { own, numbers, pools, making } = this;
    return new PoolOf(own, changedOnce(numbers, change), changedOnce(pools, change), making);
  }

  workOut(run: Evaluation): Open<Pool> {
    const make = (values: readonly unknown[]): Pool =>
      run.pool(this.making.make(...parted(values, this.numbers.length), run, this));
    return conditionedOnAll(
      this.parts.map((part) => run.odds(part)),
      (values) => run.once(this, values, () => make(values)),
      run.budget,
    );
  }
}

/** The values of so many numbers, and of the pools that follow them. */
export function parted(values: readonly unknown[], numbers: number): [Numbers, Pool[]] {
  return [values.slice(0, numbers) as Numbers, values.slice(numbers) as Pool[]];
}

/** Whether its value is known once its free names are. */
export function isCertain({ rolls, usesUnrolled }: Expression): boolean {
  return !rolls && !usesUnrolled;
}
