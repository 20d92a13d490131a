import { Fraction } from "../../core/fraction.js";
import type { Budget } from "../distribution/budget.js";
import { WORK } from "../distribution/work.js";

type Level = Map<unknown, unknown>;

export const MISSING = Symbol("missing");

/** A map whose keys are lists of one length, as a map of maps (a trie), which is far quicker than joining them. */
export class Table {
  readonly #root: Level = new Map();
  readonly #budget: Budget;

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  /** MISSING if there is no entry, as an entry may be undefined. */
  get(keys: readonly unknown[]): unknown {
    const last = keys.length - 1;
    let level: Level | undefined = this.#root;
    this.#budget.spend(((last + 2) * WORK.step) / 3);
    for (let index = 0; index < last; index++) {
      level = level.get(keyOf(keys[index])) as Level | undefined;
      if (!level) return MISSING;
    }
    const key = last < 0 ? 0 : keyOf(keys[last]);
    return level.get(key) ?? (level.has(key) ? undefined : MISSING);
  }

  set<Entry>(keys: readonly unknown[], entry: Entry): Entry {
    const last = keys.length - 1;
    let level = this.#root;
    for (let index = 0; index < last; index++) {
      const key = keyOf(keys[index]);
      if (!level.has(key)) {
        this.#budget.step(3);
        this.#budget.holdValues(1.5, 0);
        level.set(key, new Map());
      }
      level = level.get(key) as Level;
    }
    this.#budget.store(0.5, keys.length);
    level.set(last < 0 ? 0 : keyOf(keys[last]), entry);
    return entry;
  }
}

/** Equal fractions are different objects. No word starts with a line break. */
export function keyOf(value: unknown): unknown {
  return typeof value === "object" && value instanceof Fraction ? `\n${value}` : value;
}
