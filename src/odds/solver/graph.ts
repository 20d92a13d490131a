// The states of a loop or a game as a graph, which is built as it is explored.
import { DiceError, type Span } from "../../core/errors.js";
import type { Fraction } from "../../core/fraction.js";
import { type Budget, TooMuchWork } from "../distribution/budget.js";
import type { Distribution } from "../distribution/distribution.js";
import type { Amount } from "./common-denominator.js";

export type Moves<State> =
  | { readonly is: "end" }
  /** Each of these different states is as likely. With one, nothing is left to chance. */
  | { readonly is: "even"; readonly states: readonly State[] }
  | { readonly is: "chance"; readonly odds: Distribution<State> }
  | { readonly is: "choice"; readonly options: readonly State[] }
  /** The player banks so much toward the aim, whatever follows. It must not be a state that can come again. */
  | { readonly is: "gain"; readonly gain: Fraction; readonly state: State };

/** A Markov chain, in which a player may have choices. Equal states must be identical. */
export interface Process<State> {
  readonly start: State;
  readonly span: Span | undefined;
  /** The most states in a row that are still taken for a finite process. */
  readonly longest: number;
  /** A state less its running totals. Where that comes twice on one path, the totals can grow for ever. */
  readonly outline?: ((state: State) => unknown) | undefined;
  movesFrom(state: State): Moves<State>;
}

const NONE: readonly never[] = [];

export class Vertex<State> implements Amount {
  readonly state: State;
  is: "unexplored" | "end" | "chance" | "choice" = "unexplored";
  next: readonly Vertex<State>[] = NONE;
  /** Of a chance, each next state's weight over `denominator`, or none if all are 1. With `omitted`, they add up to it. */
  ways: readonly bigint[] = NONE;
  denominator = 1n;
  omitted = 0n;
  gain: Fraction | undefined;
  /** Of a choice, the index of the best option. */
  best = 0;
  /** The chance of reaching it, or its mean, whichever is being worked out. */
  numerator = 0n;
  era = 0;
  /** For Tarjan's algorithm: when it was met, the earliest open state that it leads to, and the next move to try. */
  met = -1;
  earliest = 0;
  tried = 0;

  constructor(state: State) {
    this.state = state;
  }
}

/** An amount times the weight of a move. */
export function weighted(amount: bigint, ways: bigint | undefined): bigint {
  return ways === undefined ? amount : amount * ways;
}

/** States that can all be reached from each other: a strongly connected component. */
export type Component<State> = readonly Vertex<State>[];

export function stuck(span: Span | undefined): DiceError {
  return new DiceError("INVALID", "This repeat can get stuck, and never end.", span);
}

export class Graph<State> {
  readonly process: Process<State>;
  readonly budget: Budget;
  readonly start: Vertex<State>;
  readonly vertices = new Map<State, Vertex<State>>();
  /** The refusal that ended the search for components, if one did. */
  tooLarge: DiceError | undefined;
  #components: readonly Component<State>[] | undefined;

  constructor(process: Process<State>, budget: Budget) {
    this.process = process;
    this.budget = budget;
    this.start = this.#vertexOf(process.start);
  }

  explore(vertex: Vertex<State>): void {
    if (vertex.is !== "unexplored") return;
    const moves = this.process.movesFrom(vertex.state);
    if (moves.is === "choice") vertex.next = moves.options.map((state) => this.#vertexOf(state));
    else if (moves.is === "chance") this.#link(vertex, moves.odds);
    else if (moves.is === "gain") {
      vertex.next = [this.#vertexOf(moves.state)];
      vertex.gain = moves.gain;
    } else if (moves.is === "even") {
      if (moves.states.includes(vertex.state)) throw stuck(this.process.span);
      vertex.next = moves.states.map((state) => this.#vertexOf(state));
      vertex.denominator = BigInt(moves.states.length);
    }
    this.budget.step(vertex.next.length);
    this.budget.holdValues(vertex.next.length / 3, 0);
    vertex.is = moves.is === "end" || moves.is === "choice" ? moves.is : "chance";
  }

  /**
   * Each component after all that it leads to, by Tarjan's algorithm. Undefined where the states seem to have no
   * end. A fault counts only once they are known to have one, as it might otherwise lie past the cut.
   */
  components(): readonly Component<State>[] | undefined {
    if (this.start.met < 0) this.#components = this.#search();
    return this.#components;
  }

  #search(): Component<State>[] | undefined {
    const { longest, outline } = this.process;
    const found: Component<State>[] = [];
    const [path, open]: [Vertex<State>[], Vertex<State>[]] = [[], []];
    const outlines = new Set<unknown>();
    let fault: DiceError | undefined;
    let met = 0;
    for (let next: Vertex<State> | undefined = this.start; next || path.length > 0; ) {
      if (next) {
        if (outline) outlines.add(outline(next.state));
        if (path.push(next) > longest || (outline && outlines.size < path.length)) return undefined;
        next.met = next.earliest = met++;
        open.push(next);
        const own = this.#faultOf(next);
        if (own?.code === "LIMIT") {
          this.tooLarge = own;
          return undefined;
        }
        fault ??= own;
      }
      const last = path.at(-1) as Vertex<State>;
      next = firstUnmet(last);
      if (next) continue;
      path.pop();
      if (outline) outlines.delete(outline(last.state));
      if (last.earliest < last.met) continue;
      const component =
        open.at(-1) === last ? [open.pop() as Vertex<State>] : open.splice(open.lastIndexOf(last));
      for (const vertex of component) vertex.earliest = Infinity;
      found.push(component);
    }
    if (fault) throw fault;
    return found;
  }

  #faultOf(vertex: Vertex<State>): DiceError | undefined {
    try {
      this.explore(vertex);
      return undefined;
    } catch (error) {
      if (error instanceof DiceError && !(error instanceof TooMuchWork)) return error;
      throw error;
    }
  }

  #vertexOf(state: State): Vertex<State> {
    let vertex = this.vertices.get(state);
    if (!vertex) {
      this.budget.store(1, 0);
      vertex = new Vertex(state);
      this.vertices.set(state, vertex);
    }
    return vertex;
  }

  /** A round that changes nothing might as well not have been, so its weight leaves the denominator. */
  #link(vertex: Vertex<State>, { weights, denominator, omitted }: Distribution<State>): void {
    const [next, ways]: [Vertex<State>[], bigint[]] = [[], []];
    vertex.denominator = denominator;
    weights.forEach((weight, state) => {
      if (state === vertex.state) vertex.denominator -= weight;
      else {
        next.push(this.#vertexOf(state));
        ways.push(weight);
      }
    });
    // A way out may lie past the cut of an explosion.
    if (next.length === 0 && weights.size > 0)
      throw omitted > 0n ? new TooMuchWork(this.process.span, false) : stuck(this.process.span);
    vertex.next = next;
    vertex.ways = ways;
    vertex.omitted = omitted;
  }
}

/** Stays on a move until its state has been met, so that what the state leads to is then taken in. */
function firstUnmet<State>(vertex: Vertex<State>): Vertex<State> | undefined {
  for (let next = vertex.next[vertex.tried]; next; next = vertex.next[++vertex.tried]) {
    if (next.met < 0) return next;
    vertex.earliest = Math.min(vertex.earliest, next.earliest);
  }
  return undefined;
}
