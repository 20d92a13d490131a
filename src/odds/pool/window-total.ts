// The total of a window on the sorted dice of one case, as a walk whose state is the total so far.
import { add, combine, type Exact } from "../../core/exact.js";
import { remembered } from "../../core/remembered.js";
import type { Item } from "../../rules/items.js";
import type { Budget } from "../distribution/budget.js";
import { certain, isCut, type Share, trimmed } from "../distribution/distribution.js";
import { sum } from "../distribution/sums.js";
import { lcm, power } from "../distribution/weights.js";
import { wordsIn } from "../distribution/work.js";
import type { LikeDice, Origin } from "./case.js";
import { ranksIn } from "./ranks.js";
import { type Move, type Reader, walk } from "./walk.js";
import type { Window } from "./window.js";

/** What a kept die is worth, and whether that hangs on the term that it came from. */
export interface Worth {
  readonly of: (origin: Origin) => (value: Item) => Share;
  readonly byOrigin: boolean;
}

/** The result is still to be scaled by the case's own weight and denominator. */
export function windowTotal(
  dice: readonly LikeDice[],
  { highest, from, to }: Window,
  worth: Worth,
  slack: number,
  budget: Budget,
): Share {
  const groups = dice.map(({ die, count }) => ({
    die,
    count,
    source: worth.byOrigin ? die.origin.index : 0,
  }));
  const ranks = ranksIn(groups, highest, budget);
  const worthOf = (group: number, value: Item): Share =>
    worth.of((dice[group] as LikeDice).die.origin)(value);
  const worths = ranks.flatMap(({ value, shownBy }) => shownBy.map(([group]) => worthOf(group, value)));
  const scale = worths.reduce((so, each) => lcm(so, each.denominator, budget), 1n);
  const denominator = power(scale, to - from, budget);
  const reader: Reader<Exact> = {
    start: 0,
    words: wordsIn(denominator) - 1,
    reads: to,
    movesAt({ value, shownBy: [[group] = [0]] }) {
      const totalOf = multiplesOf(worthOf(group, value), scale, slack / worths.length, budget);
      const movesFor = remembered((kept: number) => [...totalOf(kept).weights].map(adding));
      return (shown, placed) => movesFor(Math.max(placed + shown.size - Math.max(placed, from), 0));
    },
    settledAfter: () => undefined,
  };
  function adding([gain, weight]: readonly [Exact, bigint]): Move<Exact> {
    const next = (total: Exact): Exact => {
      budget.reckon(total);
      budget.reckon(gain);
      return add(total, gain);
    };
    return { next, weight };
  }
  return walk(groups, ranks, reader, budget).over(denominator);
}

/** The worth of any number of such dice, where each has the denominator `scale`. */
function multiplesOf(each: Share, scale: bigint, slack: number, budget: Budget): (kept: number) => Share {
  const [[value] = [0]] = each.weights;
  budget.addCase(each.weights.size);
  if (scale === 1n) return (kept) => certain(combine(value, "*", kept));
  const factor = scale / each.denominator;
  const weights = new Map([...each.weights].map(([worth, weight]) => [worth, weight * factor]));
  const cut = (part: Share): Share => (isCut(each) ? trimmed(part, slack, budget) : part);
  const one = cut({ weights, denominator: scale });
  const known = [certain(0), one];
  return (kept) => {
    while (known.length <= kept) known.push(cut(sum(known.at(-1) ?? one, one, budget)));
    return known[kept] ?? one;
  };
}
