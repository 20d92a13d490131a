// Reuses the results of calls (memoisation). A result depends on the arguments, on the variables that are read
// from outside, and perhaps on how many calls deep it may still go.
import { COST, type Meter } from "./meter.js";
import { type Reach, slotsIn, throughCalls } from "./reach.js";
import type { State } from "./state.js";
import type { Value } from "./values.js";

/** What is true of a function until another is defined or an option is set. */
interface Traits {
  readonly id: number;
  /** The slots that it reads from outside. */
  readonly reads: readonly number[];
  readonly recursive: boolean;
  /** Whether a case can read what an earlier case of the same call has set. */
  readonly carries: boolean;
}

interface Known {
  readonly value: Value;
  /** How many calls deep it went. */
  readonly height: number;
}

export class Reuse {
  readonly #state: State;
  readonly #meter: Meter;
  readonly #find: (signature: string) => Reach | undefined;
  readonly #traits = new Map<Reach, Traits>();
  readonly #results: Map<string, Known>;
  #lastId = 0;
  #deepest = 0;

  constructor(state: State, find: (signature: string) => Reach | undefined) {
    this.#state = state;
    this.#meter = state.meter;
    this.#find = find;
    this.#results = state.meter.newCache();
  }

  /** Each function then gets a new id, so that no earlier result is found. */
  forget(): void {
    this.#traits.clear();
  }

  /** Must be told of every call that is tried. */
  noteCall(depth: number): void {
    if (depth > this.#deepest) this.#deepest = depth;
  }

  traitsOf(reach: Reach): Traits {
    const known = this.#traits.get(reach);
    if (known) return known;
    const slots = this.#state.variables.length;
    const { reads, recursive } = throughCalls(reach, this.#find, () =>
      this.#meter.spend(COST.lookUp + slots),
    );
    this.#meter.spend(COST.lookUp + COST.face * slots);
    const traits = {
      id: ++this.#lastId,
      reads: slotsIn(reads),
      recursive,
      carries: (reads & reach.writes) !== 0n,
    };
    this.#traits.set(reach, traits);
    return traits;
  }

  /** A result that the depth limit cut short holds only at the same depth. Any other holds wherever it fits. */
  result({ id, reads }: Traits, inputs: readonly Value[], depth: number, run: () => Value): Value {
    const meter = this.#meter;
    const { variables, mostDepth } = this.#state;
    const key = `${id} ${meter.keyOf(inputs)} ${meter.keyOf(reads.map((slot) => variables[slot]))}`;
    let known = meter.lookUp(this.#results, key);
    if (!known || depth + known.height > mostDepth)
      known = meter.lookUp(this.#results, `${depth} deep ${key}`);
    const outer = this.#deepest;
    if (!known) {
      this.#deepest = depth;
      const value = run();
      known = { value, height: this.#deepest - depth };
      meter.store(this.#results, this.#deepest > mostDepth ? `${depth} deep ${key}` : key, known, value);
    }
    this.#deepest = Math.max(outer, depth + known.height);
    return known.value;
  }
}
