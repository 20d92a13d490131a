import type { Budget } from "../distribution/budget.js";
import { type Answer, Fold, type Sources } from "./fold.js";
import type { Question } from "./shape.js";
import type { Step } from "./streams.js";

/** Several folds as one. A state is a number that stands for the state of each. The start is 0. */
export class Folds {
  readonly #budget: Budget;
  readonly #folds: readonly Fold[];
  readonly #states: (readonly number[])[];
  readonly #numbers = new Map<string, number>();

  constructor(questions: readonly Question[], sources: Sources, budget: Budget) {
    this.#budget = budget;
    this.#folds = questions.map((question) => new Fold(question, sources, budget));
    this.#states = [questions.map(() => 0)];
    this.#numbers.set(String(this.#states[0]), 0);
  }

  /** What one step makes of each state. Each fold takes it once from each state of its own. */
  through(step: Step): (state: number) => number {
    const each = this.#folds.map((fold) => byNumber((state) => fold.after(state, step)));
    if (each.length === 1) return each[0] as (state: number) => number;
    return byNumber((state) => {
      const states = (this.#states[state] as number[]).map((own, place) =>
        (each[place] as (state: number) => number)(own),
      );
      const key = states.join();
      this.#budget.step(2 + states.length);
      let next = this.#numbers.get(key);
      if (next === undefined) {
        this.#budget.addCase();
        next = this.#states.push(states) - 1;
        this.#numbers.set(key, next);
      }
      return next;
    });
  }

  answers(state: number): Answer[] {
    const states = this.#folds.length === 1 ? [state] : (this.#states[state] as number[]);
    return this.#folds.map((fold, place) => fold.answer(states[place] as number));
  }
}

function byNumber(find: (state: number) => number): (state: number) => number {
  const known = new Map<number, number>();
  return (state) => {
    let next = known.get(state);
    if (next === undefined) {
      next = find(state);
      known.set(state, next);
    }
    return next;
  };
}
