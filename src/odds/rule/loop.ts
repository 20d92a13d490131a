// A loop carries a distribution over the names that it sets, round by round.
import { DiceError, type Span } from "../../core/errors.js";
import type { Exact } from "../../core/exact.js";
import { remembered } from "../../core/remembered.js";
import type { Budget } from "../distribution/budget.js";
import { conditioned } from "../distribution/conditioned.js";
import {
  type Distribution,
  isEmpty,
  Mixture,
  mapped,
  massOf,
  split,
  Tally,
} from "../distribution/distribution.js";
import { chance, lcm, power, times } from "../distribution/weights.js";

/** What follows a state: the next state's number, or `ended(n)` where the loop stops with the values `n`. */
export type Round = (state: number) => Distribution;

// A loop that can run for more rounds than this is treated as endless.
const MOST_ROUNDS = 5000;

export function ended(values: number): number {
  return -1 - values;
}

function hasEnded(next: Exact): boolean {
  return (next as number) < 0;
}

/** Whether no state can come again, and the loop always ends. */
export function alwaysEnds(starts: Distribution, round: Round, budget: Budget): boolean {
  return statesInOrder(starts, round, budget) !== undefined;
}

/** The odds of the last values. `mayEnd` is false where the loop is known to be endless. */
export function loopOdds(
  starts: Distribution,
  step: Round,
  mayEnd: boolean,
  slack: number,
  budget: Budget,
  span: Span,
): Distribution {
  const round = remembered((state: number) => movingOn(state, step(state), span));
  const states = mayEnd ? statesInOrder(starts, round, budget) : undefined;
  const last = states ? inOnePass(starts, states, round, budget) : cutOff(starts, round, slack, budget);
  return mapped(last, (next) => ended(next as number), budget);
}

/** A round that changes nothing might as well not have been, so it needs no cut. */
function movingOn(state: number, next: Distribution, span: Span): Distribution {
  const stays = next.weights.get(state);
  if (stays === undefined) return next;
  if (next.weights.size === 1)
    throw new DiceError("INVALID", "This repeat can get stuck, and never end.", span);
  const weights = new Map(next.weights);
  weights.delete(state);
  return { weights, denominator: next.denominator - stays };
}

/** Each state before all that can follow it, unless one can come again or there is no end of them. */
function statesInOrder(starts: Distribution, round: Round, budget: Budget): number[] | undefined {
  const finished = new Set<number>();
  const open = new Set<number>();
  const path = [{ state: -1, rest: starts.weights.keys() }];
  for (let last = path.at(-1); last; last = path.at(-1)) {
    budget.step(2);
    const next = last.rest.next().value as number | undefined;
    if (next === undefined) {
      path.pop();
      if (open.delete(last.state)) finished.add(last.state);
    } else if (open.has(next) || open.size > MOST_ROUNDS) return undefined;
    else if (!hasEnded(next) && !finished.has(next)) {
      open.add(next);
      path.push({ state: next, rest: round(next).weights.keys() });
    }
  }
  return [...finished].reverse();
}

/** Each state once. Its weight is over a power of one denominator: a power for each round that can lead to it. */
function inOnePass(
  starts: Distribution,
  states: readonly number[],
  round: Round,
  budget: Budget,
): Distribution {
  const common = [...new Set(states.map((state) => round(state).denominator))].reduce(
    (so, each) => lcm(so, each, budget),
    1n,
  );
  const scale = remembered((rounds: number) => power(common, rounds, budget));
  const reached = new Map([...starts.weights].map(([state, weight]) => [state, { weight, rounds: 0 }]));
  for (const state of states) {
    const { weight, rounds } = reached.get(state) as { weight: bigint; rounds: number };
    const { weights, denominator } = round(state);
    reached.delete(state);
    for (const [next, ways] of weights) {
      const earlier = reached.get(next) ?? { weight: 0n, rounds: rounds + 1 };
      const most = Math.max(earlier.rounds, rounds + 1);
      const added = times(weight, ways * (common / denominator) * scale(most - rounds - 1), budget);
      reached.set(next, {
        weight: times(earlier.weight, scale(most - earlier.rounds), budget) + added,
        rounds: most,
      });
    }
  }
  const most = [...reached.values()].reduce((so, { rounds }) => Math.max(so, rounds), 0);
  const last = new Tally();
  for (const [next, { weight, rounds }] of reached)
    last.add(next, times(weight, scale(most - rounds), budget));
  return last.over(starts.denominator * scale(most));
}

/** Round by round, until the chance of going on is at most `slack`. */
function cutOff(starts: Distribution, round: Round, slack: number, budget: Budget): Distribution {
  const last = new Mixture(budget);
  for (
    let states = starts;
    !isEmpty(states) && chance(massOf(states), states.denominator, budget) > slack;
  ) {
    const [ends, goesOn] = split(
      conditioned([states], ([state]) => round(state as number), budget) as Distribution,
      hasEnded,
      budget,
    );
    last.add(ends);
    states = goesOn;
  }
  return last.total();
}
