// Makes the questions about pools.
import type { Exact } from "../../core/exact.js";
import type { Known, Pool } from "../pool/pool.js";
import { Arithmetic, SUM } from "./arithmetic.js";
import { Ask, type Asking } from "./ask.js";
import { isConstant, Named } from "./basic.js";
import type { Dice, Expression, Own, Scalar, Total } from "./expression.js";
import type { Expressions } from "./expressions.js";
import { PoolOf } from "./pools.js";

export const SUM_QUESTION = "sum";

/** A question whose answer for joined pools is the sum of its answers for each, which keeps those apart. */
export function added(
  make: Expressions,
  own: Own,
  numbers: readonly Scalar[],
  pool: Dice,
  asking: Asking,
): Total {
  if (!(isJoined(pool) && pool.free.length > 0 && numbers.every(({ rolls }) => !rolls)))
    return make.of(new Ask<Exact>(own, numbers, [pool], asking));
  const answers = pool.pools.map((part) => added(make, own, numbers, part, asking));
  return make.of(new Arithmetic(SUM, answers, own.span));
}

/** A pool's sum, its size, or its number of symbols. */
export function measured(make: Expressions, is: "sum" | "size" | "symbols", pool: Dice): Total {
  const own = { signature: is, gives: "total", span: pool.own.span } as const;
  return added(make, own, [], pool, (_, [only]) => ({ is, pool: only as Pool }));
}

export function wholeHand(make: Expressions, pool: Dice): Expression<Known> {
  const { gives, span } = pool.own;
  const asking: Asking = (_, [only]) => ({ is: "hand", pool: only as Pool });
  return make.of(new Ask<Known>({ signature: "hand", gives, span }, [], [pool], asking));
}

/** The dice that a pool shows. */
export function shown(make: Expressions, pool: Dice): Expression<Known> {
  const isShown = isConstant(pool) || pool instanceof Ask || (pool instanceof Named && !pool.usesUnrolled);
  return isShown ? (pool as Expression<Known>) : wholeHand(make, pool);
}

function isJoined(pool: Dice): pool is PoolOf {
  return pool instanceof PoolOf && pool.making.joins === true;
}
