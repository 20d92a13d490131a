// Makes dice from dice. Each is cached by how it was made (hash-consing), so `3d6 + 2` in a loop is worked out once.
import type { Comparison } from "../core/exact.js";
import {
  type Budget,
  changed,
  contested,
  type Distribution,
  evenly,
  paired,
  reduced,
  repeated,
  sum,
  sumBetween,
  wordsIn,
} from "./kernel.js";
import { bytesOf, COST, type Meter } from "./meter.js";
import { exploded, sumOfRanks } from "./methods.js";
import { Die, EMPTY, exactly, keyOf, Pool, type Sequence } from "./values.js";

// Lowest terms keep later work small, but finding them costs the square of the weights' length.
const MOST_WORDS_REDUCED = 8;
const MOST_FACES_REDUCED = 12;

export class Dice {
  readonly meter: Meter;
  readonly #cache: Map<string, Pool>;
  #lastId = 0;

  constructor(meter: Meter) {
    this.meter = meter;
    this.#cache = meter.newCache();
  }

  /** A new die, which is not cached. */
  from(chances: Distribution): Die {
    const { size } = chances.weights;
    if (size === 0) return EMPTY.die;
    const { meter } = this;
    meter.spend(COST.newDie + COST.face * size);
    const { denominator } = chances;
    const small =
      size <= MOST_FACES_REDUCED && denominator > size && wordsIn(denominator) <= MOST_WORDS_REDUCED;
    const die = new Die(++this.#lastId, small || size === 1 ? reduced(chances, meter.budget) : chances);
    meter.passingBytes += bytesOf(new Pool(die));
    return die;
  }

  remembered(key: string, make: () => Pool): Pool {
    const known = this.meter.lookUp(this.#cache, key);
    if (known) return known;
    const pool = make();
    this.meter.store(this.#cache, key, pool, pool);
    return pool;
  }

  #cached(key: string, make: (budget: Budget) => Distribution): Die {
    return this.remembered(key, () => new Pool(this.from(this.meter.within(make)))).die;
  }

  /** `dN`: 1 to N, or N to -1, or only 0. */
  numbered(sides: number): Die {
    const make = (budget: Budget): Distribution => {
      const length = Math.abs(sides) || 1;
      budget.store(length, 1);
      return evenly(Array.from({ length }, (_, index) => Math.min(sides, 1) + index));
    };
    return this.#cached(`d${sides}`, make);
  }

  listed(faces: Sequence): Die {
    this.meter.spend(COST.face * faces.length);
    return this.#cached(`d${keyOf(faces)}`, (budget) => {
      budget.holdValues(faces.length, 1);
      return evenly(faces);
    });
  }

  always(face: number): Die {
    return this.listed([face]);
  }

  total({ die, count }: Pool): Die {
    if (count <= 1 || die.isEmpty) return die;
    const [lowest, highest] = [exactly(count * die.lowest), exactly(count * die.highest)];
    if (lowest === highest) return this.always(lowest);
    return this.#cached(`${count}d${die.id}`, (budget) => repeated(die.chances, count, budget));
  }

  /** `name` must tell this change from every other. */
  changed(die: Die, name: string, change: (face: number) => number): Die {
    return this.#cached(`${die.id} ${name}`, (budget) => changed(die.chances, change, budget));
  }

  negated(die: Die): Die {
    return this.changed(die, "negated", (face) => 0 - face);
  }

  sum(a: Die, b: Die): Die {
    exactly(a.lowest + b.lowest);
    exactly(a.highest + b.highest);
    return this.#cached(`${a.id}+${b.id}`, (budget) => sum(a.chances, b.chances, budget));
  }

  compared(a: Die, test: Comparison, b: Die): Die {
    return this.#cached(`${a.id}${test}${b.id}`, (budget) => contested(a.chances, test, b.chances, budget));
  }

  paired(a: Die, name: string, b: Die, combine: (a: number, b: number) => number): Die {
    return this.#cached(`${a.id}${name}${b.id}`, (budget) => paired(a.chances, b.chances, combine, budget));
  }

  exploded(die: Die, depth: number): Die {
    return die.isEmpty ? die : this.#cached(`${die.id}!${depth}`, (budget) => exploded(die, depth, budget));
  }

  /** The sum of the dice that rank from `first` to `last` in some pools taken together. The highest has rank 1. */
  between(all: readonly Pool[], first: number, last: number): Die {
    const pools = all.filter(({ die }) => !die.isEmpty);
    const [only, other] = pools;
    if (!only) return EMPTY.die;
    const size = pools.reduce((so, { count }) => exactly(so + count), 0);
    const dropped = { highest: Math.max(first - 1, 0), lowest: Math.max(size - last, 0) };
    const kept = size - dropped.highest - dropped.lowest;
    if (kept <= 0) return this.always(0);
    if (kept === size && !other) return this.total(only);
    for (const { die } of pools) exactly(kept * Math.max(-die.lowest, die.highest));
    const parts = pools.map(({ die, count }) => ({ chances: die.chances, count }));
    return this.#cached(`${first}..${last}@${pools.map(keyOf)}`, (budget) =>
      sumBetween(parts, dropped, budget),
    );
  }

  /** The sum of the dice of these ranks, in one roll. A rank may come twice, or be one that no die has. */
  ranked(pool: Pool, all: Sequence): Die {
    this.meter.spend(COST.face * all.length);
    const ranks = all.filter((rank) => rank >= 1 && rank <= pool.count).sort((a, b) => a - b);
    const [first = 1] = ranks;
    if (ranks.length === 0) return this.always(0);
    if (pool.die.isEmpty || ranks.every((rank, index) => rank === first + index))
      return this.between([pool], first, first + ranks.length - 1);
    return this.#cached(`${keyOf(ranks)}@${keyOf(pool)}`, (budget) => sumOfRanks(pool, ranks, budget));
  }
}
