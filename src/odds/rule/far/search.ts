// A rule may fail only on a roll that the cut left out, as `2/(1d8! < 300)` does. This looks for such a roll:
// it halves the range that each endless part can take, and passes over the ranges in which nothing can fail.
import { DiceError } from "../../../core/errors.js";
import { toNumber } from "../../../core/exact.js";
import { MAX_DICE } from "../../../core/limits.js";
import { Budget, TooMuchWork } from "../../distribution/budget.js";
import type { Legend } from "../evaluate.js";
import type { Expression, Expressions } from "../expression.js";
import { type Ray, raysOf, shifted, Trial, widthOf } from "./outcomes.js";
import { exactly, Survey, type Value } from "./survey.js";

// Shares of a budget: for all of a rule's results and, within that, for one result's search and for its rolls
// that hang on names, which may be very many.
const SHARES = { all: 0.6, search: 0.04, named: 0.06 } as const;
const MOST_TRIES = 1500;

/** Some of a roll's rays, and so many shifts along them. Each is from the first up to, but without, the second. */
interface Box {
  readonly rays: readonly [number, number];
  readonly shifts: readonly [number, number];
}

/** By the key of each roll that has been narrowed. */
type Choices = ReadonlyMap<string, Box>;

/**
 * Gives a check for each result, which throws the refusal of a roll that it finds. One that it cannot find is
 * among the rolls that were left out.
 */
export function checkerBeyondCut(make: Expressions): (whole: Expression, legend: Legend) => void {
  const payer = new Budget(SHARES.all);
  return (whole, legend) => {
    try {
      new Search(whole, make, legend, payer).run();
    } catch (error) {
      if (!(error instanceof TooMuchWork)) throw error;
    }
  };
}

class Search {
  readonly #whole: Expression;
  readonly #legend: Legend;
  readonly #survey: Survey;
  readonly #budget: Budget;
  readonly #payers: { readonly named: Budget; readonly unnamed: Budget };
  readonly #rays = new Map<string, ReturnType<typeof raysOf>>();
  readonly #boxes = new Map<string, Box>();
  readonly #values = new Map<Box, Value[]>();
  #choices: Choices = new Map();

  constructor(whole: Expression, make: Expressions, legend: Legend, payer: Budget) {
    this.#budget = new Trial(SHARES.search, payer);
    this.#payers = { named: new Trial(SHARES.named, payer), unnamed: payer };
    this.#whole = whole;
    this.#legend = legend;
    this.#survey = new Survey(make, (roll, names) => this.#valuesOf(roll, names), this.#budget);
  }

  /** Each doubt has its own tries, so that one which cannot be settled does not hide another. */
  run(): void {
    for (const part of this.#survey.doubtsIn(this.#whole).keys()) {
      const waiting: Choices[] = [new Map()];
      for (let tries = 0; tries < MOST_TRIES && waiting.length > 0; tries++) {
        const choices = waiting.pop() as Choices;
        this.#choices = choices;
        const key = this.#survey.doubtsIn(this.#whole).get(part);
        const box = key && (choices.get(key) ?? this.#boxes.get(key));
        this.#budget.step(choices.size);
        if (box) for (const half of halves(box)) waiting.push(new Map(choices).set(key, half));
      }
    }
  }

  #valuesOf(roll: Expression, names: Ray["start"]): Value[] | DiceError | undefined {
    const key = `${roll.id} ${names}`;
    const like = `${roll.like} ${names}`;
    if (!this.#rays.has(like))
      this.#rays.set(
        like,
        raysOf(roll, names, this.#legend, this.#payers[names.length > 0 ? "named" : "unnamed"]),
      );
    const rays = this.#rays.get(like);
    if (!rays || rays instanceof DiceError) return rays;
    // No roll can have more explosions than dice.
    if (!this.#boxes.has(key)) this.#boxes.set(key, { rays: [0, rays.length], shifts: [0, MAX_DICE] });
    const box = this.#choices.get(key) ?? (this.#boxes.get(key) as Box);
    if (!this.#values.has(box)) this.#values.set(box, this.#within(box, rays, key, widthOf(roll)));
    return this.#values.get(box);
  }

  #within(
    { rays: [from, to], shifts: [least, most] }: Box,
    all: readonly Ray[],
    key: string,
    width: number,
  ): Value[] {
    const rays = all.slice(from, to);
    const { start, shift } = rays[0] as Ray;
    if (rays.length === 1 && (!shift || most - least === 1))
      return (shift ? shifted(start, shift, least) : start).map(exactly);
    this.#budget.step((rays.length * width) / 10);
    return Array.from({ length: width }, (_, place) => {
      let [low, high] = [Infinity, -Infinity];
      for (const ray of rays) {
        const first = toNumber(ray.start[place] ?? 0);
        const step = toNumber(ray.shift?.[place] ?? 0);
        low = Math.min(low, first + least * step, first + (most - 1) * step);
        high = Math.max(high, first + least * step, first + (most - 1) * step);
      }
      return { low, high, hangsOn: key };
    });
  }
}

/** The nearer half last, so that it is tried first. */
function halves(box: Box): Box[] {
  const side = box.rays[1] - box.rays[0] > 1 ? "rays" : "shifts";
  const [from, to] = box[side];
  const middle = (from + to) >> 1;
  return [
    { ...box, [side]: [middle, to] },
    { ...box, [side]: [from, middle] },
  ];
}
