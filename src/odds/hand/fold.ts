// Questions as folds over the values of a walk. Equal states get one number, so that the walk can merge them.
import { add, combine, type Exact } from "../../core/exact.js";
import { FUNCTIONS } from "../../rules/functions/index.js";
import { type Item, keyOfItem, numberIn } from "../../rules/items.js";
import type { Budget } from "../distribution/budget.js";
import { isRolled, type Pool, type Rolled } from "../pool/pool.js";
import { eachStream, functionStream } from "./function-streams.js";
import { type Answer, poolsOf, type Question, totalOf } from "./question.js";
import {
  collected,
  type InOrder,
  isInOrder,
  joined,
  type Layout,
  loose,
  type Showing,
  type State,
  type Stream,
  staged,
} from "./streams.js";

/** What one value makes of each state. */
export type Transition = (state: number) => number;

/** One question or several. The first state is 0. */
export interface Folding {
  through(showing: Showing): Transition;
  /** Whether no later value can change the answers. */
  isSettled(state: number): boolean;
  answers(state: number): readonly Answer[];
}

/** What the folds need to know of their walk. */
export interface Course {
  readonly budget: Budget;
  streamOf(source: Rolled): InOrder;
  newLayout(): Layout;
}

export function foldsOf(questions: readonly Question[], course: Course): Folding {
  const [first, second] = questions;
  if (first && !second) return new Fold(first, course);
  const half = questions.length >> 1;
  return new Pair(
    foldsOf(questions.slice(0, half), course),
    foldsOf(questions.slice(half), course),
    course.budget,
  );
}

class Fold implements Folding {
  readonly #budget: Budget;
  /** Changes the state by one value of the walk or, with none, ends it and gives the answer. */
  readonly #advance: (state: State, showing: Showing | undefined) => Answer;
  readonly #isSpent: InOrder["isSpent"];
  readonly #states: State[];
  readonly #numbers = new Map<string, number>();
  readonly #answers: (readonly Answer[])[] = [];
  /** By how many dice show a value, where the value itself plays no part. */
  readonly #transitions: Map<readonly number[], Transition> | undefined;
  /** How many streams a value goes through. */
  #streams = 0;

  constructor(question: Question, course: Course) {
    const { budget } = course;
    const layout = course.newLayout();
    const streamOf = (pool: Pool): Stream => {
      budget.addCase();
      this.#streams++;
      if (isRolled(pool)) return course.streamOf(pool);
      if (pool.is === "each") return eachStream(pool, streamOf(pool.from), layout);
      const parts = pool.parts.map(streamOf);
      if (pool.is === "function") return functionStream(FUNCTIONS[pool.name], parts, layout);
      return pool.stages.reduce((so, stage) => staged(so, stage, layout), joined(parts, layout));
    };
    const [total, parts] = [totalOf(question), poolsOf(question).map(streamOf)];
    const stream =
      question.is === "function" && !total
        ? functionStream(FUNCTIONS[question.name], parts, layout)
        : joined(parts, layout);
    this.#budget = budget;
    this.#isSpent = isInOrder(stream) ? stream.isSpent : undefined;
    this.#advance =
      question.is === "hand"
        ? collected(stream, layout)
        : addedUp(stream, total?.score ?? numberIn, layout, budget);
    this.#transitions = layout.readsValues ? undefined : new Map();
    this.#states = [layout.start];
    this.#numbers.set(keyOf(layout.start), 0);
  }

  through(showing: Showing): Transition {
    this.#budget.step(2);
    let transition = this.#transitions?.get(showing.shown);
    if (!transition) {
      transition = known((state) => (this.isSettled(state) ? state : this.#after(state, showing)));
      this.#transitions?.set(showing.shown, transition);
    }
    return transition;
  }

  isSettled(number: number): boolean {
    return this.#isSpent?.(this.#states[number] as State) ?? false;
  }

  answers(number: number): readonly Answer[] {
    this.#budget.step(this.#streams);
    this.#answers[number] ??= [this.#advance([...(this.#states[number] as State)], undefined)];
    return this.#answers[number];
  }

  #after(number: number, showing: Showing): number {
    const state = (this.#states[number] as State).slice();
    this.#advance(state, showing);
    const key = keyOf(state);
    this.#budget.step(8 + 2 * this.#streams + key.length / 2);
    let next = this.#numbers.get(key);
    if (next === undefined) {
      this.#budget.addCase(key.length / 8);
      next = this.#states.push(state) - 1;
      this.#numbers.set(key, next);
    }
    return next;
  }
}

function addedUp(
  stream: Stream,
  score: (item: Item) => Exact,
  layout: Layout,
  budget: Budget,
): (state: State, showing: Showing | undefined) => Exact {
  const [from, total] = [loose(stream, layout), layout.slot<Exact>(0)];
  return (state, showing) => {
    from.read(state, showing, (item, copies) => {
      budget.reckon(numberIn(item));
      total.set(state, add(total.get(state), combine(score(item), "*", copies)));
    });
    return total.get(state);
  };
}

function keyOf(state: State): string {
  let key = "";
  for (const slot of state) {
    if (isList(slot)) for (const item of slot) key += `${keyOfItem(item)},`;
    else key += keyOfItem(slot);
    key += "|";
  }
  return key;
}

function isList(slot: State[number]): slot is readonly Item[] {
  return Array.isArray(slot);
}

/** Works out what follows each state only once. */
function known(find: Transition): Transition {
  const found: number[] = [];
  return (state) => {
    found[state] ??= find(state);
    return found[state];
  };
}

/** Two folds as one: the product of two automata. */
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

  through(showing: Showing): Transition {
    // A pair seldom takes one step twice, but each of its halves does.
    const half = (folding: Folding): Transition =>
      folding instanceof Pair ? known(folding.through(showing)) : folding.through(showing);
    const [first, second] = [half(this.#first), half(this.#second)];
    return (state) => {
      this.#budget.step();
      return this.#numberOf(first(this.#firsts[state] ?? 0), second(this.#seconds[state] ?? 0));
    };
  }

  isSettled(state: number): boolean {
    return (
      this.#first.isSettled(this.#firsts[state] ?? 0) && this.#second.isSettled(this.#seconds[state] ?? 0)
    );
  }

  answers(state: number): readonly Answer[] {
    return [
      ...this.#first.answers(this.#firsts[state] ?? 0),
      ...this.#second.answers(this.#seconds[state] ?? 0),
    ];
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
}
