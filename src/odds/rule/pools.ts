// The pools and questions of a rule once their numbers are known. Each is passed round as its number in a catalogue.
import { add, type Exact } from "../../core/exact.js";
import { MAX_DICE, tooManyDice } from "../../core/limits.js";
import { type Faces, howMany, meets, symbolScore, symbolsIn } from "../../rules/faces.js";
import { FUNCTIONS } from "../../rules/functions/index.js";
import { rulesOf, type Stage, setupOf } from "../../rules/stages.js";
import type { Term } from "../../tree/nodes.js";
import type { Budget } from "../distribution/budget.js";
import { conditioned, isCertain, type Open } from "../distribution/conditioned.js";
import { type Distribution, fairDie } from "../distribution/distribution.js";
import { NO_SCORING } from "../hand/answers.js";
import { differentHands } from "../hand/different.js";
import type { Answer } from "../hand/fold.js";
import { afterStage, highestFirst } from "../hand/known.js";
import { planOf, type Question, type ReadingStage, type Shape } from "../hand/shape.js";
import { addsDice } from "../pool/one-die.js";
import { dicePlan, joinedPlan, type Plan, subtotalsPlan } from "../pool/plan.js";
import { Catalogue } from "./catalogue.js";
import type { Expression, PoolOperation } from "./expression.js";
import { numberAt } from "./numbers.js";

type Built<Op extends PoolOperation["op"]> = PoolOperation & { readonly op: Op };

export class Pools {
  readonly shapes: Catalogue<Shape>;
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

  known(values: readonly Exact[]): number {
    this.#budget.step(4 * values.length);
    const sorted = highestFirst(values);
    return this.shapes.numberOf(`known ${sorted}`, () => ({ is: "known", values: sorted }));
  }

  /** A `times`, or one subtotal of a group. */
  subtotals({ id, span }: Expression, times: Exact, each: () => Open): number {
    const count = howMany(times, span);
    if (count > MAX_DICE) throw tooManyDice(MAX_DICE, span);
    const die = count === 0 ? 0 : each();
    if (isCertain(die)) return this.known(Array<Exact>(count).fill(die));
    if (!this.#subtotals.has(die)) this.#subtotals.set(die, this.#subtotals.size);
    return this.shapes.numberOf(`${id} ${count} ${this.#subtotals.get(die)}`, () => ({
      is: "dice",
      plan: subtotalsPlan(die, count),
    }));
  }

  /** The pool or the question that an operation makes of its parts' values. */
  build(expression: Expression, does: PoolOperation, values: readonly Exact[]): Open {
    const key = `${expression.id} ${values}`;
    this.#budget.step(2 + values.length);
    let built = this.#built.get(key);
    if (built === undefined) {
      this.#budget.addCase(values.length);
      const shapes = values
        .slice("numbers" in does ? does.numbers : 0)
        .map((value) => this.shapes.get(value));
      if (does.op === "question")
        built = this.questions.numberOf(key, () => this.#question(does, values, shapes));
      else if (does.op === "hand") built = this.#function(key, does, shapes);
      else
        built =
          does.op === "dice"
            ? this.#dice(key, does, values)
            : this.#join(key, expression, does.term, values, shapes);
      this.#built.set(key, built);
    }
    return built;
  }

  /** The answer, if all the dice are known. */
  knownAnswer(question: Question): Answer | undefined {
    if (question.pool.is !== "known") return undefined;
    const { values } = question.pool;
    this.#budget.step(values.length);
    if (question.is === "total")
      return values.reduce((sum: Exact, value) => add(sum, question.worth(value)), 0);
    if (question.is === "hand") return values;
    return question.other.is === "known" ? FUNCTIONS.beats.apply(values, question.other.values) : undefined;
  }

  #function(key: string, { name }: Built<"hand">, parts: readonly Shape[]): number {
    if (!parts.every((part) => part.is === "known"))
      return this.shapes.numberOf(key, () => ({ is: "function", name, parts }));
    const [first = [], second = []] = parts.map(({ values }) => values);
    this.#budget.step(2 * (first.length + second.length));
    return this.known(FUNCTIONS[name].apply(first, second) as Exact[]);
  }

  #dice(key: string, { term, rerolled }: Built<"dice" | "join">, values: readonly Exact[]): Open {
    const { count, faces, rules } = setupOf(term as Term & { type: "dice" }, numberAt(term, values));
    if (count > MAX_DICE) throw tooManyDice(MAX_DICE, term.span);
    if (!rules.unique) return this.#staged(key, dicePlan(faces, count), rules.stages);
    const die = fairDie(faces, this.#budget);
    const source: Shape = { is: "different", values: [...die.weights.keys()] as number[], count };
    const even = die.weights.size === faces.sides && !rerolled;
    if (even)
      return this.shapes.numberOf(key, () => ({
        is: "join",
        parts: [source],
        stages: rules.stages as ReadingStage[],
      }));
    return this.#eachHand(key, faces, count, (own, plan) => this.#staged(own, plan, rules.stages));
  }

  /** Dice that all differ and may yet be rerolled are taken hand by hand. */
  #eachHand(key: string, faces: Faces, count: number, given: (key: string, plan: Plan) => Open): Open {
    const hands = differentHands(
      fairDie(faces, this.#budget),
      count,
      (values) => this.known(values),
      (hand) => this.#valuesOf(hand),
      this.#budget,
    );
    return conditioned(
      [hands],
      ([hand]) => {
        // A die that is bounded to one value shows it, and still has its faces.
        const showing = (value: Exact): Plan =>
          dicePlan(faces, 1, [{ type: "bound", low: value as number, high: value as number }]);
        return given(
          `${key} ${hand}`,
          count === 0 ? dicePlan(faces, 0) : joinedPlan(this.#valuesOf(hand).map(showing)),
        );
      },
      this.#budget,
    );
  }

  #valuesOf(hand: unknown): readonly Exact[] {
    return (this.shapes.get(hand) as Shape & { is: "known" }).values;
  }

  /** The stages after the last reroll or explosion only read the dice, which a walk can do as it goes. */
  #staged(key: string, plan: Plan, stages: readonly Stage[]): number {
    let rolling = stages.findLastIndex(({ type }) => type === "chain") + 1;
    // A walk is quicker where the dice come to it in order, so a bound goes with the roll where that is simple.
    if (stages.slice(0, rolling).every((stage) => stage.type !== "keep" && !addsDice(stage)))
      while (stages[rolling]?.type === "bound") rolling++;
    const source: Shape = { is: "dice", plan: { ...plan, stages: stages.slice(0, rolling) } };
    const reading = stages.slice(rolling) as ReadingStage[];
    return this.shapes.numberOf(key, () =>
      reading.length === 0 ? source : { is: "join", parts: [source], stages: reading },
    );
  }

  #join(key: string, join: Expression, term: Term, values: readonly Exact[], parts: readonly Shape[]): Open {
    const { stages } = rulesOf(term, numberAt(term, values));
    // Dice that are rolled here can stand nowhere else, so they are one source.
    const own = join.parts
      .slice(-parts.length)
      .every(({ does }) => does.op === "dice" || does.op === "subtotal");
    if (
      stages.some(({ type }) => type === "chain") ||
      (own && parts.length > 1 && parts.every(({ is }) => is === "dice"))
    ) {
      const plans = parts.map((part) => planOf(part, this.#budget) as Plan);
      return this.#staged(key, joinedPlan(plans), stages);
    }
    const reading = stages as ReadingStage[];
    if (!parts.every((part) => part.is === "known"))
      return this.shapes.numberOf(key, () => ({ is: "join", parts, stages: reading }));
    const size = parts.reduce((sum, part) => sum + part.values.length, 0);
    if (size > MAX_DICE) throw tooManyDice(MAX_DICE, term.span);
    this.#budget.step(size * (1 + stages.length));
    return this.known(reading.reduce(afterStage, highestFirst(parts.flatMap((part) => part.values))));
  }

  #question(
    { measure, term }: Built<"question">,
    values: readonly Exact[],
    shapes: readonly Shape[],
  ): Question {
    const [pool, other] = shapes as [Shape, Shape];
    switch (measure) {
      case "hand":
        return { is: "hand", pool };
      case "beats":
        return { is: "beats", pool, other };
      case "sum":
        return { is: "total", pool, worth: (value) => value, scoring: NO_SCORING };
      case "size":
        return { is: "total", pool, worth: () => 1 };
      case "symbols": {
        const [success, failure] = values.slice(0, -1).map((word) => this.#words[word as number]);
        const worth = (word: string): number =>
          success === undefined ? symbolsIn(word).length : symbolScore(word, success, failure);
        const scores = new Map<Exact, number>();
        return {
          is: "total",
          pool,
          worth: (face) =>
            scores.get(face) ??
            (scores.set(face, worth(this.#words[face as number] as string)).get(face) as number),
        };
      }
      case "count": {
        const scoring = rulesOf(term as Term, numberAt(term as Term, values));
        const { success, failure } = scoring;
        return {
          is: "total",
          pool,
          scoring,
          worth: (value) =>
            Number(success && meets(value, success)) - Number(failure ? meets(value, failure) : 0),
        };
      }
    }
  }
}
