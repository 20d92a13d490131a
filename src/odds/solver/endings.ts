// The chance of each way in which a process without choices can end.
import { TooMuchWork } from "../distribution/budget.js";
import { type Distribution, spareOf } from "../distribution/distribution.js";
import { type Amount, CommonDenominator } from "./common-denominator.js";
import { type Equation, solved } from "./equations.js";
import { type Component, type Graph, stuck, type Vertex, weighted } from "./graph.js";

// An endless process lets a state go once it is so much rarer than the cut.
const RARER = 1e-4;
// What the equations may cost before going round by round is tried, which is quicker for a loop that soon ends.
const SHARE_FOR_EQUATIONS = 0.6;

/** Exact where the states are finitely many. Otherwise it omits about `slack`. */
export function endings<State>(graph: Graph<State>, slack: number): Distribution<State> {
  const components = graph.components()?.toReversed();
  if (!components) return roundByRound(graph, slack);
  if (components.every(({ length }) => length === 1)) return inOrder(graph, components);
  return (
    graph.budget.attempt(SHARE_FOR_EQUATIONS, () => inOrder(graph, components)) ?? roundByRound(graph, slack)
  );
}

/** Passes each state's chance on to the states that follow it. */
function inOrder<State>(graph: Graph<State>, components: readonly Component<State>[]): Distribution<State> {
  const common = new CommonDenominator(graph.budget);
  const omitted: Amount = { numerator: 0n, era: 0 };
  const ends = new Map<State, Amount>();
  common.write(graph.start, 1n);
  for (const component of components) {
    const first = component[0] as Vertex<State>;
    if (first.is === "end") {
      ends.set(first.state, first);
      continue;
    }
    const shares =
      component.length === 1
        ? [common.divided(common.read(first), first.denominator)]
        : sharesIn(component, graph, common);
    for (const [index, vertex] of component.entries()) {
      const share = shares[index] as bigint;
      const { next, ways } = vertex;
      common.payFor(next.length, vertex.denominator);
      for (let move = 0; move < next.length; move++)
        common.add(next[move] as Amount, weighted(share, ways[move]));
      if (vertex.omitted > 0n) common.add(omitted, share * vertex.omitted);
    }
  }
  return listed(ends, omitted, common);
}

/** The mean number of visits to each state, over its own denominator: what comes in must go out. */
function sharesIn<State>(
  component: Component<State>,
  graph: Graph<State>,
  common: CommonDenominator,
): bigint[] {
  const equations = new Map(
    component.map((vertex, index): [Vertex<State>, Equation] => [
      vertex,
      { terms: new Map([[index, vertex.denominator]]), total: common.read(vertex) },
    ]),
  );
  if (component.every(({ next }) => next.every((each) => equations.has(each)))) {
    const { span } = graph.process;
    throw component.some(({ omitted }) => omitted > 0n) ? new TooMuchWork(span, false) : stuck(span);
  }
  for (const [index, { next, ways }] of component.entries())
    for (const [move, each] of next.entries()) equations.get(each)?.terms.set(index, -(ways[move] ?? 1n));
  const { numerators, denominator } = solved([...equations.values()], graph.budget);
  return common.allDivided(numerators, denominator);
}

/** Until the chance of going on is at most `slack`. */
function roundByRound<State>(graph: Graph<State>, slack: number): Distribution<State> {
  const common = new CommonDenominator(graph.budget);
  const omitted: Amount = { numerator: 0n, era: 0 };
  const ends = new Map<State, Amount>();
  let going = new Map([[graph.start, { numerator: 1n, era: 0 }]]);
  while (going.size > 0) {
    const after = new Map<Vertex<State>, Amount>();
    const rare = { numerator: 0n, era: 0 };
    const left = [...going.values()].reduce((sum, amount) => sum + common.read(amount), 0n);
    const isCut = left <= spareOf(common.value, slack);
    common.write(rare, isCut ? left : spareOf(common.value, slack * RARER));
    for (const [vertex, amount] of going) {
      graph.budget.step(4);
      if (vertex.is !== "end" && common.read(amount) <= common.read(rare)) {
        common.add(omitted, common.read(amount));
        continue;
      }
      graph.explore(vertex);
      if (vertex.is === "end") {
        common.add(amountIn(ends, vertex.state), common.read(amount));
        continue;
      }
      const share = common.divided(common.read(amount), vertex.denominator);
      common.payFor(2 * vertex.next.length, vertex.denominator, false);
      for (const [move, next] of vertex.next.entries())
        common.add(amountIn(after, next), weighted(share, vertex.ways[move]));
      if (vertex.omitted > 0n) common.add(omitted, share * vertex.omitted);
    }
    going = after;
  }
  return listed(ends, omitted, common);
}

function amountIn<Key>(amounts: Map<Key, Amount>, key: Key): Amount {
  let amount = amounts.get(key);
  if (!amount) {
    amount = { numerator: 0n, era: 0 };
    amounts.set(key, amount);
  }
  return amount;
}

function listed<State>(
  ends: ReadonlyMap<State, Amount>,
  omitted: Amount,
  common: CommonDenominator,
): Distribution<State> {
  const weights = new Map<State, bigint>();
  for (const [state, amount] of ends) {
    common.payFor(0, 1n);
    weights.set(state, common.read(amount));
  }
  return { weights, denominator: common.value, omitted: common.read(omitted) };
}
