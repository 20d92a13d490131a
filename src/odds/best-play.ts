// Best play, as a player or the roller asks for it.
import { DiceError } from "../core/errors.js";
import { add, type Exact, toFraction } from "../core/exact.js";
import { Fraction } from "../core/fraction.js";
import { type Formula, readingOf } from "../notation/formula.js";
import type { Reading } from "../notation/reading.js";
import { type Variables, withVariables } from "../notation/variables.js";
import { type Choice, type Held, heldOf, itemsHeld } from "../rules/choice.js";
import { numberIn, wordIn } from "../rules/items.js";
import { choicesIn } from "../tree/traverse.js";
import type { Budget } from "./distribution/budget.js";
import type { Gives, Row } from "./expression/expression.js";
import { Expressions } from "./expression/expressions.js";
import { Game } from "./game.js";
import type { ChoicePoint } from "./lowering/flow.js";
import { RuleLowering } from "./lowering/lower.js";
import type { Holder } from "./lowering/lowering.js";
import { linked, type Things, unlinked } from "./lowering/sources.js";
import { budgetFor, type OddsOptions, pointedAt } from "./odds.js";
import type { Known } from "./pool/pool.js";

export interface BestPlay {
  /** Of the aim. */
  readonly mean: Fraction;
  /** The index of the first option with the best mean. It can be handed to `roll` as it is. */
  choose(choice: Choice): number;
  /** Of the aim after each option, with best play from there on. */
  means(choice: Choice): readonly Fraction[];
  /** Each choice that best play can reach, with the index of its best option. A score that only adds up is left out. */
  strategy(): readonly { readonly choice: Choice; readonly option: number }[];
}

/** Solves a rule with choices and an aim. One that is too large is refused. */
export function bestPlay(formula: string | Formula, options?: OddsOptions): BestPlay {
  const reading = readingOf(formula, options);
  return bestPlayWithin(budgetFor(options?.effort), reading, options?.variables);
}

/** The budget has no limit afterwards. */
export function bestPlayWithin(budget: Budget, reading: Reading, variables: Variables | undefined): BestPlay {
  const ready = withVariables(reading, variables);
  const steps = choicesIn(reading.rule);
  const span = (steps[0] ?? reading.rule[0])?.span;
  if (steps.length === 0)
    throw new DiceError("INVALID", "This text has no choice to make. Use odds for its mean.", span);
  const game = pointedAt(
    () => span,
    () => new Game(new RuleLowering(new Expressions(budget), reading.rule, ready.variable), ready),
  );
  const points = steps.map(
    (step) => game.flow.blocks.find(({ choice }) => choice?.step === step)?.choice as ChoicePoint,
  );
  return playOf(game, points, budget);
}

function playOf(game: Game, points: readonly ChoicePoint[], budget: Budget): BestPlay {
  const { graph, means, aim } = game;
  // The game is solved, and looking things up in it must not run out however long it is played.
  budget.lift();

  function meanOf(state: Row, score: Exact = 0): Fraction {
    const ahead = (means.numeratorOf(state) as bigint) * (aim.end === "highest" ? 1n : -1n);
    const { numerator, denominator } = toFraction(score);
    return new Fraction(ahead * denominator + numerator * means.denominator, denominator * means.denominator);
  }

  function meansAfter(choice: Choice): Fraction[] {
    const states = statesAfter(choice);
    const banked = choice.names.find(({ name }) => name === game.score?.text);
    return states.map((state) => meanOf(state, banked && sumOf(banked)));
  }

  function statesAfter(choice: Choice): Row[] {
    const point = points[choice?.step];
    const isWhole = point && [choice.options, choice.names, choice.loops].every(Array.isArray);
    const states = isWhole ? choice.options.map((option) => stateAfter(game, point, choice, option)) : [];
    if (states.length > 0 && states.every((state) => graph.vertices.has(state))) return states;
    throw new DiceError(
      "INVALID",
      "This choice does not come from the game that was solved, with the same variables.",
    );
  }

  function strategy(): ReturnType<BestPlay["strategy"]> {
    const reached = new Set([graph.start]);
    for (const { is, next, best } of reached)
      for (const each of is === "choice" ? next.slice(best, best + 1) : next) reached.add(each);
    return [...reached]
      .filter(({ is }) => is === "choice")
      .map(({ state, best }) => ({ choice: choiceAt(game, points, state), option: best }));
  }

  return {
    mean: meanOf(graph.start.state),
    means: meansAfter,
    choose(choice) {
      const ranks = statesAfter(choice).map((state) => means.numeratorOf(state) as bigint);
      return ranks.reduce((best, rank, index) => (rank > (ranks[best] as bigint) ? index : best), 0);
    },
    strategy,
  };
}

function nameOf(holder: Holder): string | undefined {
  return "text" in holder && !("type" in holder) ? (holder.text as string) : undefined;
}

function sumOf(held: Held): Exact {
  return itemsHeld(held).reduce((sum: Exact, item) => add(sum, numberIn(item)), 0);
}

function stateAfter(game: Game, { step, after, loops }: ChoicePoint, choice: Choice, option: Held): Row {
  const { run } = game.at.make;

  function valueFor(held: Held, gives: Gives | undefined): unknown {
    const items = itemsHeld(held);
    if (gives === "word") return wordIn(items[0] ?? 0);
    return gives === "total" ? sumOf(held) : run.hand(items);
  }

  const values = (game.blocks[after.index]?.holders ?? []).map((holder) => {
    const gives = after.names.get(holder)?.own.gives;
    const held = holder === step.name ? option : choice.names.find(({ name }) => name === nameOf(holder));
    if (held) return valueFor(held, gives);
    const loop = choice.loops[(loops as readonly Holder[]).indexOf(holder)];
    if (gives === "total" || !loop) return loop?.left;
    return linked(loop.things?.map((thing) => run.hand(itemsHeld(thing))) ?? [], run);
  });
  return game.stateOf(after.index, values);
}

function choiceAt(game: Game, points: readonly ChoicePoint[], state: Row): Choice {
  const point = game.choiceAt(state) as ChoicePoint;
  const holders = game.blocks[state[0] as number]?.holders ?? [];
  const valueFor = (holder: Holder): unknown => state[holders.indexOf(holder) + 1];
  const held = (value: unknown): Held =>
    heldOf(
      typeof value === "object" && !(value instanceof Fraction)
        ? (value as Known).items
        : (value as Exact | string),
    );
  return {
    name: point.step.name.text,
    options: game.optionsAt(state).map(held),
    step: points.indexOf(point),
    names: holders.flatMap((holder) => {
      const name = nameOf(holder);
      return name === undefined || holder === game.score ? [] : [{ name, ...held(valueFor(holder)) }];
    }),
    loops: point.loops.map((loop) => {
      if (loop.rounds.is === "times") return { left: valueFor(loop) as number };
      const things = unlinked(valueFor(loop) as Things).map(held);
      return { left: things.length, things };
    }),
  };
}
