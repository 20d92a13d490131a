// A pool's generating function, by how many of its dice are marked: that is, show a value on the near side of an
// edge (see edges.ts). Only numerators, the tops, are multiplied here. `divisorsOf` gives what they are over.
import { constant, isZero, NOTHING, upTo } from "../distribution/algebra.js";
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

function lengthOf({ tops }: MarkedDice): number {
  return tops.reduce((longest, { weights }) => Math.max(longest, weights.length), 0);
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
    let byMarked = Array.from({ length: m }, (_, marked) => (marked === 0 ? ONE : ZERO));
    return this.#budget.briefly(() => {
      let held = 0;
      // Short ones first, as each product costs the length so far.
      for (const group of groups.toSorted((a, b) => lengthOf(a) - lengthOf(b))) {
        const simple = isZero(group.again) && isZero(group.tops[2] ?? NOTHING);
        const factors =
          simple && group.tops[0]?.weights.length === 1 ? Math.min(group.count, m) : group.count + m;
        const growth = Math.min(factors * lengthOf(group), Math.max(this.#highest - held, 0));
        this.#packing.hold(m * growth);
        held += growth;
        byMarked = simple ? this.#byBinomial(byMarked, group) : this.#dieByDie(byMarked, group);
      }
      return byMarked;
    });
  }

  /** Where each die is marked or not: the binomial theorem, by Horner's rule in a marked die. */
  #byBinomial(byMarked: readonly Packed[], { tops, markedOver, count }: MarkedDice): Packed[] {
    const [packing, budget] = [this.#packing, this.#budget];
    const plain = upTo(tops[0] ?? NOTHING, this.#highest);
    const marked = upTo(tops[1] ?? NOTHING, this.#highest);
    const most = isZero(marked) ? 0 : Math.min(count, byMarked.length - 1);
    // A plain die that adds nothing is only a weight. It stands in for a marked one's divisor, if there is one.
    const weightOnly = tops[0]?.low === 0 && tops[0].weights.length <= 1;
    const [filler, fillers] = weightOnly
      ? [markedOver, Math.min(count, byMarked.length - 1)]
      : [plain, count];
    const byFiller = filler && packing.multiplier(filler);
    const byOneMarked = packing.multiplier(marked);
    const weight = weightOnly ? (plain.weights[0] ?? 0n) : 1n;
    const ways = binomials(count, budget, most).map((each, own) =>
      times(each, power(weight, count - own, budget), budget),
    );
    const next = byMarked.map(() => ZERO);
    if (weightOnly && byMarked.every((top, before) => before === 0 || top.length === 0)) {
      // With none marked before, each number marked is just one power.
      for (let own = 0, powered = byMarked[0] ?? ZERO; own <= most; own++) {
        if (own > 0) powered = this.#repeatedly(byOneMarked, powered, 1);
        const top = byFiller ? this.#repeatedly(byFiller, powered, fillers - own) : powered;
        next[own] = packing.add(ZERO, top, ways[own]);
      }
      return next;
    }
    // For each number marked before: its product with the plain dice of this group.
    const filled = byMarked.map((top) => (byFiller ? this.#repeatedly(byFiller, top, fillers - most) : top));
    for (let own = most; own >= 0; own--) {
      budget.step(next.length - own);
      for (let all = own; all < next.length; all++) {
        const sum = packing.add(byOneMarked(ZERO, next[all] ?? ZERO), filled[all - own] ?? ZERO, ways[own]);
        next[all] = packing.upTo(sum, this.#highest);
      }
      for (let before = 0; byFiller && own > 0 && before < filled.length; before++)
        filled[before] = packing.upTo(byFiller(ZERO, filled[before] ?? ZERO), this.#highest);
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
          if (top && own <= all) sum = top(sum, this.#repeatedly(bottom, byMarked[all - own] ?? ZERO, own));
        next.push(this.#packing.upTo(sum, this.#highest));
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
}
