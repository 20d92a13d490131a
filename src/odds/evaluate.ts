import { DiceError, type Span } from "../core/errors.js";
import { apply, combine, type Exact, FUNCTIONS, negate, order } from "../core/exact.js";
import { ratio } from "../core/fraction.js";
import { remembered } from "../core/remembered.js";
import { isSum } from "../notation/known.js";
import { MAX_DICE, tooManyDice } from "../rules/faces.js";
import { type Evaluator, type Rules, rulesOf, setupOf } from "../rules/stages.js";
import { lookUp, type Variables } from "../rules/variables.js";
import { type Call, type Node, numbersOf, type Term, unlabelled } from "../tree/nodes.js";
import type { Budget } from "./distribution/budget.js";
import { compared } from "./distribution/contest.js";
import { certain, type Distribution, isEndless, Mixture, mapped } from "./distribution/distribution.js";
import { pairwise, sumAll } from "./distribution/sums.js";
import { oddsOverCounts } from "./pool/over-counts.js";
import { diceIn, dicePlan, joinedPlan, type Plan, subtotalsPlan } from "./pool/plan.js";
import { termOdds } from "./pool/term.js";

// A cut so early that any tail is plainly shorter than at the real one.
const ROUGH_SLACK = 1e-4;
const STEPS_OF_A_TERM = 25;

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
          return pairwise(so, right, (a, b) => combine(a, operator, b, node.span), budget, operator);
        }, first);
      }
      case "call":
        return this.#call(node);
      case "compare":
        return compared(this.odds(node.left), node.comparison, this.odds(node.right), budget);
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
      return pairwise(left, right, (a, b) => apply(name, [a, b], span), budget);
    }
    const stages = [{ type: "keep", drop: false, highest: name === "max", amount: 1 }] as const;
    const scoring = { success: undefined, failure: undefined };
    const parts = items.map((item) => subtotalsPlan(this.odds(item)));
    return termOdds(joinedPlan(parts, stages), { budget, slack: this.#slack, scoring, span });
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

  /** Goes through every way in which the term's computed numbers can fall, as an odometer does. */
  #term(term: Term): Distribution {
    const budget = this.#budget;
    if (
      term.type === "dice" &&
      term.count.type !== "number" &&
      numbersOf(term).every((each) => each === term.count || each.type === "number")
    ) {
      const { faces, rules } = setupOf(term, {
        evaluate: (node) => (node.type === "number" ? node.value : 0),
      });
      const setting = { budget, slack: this.#slack, scoring: rules, span: term.count.span };
      return oddsOverCounts(this.odds(term.count), (count) => dicePlan(faces, count, rules.stages), setting);
    }
    const oddsOf = remembered((node: Node) => this.odds(node));
    const dials: { entries: [Exact, bigint][]; denominator: bigint; at: number }[] = [];
    const cases = new Mixture(budget);
    do {
      let [used, weight, over] = [0, 1n, 1n];
      const evaluate = (node: Node): Exact => {
        if (node.type === "number") return node.value;
        budget.addCase();
        dials[used] ??= { entries: [...oddsOf(node).weights], denominator: oddsOf(node).denominator, at: 0 };
        const { entries, denominator, at } = dials[used++] as (typeof dials)[number];
        const [value, chance] = entries[at] as [Exact, bigint];
        weight *= chance;
        over *= denominator;
        return value;
      };
      budget.addCase(STEPS_OF_A_TERM);
      const { plan, rules } = this.#plan(term, { evaluate }, oddsOf);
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
  ): { plan: Plan; rules: Rules } {
    this.#budget.addCase(term.modifiers.length);
    if (term.type === "dice") {
      const { count, faces, rules } = setupOf(term, evaluator);
      return { plan: dicePlan(faces, count, rules.stages), rules };
    }
    const rules = rulesOf(term, evaluator);
    const parts = term.items.map((item) =>
      term.type === "group"
        ? subtotalsPlan(oddsOf(item))
        : this.#plan(unlabelled(item) as Term, evaluator, oddsOf).plan,
    );
    return { plan: joinedPlan(parts, rules.stages), rules };
  }
}
