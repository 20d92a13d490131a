// The total of a pool that keeps or drops `m` dice at one end, by the value of the m-th die from that end.
//
// Mark the values from that end up to an edge, and let G be the pool's generating function over the rolls with
// fewer than m dice marked. The m-th die shows a value just when a roll is in G before that value is marked
// and not after. With j dice marked, the other m - j that are kept or dropped all show that value. So the
// total is the sum over values of (G before - G after) times that value's worth to the power m - j.
import { remembered } from "../../core/remembered.js";
import { constant, keyOfPolynomial, normOf } from "../distribution/algebra.js";
import type { Budget } from "../distribution/budget.js";
import type { Share } from "../distribution/distribution.js";
import { type Packed, Packing, ZERO } from "../distribution/packed.js";
import type { Polynomial } from "../distribution/polynomial.js";
import { constantOf, type Divisor, expanded, isPolynomial, type Series } from "../distribution/series.js";
import { power, times } from "../distribution/weights.js";
import type { MarkableDice } from "./markable.js";
import { divisorsOf, type MarkedDice, MarkedProduct, markedAtLeast, markedAtMost } from "./marked.js";
import type { Marking } from "./one-end.js";

export interface Cut {
  /** The highest total that is worked out, and the chance that may then be trimmed from the tail. */
  readonly highest: number;
  readonly slack: number;
  /** Whether the dice have higher values than they list, which the m-th die is then not followed into. */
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
  markable: readonly MarkableDice[],
  marking: Marking,
  cut: Cut,
  budget: Budget,
): Share {
  const { count: m, kept } = marking;
  const edges = edgesOf(markable, marking, cut.open, budget);
  const divisorsAt = ({ groups }: Edge, worth: Series): Divisor[] => [
    ...divisorsOf(groups, m),
    [worth.bottom, m],
  ];
  // Each G is a chance, so its top is at most as large as its divisors.
  let largest = 1n;
  const normOfEach = remembered(normOf);
  const sizeOf = (divisors: readonly Divisor[]): bigint =>
    divisors.reduce((so, [bottom, count]) => times(so, power(normOfEach(bottom), count, budget), budget), 1n);
  let largestWorth = 1n;
  for (const { groups, before = NO_WORTH, after = NO_WORTH } of edges) {
    largest = larger(largest, sizeOf(divisorsOf(groups, m)));
    largestWorth = larger(largestWorth, larger(normOfEach(before.bottom), normOfEach(after.bottom)));
  }
  const packing = new Packing(
    times(largest, power(largestWorth, m, budget), budget) * BigInt(2 * edges.length),
    budget,
  );

  const keyOf = remembered((bottom: Polynomial) => keyOfPolynomial(bottom, budget));
  const byDivisors = new Map<string, { top: Packed; divisors: Divisor[] }>();
  for (const edge of edges) {
    // At least one more kept die is still to be added, or at most m dropped ones to be taken off.
    const worths = [edge.before, edge.after].flatMap((worth) => (worth ? [worth.top.low] : []));
    const room = kept ? -Math.min(...worths, Number.MAX_SAFE_INTEGER) : m * Math.max(...worths, 0);
    const byMarked = new MarkedProduct(packing, cut.highest + room, budget).fewerThan(m, edge.groups);
    for (const [worth, sign] of [
      [edge.after, 1n],
      [edge.before, -1n],
    ] as const) {
      if (!worth) continue;
      const divisors = divisorsAt(edge, worth);
      const key = divisors.map(([bottom, count]) => `${keyOf(bottom)}^${count}`).join();
      const earlier = byDivisors.get(key)?.top ?? ZERO;
      const filled = packing.upTo(filledUp(byMarked, worth, kept, packing, budget), cut.highest);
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

function larger(a: bigint, b: bigint): bigint {
  return a > b ? a : b;
}

/** Only the edges where the worth changes, as the others cancel, and where the m-th die can be. */
function edgesOf(
  markable: readonly MarkableDice[],
  { highest, count: m }: Marking,
  open: boolean,
  budget: Budget,
): Edge[] {
  // The sort is stable, so of two tied dice the earlier is marked first.
  const steps = markable
    .flatMap((like, index) => like.values.map((value) => ({ value, like, index })))
    .sort((a, b) => (highest ? b.value - a.value : a.value - b.value));
  const marked = markable.map(() => 0);
  let edges: Edge[] = [];
  let [before, beforeKey]: [Series | undefined, string] = [undefined, ""];
  for (const step of [...steps, undefined]) {
    const beyond = open && !highest ? undefined : NO_WORTH;
    const after = step ? step.like.worthOf(step.value) : beyond;
    const key =
      step && after ? `${keyOfPolynomial(after.top, budget)}/${keyOfPolynomial(after.bottom, budget)}` : "";
    if (key !== beforeKey || !step) {
      budget.addCase(markable.length);
      const groups = markable.map((like, index) => ({
        ...like.seriesAt(marked[index] ?? 0),
        count: like.count,
      }));
      if (markedAtLeast(groups) >= m) break;
      if (markedAtMost(groups) < m) [edges, before] = [[], undefined];
      edges.push({ groups, before, after });
    }
    if (step) marked[step.index] = (marked[step.index] ?? 0) + 1;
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
  budget: Budget,
): Packed {
  const m = byMarked.length;
  if (
    top.weights.length === 1 &&
    isPolynomial({ bottom }) &&
    constantOf(top) === 1n &&
    constantOf(bottom) === 1n
  )
    return byMarked.reduce(
      (so, each, marked) => packing.add(so, each, 1n, (kept ? m - marked : marked - m) * top.low),
      ZERO,
    );
  // Only kept dice are rolled on, and so have a worth that is not certain.
  const [byTop, byBottom] = [packing.multiplier(top), packing.multiplier(bottom)];
  return byMarked.reduce((so, each, marked) => {
    if (isPolynomial({ bottom }))
      return byTop(ZERO, packing.add(so, each, power(constantOf(bottom), marked, budget)));
    let scaled = each;
    for (let count = 0; count < marked; count++) scaled = byBottom(ZERO, scaled);
    return byTop(ZERO, packing.add(so, scaled));
  }, ZERO);
}
