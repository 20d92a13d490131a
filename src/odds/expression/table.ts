import { Fraction } from "../../core/fraction.js";
import type { Budget } from "../distribution/budget.js";

type Level = Map<unknown, unknown>;

const MISSING = Symbol();

/** A map whose keys are lists of one length, as a map of maps (a trie), which is far quicker than joining them. */
export class Table<Entry> {
  readonly #root: Level = new Map();
  readonly #budget: Budget;

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  /** Makes the entry if there is none. */
  get(keys: readonly unknown[], make: () => Entry): Entry {
    const last = keys.length - 1;
    let level = this.#root;
    this.#budget.step(0.3 + keys.length * 0.3);
    for (let index = 0; index < last; index++) {
      const key = keyOf(keys[index]);
      let next = level.get(key) as Level | undefined;
      if (!next) {
        this.#budget.addCase();
        next = new Map();
        level.set(key, next);
      }
      level = next;
    }
    const key = keyOf(keys[last]);
    const found = level.get(key);
    if (found !== undefined) return (found === MISSING ? undefined : found) as Entry;
    this.#budget.store(0.5, keys.length);
    const made = make();
    level.set(key, made === undefined ? MISSING : made);
    return made;
  }
}

/** Equal fractions are different objects. No word starts with a line break. */
export function keyOf(value: unknown): unknown {
  return typeof value === "object" && value instanceof Fraction ? `\n${value}` : value;
}
