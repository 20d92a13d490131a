// The odds of the answers to some questions about the same dice.
import type { Exact } from "../../core/exact.js";
import { MAX_DICE, tooManyDice } from "../../core/limits.js";
import type { Budget } from "../distribution/budget.js";
import { type Distribution, Mixture, mapped, Tally } from "../distribution/distribution.js";
import { choose, times } from "../distribution/weights.js";
import { casesOf } from "../pool/cases.js";
import { diceIn, dieOf, joinedPlan, type Plan, type Setting, subtotalsPlan } from "../pool/plan.js";
import { type LikeDice, NO_DICE, type Pool, ranksIn } from "../pool/pools.js";
import { termOdds } from "../pool/term.js";
import type { Answer } from "./fold.js";
import { Folds } from "./folds.js";
import { knownPlan, planOf, type Question, type Shape, type Source, sourcesOf } from "./shape.js";
import { type Group, type Rank, walk } from "./walk.js";

export const NO_SCORING = { success: undefined, failure: undefined } as const;

/** `numberOf` turns a list of answers into a value of the distribution. */
export function answerOdds(
  questions: readonly Question[],
  numberOf: (answers: Answer[]) => Exact,
  setting: Setting,
): Distribution {
  const [only, other] = questions;
  return (only && !other && asOneTerm(only, setting)) || byWalk(questions, numberOf, setting);
}

/** One total of dice that are each read once: the methods for a single term are quicker than a walk. */
function asOneTerm(question: Question, setting: Setting): Distribution | undefined {
  const plan = question.is === "total" ? planOf(question.pool, setting.budget) : undefined;
  if (!plan || question.is !== "total") return undefined;
  if (diceIn(plan) > MAX_DICE) throw tooManyDice(MAX_DICE, setting.span);
  if (question.scoring) return termOdds(plan, { ...setting, scoring: question.scoring });
  const valued = withWorth(plan, question.worth, setting);
  return valued && termOdds(valued, setting);
}

/** Dice with no stage, as dice whose faces are what they are worth. */
function withWorth(plan: Plan, worth: (value: Exact) => Exact, setting: Setting): Plan | undefined {
  if (plan.stages.length > 0) return undefined;
  if (!("parts" in plan))
    return subtotalsPlan(mapped(dieOf(plan, setting), worth, setting.budget), plan.count);
  const parts = plan.parts.map((part) => withWorth(part, worth, setting));
  return parts.every((part) => part !== undefined) ? joinedPlan(parts) : undefined;
}

function byWalk(
  questions: readonly Question[],
  numberOf: (answers: Answer[]) => Exact,
  setting: Setting,
): Distribution {
  const { budget } = setting;
  const sources = sourcesOf(questions);
  const cases = sources.map((source) =>
    casesOfSource(source, { ...setting, slack: setting.slack / sources.length }),
  );
  const most = sources.map((source) => mostToldApart(questions, source, budget));
  const classes = questions.every(
    (question) => question.is === "total" && treatsDiceAlone(question.pool, budget),
  );
  const all = new Mixture(budget);

  function add(chosen: readonly Pool[]): void {
    const groups = chosen.flatMap((pool, source) =>
      pool.groups.map(
        ({ die, count }): Group => ({
          source,
          count,
          mass: die.mass,
          different: sources[source]?.is === "different",
        }),
      ),
    );
    const sizeOf = (source: number): number =>
      (chosen[source] as Pool).groups.reduce((size, { count }) => size + count, 0);
    const folds = new Folds(
      questions,
      new Map(sources.map((source, place) => [source, { place, size: sizeOf(place) }])),
      budget,
    );
    const ranks = ranksIn({ ...NO_DICE, groups: chosen.flatMap((pool) => pool.groups) }, true, budget);
    const tally = new Tally();
    for (const [state, weight] of walk(
      groups,
      classes ? merged(ranks, groups, folds, sources.length) : ranks,
      folds,
      most,
      budget,
    )) {
      budget.addCase();
      tally.add(numberOf(folds.answers(state)), weight);
    }
    const product = (part: "weight" | "denominator"): bigint =>
      chosen.reduce((so, pool) => times(so, pool[part], budget), 1n);
    all.add(tally.over(1n), product("weight"), product("denominator"));
  }

  budget.step(cases.reduce((count, { length }) => count * length, sources.length));
  for (const chosen of cases.reduce(
    (so: Pool[][], pools) => so.flatMap((some) => pools.map((pool) => [...some, pool])),
    [[]],
  ))
    add(chosen);
  return all.total();
}

function casesOfSource(source: Source, setting: Setting): Pool[] {
  const { budget, span } = setting;
  if (source.is === "known") return casesOf(knownPlan(source.values, budget), setting);
  const count = source.is === "dice" ? diceIn(source.plan) : source.count;
  if (count > MAX_DICE) throw tooManyDice(MAX_DICE, span);
  if (source.is === "dice") return casesOf(source.plan, setting);
  budget.store(source.values.length, 1);
  const die = { weights: new Map(source.values.map((value) => [value, 1n])), denominator: 1n };
  const [{ groups }] = casesOf(subtotalsPlan(die), setting) as [Pool];
  return [
    {
      groups: [{ ...(groups[0] as LikeDice), count }],
      weight: 1n,
      denominator: choose(source.values.length, count, budget),
    },
  ];
}

function treatsDiceAlone(shape: Shape, budget: Budget): boolean {
  budget.step();
  if (shape.is !== "join") return shape.is !== "function";
  return (
    shape.stages.every(({ type }) => type !== "keep") &&
    shape.parts.every((part) => treatsDiceAlone(part, budget))
  );
}

/** Where every question adds up single dice, values that are worth the same to all of them are one. */
function merged(ranks: readonly Rank[], groups: readonly Group[], folds: Folds, sources: number): Rank[] {
  const classes = new Map<string, { value: Exact; weights: Map<number, bigint> }>();
  for (const { value, shownBy } of ranks) {
    const one = (source: number): number[] => Array<number>(sources).fill(0).with(source, 1);
    const key = [...new Set(shownBy.map(([place]) => (groups[place] as Group).source))]
      .map((source) => `${source}:${folds.through({ value, shown: one(source) })(0)}`)
      .join();
    const { weights } =
      classes.get(key) ??
      (classes.set(key, { value, weights: new Map() }).get(key) as { weights: Map<number, bigint> });
    for (const [place, weight] of shownBy) weights.set(place, (weights.get(place) ?? 0n) + weight);
  }
  return [...classes.values()].map(({ value, weights }) => ({ value, shownBy: [...weights] }));
}

/** 1 where the questions ask only whether a source shows a value, as `runs` does. */
function mostToldApart(questions: readonly Question[], source: Source, budget: Budget): number {
  function counts(shape: Shape, told: boolean): boolean {
    budget.step();
    if (!("parts" in shape)) return told && shape === source;
    if (shape.is === "join") return shape.parts.some((part) => counts(part, told || shape.stages.length > 0));
    const once = (place: number): boolean =>
      shape.name === "runs" || shape.name === "unique" || (shape.name === "without" && place === 1);
    return shape.parts.some((part, place) => counts(part, !once(place)));
  }
  return questions.some(
    (each) => counts(each.pool, true) || (each.is === "beats" && counts(each.other, true)),
  )
    ? Infinity
    : 1;
}
