// A loop as blocks of steps. Its state is a row: the index of a block, and the values of the names still to be read.
import type { Span } from "../../core/errors.js";
import { mapped } from "../distribution/distribution.js";
import { endings } from "../solver/endings.js";
import { Graph, type Moves, type Process } from "../solver/graph.js";
import { isOdds, type Open } from "./conditioned.js";
import {
  type Change,
  type Evaluation,
  Expression,
  fill,
  type Gives,
  type Row,
  type Slot,
} from "./expression.js";

// A loop that can run for more rounds than this is taken for endless.
const MOST_ROUNDS = 5000;

/** The index of the state in which the loop has ended. */
export const END = -1;

export interface Block {
  readonly slots: readonly Slot[];
  /** The state that follows. */
  readonly next: Expression<Row>;
  /** The indexes of the slots that are not running totals, if the loop has any. */
  readonly outline?: readonly number[] | undefined;
}

/** Gives a row of the values that it ends with, or the only one. */
export class Loop extends Expression {
  readonly #start: Expression<Row>;
  readonly #blocks: readonly Block[];

  constructor(start: Expression<Row>, blocks: readonly Block[], gives: Gives, span: Span) {
    const binds = blocks.flatMap(({ slots }) => slots);
    const signature = `loop ${blocks.map(({ slots }) => slots.map(({ id }) => id).join(" "))}`;
    super({ signature, gives, span, binds, rolls: true, fallible: true }, [
      start,
      ...blocks.map(({ next }) => next),
    ]);
    this.#start = start;
    this.#blocks = blocks;
  }

  with(change: Change): Loop {
    const blocks = this.#blocks.map((block) => ({ ...block, next: change(block.next, "often") }));
    return new Loop(change(this.#start, "once"), blocks, this.own.gives, this.own.span);
  }

  workOut(run: Evaluation): Open<unknown> {
    const process = processOf(this.#start, this.#blocks, run, this.own.span);
    const ends = endings(new Graph(process, run.budget), run.slack);
    const last = mapped(ends, (end) => (end.length === 2 ? end[1] : run.row(end.slice(1))), run.budget);
    const [only] = last.weights.keys();
    return last.weights.size === 1 && last.omitted === 0n ? only : last;
  }
}

export function processOf(
  start: Expression<Row>,
  blocks: readonly Block[],
  run: Evaluation,
  span: Span,
): Process<Row> {
  const first: Row = [];
  const blockOf = (state: Row): Block | undefined => blocks[state[0] as number];

  function movesFrom(state: Row): Moves<Row> {
    if (state[0] === END) return { is: "end" };
    const block = blockOf(state);
    if (block) fill(block.slots, state, 1);
    // Each state is met once, so its odds are not kept.
    const next = (block?.next ?? start).workOut(run);
    return isOdds(next) ? { is: "chance", odds: next } : { is: "even", states: [next] };
  }

  function outline(state: Row): Row {
    const indexes = blockOf(state)?.outline;
    return indexes ? run.row([state[0], ...indexes.map((index) => state[index + 1])]) : state;
  }

  const hasTotals = blocks.some((block) => block.outline);
  return {
    start: first,
    span,
    longest: MOST_ROUNDS * blocks.length + 2,
    movesFrom,
    outline: hasTotals ? outline : undefined,
  };
}
