// Runs something once for each way in which some dice can fall, and mixes its results into one die.
import type { Dice } from "./dice.js";
import { Mixture, massOf, power, stepWork, Tally, wordsIn } from "./kernel.js";
import { COST, type Meter } from "./meter.js";
import { type Die, EMPTY, exactly, isSequence, Pool, type Sequence, type Value } from "./values.js";

/** The ways in which one argument can fall, one at a time. */
export interface Cases {
  readonly count: number;
  /** The sum of the weights. */
  readonly whole: bigint;
  value: Value;
  weight: bigint;
  /** Moves to the next case. After the last, it goes back to the first and gives false. */
  advance(): boolean;
}

/** Each face of a die, rising. */
export class Faces implements Cases {
  readonly count: number;
  readonly whole: bigint;
  value = 0;
  weight = 0n;
  readonly #die: Die;
  #index = -1;

  constructor(die: Die) {
    this.count = die.faces.length;
    this.whole = die.chances.denominator;
    this.#die = die;
    this.advance();
  }

  advance(): boolean {
    if (++this.#index === this.count) this.#index = 0;
    this.value = this.#die.faces[this.#index] ?? 0;
    this.weight = this.#die.weightOf(this.value);
    return this.#index > 0;
  }
}

/** Each sorted roll of a pool, in dictionary order from the end that comes first in a hand. */
export class Hands implements Cases {
  readonly count: number;
  readonly whole: bigint;
  value: Sequence = [];
  weight = 0n;
  readonly #meter: Meter;
  readonly #faces: Sequence;
  readonly #weights: readonly bigint[];
  readonly #work: number;
  /** For each die of the hand: its face's index, and the weight of the hand up to it. */
  readonly #dice: { face: number; weight: bigint }[];

  constructor({ die, count }: Pool, highestFirst: boolean, meter: Meter) {
    this.whole = power(die.chances.denominator, count, meter.budget);
    const words = wordsIn(this.whole);
    meter.addMembers(count * (3 + words) + 2 * die.faces.length);
    this.#meter = meter;
    this.#work = stepWork(words, 1) / 2;
    // AnyDice takes the faces of a lone die rising, whatever the order.
    this.#faces = highestFirst && count > 1 ? die.faces.toReversed() : die.faces;
    this.#weights = this.#faces.map((face) => die.weightOf(face));
    this.#dice = Array.from({ length: count }, () => ({ face: 0, weight: 0n }));
    this.count = 1;
    for (let more = 1; more < die.faces.length; more++) this.count = (this.count * (count + more)) / more;
    this.#fill(0, 0);
  }

  advance(): boolean {
    const dice = this.#dice;
    const last = this.#faces.length - 1;
    let index = dice.length - 1;
    while (index >= 0 && dice[index]?.face === last) index--;
    const rising = index >= 0 ? dice[index] : undefined;
    if (rising) this.#fill(index, rising.face + 1);
    else this.#fill(0, 0);
    return rising !== undefined;
  }

  /** Gives one face to the dice from this one on. A hand's weight is a multinomial, built up a die at a time. */
  #fill(from: number, face: number): void {
    const dice = this.#dice;
    this.#meter.spend((dice.length - from) * this.#work + dice.length * COST.member);
    const hand = this.value.slice();
    const own = this.#weights[face] as bigint;
    let weight = from > 0 ? (dice[from - 1]?.weight as bigint) : 1n;
    for (let index = from; index < dice.length; index++) {
      const die = dice[index] as (typeof dice)[number];
      weight = (weight * own * BigInt(index + 1)) / BigInt(index + 1 - from);
      die.face = face;
      die.weight = weight;
      hand[index] = this.#faces[face] as number;
    }
    this.value = hand;
    this.weight = weight;
  }
}

export function sumOf(sequence: Sequence, meter: Meter): number {
  meter.spend(COST.member * sequence.length);
  let total = 0;
  for (const member of sequence) total = exactly(total + member);
  return total;
}

const MOST_DICE_WAITING = 64;

/**
 * `run` reads the values of the cases, of which the first changes fastest. A case that gives the empty die is
 * dropped, and the others are scaled up.
 */
export function mixedOver(all: readonly Cases[], run: () => Value, dice: Dice): Pool {
  const { meter } = dice;
  const whole = all.reduce((so, each) => so * each.whole, 1n);
  const words = wordsIn(whole);
  const count = all.reduce((so, each) => so * each.count, 1);
  meter.spend(count * (COST.case + all.length * (stepWork(words / 2, words / 2) - stepWork(0, 0))));
  const numbers = new Tally();
  // Many cases often give the very same die, which is then mixed in once.
  const waiting = new Map<Die, bigint>();
  const mixture = new Mixture(meter.budget);
  const mixWaiting = (): void => {
    for (const [die, weight] of waiting) mixture.add(die.chances, weight, whole);
    waiting.clear();
  };
  const before = meter.passingBytes;
  let held = before;
  const chances = meter.budget.briefly(() => {
    for (let more = true; more; ) {
      let weight = (all[0] as Cases).weight;
      for (let index = 1; index < all.length; index++) weight *= (all[index] as Cases).weight;
      const result = run();
      if (result instanceof Pool) {
        const die = dice.total(result);
        const earlier = waiting.get(die);
        waiting.set(die, (earlier ?? 0n) + weight);
        if (earlier === undefined) held += die.bytes;
        if (waiting.size > MOST_DICE_WAITING) {
          mixWaiting();
          held = before;
        }
      } else {
        const { size } = numbers.weights;
        numbers.add(isSequence(result) ? sumOf(result, meter) : result, weight);
        if (numbers.weights.size > size) meter.budget.store(1, words);
      }
      meter.passingBytes = held;
      more = false;
      for (let index = 0; !more && index < all.length; index++) more = (all[index] as Cases).advance();
    }
    if (massOf(numbers.over(whole)) === whole) return numbers.over(whole);
    mixWaiting();
    return mixture.add(numbers.over(whole)).total();
  });
  meter.passingBytes = before;
  const die = dice.from({ ...chances, denominator: massOf(chances) });
  return die.isEmpty ? EMPTY : new Pool(die);
}
