// The odds of the answers to some questions about the same dice.
import type { Exact } from "../../core/exact.js";
import { MAX_DICE, tooManyDice } from "../../core/limits.js";
import { survivors } from "../../rules/stages.js";
import { type Distribution, Mixture, mapped, Tally } from "../distribution/distribution.js";
import { choose, times } from "../distribution/weights.js";
import { casesOf } from "../pool/cases.js";
import {
  diceIn,
  dieOf,
  joinedPlan,
  type Leaf,
  type Plan,
  type Setting,
  subtotalsPlan,
} from "../pool/plan.js";
import { type LikeDice, NO_DICE, type Pool, ranksIn } from "../pool/pools.js";
import { withRanges } from "../pool/ranges.js";
import { termOdds } from "../pool/term.js";
import type { Answer } from "./fold.js";
import { foldsOf } from "./folds.js";
import { type Group, inTurns, mostToldApart, turnsOf } from "./ranks.js";
import {
  knownPlan,
  planOf,
  poolsOf,
  type Question,
  type Shape,
  type Source,
  shapesIn,
  type Total,
} from "./shape.js";
import { totalsTogether } from "./totals.js";
import { walk } from "./walk.js";

export const NO_SCORING = { success: undefined, failure: undefined } as const;

/** Turns a list of answers into a value of the distribution. It must not keep the list. */
type NumberOf = (answers: readonly Answer[]) => Exact;

/** `starts` is the first total of each range, where the rule cannot tell those of one range apart. */
export function answerOdds(
  questions: readonly Question[],
  numberOf: NumberOf,
  starts: readonly number[] | undefined,
  setting: Setting,
): Distribution {
  const only = questions.length === 1 ? questions[0] : undefined;
  const term = only?.is === "total" && asOneTerm(only, starts, setting);
  if (term) return term;
  const shapes = shapesIn(questions.flatMap(poolsOf));
  setting.budget.step(shapes.length);
  const sources = shapes.filter((shape): shape is Source => !("parts" in shape));
  for (const source of sources)
    if (source.is === "dice" && diceIn(source.plan) > MAX_DICE) throw tooManyDice(MAX_DICE, setting.span);
  const functions = shapes.some(({ is }) => is === "function");
  if (functions || !questions.every((question) => question.is === "total"))
    return byWalk(questions, sources, functions, numberOf, setting);
  const ranged = withRangesOfAll(questions, setting);
  return (
    (!shapes.some(keeps) && totalsTogether(questions, sources, numberOf, ranged)) ||
    byWalk(questions, sources, functions, numberOf, ranged)
  );
}

function keeps(shape: Shape): boolean {
  return shape.is === "join" && shape.stages.some(({ type }) => type === "keep");
}

/** One total of dice that are each read once: the methods for a single term are quicker than a walk. */
function asOneTerm(
  { pool, scoring, worth }: Total,
  starts: readonly number[] | undefined,
  setting: Setting,
): Distribution | undefined {
  const plan = planOf(pool, setting.budget);
  if (!plan) return undefined;
  if (diceIn(plan) > MAX_DICE) throw tooManyDice(MAX_DICE, setting.span);
  if (starts && scoring === NO_SCORING && showsOneFace(plan)) {
    const die = dieOf(plan, { ...setting, rangeStarts: starts });
    return termOdds(subtotalsPlan(die, plan.count, plan.stages), setting);
  }
  if (scoring) return termOdds(plan, { ...setting, scoring });
  const valued = withWorth(plan, worth, setting);
  return valued && termOdds(valued, setting);
}

function showsOneFace(plan: Plan): plan is Leaf {
  const left = plan.stages.reduce(
    (count, stage) => (stage.type === "keep" ? survivors(stage, count) : Number.NaN),
    diceIn(plan),
  );
  return !("parts" in plan) && left === 1;
}

/** Dice with no stage, as dice whose faces are what they are worth. */
function withWorth(plan: Plan, worth: (value: Exact) => Exact, setting: Setting): Plan | undefined {
  if (plan.stages.length > 0) return undefined;
  if (!("parts" in plan))
    return subtotalsPlan(mapped(dieOf(plan, setting), worth, setting.budget), plan.count);
  const parts = plan.parts.map((part) => withWorth(part, worth, setting));
  return parts.every((part) => part !== undefined) ? joinedPlan(parts) : undefined;
}

/** Where no question is a sum, faces that none of them tells apart are alike. */
function withRangesOfAll(questions: readonly Total[], setting: Setting): Setting {
  const starts = new Set<number>();
  for (const { pool, scoring = { success: "highest" as const, failure: undefined } } of questions) {
    const plan = planOf(pool, setting.budget);
    const own = plan && withRanges(plan, { ...setting, scoring }).rangeStarts;
    if (!own) return setting;
    for (const start of own) starts.add(start);
  }
  return { ...setting, rangeStarts: [...starts].sort((a, b) => a - b) };
}

function byWalk(
  questions: readonly Question[],
  sources: readonly Source[],
  functions: boolean,
  numberOf: NumberOf,
  setting: Setting,
): Distribution {
  const { budget } = setting;
  const cases = sources.map((source) =>
    casesOfSource(source, { ...setting, slack: setting.slack / sources.length }),
  );
  const most = sources.map((source) => mostToldApart(questions, source, budget));
  const turns = functions ? undefined : turnsOf(questions, sources);
  const all = new Mixture(budget);

  function add(chosen: readonly Pool[]): void {
    const groups = chosen.flatMap((pool, source) =>
      pool.groups.map(
        ({ die, count }): Group => ({
          source,
          count,
          mass: die.mass,
          kind:
            sources[source]?.is === "different"
              ? "different"
              : most[source] === 1 && pool.groups.length === 1 && die.mass === BigInt(die.weights.size)
                ? "seen"
                : "independent",
        }),
      ),
    );
    budget.step(200 + 150 * groups.length);
    const sizeOf = (source: number): number =>
      (chosen[source] as Pool).groups.reduce((size, { count }) => size + count, 0);
    const folds = foldsOf(
      questions,
      new Map(sources.map((source, place) => [source, { place, size: sizeOf(place) }])),
      budget,
    );
    const ranks = ranksIn({ ...NO_DICE, groups: chosen.flatMap((pool) => pool.groups) }, true, budget);
    const tally = new Tally();
    walk(groups, turns ? inTurns(ranks, groups, turns) : ranks, folds, most, budget).forEach(
      (weight, state) => {
        budget.addCase();
        tally.add(numberOf(folds.answers(state)), weight);
      },
    );
    const product = (part: "weight" | "denominator"): bigint =>
      chosen.reduce((so, pool) => times(so, pool[part], budget), 1n);
    all.add(tally.over(1n), product("weight"), product("denominator"));
  }

  const count = cases.reduce((so, { length }) => so * length, 1);
  budget.step(count * sources.length);
  for (let number = 0; number < count; number++) {
    let rest = number;
    add(
      cases.map((pools) => {
        const place = rest % pools.length;
        rest = (rest - place) / pools.length;
        return pools[place] as Pool;
      }),
    );
  }
  return all.total();
}

function casesOfSource(source: Source, setting: Setting): Pool[] {
  const { budget } = setting;
  if (source.is === "known") return casesOf(knownPlan(source.values, budget), setting);
  if (source.is === "dice") return casesOf(source.plan, setting);
  const { values, count } = source;
  budget.store(values.length, 1);
  const die = { weights: new Map(values.map((value) => [value, 1n])), denominator: 1n };
  const [{ groups }] = casesOf(subtotalsPlan(die), setting) as [Pool];
  return [
    {
      groups: [{ ...(groups[0] as LikeDice), count }],
      weight: 1n,
      denominator: choose(values.length, count, budget),
    },
  ];
}
