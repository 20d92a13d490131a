// Lets calls go deeper than JavaScript's stack. When that fills, the call halfway up is abandoned, and is run
// again on an empty stack. Then its callers start again, and find its result waiting for them (trampolining).
// That is safe because a call changes nothing that outlasts it.
import { COST } from "./meter.js";
import type { State } from "./state.js";
import type { Value } from "./values.js";

// With the deepest value on top of them, this many frames fit in a browser's worker, which has the least room.
const MOST_FRAMES = 1600;
const HALFWAY = MOST_FRAMES / 2;

const FULL = Symbol("the stack is full");

/** A call to run on an empty stack, with all that it could see where it was made. */
class Postponed {
  readonly run: () => Value;
  readonly depth: number;
  readonly variables: readonly (Value | undefined)[];

  constructor(run: () => Value, depth: number, { variables, meter }: State) {
    meter.addMembers(variables.length);
    this.run = run;
    this.depth = depth;
    this.variables = [...variables];
  }
}

export class Stack {
  /** How many calls are under way. */
  depth = 0;
  #frames = 0;
  readonly #state: State;

  constructor(state: State) {
    this.#state = state;
  }

  /**
   * Makes a call that takes so many more frames. `run` may be tried several times, and must leave the variables
   * as they were. `runOnce` is the same, but keeps its result and gives that when it is next asked.
   */
  call(frames: number, run: () => Value, runOnce: () => Value): Value {
    const { depth } = this;
    const below = this.#frames;
    const halfway = below <= HALFWAY && below + frames > HALFWAY;
    if (depth === 0) return this.#outermost(frames, run);
    this.depth = depth + 1;
    this.#frames = below + frames;
    try {
      if (this.#frames > MOST_FRAMES) throw FULL;
      return halfway ? runOnce() : run();
    } catch (error) {
      throw halfway && error === FULL ? new Postponed(runOnce, depth + 1, this.#state) : error;
    } finally {
      this.depth = depth;
      this.#frames = below;
    }
  }

  #outermost(frames: number, run: () => Value): Value {
    const { variables, meter } = this.#state;
    const { passingBytes } = meter;
    const waiting = [new Postponed(run, 1, this.#state)];
    for (;;) {
      const next = waiting.at(-1) as Postponed;
      Object.assign(variables, next.variables);
      meter.passingBytes = passingBytes;
      this.depth = next.depth;
      this.#frames = Math.min(frames, HALFWAY);
      const result = meter.budget.briefly(() => attempt(next.run));
      this.depth = 0;
      if (result instanceof Postponed) {
        meter.spend(COST.postponement);
        waiting.push(result);
      } else if (waiting.length > 1) waiting.pop();
      else return result;
    }
  }
}

function attempt(run: () => Value): Value | Postponed {
  try {
    return run();
  } catch (error) {
    if (error instanceof Postponed) return error;
    throw error;
  }
}
