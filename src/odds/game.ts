// A rule with choices, solved. Its states hold only what the aim can still hang on. Under best play it is then a
// loop like any other, whose states may hold more for the sake of its results.
import { DiceError } from "../core/errors.js";
import { type Exact, negate, toFraction } from "../core/exact.js";
import type { Fraction } from "../core/fraction.js";
import type { Ready } from "../notation/variables.js";
import type { Aim, Name, Result, Rule } from "../tree/nodes.js";
import { choicesIn, namesSetIn } from "../tree/traverse.js";
import type { Type } from "../tree/types.js";
import { FIRST_SLACK } from "./cut.js";
import { Applied, Let } from "./expression/basic.js";
import { withEdges } from "./expression/edges.js";
import type { Expression } from "./expression/expression.js";
import { fill, type Row, valuesIn } from "./expression/expression.js";
import { Loop, processOf } from "./expression/loop.js";
import { asResult } from "./lowering/conversions.js";
import { type ChoicePoint, Flow } from "./lowering/flow.js";
import type { Lowering } from "./lowering/lowering.js";
import { runningTotals } from "./lowering/rounds.js";
import { unlinked } from "./lowering/sources.js";
import { type LiveBlock, statesOf } from "./lowering/states.js";
import type { Known } from "./pool/pool.js";
import { BestMeans } from "./solver/best-means.js";
import { type Component, Graph, type Moves, type Process } from "./solver/graph.js";

export class Game {
  readonly at: Lowering;
  readonly aim: Aim;
  readonly flow: Flow;
  readonly blocks: readonly LiveBlock[];
  readonly graph: Graph<Row>;
  /** Where the aim is low, these are the means of its negative. */
  readonly means: BestMeans<Row>;
  /**
   * A name that is only added to, and added into the aim. It is banked as it is won, and held as 0, so positions that
   * differ only in it are one state.
   */
  readonly score: Name | undefined;

  constructor(at: Lowering, { reading: { rule }, types }: Ready) {
    const { make } = at;
    const aim = rule.find((step) => step.type === "aim");
    const span = (choicesIn(rule)[0] ?? rule[0])?.span ?? { start: 0, end: 0 };
    if (!aim)
      throw new DiceError(
        "INVALID",
        'Best play needs an aim. Add a step such as "aim high total" after the choices.',
        span,
      );
    const results = rule.filter((step) => step.type === "result");
    const result = (step: Result): Expression =>
      at.within("often", span, () =>
        asResult(make, at.value(step.value), types[results.indexOf(step)] as Type),
      );
    this.at = at;
    this.aim = aim;
    this.flow = new Flow(at, { rule, span, result }, namesSetIn(rule));
    const states = statesOf(make, this.flow, [aim], ({ options, allowed }) => [
      ...options.free,
      ...allowed.free,
    ]);
    const sharpened = (next: Expression<Row>): Expression<Row> =>
      at.hasLargeDie ? withEdges(make, next) : next;
    this.blocks = states.blocks.map((block) => ({ ...block, next: sharpened(block.next) }));
    make.run.cutAt(FIRST_SLACK);
    const process = processOf(sharpened(states.start), this.blocks, make.run, span);
    const score = this.#scoreIn(rule);
    const banking = score && this.#graphOf(process, score);
    const canBank = banking && !banking.components()?.some(gainsAgain);
    this.score = canBank ? score : undefined;
    this.graph = canBank ? banking : this.#graphOf(process, undefined);
    this.means = new BestMeans(this.graph, ([, value]) => this.#worthOf(value));
  }

  /** A state of the graph, from the values of a block's names. */
  stateOf(block: number, values: Row): Row {
    const holders = this.blocks[block]?.holders ?? [];
    return this.at.make.run.row([
      block,
      ...values.map((value, index) => (holders[index] === this.score ? 0 : value)),
    ]);
  }

  choiceAt(state: Row): ChoicePoint | undefined {
    return this.flow.blocks[state[0] as number]?.choice;
  }

  /** What the player may pick at a choice, whose names it leaves with their values. */
  optionsAt(state: Row): Known[] {
    const { options, picked, allowed } = this.choiceAt(state) as ChoicePoint;
    const { run } = this.at.make;
    fill(this.#blockOf(state).slots, state, 1);
    const others = valuesIn(allowed.free.filter((slot) => slot !== picked.slot));
    const verdicts = run.once(picked, others, () => new Map<Known, boolean>());
    const all = unlinked(run.certain(options));
    run.budget.step(all.length / 2);
    return all.filter((option) => {
      let verdict = verdicts.get(option);
      if (verdict === undefined) {
        picked.slot.value = option;
        verdict = run.certain(allowed) !== 0;
        run.budget.holdValues(1 / 3, 0);
        verdicts.set(option, verdict);
      }
      return verdict;
    });
  }

  /** Gives the value of one result, or a row for several. */
  underBestPlay(results: readonly Result[]): Expression {
    const { make } = this.at;
    const { flow } = this;
    const { start, blocks } = statesOf(make, flow, results, (_, index) => this.blocks[index]?.slots ?? []);
    const played = blocks.map((block, index) => {
      const { choice, names } = flow.blocks[index] ?? {};
      if (!choice) return block;
      const seen = this.blocks[index]?.holders.map((holder) => names?.get(holder) as Expression) ?? [];
      const own = { signature: `best play ${index}`, gives: choice.picked.own.gives, span: choice.step.span };
      const best = new Applied(own, seen, (values) => {
        const vertex = this.graph.vertices.get(this.stateOf(index, values));
        // A choice that reads no name is worked out at once, even on a branch that is never taken.
        if (!vertex) throw new DiceError("INVALID", "This choice never comes up.", choice.step.span);
        // The names keep their own values, as the rest of the block reads them.
        return this.optionsAt([index, ...values])[vertex.best];
      });
      return { ...block, next: make.of(new Let([choice.picked.slot], make.of(best), block.next)) };
    });
    return make.of(new Loop(start, played, "record", flow.span));
  }

  #scoreIn(rule: Rule): Name | undefined {
    const steps = rule.filter((step) => step.type !== "result");
    const isTotal = (name: Name): boolean =>
      this.flow.blocks.every(({ names }) => (names.get(name)?.own.gives ?? "total") === "total");
    const own = steps.flatMap((step) => (step.type === "let" ? [step.name] : []));
    return [...runningTotals(steps, own)].find((name) => namesSetIn(steps).includes(name) && isTotal(name));
  }

  #worthOf(value: unknown): Fraction {
    return toFraction(this.aim.end === "highest" ? (value as Exact) : negate(value as Exact));
  }

  #graphOf(process: Process<Row>, score: Name | undefined): Graph<Row> {
    const { run, budget } = this.at.make;
    const indexes = this.blocks.map(({ holders }) => (score ? 1 + holders.indexOf(score) : 0));
    const movesFrom = (state: Row): Moves<Row> => {
      const index = indexes[state[0] as number];
      if (index && state[index] !== 0)
        return { is: "gain", gain: this.#worthOf(state[index]), state: run.row(state.with(index, 0)) };
      return this.choiceAt(state) ? this.#choose(state) : process.movesFrom(state);
    };
    return new Graph({ ...process, movesFrom }, budget);
  }

  #blockOf(state: Row): LiveBlock {
    return this.blocks[state[0] as number] as LiveBlock;
  }

  #choose(state: Row): Moves<Row> {
    const { step, picked } = this.choiceAt(state) as ChoicePoint;
    const options = this.optionsAt(state).map((option) => {
      picked.slot.value = option;
      return this.at.make.run.certain(this.#blockOf(state).next);
    });
    if (options.length > 0) return { is: "choice", options };
    throw new DiceError("INVALID", "This choice can be left with no option.", step.span);
  }
}

/** A score that can be won over and over must stay in the states, which then have no end unless its gains cancel. */
function gainsAgain(component: Component<Row>): boolean {
  return component.length > 1 && component.some(({ gain }) => gain);
}
