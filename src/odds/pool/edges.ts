// The total of a pool that keeps or drops `m` dice at one end, by the value of the m-th die from that end.
//
// Mark the values from that end up to an edge, and let G be the pool's generating function over the rolls with
// fewer than m dice marked. The m-th die shows a value just when a roll is in G before that value is marked
// and not after. With j dice marked, the other m - j that are kept or dropped all show that value. So the
// total is the sum over values of (G before - G after) times that value's worth to the power m - j.
import { constant, keyOfPolynomial, normOf } from "../distribution/algebra.js";
import type { Budget } from "../distribution/budget.js";
import type { Distribution } from "../distribution/distribution.js";
import { type Packed, Packing, ZERO } from "../distribution/packed.js";
import { type Divisor, expanded, isPolynomial, type Series } from "../distribution/series.js";
import { power, times } from "../distribution/weights.js";
import type { Kind } from "./kinds.js";
import { divisorsOf, type MarkedDice, MarkedProduct, markedAtLeast, markedAtMost } from "./marked.js";
import type { Marking } from "./one-end.js";

export interface Cut {
  /** The highest total that is worked out, and the chance that may then be trimmed from the tail. */
  readonly highest: number;
  readonly slack: number;
  /** Whether the kinds have higher values than they list, which the m-th die is then not followed into. */
  readonly open: boolean;
}

/** The pool at one edge, and the worth of the values just before and after it. */
interface Edge {
  readonly groups: readonly MarkedDice[];
  readonly before: Series | undefined;
  readonly after: Series | undefined;
}

const NO_WORTH: Series = { top: constant(1n), bottom: constant(1n) };

export function totalByEdges(
  kinds: readonly Kind[],
  marking: Marking,
  cut: Cut,
  budget: Budget,
): Distribution {
  const { count: m, kept } = marking;
  const edges = edgesOf(kinds, marking, cut.open, budget);
  const divisorsAt = ({ groups }: Edge, worth: Series): Divisor[] => [
    ...divisorsOf(groups, m),
    [worth.bottom, m],
  ];
  // Each G is a chance, so its top is at most as large as its divisors.
  let largest = 1n;
  for (const edge of edges)
    for (const worth of [edge.before, edge.after]) {
      const size = divisorsAt(edge, worth ?? NO_WORTH).reduce(
        (so, [bottom, count]) => times(so, power(normOf(bottom), count, budget), budget),
        1n,
      );
      if (size > largest) largest = size;
    }
  const packing = new Packing(largest * BigInt(2 * edges.length), budget);

  const byDivisors = new Map<string, { top: Packed; divisors: Divisor[] }>();
  for (const edge of edges) {
    // Taking dropped dice off again brings high totals back down.
    const room = kept ? 0 : m * Math.max(edge.before?.top.low ?? 0, edge.after?.top.low ?? 0);
    const byMarked = new MarkedProduct(packing, cut.highest + room, budget).fewerThan(m, edge.groups);
    for (const [worth, sign] of [
      [edge.after, 1n],
      [edge.before, -1n],
    ] as const) {
      if (!worth) continue;
      const divisors = divisorsAt(edge, worth);
      const key = divisors.map(([bottom, count]) => `${keyOfPolynomial(bottom, budget)}^${count}`).join();
      const earlier = byDivisors.get(key)?.top ?? ZERO;
      const filled = packing.upTo(filledUp(byMarked, worth, kept, packing), cut.highest);
      const top = packing.add(earlier, filled, sign);
      packing.reserve(top.length - earlier.length);
      byDivisors.set(key, { top, divisors });
    }
  }
  const ratios = [...byDivisors.values()].map(({ top, divisors }) => ({
    top: packing.unpack(top),
    divisors,
  }));
  return expanded(ratios, cut.highest, cut.slack, budget);
}

/** Only the edges where the worth changes, as the others cancel, and where the m-th die can be. */
function edgesOf(
  kinds: readonly Kind[],
  { highest, count: m }: Marking,
  open: boolean,
  budget: Budget,
): Edge[] {
  // The sort is stable, so of two tied dice the earlier is marked first.
  const steps = kinds
    .flatMap((kind, place) => kind.values.map((value) => ({ value, kind, place })))
    .sort((a, b) => (highest ? b.value - a.value : a.value - b.value));
  const marked = kinds.map(() => 0);
  let edges: Edge[] = [];
  let [before, beforeKey]: [Series | undefined, string] = [undefined, ""];
  for (const step of [...steps, undefined]) {
    const beyond = open && !highest ? undefined : NO_WORTH;
    const after = step ? step.kind.worthOf(step.value) : beyond;
    const key =
      step && after ? `${keyOfPolynomial(after.top, budget)}/${keyOfPolynomial(after.bottom, budget)}` : "";
    if (key !== beforeKey || !step) {
      budget.addCase(kinds.length);
      const groups = kinds.map((kind, place) => ({
        ...kind.seriesAt(marked[place] as number),
        count: kind.count,
      }));
      if (markedAtLeast(groups) >= m) break;
      if (markedAtMost(groups) < m) [edges, before] = [[], undefined];
      edges.push({ groups, before, after });
    }
    if (step) (marked[step.place] as number)++;
    [before, beforeKey] = [after, key];
  }
  return edges;
}

/** Adds the worth of the dice that make the marked ones up to m, or takes it off if they are dropped. */
function filledUp(
  byMarked: readonly Packed[],
  { top, bottom }: Series,
  kept: boolean,
  packing: Packing,
): Packed {
  const byTop = packing.multiplier(kept ? top : { ...top, low: -top.low });
  const byBottom = packing.multiplier(bottom);
  const whole = isPolynomial({ bottom }) && bottom.weights[0] === 1n;
  return byMarked.reduce((so, each, marked) => {
    let scaled = each;
    for (let count = 0; !whole && count < marked; count++) scaled = byBottom(ZERO, scaled);
    return byTop(ZERO, packing.add(so, scaled));
  }, ZERO);
}
