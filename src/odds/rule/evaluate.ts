// Turns an expression into its distribution. All that hangs on a roll goes through `conditioned`.
import type { Exact } from "../../core/exact.js";
import { ratio } from "../../core/fraction.js";
import type { Budget } from "../distribution/budget.js";
import {
  asDistribution,
  conditioned,
  conditionedOn,
  isCertain,
  type Open,
} from "../distribution/conditioned.js";
import { fractionWork } from "../distribution/work.js";
import { answerOdds, numberOdds } from "../hand/answers.js";
import { type Answer, knownAnswer, type Question } from "../hand/question.js";
import type { Setting } from "../pool/pool.js";
import { arithmeticOdds } from "./arithmetic.js";
import { Catalogue } from "./catalogue.js";
import type { Evaluation } from "./evaluation.js";
import type { Expression, NumberOperation, Slot } from "./expression.js";
import { applied, isOnNumbers } from "./numbers.js";
import { Pools } from "./pools.js";
import { repeatOdds } from "./repeat.js";
import { rolledCountOdds } from "./rolled-count.js";
import type { Thresholds } from "./thresholds.js";

// However rare a case is, most of its odds are kept.
const MOST_SLACK = 1e-4;

/** What goes with a rule's expressions. */
export interface Legend {
  /** The word that each number stands for. */
  readonly words: readonly string[];
  readonly thresholds?: Thresholds | undefined;
}

/** Cuts each endless chain where a chance of `slack` is left. */
export class Evaluator implements Evaluation {
  readonly budget: Budget;
  readonly slack: number;
  readonly pools: Pools;
  readonly lists: Catalogue<readonly Exact[]>;
  readonly #thresholds: Thresholds | undefined;
  /** The value of each name that is in force. */
  readonly #names: Exact[] = [];
  /** The odds of each random expression, for each set of values of the names that it uses. */
  readonly #known = new Map<string, Open>();

  constructor({ words, thresholds }: Legend, budget: Budget, slack: number) {
    this.budget = budget;
    this.slack = slack;
    this.pools = new Pools(words, budget);
    this.lists = new Catalogue(budget);
    this.#thresholds = thresholds;
  }

  odds(expression: Expression): Open {
    if (!expression.random) return this.#anew(expression);
    const { free } = expression;
    // Two pools that are written alike are still different dice.
    const dice = expression.gives !== "number" || expression.does.op === "question";
    let key = `${dice ? expression.id : expression.like}`;
    for (let place = 0; place < free.length; place++) key += ` ${this.#names[free[place] as Slot]}`;
    return this.#recall(key) ?? this.#learn(key, this.#anew(expression));
  }

  oddsGiven(expression: Expression, pool: Slot, values: readonly Exact[]): Open {
    this.#names[pool] = this.pools.known(values);
    return this.odds(expression);
  }

  all(parts: readonly Expression[]): Open[] {
    return parts.map((part) => this.odds(part));
  }

  name(slots: readonly Slot[], values: readonly Exact[]): void {
    for (let place = 0; place < slots.length; place++)
      this.#names[slots[place] as Slot] = values[place] as Exact;
  }

  listOf(values: readonly Exact[]): number {
    return this.lists.numberOf(values.join(), () => values.slice());
  }

  setting({ span }: Expression, slack = this.slack): Setting {
    return { budget: this.budget, slack, span };
  }

  #recall(key: string): Open | undefined {
    this.budget.step(3 + key.length / 4);
    return this.#known.get(key);
  }

  #learn(key: string, found: Open): Open {
    this.budget.addCase(key.length / 20);
    this.#known.set(key, found);
    return found;
  }

  #anew(expression: Expression): Open {
    const { does, parts } = expression;
    const first = parts[0] as Expression;
    const second = parts[1] as Expression;
    const { budget, pools } = this;
    budget.step();
    switch (does.op) {
      case "number":
        return does.value;
      case "name":
      case "pool name":
        return this.#names[does.slot] as Exact;
      case "fail":
        throw does.error;
      case "if":
        return conditionedOn(
          this.odds(first),
          (value) => this.odds(parts[value === 0 ? 2 : 1] as Expression),
          budget,
        );
      case "let":
        return conditionedOn(this.odds(first), (value) => this.#given(does.slots, value, second), budget);
      case "several":
        return conditioned(this.all(parts), (values) => this.listOf(values), budget);
      case "ask":
        return rolledCountOdds(expression, this) ?? this.#ask(expression, does.slots, 0);
      case "repeat":
        return repeatOdds(expression, does, this);
      case "subtotal":
        return pools.subtotals(expression, 1, () => this.odds(first));
      case "times":
        return conditionedOn(
          this.odds(first),
          (count) => pools.subtotals(expression, count, () => this.odds(second)),
          budget,
        );
      default:
        if (isOnNumbers(does)) return this.#arithmetic(expression, does);
        return conditioned(this.all(parts), (values) => pools.build(expression, does, values), budget);
    }
  }

  #given(slots: readonly Slot[], value: Exact, body: Expression): Open {
    if (slots.length === 1) this.#names[slots[0] as Slot] = value;
    else this.name(slots, this.lists.get(value));
    return this.odds(body);
  }

  #arithmetic(expression: Expression, does: NumberOperation): Open {
    const parts = this.all(expression.parts);
    if (!parts.every(isCertain))
      return arithmeticOdds(does, parts.map(asDistribution), this.setting(expression));
    const value = applied(does, parts, expression.span);
    this.budget.spend(parts.length * fractionWork(value));
    return value;
  }

  /** Names its pools one by one, as a later one may be made of an earlier. */
  #ask(ask: Expression, slots: readonly Slot[], named: number): Open {
    if (named < slots.length) {
      const given = (pool: Exact): Open => {
        this.#names[slots[named] as Slot] = pool;
        return this.#ask(ask, slots, named + 1);
      };
      return conditionedOn(this.odds(ask.parts[named] as Expression), given, this.budget);
    }
    return conditioned(
      this.all(ask.parts.slice(named)),
      (numbers, weight, whole) => {
        // A rare case can spare more of its own tail.
        const rarity =
          weight === whole ? 0 : Math.max(Math.floor(-Math.log10(100 * ratio(weight, whole) || 1e-30)), 0);
        const key = `ask ${numbers.join()} ${rarity}`;
        return this.#recall(key) ?? this.#learn(key, this.#answer(ask, numbers, rarity));
      },
      this.budget,
    );
  }

  #answer(ask: Expression, numbers: readonly Exact[], rarity: number): Open {
    const { pools } = this;
    const questions: Question[] = numbers.map((number) => pools.questions.get(number));
    const single = (answer: Answer): Exact =>
      Array.isArray(answer) ? pools.known(answer) : (answer as Exact);
    const numberOf = (answers: readonly Answer[]): Exact =>
      answers.length === 1 ? single(answers[0] as Answer) : this.listOf(answers.map(single));
    const known = questions.map((question) => knownAnswer(question, this.budget));
    if (known.every((answer) => answer !== undefined)) return numberOf(known);
    this.budget.addCase(20 * questions.length);
    const setting = this.setting(ask, Math.min(this.slack * 10 ** rarity, MOST_SLACK));
    const edged = { ...setting, edges: this.#thresholds?.get(ask.like) };
    const [only, other] = questions;
    return only && !other && only.is !== "hand"
      ? numberOdds(only, edged)
      : answerOdds(questions, numberOf, edged);
  }
}
