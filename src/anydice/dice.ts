// Makes dice from dice. Each is cached by how it was made (hash-consing), so `3d6 + 2` in a loop is worked out once.
import { DiceError } from "../core/errors.js";
import type { Comparison } from "../core/exact.js";
import {
  type Budget,
  changed,
  contested,
  type Distribution,
  paired,
  reduced,
  repeated,
  sum,
  sumBetween,
  Tally,
  wordsIn,
} from "./kernel.js";
import { COST, type Meter } from "./meter.js";
import { exploded, sumOfRanks } from "./methods.js";
import { Die, EMPTY, exactly, Pool, type Sequence } from "./values.js";

// Lowest terms keep later work small, but finding them costs the square of the weights' length.
const MOST_WORDS_REDUCED = 8;
const MOST_FACES_REDUCED = 12;
// No effort pays for an output whose weights are longer. A loop that feeds a die to itself doubles them each turn.
const MOST_WORDS = 4700;
const TOO_FINE =
  "The exact chances here have over 90,000 digits, which is too many at any effort. If a loop rerolls again and again, take fewer turns, or give d{} as the result of the unwanted rolls.";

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
    const words = wordsIn(denominator);
    if (words > MOST_WORDS) throw new DiceError("LIMIT", TOO_FINE);
    const small = size <= MOST_FACES_REDUCED && denominator > size && words <= MOST_WORDS_REDUCED;
    const die = new Die(++this.#lastId, small || size === 1 ? reduced(chances, meter.budget) : chances);
    meter.passingBytes += die.bytes;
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
    if (sides <= 0) return sides === 0 ? this.always(0) : this.negated(this.numbered(-sides));
    return this.#cached(`d${sides}`, (budget) => {
      budget.store(sides, 1);
      const tally = new Tally();
      for (let face = 1; face <= sides; face++) tally.add(face, 1n);
      return tally.over(BigInt(sides));
    });
  }

  /** Each member is as likely. A weighted die such as `d{0:9999, 1}` is long, so it is taken a run at a time. */
  listed(members: Sequence): Die {
    const { meter } = this;
    meter.spend(COST.member * members.length);
    const runs: [face: number, length: number][] = [];
    for (let start = 0, end = 1; start < members.length; start = end++) {
      const face = members[start] as number;
      while (end < members.length && members[end] === face) end++;
      meter.spend(COST.run);
      runs.push([face, end - start]);
    }
    return this.#cached(`d{${runs.join(" ")}}`, () => {
      const tally = new Tally();
      for (const [face, length] of runs) tally.add(face, BigInt(length));
      return tally.over(BigInt(members.length));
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
    return this.#cached(`${first}..${last}@${this.meter.keyOf(pools)}`, (budget) =>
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
    return this.#cached(`${ranks}@${pool.key}`, (budget) => sumOfRanks(pool, ranks, budget));
  }
}
