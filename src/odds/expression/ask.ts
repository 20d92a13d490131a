// All that a rule wants of a pool is a question, such as its sum, how many 6s it has, or the hand that it shows.
import type { Exact } from "../../core/exact.js";
import { ratio } from "../../core/fraction.js";
import { type Distribution, massOf, NEVER, Tally } from "../distribution/distribution.js";
import { answerOdds, numberOdds, oddsOverCounts } from "../hand/answers.js";
import { type Answer, knownAnswer, type Question } from "../hand/question.js";
import type { Known, Pool, Setting } from "../pool/pool.js";
import type { Edges } from "./arithmetic.js";
import { changedOnce } from "./basic.js";
import { conditioned, conditionedOnAll, isOdds, type Open } from "./conditioned.js";
import type { Evaluation, Row } from "./expression.js";
import { type Change, type Dice, Expression, type Own, type Scalar } from "./expression.js";
import { isCertain, LikeDice, type Numbers, parted } from "./pools.js";

// However rare a case is, most of its odds are kept.
const MOST_SLACK = 1e-4;

export type Asking = (numbers: Numbers, pools: readonly Pool[]) => Question;

/** Gives a total, or a hand. */
export class Ask<Value> extends Expression<Value> {
  readonly numbers: readonly Scalar[];
  readonly pools: readonly Dice[];
  readonly asking: Asking;
  /** Where the answer is only compared with these. */
  readonly edges: Edges;

  constructor(own: Own, numbers: readonly Scalar[], pools: readonly Dice[], asking: Asking, edges?: Edges) {
    super(own, [...numbers, ...pools]);
    this.numbers = numbers;
    this.pools = pools;
    this.asking = asking;
    this.edges = edges;
  }

  with(change: Change): Ask<Value> {
    const { own, numbers, pools, asking, edges } = this;
    return new Ask(own, changedOnce(numbers, change), changedOnce(pools, change), asking, edges);
  }

  question(values: readonly unknown[]): Question {
    return this.asking(...parted(values, this.numbers.length));
  }

  workOut(run: Evaluation): Open<Value> {
    return ((this.rolls && this.#overCounts(run)) || forEachCase(this, run)) as Open<Value>;
  }

  answer(values: Row, run: Evaluation, setting: Setting): Open<unknown> {
    const question = this.question(values);
    if (question.is === "hand") return this.#hands(question.pool, run, setting);
    const known = knownAnswer(question, run.budget);
    if (known !== undefined) return known;
    run.budget.addCase(20);
    return numberOdds(question, { ...setting, edges: this.edges });
  }

  /** New dice that join some that are held are rolled alone, once for all that may be held. */
  #hands(pool: Pool, run: Evaluation, setting: Setting): Open<Known> {
    const handsOf = (some: Pool): Open<Known> =>
      answered([{ is: "hand", pool: some }], ([hand]) => hand as Known, run, setting);
    const parts = pool.is === "joined" && pool.stages.length === 0 ? pool.parts : [];
    const [rolled, other] = parts.filter(({ is }) => is !== "known");
    if (!rolled || other) return handsOf(pool);
    const held = parts.flatMap((part) => (part.is === "known" ? part.items : []));
    const hands = run.once(this, [`cut at ${setting.slack}`, rolled], () => handsOf(rolled));
    return conditioned(hands, ({ items }) => run.hand(held.concat(items)), run.budget);
  }

  /** One total of like dice whose count alone is rolled has a method of its own. */
  #overCounts(run: Evaluation): Distribution | undefined {
    const [pool, other] = this.pools;
    if (other || !(pool instanceof LikeDice) || !pool.isOnlyCountOpen || !this.numbers.every(isCertain))
      return undefined;
    const counts = run.odds(pool.count);
    if (!isOdds(counts)) return undefined;
    const numbers = this.numbers.map((number) => run.certain(number));
    const questionFor = (count: Exact): Question =>
      this.asking(numbers, [pool.withCount(count, run) as Pool]);
    return oddsOverCounts(counts, questionFor, run.setting(this.own.span));
  }
}

/** A question that was asked before, and the name of its answer. */
export interface Fact {
  readonly ask: Ask<unknown>;
  readonly answer: Expression;
}

/**
 * Several questions about the same dice, in one walk. Gives a row of answers, or the only one. Where one hangs
 * on an earlier answer, as in `p count=(p kh1)`, the earlier questions are asked again beside it, and only the
 * rolls that agree with their answers count.
 */
export class AskTogether extends Expression {
  readonly #asks: readonly Ask<unknown>[];
  readonly #facts: readonly Fact[];
  readonly #all: readonly Ask<unknown>[];

  constructor(asks: readonly Ask<unknown>[], facts: readonly Fact[]) {
    const all = [...facts.map(({ ask }) => ask), ...asks];
    const { gives, span } = (asks[0] as Ask<unknown>).own;
    const signature = `together ${facts.length} ${all.map(({ own, parts }) => `${own.signature} ${parts.length}`)}`;
    const parts = [...all.flatMap(({ parts }) => parts), ...facts.map(({ answer }) => answer)];
    super({ signature, gives: asks.length === 1 ? gives : "record", span }, parts);
    this.#asks = asks;
    this.#facts = facts;
    this.#all = all;
  }

  get asksAgain(): boolean {
    return this.#facts.length > 0;
  }

  with(change: Change): AskTogether {
    return new AskTogether(
      this.#asks.map((ask) => ask.with(change)),
      this.#facts.map(({ ask, answer }) => ({ ask: ask.with(change), answer: change(answer, "once") })),
    );
  }

  workOut(run: Evaluation): Open<unknown> {
    if (this.#facts.length === 0) return forEachCase(this, run);
    const given = (all: Row): Open<unknown> => {
      const values = all.slice(0, -this.#facts.length);
      return run.once(this, values, () => this.#byFacts(values, run))(run.row(all.slice(values.length)));
    };
    return conditionedOnAll(
      this.parts.map((part) => run.odds(part)),
      given,
      run.budget,
    );
  }

  answer(values: Row, run: Evaluation, setting: Setting): Open<unknown> {
    return answered(this.#questions(values), (answers) => run.row(answers), run, setting);
  }

  #byFacts(values: Row, run: Evaluation): (facts: Row) => Open<unknown> {
    const known = this.#facts.length;
    const wanted = (answers: Row): unknown =>
      this.#asks.length === 1 ? answers[known] : run.row(answers.slice(known));
    const joint = this.answer(values, run, run.setting(this.own.span)) as Open<Row>;
    return isOdds(joint) ? conditionals(joint, known, wanted, run) : () => wanted(joint);
  }

  #questions(values: Row): Question[] {
    let end = 0;
    return this.#all.map((ask) => {
      end += ask.parts.length;
      return ask.question(values.slice(end - ask.parts.length, end));
    });
  }
}

/** Answers once for each mix of the parts' values. A rare mix can spare more of its own tail. */
function forEachCase(ask: Ask<unknown> | AskTogether, run: Evaluation): Open<unknown> {
  const given = (values: Row, weight: bigint, whole: bigint): Open<unknown> => {
    const rarity =
      weight === whole ? 0 : Math.max(Math.floor(-Math.log10(100 * ratio(weight, whole) || 1e-30)), 0);
    return run.once(ask, [rarity, ...values], () => {
      const slack = Math.min(run.slack * 10 ** rarity, MOST_SLACK);
      return ask.answer(values, run, { budget: run.budget, span: ask.own.span, slack });
    });
  };
  return conditionedOnAll(
    ask.parts.map((part) => run.odds(part)),
    given,
    run.budget,
  );
}

function answered<Value>(
  questions: readonly Question[],
  gather: (answers: Row) => Value,
  run: Evaluation,
  setting: Setting,
): Open<Value> {
  const value = (answer: Answer): unknown => (Array.isArray(answer) ? run.hand(answer) : answer);
  const known = questions.map((question) => knownAnswer(question, run.budget));
  if (known.every((answer) => answer !== undefined)) return gather(known.map(value));
  run.budget.addCase(20 * questions.length);
  return answerOdds(questions, (answers) => gather(answers.map(value)), setting);
}

/** The odds of the later answers, given the first `known`. What was omitted might agree with any of those. */
function conditionals(
  { weights, omitted }: Distribution<Row>,
  known: number,
  wanted: (answers: Row) => unknown,
  run: Evaluation,
): (facts: Row) => Distribution<unknown> {
  const tallies = new Map<Row, Tally<unknown>>();
  for (const [answers, weight] of weights) {
    const facts = run.row(answers.slice(0, known));
    if (!tallies.has(facts)) tallies.set(facts, new Tally());
    tallies.get(facts)?.add(wanted(answers), weight);
  }
  run.budget.store(weights.size, 1);
  const odds = new Map<Row, Distribution<unknown>>();
  for (const [facts, tally] of tallies)
    odds.set(facts, { weights: tally.weights, denominator: massOf(tally.over(1n)) + omitted, omitted });
  return (facts) => odds.get(facts) ?? { ...NEVER, omitted: 1n };
}
