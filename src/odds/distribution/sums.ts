// How independent values combine.
import { add, type Exact, type Operator } from "../../core/exact.js";
import { sparsest } from "./algebra.js";
import type { Budget } from "./budget.js";
import {
  certain,
  type Distribution,
  keyOf,
  massOf,
  omittedIn,
  omittedInBoth,
  type Share,
  Tally,
  trimmed,
} from "./distribution.js";
import { Packing, productWork } from "./packed.js";
import { distributionOf, type Polynomial, polynomialOf, raised } from "./polynomial.js";
import { power } from "./weights.js";
import { fractionWork, multiplicationWork, packingWork, stepWork, WORK, wordsIn } from "./work.js";

// Below this many pairs, setting up anything cleverer costs more than it saves.
const FEW_PAIRS = 400;
const MANY_TERMS = 200;
const LARGEST_KEYED = 200;

function pairWork(a: Share, b: Share): number {
  return (
    WORK.call + a.weights.size * b.weights.size * stepWork(wordsIn(a.denominator), wordsIn(b.denominator))
  );
}

/** Any function of two independent values. Only `+`, `-` and `*` are quick; `operator` says which this is like. */
export function pairwise(
  a: Share,
  b: Share,
  combine: (a: Exact, b: Exact) => Exact,
  budget: Budget,
  operator: Operator = "/",
): Distribution {
  const slow = operator === "/" || operator === "%" || operator === "**";
  budget.spend(pairWork(a, b) + (slow ? a.weights.size * b.weights.size * WORK.slowOperator : 0));
  const denominator = a.denominator * b.denominator;
  const words = wordsIn(denominator);
  const tally = new Tally();
  for (const [left, leftWeight] of a.weights) {
    const size = tally.weights.size;
    for (const [right, rightWeight] of b.weights) {
      const value = combine(left, right);
      if (typeof value !== "number" || typeof left !== "number" || typeof right !== "number") {
        budget.spend(Math.max(fractionWork(value), fractionWork(left), fractionWork(right)));
      }
      tally.add(value, leftWeight * rightWeight);
    }
    budget.store((tally.weights.size - size) / 2, 2 * words);
    budget.holdValues((tally.weights.size - size) / 2, 0);
  }
  return tally.over(denominator, omittedInBoth(a, b));
}

export function sum(a: Share, b: Share, budget: Budget): Distribution {
  if (a.weights.size * b.weights.size > FEW_PAIRS && Math.min(a.weights.size, b.weights.size) > 2) {
    const [left, right, largest] = [polynomialOf(a), polynomialOf(b), massOf(a) * massOf(b)];
    if (left && right && productWork(left, right, largest) < pairWork(a, b)) {
      const product = new Packing(largest, budget).product(left, right);
      return { ...distributionOf(product, a.denominator * b.denominator), omitted: omittedInBoth(a, b) };
    }
  }
  return pairwise(a, b, add, budget, "+");
}

/** The sum of `count` such dice. It may leave out high totals whose chance in all is at most `slack`. */
export function repeated(die: Share, count: number, budget: Budget, slack = 0): Distribution {
  if (count <= 1) return count === 0 ? certain(0) : { ...die, omitted: omittedIn(die) };
  budget.spend((3 + die.weights.size) * WORK.call);
  const polynomial = polynomialOf(die);
  if (!polynomial || squaringIsQuicker(polynomial, die.denominator, count, budget)) {
    // What the half leaves out is left out twice.
    const cut = (part: Distribution): Distribution => (slack > 0 ? trimmed(part, slack / 4, budget) : part);
    const half = repeated(die, count >> 1, budget, slack / 4);
    const even = cut(sum(half, half, budget));
    return count % 2 === 0 ? even : cut(sum(even, die, budget));
  }
  const denominator = power(die.denominator, count, budget);
  const total = distributionOf(raised(polynomial, count, slack, budget), denominator);
  if (slack === 0 && omittedIn(die) === 0n) return { ...total, omitted: 0n };
  return { ...total, omitted: power(massOf(die) + omittedIn(die), count, budget) - massOf(total) };
}

/** The recurrence takes a step for each of a die's terms, so it loses where they are many and have no pattern. */
function squaringIsQuicker(
  { weights }: Polynomial,
  denominator: bigint,
  count: number,
  budget: Budget,
): boolean {
  if (weights.length <= MANY_TERMS) return false;
  const { terms } = sparsest(weights, budget);
  const each = wordsIn(denominator);
  const length = (weights.length * count) / 2;
  const squaring =
    packingWork(each * count) + multiplicationWork(length * each * count, length * each * count) / length;
  return terms.length > MANY_TERMS && 2 * squaring < terms.length * stepWork(each * count, each);
}

/** Takes equal parts together and adds small ones first, which a long flat sum needs. */
export function sumAll(parts: readonly Share[], budget: Budget): Distribution {
  const alike = new Map<string | number, { part: Share; count: number }>();
  for (const [index, part] of parts.entries()) {
    const key = parts.length > 2 && part.weights.size <= LARGEST_KEYED ? keyOf(part, budget) : index;
    alike.set(key, { part, count: (alike.get(key)?.count ?? 0) + 1 });
  }
  const queue = [...alike.values()].map(({ part, count }) => repeated(part, count, budget));
  while (queue.length > 1) {
    budget.spend((WORK.order * queue.length) / 3);
    queue.sort((a, b) => b.weights.size - a.weights.size);
    queue.push(sum(queue.pop() as Distribution, queue.pop() as Distribution, budget));
  }
  return queue[0] ?? certain(0);
}
