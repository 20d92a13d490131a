// A pool's generating function, by how many of its dice are marked.
import { constant, isZero } from "../distribution/algebra.js";
import type { Budget } from "../distribution/budget.js";
import { type Multiplier, ONE, type Packed, type Packing, ZERO } from "../distribution/packed.js";
import type { Polynomial } from "../distribution/polynomial.js";
import type { Divisor } from "../distribution/series.js";
import { binomials, power, times } from "../distribution/weights.js";
import type { MarkedSeries } from "./die-series.js";

export interface MarkedDice extends MarkedSeries {
  readonly count: number;
}

/** What `fewerThan` leaves to be divided by. */
export function divisorsOf(groups: readonly MarkedDice[], m: number): Divisor[] {
  return groups.flatMap(({ bottom, again, markedOver, count }): Divisor[] => [
    [bottom, count + (isZero(again) ? 0 : m - 1)],
    ...(markedOver ? [[markedOver, Math.min(count, m - 1)] as const] : []),
  ]);
}

export function markedAtLeast(groups: readonly MarkedDice[]): number {
  return groups.reduce((sum, { tops, count }) => sum + count * tops.findIndex((top) => !isZero(top)), 0);
}

export function markedAtMost(groups: readonly MarkedDice[]): number {
  const most = ({ tops, again, count }: MarkedDice): number =>
    isZero(again) ? count * tops.findLastIndex((top) => !isZero(top)) : Infinity;
  return groups.reduce((sum, group) => sum + most(group), 0);
}

/** Products of packed polynomials, up to one highest power. */
export class MarkedProduct {
  readonly #packing: Packing;
  readonly #highest: number;
  readonly #budget: Budget;

  constructor(packing: Packing, highest: number, budget: Budget) {
    this.#packing = packing;
    this.#highest = highest;
    this.#budget = budget;
  }

  /** The top for each number of dice marked, from 0 to `m - 1`. */
  fewerThan(m: number, groups: readonly MarkedDice[]): Packed[] {
    this.#budget.step(m);
    const lengthOf = ({ tops }: MarkedDice): number => Math.max(...tops.map(({ weights }) => weights.length));
    // Short ones first, as each product costs the length so far.
    return groups
      .toSorted((a, b) => lengthOf(a) - lengthOf(b))
      .reduce(
        (so, group) =>
          this.#budget.briefly(() =>
            isZero(group.again) && group.tops.slice(2).every(isZero)
              ? this.#byBinomial(so, group)
              : this.#dieByDie(so, group),
          ),
        Array.from({ length: m }, (_, marked) => (marked === 0 ? ONE : ZERO)),
      );
  }

  /** Where each die is marked or not: the binomial theorem, by Horner's rule in a marked die. */
  #byBinomial(byMarked: readonly Packed[], { tops, markedOver, count }: MarkedDice): Packed[] {
    const [packing, budget] = [this.#packing, this.#budget];
    const [plain, marked] = tops as [Polynomial, Polynomial];
    const most = isZero(marked) ? 0 : Math.min(count, byMarked.length - 1);
    // A plain die that adds nothing is only a weight. It stands in for a marked one's divisor, if there is one.
    const weightOnly = plain.low === 0 && plain.weights.length <= 1;
    const [filler, fillers] = weightOnly
      ? [markedOver, Math.min(count, byMarked.length - 1)]
      : [plain, count];
    const byFiller = packing.multiplier(filler ?? constant(1n));
    const byOneMarked = packing.multiplier(marked);
    const weight = weightOnly ? (plain.weights[0] ?? 0n) : 1n;
    const ways = binomials(count, budget, most).map((each, own) =>
      times(each, power(weight, count - own, budget), budget),
    );
    const next = byMarked.map(() => ZERO);
    // For each number marked before: its product with the plain dice of this group.
    const filled = byMarked.map((top) => (filler ? this.#repeatedly(byFiller, top, fillers - most) : top));
    for (let own = most; own >= 0; own--) {
      budget.step(next.length - own);
      for (let all = own; all < next.length; all++) {
        const sum = packing.add(
          byOneMarked(ZERO, next[all] as Packed),
          filled[all - own] as Packed,
          ways[own],
        );
        next[all] = this.#replacing(next[all] as Packed, sum);
      }
      for (let before = 0; filler && own > 0 && before < filled.length; before++)
        filled[before] = this.#replacing(filled[before] as Packed, byFiller(ZERO, filled[before] as Packed));
    }
    return next;
  }

  /** Where a die can bring more marked dice. Each is held over one more bottom, which keeps the tops whole. */
  #dieByDie(start: readonly Packed[], group: MarkedDice): Packed[] {
    const m = start.length;
    const multiplier = (by: Polynomial): Multiplier => this.#packing.multiplier(by);
    const tops = group.tops.map((top) => (isZero(top) ? undefined : multiplier(top)));
    const again = multiplier(group.again);
    const bottom = multiplier(isZero(group.again) ? constant(1n) : group.bottom);
    let byMarked = start.map((top, marked) => this.#repeatedly(bottom, top, marked));
    for (let die = 0; die < group.count; die++) {
      this.#budget.step(m);
      const next: Packed[] = [];
      for (let all = 0; all < m; all++) {
        let sum = again(ZERO, next[all - 1] ?? ZERO);
        for (const [own, top] of tops.entries())
          if (top && own <= all) sum = top(sum, this.#repeatedly(bottom, byMarked[all - own] as Packed, own));
        next.push(this.#replacing(byMarked[all] as Packed, sum));
      }
      byMarked = next;
    }
    return byMarked.map((top, marked) => this.#repeatedly(bottom, top, m - 1 - marked));
  }

  #repeatedly(by: Multiplier, source: Packed, count: number): Packed {
    let product = source;
    for (let each = 0; each < count && product.length > 0; each++)
      product = this.#packing.upTo(by(ZERO, product), this.#highest);
    return product;
  }

  #replacing(earlier: Packed, next: Packed): Packed {
    return this.#packing.replacing(earlier, this.#packing.upTo(next, this.#highest));
  }
}
