// A question as a fold over the values of a walk: a start, a step and a finish.
import { add, combine, type Exact } from "../../core/exact.js";
import { beats } from "../../rules/functions/beats.js";
import { FUNCTIONS } from "../../rules/functions/index.js";
import type { Budget } from "../distribution/budget.js";
import type { Transition } from "../distribution/spread.js";
import { fractionWork } from "../distribution/work.js";
import { poolsOf, type Question, type Shape, shapesIn } from "./shape.js";
import {
  collected,
  type InStep,
  isInStep,
  joined,
  loose,
  type Remember,
  STREAMED,
  type State,
  type Step,
  type Stream,
  staged,
} from "./streams.js";

export type Answer = Exact | readonly Exact[];

/** Changes the state by one value of the walk or, with none, ends it and gives the answer. */
type Advance = (state: State, step: Step | undefined) => Answer;

/** Where a source's count is in a step, and how many dice it has. */
export type Sources = ReadonlyMap<Shape, { readonly place: number; readonly size: number }>;

/** One question or several. Equal states get one number, so that the walk can merge them. The start is 0. */
export interface Folding {
  through(step: Step): Transition;
  /** Whether no later step can change the answers. */
  isSettled(state: number): boolean;
  answers(state: number): readonly Answer[];
}

export class Fold implements Folding {
  readonly #budget: Budget;
  readonly #advance: Advance;
  readonly #states: State[];
  readonly #numbers = new Map<string, number>();
  readonly #answers: (readonly Answer[])[] = [];
  readonly #isSpent: InStep["isSpent"];
  /** By how many dice show a value, where the value itself plays no part. */
  readonly #transitions: Map<string, Transition> | undefined;
  /** How many streams a step goes through. */
  #streams = 0;

  constructor(question: Question, sources: Sources, budget: Budget) {
    this.#budget = budget;
    const start: State = [];
    const remember: Remember = (value) => start.push(value) - 1;
    const streamOf = (shape: Shape): Stream => {
      budget.addCase();
      this.#streams++;
      if (shape.is === "join")
        return shape.stages.reduce(
          (so, stage) => staged(so, stage, remember),
          joined(shape.parts.map(streamOf)),
        );
      if (shape.is === "function") return functionOf(shape, shape.parts.map(streamOf), remember);
      const { place, size } = sources.get(shape) as { place: number; size: number };
      return { size, count: (_state, { shown }) => shown[place] as number };
    };
    const pool = streamOf(question.pool);
    this.#isSpent = question.is !== "beats" && isInStep(pool) ? pool.isSpent : undefined;
    this.#advance = advanceOf(question, pool, streamOf, remember, budget);
    this.#transitions = ignoresValues(question) ? new Map() : undefined;
    this.#states = [start];
    this.#numbers.set(start.join("|"), 0);
  }

  through(step: Step): Transition {
    const key = step.shown.join();
    let transition = this.#transitions?.get(key);
    this.#budget.step(4 + step.shown.length);
    if (!transition) {
      const known: number[] = [];
      const find = (state: number): number => {
        known[state] = this.isSettled(state) ? state : this.#after(state, step);
        return known[state];
      };
      transition = { known, find };
      this.#transitions?.set(key, transition);
    }
    return transition;
  }

  isSettled(number: number): boolean {
    return this.#isSpent?.(this.#states[number] as State) ?? false;
  }

  #after(number: number, step: Step): number {
    const state = (this.#states[number] as State).slice();
    this.#advance(state, step);
    const key = state.join("|");
    this.#budget.step(8 + 2 * this.#streams + key.length / 2);
    let next = this.#numbers.get(key);
    if (next === undefined) {
      this.#budget.addCase(key.length / 8);
      next = this.#states.push(state) - 1;
      this.#numbers.set(key, next);
    }
    return next;
  }

  answers(number: number): readonly Answer[] {
    this.#budget.step(this.#streams);
    this.#answers[number] ??= [this.#advance((this.#states[number] as State).slice(), undefined)];
    return this.#answers[number];
  }
}

/** As `sets` and `beats` do, of dice that are only joined and kept. */
function ignoresValues(question: Question): boolean {
  const onlyRanked = (pools: readonly Shape[]): boolean =>
    shapesIn(pools).every(
      (shape) =>
        shape.is !== "function" &&
        (shape.is !== "join" ||
          shape.stages.every((stage) => stage.type === "keep" && stage.highest !== stage.drop)),
    );
  const ignores = (shape: Shape): boolean =>
    "parts" in shape &&
    (shape.is === "function" && shape.name === "sets" ? onlyRanked(shape.parts) : shape.parts.every(ignores));
  return question.is === "beats" ? onlyRanked(poolsOf(question)) : ignores(question.pool);
}

function advanceOf(
  question: Question,
  pool: Stream,
  streamOf: (shape: Shape) => Stream,
  remember: Remember,
  budget: Budget,
): Advance {
  if (question.is === "hand") return collected(pool, remember);
  if (question.is === "beats") return pairsWon(pool, streamOf(question.other), remember);
  const [from, total] = [loose(pool), remember(0)];
  return (state, step) => {
    from.give(state, step, (value, count) => {
      budget.spend(fractionWork(value));
      state[total] = add(state[total] as Exact, combine(question.worth(value), "*", count));
    });
    return state[total] as Exact;
  };
}

function pairsWon(pool: Stream, other: Stream, remember: Remember): Advance {
  if (!isInStep(pool) || !isInStep(other)) {
    const [ours, theirs] = [collected(pool, remember), collected(other, remember)];
    return (state, step) => beats(ours(state, step), theirs(state, step));
  }
  // `lead` is how many more of our dice have come than of theirs. Those beat the next of theirs.
  const [lead, wins] = [remember(0), remember(0)];
  return (state, step) => {
    if (step) {
      const ours = pool.count(state, step);
      const theirs = other.count(state, step);
      state[wins] = (state[wins] as number) + Math.min(Math.max(state[lead] as number, 0), theirs);
      state[lead] = (state[lead] as number) + ours - theirs;
    }
    return state[wins] as number;
  };
}

function functionOf(
  { name }: Extract<Shape, { is: "function" }>,
  parts: readonly Stream[],
  remember: Remember,
): Stream {
  const streamed = STREAMED[name];
  if (streamed && parts.every(isInStep)) return streamed(parts[0] as InStep, parts[1] as InStep, remember);
  const held = parts.map((part) => collected(part, remember));
  return {
    give(state, step, emit) {
      const [first = [], second = []] = held.map((each) => each(state, step));
      if (!step) for (const value of FUNCTIONS[name].apply(first, second) as Exact[]) emit(value, 1);
    },
  };
}
