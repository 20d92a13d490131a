// The pools and questions of a rule once their numbers are known. Each is passed round as its number in a catalogue.
import type { Span } from "../../core/errors.js";
import type { Exact } from "../../core/exact.js";
import { howMany, symbolScore, symbolsIn } from "../../rules/faces.js";
import type { Item } from "../../rules/items.js";
import { rulesOf, setupOf } from "../../rules/stages.js";
import type { Term } from "../../tree/nodes.js";
import type { Budget } from "../distribution/budget.js";
import { asDistribution, isCertain, type Open } from "../distribution/conditioned.js";
import type { Distribution } from "../distribution/distribution.js";
import type { Question } from "../hand/question.js";
import { dicePool, eachPool, functionPool, joinedPool, knownPool, subtotalsPool } from "../pool/build.js";
import type { Pool, Setting } from "../pool/pool.js";
import { Catalogue } from "./catalogue.js";
import type { Expression, PoolOperation } from "./expression.js";
import { numberAt } from "./numbers.js";

type Built<Op extends PoolOperation["op"]> = PoolOperation & { readonly op: Op };

export class Pools {
  readonly shapes: Catalogue<Pool>;
  readonly questions: Catalogue<Question>;
  readonly #budget: Budget;
  readonly #words: readonly string[];
  readonly #subtotals = new Map<Distribution, number>();
  /** What each operation made of each list of values. */
  readonly #built = new Map<string, Open>();

  constructor(words: readonly string[], budget: Budget) {
    this.shapes = new Catalogue(budget);
    this.questions = new Catalogue(budget);
    this.#budget = budget;
    this.#words = words;
  }

  known(values: readonly Item[]): number {
    this.#budget.step(4 * values.length);
    return this.#filed("", knownPool(values));
  }

  /** A `times`, or one subtotal of a group. */
  subtotals({ id, span }: Expression, times: Exact, each: () => Open): number {
    const count = howMany(times, span);
    const die = count === 0 ? 0 : each();
    const pool = subtotalsPool(asDistribution(die), count, this.#setting(span));
    if (isCertain(die)) return this.#filed("", pool);
    if (!this.#subtotals.has(die)) this.#subtotals.set(die, this.#subtotals.size);
    return this.#filed(`${id} ${count} ${this.#subtotals.get(die)}`, pool);
  }

  /** The pool or the question that an operation makes of its parts' values. */
  build(expression: Expression, does: PoolOperation, values: readonly Exact[]): Open {
    const key = `${expression.id} ${values}`;
    this.#budget.step(2 + values.length);
    let built = this.#built.get(key);
    if (built === undefined) {
      this.#budget.addCase(values.length);
      const parts = values.slice("numbers" in does ? does.numbers : 0).map((value) => this.shapes.get(value));
      built =
        does.op === "question"
          ? this.questions.numberOf(key, () => this.#question(does, values, parts))
          : this.#filed(key, this.#pool(expression, does, values, parts));
      this.#built.set(key, built);
    }
    return built;
  }

  #setting(span: Span): Setting {
    return { budget: this.#budget, slack: 0, span };
  }

  #filed(key: string, pool: Pool): number {
    return this.shapes.numberOf(pool.is === "known" ? `known ${pool.items}` : key, () => pool);
  }

  #pool(
    expression: Expression,
    does: Built<"dice" | "join" | "hand">,
    values: readonly Exact[],
    parts: readonly Pool[],
  ): Pool {
    const setting = this.#setting(expression.span);
    if (does.op === "hand") return functionPool(does.name, parts, setting);
    const { term } = does;
    if (term.type === "dice") return dicePool(setupOf(term, numberAt(term, values)), does.rerolled, setting);
    const own = expression.parts
      .slice(-parts.length)
      .every(({ does }) => does.op === "dice" || does.op === "subtotal");
    return joinedPool(parts, rulesOf(term, numberAt(term, values)).stages, own, setting);
  }

  #question(
    { measure, term }: Built<"question">,
    values: readonly Exact[],
    pools: readonly Pool[],
  ): Question {
    const pool = pools[0] as Pool;
    if (measure === "beats") return { is: "function", name: measure, pools };
    if (measure === "count")
      return { is: measure, pool, rules: rulesOf(term as Term, numberAt(term as Term, values)) };
    if (measure !== "symbols") return { is: measure, pool };
    const [success, failure] = values.slice(0, -1).map((word) => this.#words[word as number]);
    const worth = (word: string): number =>
      success === undefined ? symbolsIn(word).length : symbolScore(word, success, failure);
    return {
      is: "sum",
      pool: eachPool(pool, "dice", ([face]) => worth(this.#words[face as number] as string)),
    };
  }
}
