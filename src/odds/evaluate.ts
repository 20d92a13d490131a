import { DiceError, type Span } from "../core/errors.js";
import { apply, combine, type Exact, FUNCTIONS, holds, negate, order } from "../core/exact.js";
import { ratio } from "../core/fraction.js";
import { remembered } from "../core/remembered.js";
import { isSum } from "../notation/known.js";
import { MAX_DICE, tooManyDice } from "../rules/faces.js";
import { type Evaluator, type Rules, rulesOf, setupOf } from "../rules/stages.js";
import { lookUp, type Variables } from "../rules/variables.js";
import { type Call, type Compare, type Node, type Term, unlabelled } from "../tree/nodes.js";
import { type Budget, stepWork, wordsIn } from "./distribution/budget.js";
import { contest } from "./distribution/contest.js";
import {
  ascending,
  certain,
  type Distribution,
  fairDie,
  isEndless,
  Mixture,
  mapped,
  Tally,
} from "./distribution/distribution.js";
import { pairwise, sumAll } from "./distribution/sums.js";
import { diceIn, type Plan, termOdds } from "./pool/term.js";

const SUBTOTAL = { faces: undefined, place: 0 };
// A cut so early that any tail is plainly shorter than at the real one.
const ROUGH_SLACK = 1e-4;
// Division and powers go through bigints even when the result is whole.
const SLOW_OPERATOR_WORK = 700;

/** Turns a tree into its distribution, cutting each endless chain where a chance of `slack` is left. */
export class Reckoner {
  readonly #variables: Variables | undefined;
  readonly #budget: Budget;
  readonly #slack: number;

  constructor(variables: Variables | undefined, budget: Budget, slack: number) {
    this.#variables = variables;
    this.#budget = budget;
    this.#slack = slack;
  }

  odds(node: Node): Distribution {
    const budget = this.#budget;
    switch (node.type) {
      case "number":
        return certain(node.value);
      case "variable":
        return certain(lookUp(node, this.#variables));
      case "label":
        return this.odds(node.operand);
      case "negate":
        return mapped(this.odds(node.operand), negate, budget);
      case "arithmetic": {
        const first = this.odds(node.first);
        if (isSum(node)) {
          const signed = node.steps.map(({ operator, operand }) =>
            operator === "+" ? this.odds(operand) : mapped(this.odds(operand), negate, budget),
          );
          return sumAll([first, ...signed], budget);
        }
        return node.steps.reduce((so, { operator, operand }) => {
          const right =
            operator === "/" || operator === "%" ? this.#divisor(operand, node.span) : this.odds(operand);
          if (operator === "**" && [...right.weights.keys()].some((power) => order(power, 0) < 0))
            this.#divisor(node.first, node.span);
          if (operator !== "*") budget.spend(so.weights.size * right.weights.size * SLOW_OPERATOR_WORK);
          return pairwise(so, right, (a, b) => combine(a, operator, b, node.span), budget);
        }, first);
      }
      case "call":
        return this.#call(node);
      case "compare":
        return this.#compare(node);
      case "dice":
      case "pool":
      case "group":
        return this.#term(node);
    }
  }

  #call({ name, items, span }: Call): Distribution {
    const budget = this.#budget;
    const [first, second] = items as [Node, Node];
    if (FUNCTIONS[name].length === 1)
      return mapped(this.odds(first), (value) => apply(name, [value], span), budget);
    if (name === "mod") {
      const [left, right] = [this.odds(first), this.#divisor(second, span)];
      budget.spend(left.weights.size * right.weights.size * SLOW_OPERATOR_WORK);
      return pairwise(left, right, (a, b) => apply(name, [a, b], span), budget);
    }
    const stages = [{ type: "keep", drop: false, highest: name === "max", amount: 1 }] as const;
    const scoring = { success: undefined, failure: undefined };
    const parts = items.map((item) => subtotal(this.odds(item)));
    return termOdds({ parts, stages }, { budget, slack: this.#slack, scoring, span });
  }

  /** A zero may lie past the cut, so a tail that heads for zero is refused too. */
  #divisor(node: Node, span: Span): Distribution {
    const divisor = this.odds(node);
    if (!isEndless(divisor) || this.#slack === ROUGH_SLACK) return divisor;
    const rough = new Reckoner(this.#variables, this.#budget, ROUGH_SLACK).odds(node);
    const nearest = ({ weights }: Distribution): Exact =>
      [...weights.keys()].map(FUNCTIONS.abs).reduce(FUNCTIONS.min);
    if (order(nearest(divisor), nearest(rough)) >= 0) return divisor;
    throw new DiceError("INVALID", "This may divide by zero if its dice explode far enough.", span);
  }

  #compare({ left, comparison, right }: Compare): Distribution {
    const budget = this.#budget;
    const [a, b] = [this.odds(left), this.odds(right)];
    budget.spend(3 * a.weights.size * stepWork(wordsIn(a.denominator), wordsIn(b.denominator)));
    const { higher, equal, lower } = contest(ascending(a, budget), ascending(b, budget));
    const tally = new Tally();
    for (const [lead, weight] of [
      [1, higher],
      [0, equal],
      [-1, lower],
    ] as const) {
      if (weight > 0n) tally.add(Number(holds(lead, comparison, 0)), weight);
    }
    return tally.over(a.denominator * b.denominator);
  }

  /** Goes through every way in which the term's computed numbers can fall, as an odometer does. */
  #term(term: Term): Distribution {
    const budget = this.#budget;
    const oddsOf = remembered((node: Node) => this.odds(node));
    const dials: { entries: [Exact, bigint][]; denominator: bigint; at: number }[] = [];
    const cases = new Mixture(budget);
    do {
      let [used, weight, over] = [0, 1n, 1n];
      const evaluate = (node: Node): Exact => {
        if (node.type === "number") return node.value;
        budget.spend(1000);
        dials[used] ??= { entries: [...oddsOf(node).weights], denominator: oddsOf(node).denominator, at: 0 };
        const { entries, denominator, at } = dials[used++] as (typeof dials)[number];
        const [value, chance] = entries[at] as [Exact, bigint];
        weight *= chance;
        over *= denominator;
        return value;
      };
      budget.spend(15_000);
      const { plan, rules } = this.#plan(term, { evaluate }, oddsOf, { next: 0 });
      if (diceIn(plan) > MAX_DICE) throw tooManyDice(MAX_DICE, term.span);
      // A rare case can spare more of its own tail.
      const slack = Math.min(Math.max(this.#slack, this.#slack / (100 * ratio(weight, over))), ROUGH_SLACK);
      const odds = termOdds(plan, { budget, slack, scoring: rules, span: term.span });
      if (dials.length === 0) return odds;
      cases.add(odds, weight, over);
      for (let last = dials.at(-1); last && ++last.at === last.entries.length; last = dials.at(-1))
        dials.pop();
    } while (dials.length > 0);
    return cases.total();
  }

  #plan(
    term: Term,
    evaluator: Evaluator,
    oddsOf: (node: Node) => Distribution,
    places: { next: number },
  ): { plan: Plan; rules: Rules } {
    this.#budget.spend(2000 + 500 * term.modifiers.length);
    if (term.type === "dice") {
      const { count, faces, rules } = setupOf(term, evaluator);
      const die = count === 0 ? certain(0) : fairDie(faces, this.#budget);
      return { plan: { die, count, origin: { faces, place: places.next++ }, stages: rules.stages }, rules };
    }
    const rules = rulesOf(term, evaluator);
    const parts = term.items.map((item) =>
      term.type === "group"
        ? subtotal(oddsOf(item))
        : this.#plan(unlabelled(item) as Term, evaluator, oddsOf, places).plan,
    );
    return { plan: { parts, stages: rules.stages }, rules };
  }
}

function subtotal(die: Distribution): Plan {
  return { die, count: 1, origin: SUBTOTAL, stages: [] };
}
