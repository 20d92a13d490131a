// Holds a program to its budget of work and memory.
import { type Budget, BYTES } from "./kernel.js";
import { Pool, type Value } from "./values.js";

/** In the budget's units, which are about a nanosecond each. */
export const COST = {
  /** One number, variable or operator of the program. */
  node: 12,
  /** Setting the parameters for one case of a call, and filing its result. */
  case: 200,
  call: 150,
  /** Unwinding a full stack, which engines do slowly. */
  postponement: 2e6,
  /** A power, or the digits of a number. */
  slowOperator: 200,
  /** Looking at one member of a sequence. */
  member: 6,
  /** Making one. It takes less time, but this price also keeps a program's sequences within memory. */
  newMember: 50,
  /** Finding an entry of a cache, adding one, and building its key. */
  lookUp: 300,
  entry: 900,
  keyCharacter: 10,
  keyMember: 150,
  /** Making a die, and sorting each of its faces. */
  newDie: 2000,
  face: 100,
  /** Filing one run of equal members as a face. */
  run: 1000,
  /** One `output`. Most of this price stands for the time that it takes to print. */
  output: 50_000,
} as const;

// A list that grows is copied, so for a time it takes more than twice its room.
const BYTES_PER_MEMBER = 24;
const BYTES_PER_ENTRY = 200;
// On top of the room that the budget gives.
const MOST_CACHED_BYTES = 4e7;

export function bytesOf(value: Value): number {
  if (typeof value === "number") return 0;
  return value instanceof Pool ? value.die.bytes : BYTES.word * value.length;
}

export class Meter {
  readonly budget: Budget;
  /** What the values made so far take. It is put back after each case of a call and each turn of a loop. */
  passingBytes = 0;
  #keptBytes = 0;
  #cachedBytes = 0;
  readonly #caches: Map<string, unknown>[] = [];

  constructor(budget: Budget) {
    this.budget = budget;
  }

  spend(work: number): void {
    this.budget.spend(work);
  }

  /** Runs some of the odds' methods, in the room that the program's own values leave. */
  within<Result>(work: (budget: Budget) => Result): Result {
    return this.budget.briefly(() => {
      this.budget.hold(this.passingBytes + this.#keptBytes);
      return work(this.budget);
    });
  }

  /** Pays for so many new members of a sequence, before they are made. */
  addMembers(count: number): void {
    this.spend(count * COST.newMember);
    this.passingBytes += count * BYTES_PER_MEMBER;
    if (count > 1000) this.within(() => undefined);
  }

  /** Counts memory that is in use until the program ends. */
  keep(bytes: number): void {
    this.#keptBytes += bytes;
    this.within(() => undefined);
  }

  /** A map to fill through `store`. All such maps are emptied when together they grow too large. */
  newCache<Entry>(): Map<string, Entry> {
    const cache = new Map<string, Entry>();
    this.#caches.push(cache);
    return cache;
  }

  /** Equal keys mean equal values. */
  keyOf(values: readonly (Value | undefined)[]): string {
    let key = "";
    for (const value of values) {
      if (value instanceof Pool) key += `${value.key};`;
      else if (typeof value !== "object") key += `${value};`;
      else {
        this.spend(COST.keyMember * value.length);
        key += `{${value.join()}}`;
      }
    }
    return key;
  }

  lookUp<Entry>(cache: Map<string, Entry>, key: string): Entry | undefined {
    this.spend(COST.lookUp + COST.keyCharacter * key.length);
    return cache.get(key);
  }

  store<Entry>(cache: Map<string, Entry>, key: string, entry: Entry, value: Value): void {
    if (this.#cachedBytes > MOST_CACHED_BYTES) {
      for (const each of this.#caches) each.clear();
      this.#cachedBytes = 0;
    }
    this.spend(COST.entry);
    this.#cachedBytes += BYTES_PER_ENTRY + key.length + bytesOf(value);
    cache.set(key, entry);
  }
}
