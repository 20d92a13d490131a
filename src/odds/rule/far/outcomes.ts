// All that some dice or a loop can give: what a deep cut lists, and the pattern in which that goes on.
import { DiceError } from "../../../core/errors.js";
import { add, combine, type Exact, negate, toNumber } from "../../../core/exact.js";
import { Budget } from "../../distribution/budget.js";
import { asDistribution } from "../../distribution/conditioned.js";
import { isEndless } from "../../distribution/distribution.js";
import { FIRST_SLACK } from "../cut.js";
import { Evaluator, type Legend } from "../evaluate.js";
import { type Expression, slotsOf } from "../expression.js";

/** The values of one roll: one, or one for each question or name. */
export type Outcome = readonly Exact[];

/** An outcome and, where there is a `shift`, each that is a whole number of shifts further on. */
export interface Ray {
  readonly start: Outcome;
  readonly shift?: Outcome;
}

const DEEP_CUT = 1e-100;
// The rolls between two cuts so far apart show the pattern.
const BETWEEN_CUTS = 1e9;
const SHARE_FOR_A_DEEP_CUT = 0.03;

/** A small budget, whose work is also charged to another. */
export class Trial extends Budget {
  readonly #payer: Budget;

  constructor(share: number, payer: Budget) {
    super(share);
    this.#payer = payer;
  }

  override spend(work: number): void {
    super.spend(work);
    this.#payer.spend(work);
  }
}

export function widthOf({ does, parts }: Expression): number {
  return does.op === "repeat" ? does.slots.length : parts.length - slotsOf(does).length;
}

/**
 * For an `ask` or a `repeat`, with the values of the names that it uses. Gives the refusal if it meets one, and
 * undefined if it is too large.
 */
export function raysOf(
  roll: Expression,
  names: readonly Exact[],
  legend: Legend,
  payer: Budget,
): Ray[] | DiceError | undefined {
  function listed(slack: number, budget: Budget): { outcomes: Outcome[]; endless: boolean } {
    const evaluator = new Evaluator(legend, budget, slack);
    evaluator.name(roll.free, names);
    const odds = asDistribution(evaluator.odds(roll));
    budget.step(20 * odds.weights.size);
    const outcomes = [...odds.weights.keys()].map((value) =>
      widthOf(roll) === 1 ? [value] : evaluator.lists.get(value),
    );
    return {
      outcomes: outcomes.sort((a, b) => toNumber(a[0] ?? 0) - toNumber(b[0] ?? 0)),
      endless: isEndless(odds),
    };
  }

  for (const slack of [DEEP_CUT, FIRST_SLACK]) {
    const budget = new Trial(slack === DEEP_CUT ? SHARE_FOR_A_DEEP_CUT : 1, payer);
    try {
      const { outcomes, endless } = listed(slack, budget);
      const rays = outcomes.map((start) => ({ start }));
      return endless
        ? [...rays, ...onward(listed(slack * BETWEEN_CUTS, budget).outcomes, outcomes, budget)]
        : rays;
    } catch (error) {
      if (!(error instanceof DiceError)) throw error;
      if (error.code !== "LIMIT") return error;
    }
  }
  return undefined;
}

export function shifted(start: Outcome, shift: Outcome, times = 1): Outcome {
  return start.map((value, place) => add(value, combine(shift[place] as Exact, "*", times)));
}

/**
 * Wherever the deeper cut reaches further, the least shift that takes all the outer outcomes of the earlier cut
 * to outcomes of the deeper one. It is what one more explosion or round adds.
 */
function onward(near: readonly Outcome[], far: readonly Outcome[], budget: Budget): Ray[] {
  const [inNear, inFar] = [new Set(near.map(String)), new Set(far.map(String))];
  const rays = new Map<string, Ray[]>();
  for (const place of near[0]?.keys() ?? []) {
    for (const sign of [1, -1]) {
      budget.step(10 * far.length);
      const reach = (outcome: Outcome): number => sign * toNumber(outcome[place] as Exact);
      const sorted = near.toSorted((a, b) => reach(b) - reach(a));
      const [last, outer] = [sorted[0] as Outcome, sorted.slice(0, Math.ceil(near.length / 2))];
      const length = (shift: Outcome): number =>
        shift.reduce((so: number, each) => so + Math.abs(toNumber(each)), 0);
      const shift = far
        .filter((outcome) => reach(outcome) > reach(last))
        .map((outcome) => outcome.map((value, at) => add(value, negate(last[at] as Exact))))
        .sort((a, b) => length(a) - length(b))
        .find((each) =>
          outer.every((outcome) => {
            budget.step(5);
            return inFar.has(String(shifted(outcome, each)));
          }),
        );
      if (!shift) continue;
      const starts = outer.filter((outcome) => !inNear.has(String(shifted(outcome, shift))));
      rays.set(
        String(shift),
        starts.map((start) => ({ start, shift })),
      );
    }
  }
  return [...rays.values()].flat();
}
