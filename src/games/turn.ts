// A turn with a cup, as a game for the solver. Every throw is the same game, but for what its hands are then worth.
import { Fraction } from "../core/fraction.js";
import type { Budget } from "../odds/distribution/budget.js";
import { BestMeans } from "../odds/solver/best-means.js";
import { Graph, type Moves } from "../odds/solver/graph.js";
import type { Holds } from "./holds.js";

export type MeanOf = (values: readonly number[]) => Fraction;

const START = -1;
const MOST_THROWS = 100_000;

/** What each hold is worth before a throw, over one denominator, with so many throws to come. */
export function holdWorths(
  holds: Holds,
  meanOf: MeanOf,
  throws: number,
  budget: Budget,
): { worths: (hold: number) => bigint; denominator: bigint } {
  budget.step(throws > MOST_THROWS ? Infinity : 0);
  const { count } = holds;
  const hands = Array.from({ length: count }, (_, hold) => hold).filter((hold) => holds.isWhole(hold));

  // A state below `count` is a hold whose other dice are being thrown. From `count` on, it is a hold from which the
  // player is picking dice up. Both go one die at a time, which needs far fewer moves than going from each whole hand
  // to each of its holds.
  function movesFrom(state: number): Moves<number> {
    if (state === START) return { is: "choice", options: hands.map((hand) => count + hand) };
    if (state < count)
      return holds.isWhole(state) ? { is: "end" } : { is: "even", states: holds.larger(state) };
    const hold = state - count;
    return { is: "choice", options: [hold, ...holds.smaller(hold).map((smaller) => count + smaller)] };
  }

  const graph = new Graph({ start: START, span: undefined, longest: Infinity, movesFrom }, budget);
  let means = new BestMeans(graph, (hand) => meanOf(holds.values(hand)));
  let { denominator } = means;
  budget.steadily(Array.from({ length: throws - 1 }), () => {
    const worths = new Map(hands.map((hand) => [hand, means.numeratorOf(count + hand) as bigint]));
    means = budget.briefly(() => new BestMeans(graph, (hand) => new Fraction(worths.get(hand) as bigint)));
    denominator *= means.denominator;
  });
  return { worths: (hold) => means.numeratorOf(hold) as bigint, denominator };
}
