// A loop carries a distribution over the names that it sets, round by round.
import { DiceError, type Span } from "../../core/errors.js";
import type { Exact } from "../../core/exact.js";
import { remembered } from "../../core/remembered.js";
import { type Budget, TooMuchWork } from "../distribution/budget.js";
import { type Distribution, isCut, mapped, spareOf, Tally } from "../distribution/distribution.js";
import { lcm, power, times } from "../distribution/weights.js";
import { stepWork, wordsIn } from "../distribution/work.js";

/** What follows a state: the next state's number, or `ended(n)` where the loop stops with the values `n`. */
export type Round = (state: number) => Distribution;

// A loop that can run for more rounds than this is treated as endless.
const MOST_ROUNDS = 5000;
// An endless loop lets a state go once it is so much rarer than its cut.
const RARER = 1e-4;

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
  // A way out may lie past the cut of an explosion.
  if (next.weights.size === 1)
    throw isCut(next)
      ? new TooMuchWork(span, false)
      : new DiceError("INVALID", "This repeat can get stuck, and never end.", span);
  const weights = new Map(next.weights);
  weights.delete(state);
  return { weights, denominator: next.denominator - stays, omitted: next.omitted };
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
  const common = commonDenominator(states, round, budget);
  const scale = remembered((rounds: number) => power(common, rounds, budget));
  const later = (weight: bigint, rounds: number): bigint =>
    rounds === 0 ? weight : times(weight, scale(rounds), budget);
  const reached = new Map([...starts.weights].map(([state, weight]) => [state, { weight, rounds: 0 }]));
  for (const state of states) {
    const { weight, rounds } = reached.get(state) as { weight: bigint; rounds: number };
    const { weights, denominator } = round(state);
    reached.delete(state);
    const each = times(weight, common / denominator, budget);
    budget.spend(weights.size * stepWork(wordsIn(each), wordsIn(denominator)));
    weights.forEach((ways, next) => {
      const earlier = reached.get(next);
      if (!earlier) {
        reached.set(next, { weight: each * ways, rounds: rounds + 1 });
        return;
      }
      const most = Math.max(earlier.rounds, rounds + 1);
      earlier.weight = later(earlier.weight, most - earlier.rounds) + later(each * ways, most - rounds - 1);
      earlier.rounds = most;
    });
  }
  const most = [...reached.values()].reduce((so, { rounds }) => Math.max(so, rounds), 0);
  const last = new Tally();
  budget.store(reached.size, wordsIn(scale(most)));
  for (const [next, { weight, rounds }] of reached) last.add(next, later(weight, most - rounds));
  return last.over(starts.denominator * scale(most));
}

function commonDenominator(states: readonly number[], round: Round, budget: Budget): bigint {
  const all = new Set(states.map((state) => round(state).denominator));
  return [...all].reduce((so, each) => lcm(so, each, budget), 1n);
}

/** Round by round, until the chance of going on is at most `slack`. */
function cutOff(starts: Distribution, round: Round, slack: number, budget: Budget): Distribution {
  /** What ended in each round, and the factor by which that round raised the denominator. */
  const rounds: { ends: Tally; factor: bigint }[] = [];
  let { weights: states, denominator } = starts;
  for (let going = true; going; ) {
    const factor = commonDenominator([...states.keys()] as number[], round, budget);
    denominator = times(denominator, factor, budget);
    const [ends, next, words] = [new Tally(), new Tally(), wordsIn(denominator)];
    const work = stepWork(words, wordsIn(factor));
    budget.addCase(4 + words / 8);
    for (const [state, weight] of states) {
      const after = round(state as number);
      budget.spend((after.weights.size + 3) * work);
      const each = weight * (factor / after.denominator);
      after.weights.forEach((ways, to) => {
        (hasEnded(to) ? ends : next).add(to, each * ways);
      });
    }
    budget.store(ends.weights.size, words);
    budget.fit(next.weights.size, words);
    rounds.push({ ends, factor });
    const [spare, rare] = [spareOf(denominator, slack), spareOf(denominator, slack * RARER)];
    let mass = 0n;
    for (const [state, weight] of next.weights) {
      if (weight <= rare) next.weights.delete(state);
      else mass += weight;
    }
    [states, going] = [next.weights, mass > spare];
  }
  const last = new Tally();
  let scale = 1n;
  for (const { ends, factor } of rounds.reverse()) {
    for (const [state, weight] of ends.weights) last.add(state, times(weight, scale, budget));
    scale = times(scale, factor, budget);
  }
  budget.store(last.weights.size, wordsIn(denominator));
  return last.over(denominator);
}
