// The things that an each, a `repeat for` or a `choose` finds in a pool: its dice, sets, runs or picks.
import { add, type Exact, order } from "../core/exact.js";
import type { Source } from "../tree/nodes.js";
import { howMany } from "./faces.js";
import { areAlike, highestFirst, type Item, numberIn, orderItems } from "./items.js";
import { numberAt, type ValueOf } from "./runs.js";

interface Thing {
  /** Highest first. */
  readonly items: readonly Item[];
  /** How many things hold these same faces. */
  readonly copies: number;
}

type Takes = Source["takes"];

/** The fewest and the most dice of a pick. */
export function sizesOf({ fewest, most }: Source, valueAt: ValueOf): [number, number] {
  if (!fewest) return [0, Infinity];
  const size = howMany(numberAt(fewest, valueAt), fewest.span);
  return [size, most ? howMany(numberAt(most, valueAt), most.span) : size];
}

/** Each different thing once, from the highest. Picks go from the most dice, and are made only as they are asked for. */
export function thingsOf(takes: Takes, items: readonly Item[], fewest = 0, most = Infinity): Iterable<Thing> {
  const sorted = highestFirst(items);
  switch (takes) {
    case "dice":
      return stretches(sorted, areEqual).map((equal) => ({ items: equal.slice(0, 1), copies: equal.length }));
    case "sets":
      return stretches(sorted, areAlike).map(once);
    case "runs": {
      const numbers = stretches(sorted, areAlike).map(([first = 0]) => numberIn(first));
      return stretches(numbers, (higher: Exact, lower) => order(higher, add(lower, 1)) === 0).map(once);
    }
    case "any":
      return picks(sorted, fewest, Math.min(most, sorted.length));
  }
}

/** How many different things there are, and how many with their copies. Either may be Infinity. */
export function countOfThings(
  takes: Takes,
  items: readonly Item[],
  fewest = 0,
  most = Infinity,
): { different: number; all: number } {
  if (takes !== "any") {
    const different = [...thingsOf(takes, items)].length;
    return { different, all: takes === "dice" ? items.length : different };
  }
  const largest = Math.min(most, items.length);
  let all = 0;
  for (let size = fewest; size <= largest && all < Infinity; size++) all += binomial(items.length, size);
  const copies = stretches(highestFirst(items), areEqual).map(({ length }) => length);
  // To pick some is to leave the rest, and the smaller of the two is quicker to count.
  const different =
    largest <= items.length - fewest
      ? differentPicks(copies, fewest, largest)
      : differentPicks(copies, items.length - largest, items.length - fewest);
  return { different, all };
}

function areEqual(a: Item, b: Item): boolean {
  return orderItems(a, b) === 0;
}

function once(items: readonly Item[]): Thing {
  return { items, copies: 1 };
}

/** Cuts a list wherever two neighbours do not belong together. */
function stretches<Each>(list: readonly Each[], together: (a: Each, b: Each) => boolean): Each[][] {
  const found: Each[][] = [];
  for (const each of list) {
    const last = found.at(-1);
    if (last && together(last.at(-1) as Each, each)) last.push(each);
    else found.push([each]);
  }
  return found;
}

/** Exact up to 2^53. */
function binomial(all: number, some: number): number {
  let ways = 1;
  for (let taken = 0; taken < Math.min(some, all - some) && ways < Infinity; taken++)
    ways = Math.round(ways * ((all - taken) / (taken + 1)));
  return ways;
}

/** A pick is its indexes into `sorted`. Of equal faces it always holds the first, so that no pick comes twice. */
function* picks(sorted: readonly Item[], fewest: number, most: number): Generator<Thing> {
  const nextFace: number[] = [];
  for (const { length } of stretches(sorted, areEqual)) {
    const end = nextFace.length + length;
    while (nextFace.length < end) nextFace.push(end);
  }
  const after = (index: number): number => nextFace[index] as number;
  for (let size = most; size >= fewest; size--) {
    const pick = Array.from({ length: size }, (_, index) => index);
    for (;;) {
      let copies = 1;
      for (const equal of stretches(pick, (a, b) => after(a) === after(b))) {
        const first = equal[0] as number;
        copies *= binomial(after(first) - first, equal.length);
      }
      yield { items: pick.map((index) => sorted[index] as Item), copies };
      const moved = pick.findLastIndex((index, at) => after(index) + size - at <= sorted.length);
      if (moved < 0) break;
      for (let at = moved, next = after(pick[moved] as number); at < size; at++) pick[at] = next++;
    }
  }
}

// With more different faces than this, and picks of more dice than this, the count is taken to be Infinity.
const MOST_COUNTED = 64;

/** The ways to take from `fewest` to `most` items, where each face has so many copies. */
function differentPicks(copies: readonly number[], fewest: number, most: number): number {
  if (most < fewest) return 0;
  if (copies.length > MOST_COUNTED && most > MOST_COUNTED) return Infinity;
  let ways = Array.from({ length: most + 1 }, (_, size): bigint => (size === 0 ? 1n : 0n));
  for (const count of copies) {
    const before = ways;
    let window = 0n;
    ways = before.map((each, size) => {
      window += each - (before[size - count - 1] ?? 0n);
      return window;
    });
  }
  return Number(ways.slice(fewest).reduce((a, b) => a + b));
}
