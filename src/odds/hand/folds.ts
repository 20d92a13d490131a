// Several folds as one. A state is a number that stands for the state of each. The start is 0.
import type { Budget } from "../distribution/budget.js";
import type { Transition } from "../distribution/spread.js";
import { type Answer, Fold, type Folding, type Sources } from "./fold.js";
import type { Question } from "./shape.js";
import type { Step } from "./streams.js";

export function foldsOf(questions: readonly Question[], sources: Sources, budget: Budget): Folding {
  if (questions.length === 1) return new Fold(questions[0] as Question, sources, budget);
  const half = questions.length >> 1;
  return new Pair(
    foldsOf(questions.slice(0, half), sources, budget),
    foldsOf(questions.slice(half), sources, budget),
    budget,
  );
}

class Pair implements Folding {
  readonly #budget: Budget;
  readonly #first: Folding;
  readonly #second: Folding;
  /** The two states that each state stands for. */
  readonly #firsts = [0];
  readonly #seconds = [0];
  /** By the first state, and then the second. */
  readonly #numbers = [new Map([[0, 0]])];

  constructor(first: Folding, second: Folding, budget: Budget) {
    this.#budget = budget;
    this.#first = first;
    this.#second = second;
  }

  through(step: Step): Transition {
    const [first, second] = [this.#first.through(step), this.#second.through(step)];
    const find = (state: number): number => {
      this.#budget.step();
      const a = this.#firsts[state] as number;
      const b = this.#seconds[state] as number;
      return this.#numberOf(first.known[a] ?? first.find(a), second.known[b] ?? second.find(b));
    };
    // A pair seldom takes one step twice, so nothing is kept.
    return { known: [], find };
  }

  #numberOf(first: number, second: number): number {
    this.#numbers[first] ??= new Map();
    let number = this.#numbers[first].get(second);
    if (number === undefined) {
      this.#budget.store(1, 0);
      number = this.#firsts.push(first) - 1;
      this.#seconds.push(second);
      this.#numbers[first].set(second, number);
    }
    return number;
  }

  isSettled(state: number): boolean {
    return (
      this.#first.isSettled(this.#firsts[state] as number) &&
      this.#second.isSettled(this.#seconds[state] as number)
    );
  }

  answers(state: number): readonly Answer[] {
    return this.#first
      .answers(this.#firsts[state] as number)
      .concat(this.#second.answers(this.#seconds[state] as number));
  }
}
