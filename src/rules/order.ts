// The order in which a term's modifiers act. The parser, the roller, the odds and the words all take it from here.
import { DiceError } from "../core/errors.js";
import type { Bound, ByRank, ByTest, End, Explosion, Term, Test } from "../tree/nodes.js";

/** Rerolls and explosions that stand side by side. */
interface ChainTurn {
  readonly kind: "chain";
  readonly rerollUntil: Test[];
  readonly rerollOnce: Test[];
  readonly explode: Test[];
  style: Explosion;
}

export type Turn = ByRank | ByTest | Bound | ChainTurn;

/** The fields are in the order in which they act. */
interface Order {
  unique: boolean;
  readonly turns: Turn[];
  success: Test | undefined;
  failure: Test | undefined;
  readonly critical: Test[];
  readonly fumble: Test[];
  /** The end that the dice are sorted from. */
  sort: End | undefined;
}

export function orderOf({ modifiers, span }: Term): Readonly<Order> {
  const order: Order = {
    unique: false,
    turns: [],
    success: undefined,
    failure: undefined,
    critical: [],
    fumble: [],
    sort: undefined,
  };
  for (const modifier of modifiers) {
    switch (modifier.kind) {
      case "unique":
        order.unique = true;
        break;
      case "keep":
      case "drop":
      case "filter":
      case "bound":
        order.turns.push(modifier);
        break;
      case "reroll":
        openChain(order.turns)[modifier.once ? "rerollOnce" : "rerollUntil"].push(modifier.test);
        break;
      case "explode": {
        const chain = openChain(order.turns);
        if (chain.explode.length > 0 && chain.style !== modifier.style)
          throw new DiceError("INVALID", "Put braces between two kinds of explosion, as in {1d6!!}!5.", span);
        chain.style = modifier.style;
        chain.explode.push(modifier.test);
        break;
      }
      case "success":
      case "failure":
        order[modifier.kind] = modifier.test;
        break;
      case "critical":
      case "fumble":
        order[modifier.kind].push(modifier.test);
        break;
      case "sort":
        order.sort = modifier.first;
        break;
      default:
        modifier satisfies never;
    }
  }
  return order;
}

function openChain(turns: Turn[]): ChainTurn {
  const last = turns.at(-1);
  if (last?.kind === "chain") return last;
  const chain: ChainTurn = { kind: "chain", rerollUntil: [], rerollOnce: [], explode: [], style: "explode" };
  turns.push(chain);
  return chain;
}
