// Turns an expression into its distribution. All that hangs on a roll goes through `conditioned`.
import { DiceError } from "../../core/errors.js";
import { type Exact, order } from "../../core/exact.js";
import { ratio } from "../../core/fraction.js";
import { remembered } from "../../core/remembered.js";
import { abs, min } from "../../rules/functions/numbers.js";
import type { Budget } from "../distribution/budget.js";
import { conditioned, isCertain, type Open } from "../distribution/conditioned.js";
import { certain, type Distribution, isEndless, mapped } from "../distribution/distribution.js";
import { fractionWork } from "../distribution/work.js";
import { answerOdds, NO_SCORING } from "../hand/answers.js";
import type { Answer } from "../hand/fold.js";
import { planOf, type Question } from "../hand/shape.js";
import { oddsOverCounts } from "../pool/over-counts.js";
import type { Plan, Setting } from "../pool/plan.js";
import { arithmeticOdds } from "./arithmetic.js";
import { Catalogue } from "./catalogue.js";
import type { Expression, NumberOperation, PoolOperation, Repeat, Slot } from "./expression.js";
import { alwaysEnds, ended, loopOdds, type Round } from "./loop.js";
import { applied, isOnNumbers } from "./numbers.js";
import { Pools } from "./pools.js";

// A cut so early that any tail is plainly shorter than at the real one.
const ROUGH_SLACK = 1e-4;

export function asDistribution(open: Open): Distribution {
  return isCertain(open) ? certain(open) : open;
}

/** Cuts each endless chain where a chance of `slack` is left. */
export class Evaluator {
  readonly #budget: Budget;
  #slack: number;
  readonly #pools: Pools;
  readonly #lists: Catalogue<readonly Exact[]>;
  /** The value of each name that is in force. */
  readonly #names: Exact[] = [];
  /** The odds of each random expression, for each set of values of the names that it uses. */
  readonly #known = new Map<string, Open>();

  constructor(words: readonly string[], budget: Budget, slack: number) {
    this.#budget = budget;
    this.#slack = slack;
    this.#pools = new Pools(words, budget);
    this.#lists = new Catalogue(budget);
  }

  odds(expression: Expression): Open {
    if (!expression.random) return this.#anew(expression);
    let key = `${expression.id}`;
    for (const slot of expression.free) key += ` ${this.#names[slot]}`;
    return this.#once(key, () => this.#anew(expression));
  }

  oddsGiven(expression: Expression, pool: Slot, values: readonly Exact[]): Open {
    this.#names[pool] = this.#pools.known(values);
    return this.odds(expression);
  }

  #once(key: string, find: () => Open): Open {
    this.#budget.step(2 + key.length / 8);
    const own = this.#slack === ROUGH_SLACK ? `rough ${key}` : key;
    let found = this.#known.get(own);
    if (found === undefined) {
      this.#budget.addCase();
      found = find();
      this.#known.set(own, found);
    }
    return found;
  }

  #anew(expression: Expression): Open {
    const { does, parts } = expression;
    const [first, second, third] = parts as [Expression, Expression, Expression];
    this.#budget.step();
    switch (does.op) {
      case "number":
        return does.value;
      case "name":
      case "pool name":
        return this.#names[does.slot] as Exact;
      case "fail":
        throw does.error;
      case "if":
        return this.#given(this.odds(first), (value) => this.odds(value === 0 ? third : second));
      case "let":
        return this.#given(this.odds(first), (value) => {
          this.#name(does.slots, does.slots.length === 1 ? [value] : this.#lists.get(value));
          return this.odds(second);
        });
      case "several":
        return conditioned(this.#all(parts), (values) => this.#listOf(values), this.#budget);
      case "ask":
        return this.#overCounts(expression) ?? this.#ask(expression, does.slots, 0);
      case "repeat":
        return this.#repeat(expression, does);
      case "subtotal":
        return this.#pools.subtotals(expression, 1, () => this.odds(first));
      case "times":
        return this.#given(this.odds(first), (count) =>
          this.#pools.subtotals(expression, count, () => this.odds(second)),
        );
      default:
        if (isOnNumbers(does)) return this.#arithmetic(expression, does);
        return conditioned(
          this.#all(parts),
          (values) => this.#pools.build(expression, does, values),
          this.#budget,
        );
    }
  }

  #given(open: Open, given: (value: Exact) => Open): Open {
    return isCertain(open)
      ? given(open)
      : conditioned([open], (values) => given(values[0] as Exact), this.#budget);
  }

  #all(parts: readonly Expression[]): Open[] {
    return parts.map((part) => this.odds(part));
  }

  #name(slots: readonly Slot[], values: readonly Exact[]): void {
    for (let place = 0; place < slots.length; place++)
      this.#names[slots[place] as Slot] = values[place] as Exact;
  }

  #listOf(values: readonly Exact[]): number {
    return this.#lists.numberOf(values.join(), () => [...values]);
  }

  #setting({ span }: Expression, slack = this.#slack): Setting {
    return { budget: this.#budget, slack, scoring: NO_SCORING, span };
  }

  #arithmetic(expression: Expression, does: NumberOperation): Open {
    const parts = this.#all(expression.parts);
    if (parts.every(isCertain)) {
      const value = applied(does, parts, expression.span);
      if (does.op === "chain" || typeof value !== "number")
        this.#budget.spend(parts.length * (fractionWork(value) + 700));
      return value;
    }
    const odds = parts.map(asDistribution);
    for (const place of expression.fallible ? divisorsOf(does, odds) : [])
      this.#checkDivisor(expression.parts[place] as Expression, expression);
    return arithmeticOdds(does, odds, this.#setting(expression));
  }

  /** A zero may lie past the cut, so a tail that heads for zero is refused too. */
  #checkDivisor(divisor: Expression, { span }: Expression): void {
    const [odds, slack] = [asDistribution(this.odds(divisor)), this.#slack];
    if (!isEndless(odds) || slack === ROUGH_SLACK) return;
    this.#slack = ROUGH_SLACK;
    const rough = asDistribution(this.odds(divisor));
    this.#slack = slack;
    const nearest = ({ weights }: Distribution): Exact => [...weights.keys()].map(abs).reduce(min);
    if (order(nearest(odds), nearest(rough)) < 0)
      throw new DiceError("INVALID", "This may divide by zero if its dice explode far enough.", span);
  }

  /** Names its pools one by one, as a later one may be made of an earlier. */
  #ask(ask: Expression, slots: readonly Slot[], named: number): Open {
    if (named < slots.length) {
      return this.#given(this.odds(ask.parts[named] as Expression), (pool) => {
        this.#names[slots[named] as Slot] = pool;
        return this.#ask(ask, slots, named + 1);
      });
    }
    return conditioned(
      this.#all(ask.parts.slice(named)),
      (numbers, weight, whole) => {
        // A rare case can spare more of its own tail.
        const rarity =
          weight === whole ? 0 : Math.max(Math.floor(-Math.log10(100 * ratio(weight, whole) || 1e-30)), 0);
        const slack = Math.min(this.#slack * 10 ** rarity, ROUGH_SLACK);
        const questions = numbers.map((number) => this.#pools.questions.get(number));
        return this.#once(`ask ${numbers} ${rarity}`, () =>
          this.#answer(questions, this.#setting(ask, slack)),
        );
      },
      this.#budget,
    );
  }

  #answer(questions: readonly Question[], setting: Setting): Open {
    const numberOf = (answers: readonly Answer[]): Exact => {
      const values = answers.map((answer) =>
        Array.isArray(answer) ? this.#pools.known(answer) : (answer as Exact),
      );
      return values.length === 1 ? (values[0] as Exact) : this.#listOf(values);
    };
    const known = questions.map((question) => this.#pools.knownAnswer(question));
    return known.every((answer) => answer !== undefined)
      ? numberOf(known)
      : answerOdds(questions, numberOf, setting);
  }

  /** One total of like dice whose count alone is rolled, which has a method of its own. */
  #overCounts(ask: Expression): Open | undefined {
    const [question, other] = ask.parts as [Expression, Expression?];
    const pool = question.parts.at(-1) as Expression;
    const { does } = question;
    if (other || does.op !== "question" || (does.measure !== "sum" && does.measure !== "count"))
      return undefined;
    const plain = pool.does.op === "dice" && pool.does.term.modifiers[0]?.kind !== "unique";
    const [count, ...rest] = pool.parts as [Expression, ...Expression[]];
    if (!(plain || pool.does.op === "times") || !count.random) return undefined;
    const fixed = [...question.parts.slice(0, -1), ...(plain ? rest : [])];
    const counts = this.odds(count);
    if (fixed.some(({ random }) => random) || isCertain(counts)) return undefined;
    const valuesOf = (parts: readonly Expression[]): Exact[] => this.#all(parts) as Exact[];
    const shapeOf = (dice: number): number =>
      plain
        ? (this.#pools.build(pool, pool.does as PoolOperation, [dice, ...valuesOf(rest)]) as number)
        : this.#pools.subtotals(pool, dice, () => asDistribution(this.odds(rest[0] as Expression)));
    const { scoring } = this.#pools.questions.get(
      this.#pools.build(question, does, [...valuesOf(question.parts.slice(0, -1)), shapeOf(0)]),
    ) as Question & { is: "total" };
    const planFor = (dice: number): Plan =>
      planOf(this.#pools.shapes.get(shapeOf(dice)), this.#budget) as Plan;
    return oddsOverCounts(counts, planFor, { ...this.#setting(count), scoring: scoring ?? NO_SCORING });
  }

  #repeat({ parts, span }: Expression, { slots, reads, steers }: Repeat): Open {
    const [first, body, test, steering] = parts as [Expression, Expression, Expression, Expression?];
    const budget = this.#budget;
    const some = (list: Exact, from: readonly Slot[], wanted: readonly Slot[]): number =>
      from.length === wanted.length
        ? (list as number)
        : this.#listOf(this.#lists.get(list).filter((_, place) => wanted.includes(from[place] as Slot)));
    const roundOf = (round: Expression, given: readonly Slot[], read: readonly Slot[]): Round => {
      const tested = remembered((list: Exact): Open => {
        this.#name(given, this.#lists.get(list));
        return this.#given(this.odds(test), (stops) =>
          stops === 0 ? some(list, given, read) : ended(list as number),
        );
      });
      return (state) => {
        this.#name(read, this.#lists.get(state));
        return asDistribution(this.#given(this.odds(round), tested));
      };
    };
    const starts = asDistribution(this.odds(first));
    // The names that steer the test have few states where a running total has no end of them.
    const steered = reads.filter((slot) => steers.includes(slot));
    const mayEnd =
      !steering ||
      steered.length === reads.length ||
      alwaysEnds(
        mapped(starts, (list) => some(list, reads, steered), budget),
        roundOf(steering, steers, steered),
        budget,
      );
    const last = loopOdds(starts, roundOf(body, slots, reads), mayEnd, this.#slack, budget, span);
    return slots.length === 1 ? mapped(last, (list) => this.#lists.get(list)[0] as Exact, budget) : last;
  }
}

/** The places of the parts that must not be zero. */
function divisorsOf(does: NumberOperation, parts: readonly Distribution[]): number[] {
  if (does.op === "function") return does.name === "mod" ? [1] : [];
  if (does.op !== "chain") return [];
  const inverts = (): boolean =>
    [...(parts[1] as Distribution).weights.keys()].some((power) => order(power, 0) < 0);
  return does.operators.flatMap((operator, at) =>
    operator === "**" ? (inverts() ? [0] : []) : operator === "*" ? [] : [at + 1],
  );
}
