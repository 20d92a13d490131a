// Best play, by backward induction: a chance is worth the mean of what follows it, and a choice its best option.
// Where states can come again, policy iteration solves for one way to play and improves it until it cannot.
import { DiceError } from "../../core/errors.js";
import type { Fraction } from "../../core/fraction.js";
import { CommonDenominator } from "./common-denominator.js";
import { type Equation, solved } from "./equations.js";
import { type Component, type Graph, stuck, type Vertex, weighted } from "./graph.js";

function isCut({ omitted }: Vertex<unknown>): boolean {
  return omitted > 0n;
}

export class BestMeans<State> {
  readonly #graph: Graph<State>;
  readonly #common: CommonDenominator;

  /** Gives each choice of the graph its `best` option: the first with the highest mean of what the ends are worth. */
  constructor(graph: Graph<State>, worthOf: (end: State) => Fraction) {
    this.#graph = graph;
    this.#common = new CommonDenominator(graph.budget);
    const components = graph.components();
    if (!components)
      throw (
        graph.tooLarge ??
        this.#endless("This game's states seem to have no end", "Put a limit on whatever can grow")
      );
    for (const component of components) {
      const first = component[0] as Vertex<State>;
      if (component.some(isCut))
        throw this.#endless("These dice can go on for ever", "Cap them, as in 1d8!!max20");
      if (component.length > 1 || first.next.includes(first)) this.#solve(component);
      else this.#common.write(first, this.#meanAfter(first, worthOf));
    }
    for (const vertex of graph.vertices.values()) this.#common.read(vertex);
  }

  get denominator(): bigint {
    return this.#common.value;
  }

  /** Of a state's mean, over `denominator`. Undefined for a state that no play reaches. */
  numeratorOf(state: State): bigint | undefined {
    return this.#graph.vertices.get(state)?.numerator;
  }

  #endless(why: string, advice: string): DiceError {
    const message = `${why}, so best play cannot be worked out. ${advice}.`;
    return new DiceError("LIMIT", message, this.#graph.process.span);
  }

  #meanAfter(vertex: Vertex<State>, worthOf: (end: State) => Fraction): bigint {
    const common = this.#common;
    const { next, ways } = vertex;
    common.payFor(next.length, vertex.denominator);
    if (vertex.is === "end") {
      const { numerator, denominator } = worthOf(vertex.state);
      return common.divided(numerator * common.value, denominator);
    }
    if (vertex.is === "choice") return this.#pickBest(vertex, (option) => common.read(option));
    if (vertex.gain) {
      const { numerator, denominator } = vertex.gain;
      return common.divided(numerator * common.value, denominator) + common.read(next[0] as Vertex<State>);
    }
    let sum = 0n;
    for (let move = 0; move < next.length; move++)
      sum += weighted(common.read(next[move] as Vertex<State>), ways[move]);
    return common.divided(sum, vertex.denominator);
  }

  #pickBest(choice: Vertex<State>, meanOf: (option: Vertex<State>) => bigint): bigint {
    let best: bigint | undefined;
    for (let index = 0; index < choice.next.length; index++) {
      const mean = meanOf(choice.next[index] as Vertex<State>);
      if (best !== undefined && mean <= best) continue;
      best = mean;
      choice.best = index;
    }
    return best as bigint;
  }

  #solve(component: Component<State>): void {
    const common = this.#common;
    const indexes = new Map(component.map((vertex, index) => [vertex, index]));
    const choices = component.filter(({ is }) => is === "choice");
    this.#checkEnds(component);
    for (;;) {
      const equations = component.map((vertex) => this.#equationOf(vertex, indexes));
      const { numerators, denominator } = solved(equations, this.#graph.budget);
      const meanOf = (vertex: Vertex<State>): bigint =>
        numerators[indexes.get(vertex) ?? -1] ?? common.read(vertex) * denominator;
      for (const { next } of choices) common.payFor(next.length, denominator, false);
      if (choices.filter((choice) => this.#pickBest(choice, meanOf) > meanOf(choice)).length > 0) continue;
      for (const [index, mean] of common.allDivided(numerators, denominator).entries())
        common.write(component[index] as Vertex<State>, mean);
      return;
    }
  }

  #equationOf(vertex: Vertex<State>, indexes: ReadonlyMap<Vertex<State>, number>): Equation {
    const isChoice = vertex.is === "choice";
    const next = isChoice ? vertex.next.slice(vertex.best, vertex.best + 1) : vertex.next;
    const equation = { terms: new Map([[indexes.get(vertex) as number, vertex.denominator]]), total: 0n };
    this.#common.payFor(next.length, vertex.denominator);
    for (const [move, each] of next.entries()) {
      const [ways, index] = [vertex.ways[move] ?? 1n, indexes.get(each)];
      if (index === undefined) equation.total += ways * this.#common.read(each);
      else equation.terms.set(index, -ways);
    }
    return equation;
  }

  /** Takes away the states from which the game may move on whatever the player does. None must be left. */
  #checkEnds(component: Component<State>): void {
    const staying = new Set(component);
    const stays = (vertex: Vertex<State>): boolean => staying.has(vertex);
    for (let before = 0; staying.size !== before; ) {
      before = staying.size;
      for (const vertex of [...staying].reverse()) {
        this.#graph.budget.step(1 + vertex.next.length / 4);
        if (!(vertex.is === "choice" ? vertex.next.some(stays) : vertex.next.every(stays)))
          staying.delete(vertex);
      }
    }
    if (staying.size === 0) return;
    const { span } = this.#graph.process;
    if (![...staying].some(({ is }) => is === "choice")) throw stuck(span);
    throw new DiceError("INVALID", "A player can choose to go on for ever. Put a limit on the rounds.", span);
  }
}
