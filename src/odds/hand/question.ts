// All that a rule wants of its pools is the answers to some questions.
import { add, type Exact } from "../../core/exact.js";
import { scoreOf } from "../../rules/faces.js";
import { FUNCTIONS } from "../../rules/functions/index.js";
import { type Item, numberIn, symbolsIn, wordIn } from "../../rules/items.js";
import type { Rules } from "../../rules/stages.js";
import type { HandFunctionName } from "../../tree/nodes.js";
import type { Budget } from "../distribution/budget.js";
import { isDieStage, type Pool } from "../pool/pool.js";

export type Question =
  /** "symbols" is how many there are, and "hand" is the items themselves. */
  | { readonly is: "sum" | "size" | "symbols" | "hand"; readonly pool: Pool }
  | { readonly is: "count"; readonly pool: Pool; readonly rules: Pick<Rules, "success" | "failure"> }
  /** Any function that gives a number. */
  | { readonly is: "function"; readonly name: HandFunctionName; readonly pools: readonly Pool[] };

/** A number, or a hand from its highest item. */
export type Answer = Exact | readonly Item[];

/** A question that adds something up over the items: their `score`, or else their numbers. */
export interface Total {
  readonly pool: Pool;
  readonly score: ((item: Item) => Exact) | undefined;
}

export function poolsOf(question: Question): readonly Pool[] {
  return question.is === "function" ? question.pools : [question.pool];
}

export function withPools(question: Question, change: (pool: Pool) => Pool): Question {
  return question.is === "function"
    ? { ...question, pools: question.pools.map(change) }
    : { ...question, pool: change(question.pool) };
}

export function totalOf(question: Question): Total | undefined {
  const [pool] = poolsOf(question);
  if (!pool) return undefined;
  switch (question.is) {
    case "sum":
      return { pool, score: undefined };
    case "size":
      return { pool, score: () => 1 };
    case "symbols":
      return { pool, score: (item) => symbolsIn(wordIn(item)).length };
    case "count":
      return { pool, score: (item) => scoreOf(item, question.rules) };
    case "function": {
      const row = FUNCTIONS[question.name];
      return row.gives === "number" && row.additive
        ? { pool, score: (item) => row.apply([item], []) }
        : undefined;
    }
    case "hand":
      return undefined;
  }
}

/** False where the questions ask only which values a source shows, as `runs` does, and not how many times. */
export function copiesMatter(questions: readonly Question[], source: Pool, budget: Budget): boolean {
  const inArguments = (name: HandFunctionName, pools: readonly Pool[]): boolean =>
    pools.some((pool, index) => within(pool, !FUNCTIONS[name].ignoresCopiesIn?.includes(index)));
  function within(pool: Pool, counted: boolean): boolean {
    budget.step();
    if (pool.is === "function") return inArguments(pool.name, pool.parts);
    if (pool.is === "each") return within(pool.from, pool.takes !== "runs");
    if (pool.is !== "joined") return counted && pool === source;
    return pool.parts.some((part) => within(part, counted || !pool.stages.every(isDieStage)));
  }
  return questions.some((each) =>
    each.is === "function" ? inArguments(each.name, each.pools) : within(each.pool, true),
  );
}

/** The answer, if all the items are known. */
export function knownAnswer(question: Question, budget: Budget): Answer | undefined {
  const pools = poolsOf(question);
  if (!pools.every((pool) => pool.is === "known")) return undefined;
  const [first = [], second = []] = pools.map(({ items }) => items);
  budget.step(first.length + second.length);
  if (question.is === "hand") return first;
  if (question.is === "function") return FUNCTIONS[question.name].apply(first, second);
  const score = totalOf(question)?.score ?? numberIn;
  return first.reduce((sum: Exact, item) => add(sum, score(item)), 0);
}
