// The table of functions: what each takes and gives, and how it is applied.
import type { Span } from "../../core/errors.js";
import { type Exact, floor, trunc } from "../../core/exact.js";
import type { FunctionName, HandFunctionName, NumberFunctionName } from "../../tree/nodes.js";
import { alike } from "./alike.js";
import { beats } from "./beats.js";
import { cancel, without } from "./cancel.js";
import type { Hand } from "./hand.js";
import { abs, ceil, max, min, mod, round } from "./numbers.js";
import { runs } from "./runs.js";
import { sets, unique } from "./sets.js";

interface Signature {
  /** The fewest and the most arguments. */
  readonly arity: readonly [number, number];
  /** Arguments to show in a message. */
  readonly example: string;
}

interface NumberFunction extends Signature {
  readonly takes: "number";
  readonly gives: "number";
  /** Folds over any more than two. */
  readonly apply: (a: Exact, b: Exact, span: Span) => Exact;
}

type HandFunction = Signature & { readonly takes: "pool" } & (
    | { readonly gives: "pool"; readonly apply: (p: Hand, q: Hand) => Exact[] }
    | { readonly gives: "number"; readonly apply: (p: Hand, q: Hand) => number }
  );

const ONE_NUMBER = { takes: "number", gives: "number", arity: [1, 1], example: "1d6/2" } as const;
const NUMBERS = { takes: "number", gives: "number", arity: [2, Infinity], example: "1d6, 4" } as const;
const ONE_POOL = { takes: "pool", gives: "pool", arity: [1, 1], example: "5d6" } as const;
const TWO_POOLS = { takes: "pool", gives: "pool", arity: [2, 2], example: "3d6, 2d6" } as const;

export const FUNCTIONS: Record<NumberFunctionName, NumberFunction> & Record<HandFunctionName, HandFunction> =
  {
    floor: { ...ONE_NUMBER, apply: floor },
    ceil: { ...ONE_NUMBER, apply: ceil },
    round: { ...ONE_NUMBER, apply: round },
    trunc: { ...ONE_NUMBER, apply: trunc },
    abs: { ...ONE_NUMBER, apply: abs },
    min: { ...NUMBERS, apply: min },
    max: { ...NUMBERS, apply: max },
    mod: { ...NUMBERS, arity: [2, 2], apply: mod },
    size: { ...ONE_POOL, gives: "number", apply: (hand: Hand) => hand.length },
    unique: { ...ONE_POOL, apply: unique },
    sets: { ...ONE_POOL, apply: sets },
    runs: { ...ONE_POOL, apply: runs },
    alike: { ...ONE_POOL, apply: alike },
    cancel: { ...TWO_POOLS, apply: cancel },
    without: { ...TWO_POOLS, apply: without },
    beats: { ...TWO_POOLS, gives: "number", apply: beats },
  };

export function isFunction(word: string): word is FunctionName {
  return Object.hasOwn(FUNCTIONS, word);
}

export function takesPools(name: FunctionName): name is HandFunctionName {
  return FUNCTIONS[name].takes === "pool";
}

export function applyToNumbers(name: NumberFunctionName, values: readonly Exact[], span: Span): Exact {
  const { apply } = FUNCTIONS[name];
  return values.length === 1
    ? apply(values[0] as Exact, 0, span)
    : values.reduce((a, b) => apply(a, b, span));
}
