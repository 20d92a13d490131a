// What a row of the table of functions holds: all that the function means.
import type { Span } from "../../core/errors.js";
import type { Exact } from "../../core/exact.js";
import type { Item } from "../items.js";

/** The items of a pool, in any order. */
export type Hand = readonly Item[];

interface Row {
  /** The fewest and the most arguments. */
  readonly arity: readonly [number, number];
  /** Arguments to show in a message. */
  readonly example: string;
  /**
   * How `explain` says it. A noun is a thing in itself: "the highest of A and B". An order acts on the first
   * argument, and is given only the others: "round down".
   */
  readonly words:
    | { readonly noun: (...items: string[]) => string }
    | { readonly order: (...others: string[]) => string };
}

export interface NumberFunction extends Row {
  readonly takes: "number";
  readonly gives: "number";
  /** More than two arguments are combined in pairs, from the left. */
  readonly apply: (a: Exact, b: Exact, span: Span) => Exact;
  /** Whether it may be refused. An argument that is rolled is undefined. */
  readonly canFail: (knownArguments: readonly (Exact | undefined)[]) => boolean;
  /** Whether its arguments may be put in any order and any groups. */
  readonly associative: boolean;
  /** For a function that always gives one of its arguments, which one. */
  readonly picks?: "highest" | "lowest";
}

/** Takes so many copies of an item into a function's result. */
export type Give = (item: Item, copies: number) => void;

/**
 * A function on pools as the odds read it: a value at a time, from the highest. `ours` and `theirs` are how
 * many dice of the first and the second pool show the value, and may both be 0.
 */
type Fold = Sieve | Tracker;

/** For a function that only leaves dice out. */
interface Sieve {
  readonly stays: (ours: number, theirs: number) => number;
}

/** A fold with a state. All that `next` gives makes up the result: a pool, or a sum. Fewer states make quicker odds. */
export interface Tracker {
  readonly start: readonly Exact[];
  readonly next: (
    state: readonly Exact[],
    value: Exact,
    ours: number,
    theirs: number,
    give: Give,
  ) => readonly Exact[];
  readonly finish?: (state: readonly Exact[], give: Give) => void;
  /** Whether `next` never looks at `value`, so that its work for one value does for all. */
  readonly ignoresValues?: boolean;
  /** Whether `next` gives the same in two steps for one value: the second pool's dice, and then the first's. */
  readonly takesTurns?: boolean;
}

export type HandFunction = Row & {
  readonly takes: "pool";
  /** What makes two items differ for it. Under "numbers", faces with only symbols go by whole face. */
  readonly matches: "nothing" | "numbers" | "faces";
  /** Whether it takes faces with only symbols. */
  readonly takesWords: boolean;
  /** The pools, by index, of which it asks only whether they have a value, and not how many times. */
  readonly ignoresCopiesIn?: readonly number[];
  /** With none, the odds go through every hand, which is right but slow. */
  readonly fold?: Fold;
} & (
    | {
        readonly gives: "pool";
        readonly apply: (p: Hand, q: Hand) => Item[];
        /** What the result holds: whole faces of the first pool; the same without any suits; or new numbers. */
        readonly holds: "faces" | "values" | "numbers";
      }
    | {
        readonly gives: "number";
        readonly apply: (p: Hand, q: Hand) => number;
        /** Whether it takes one pool, and its answer for joined pools is the sum of its answers for each. */
        readonly additive: boolean;
      }
  );

export const ONE_POOL = { takes: "pool", arity: [1, 1], example: "5d6" } as const;
export const TWO_POOLS = { takes: "pool", arity: [2, 2], example: "3d6, 2d6" } as const;
