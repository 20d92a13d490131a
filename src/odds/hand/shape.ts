// A pool whose numbers are all known, but not its dice: what a question is asked of.
import type { Exact } from "../../core/exact.js";
import { matchingSets } from "../../rules/functions/hand.js";
import type { Chain, Rules, Stage } from "../../rules/stages.js";
import type { HandFunctionName } from "../../tree/nodes.js";
import type { Budget } from "../distribution/budget.js";
import { certain } from "../distribution/distribution.js";
import { joinedPlan, type Plan, subtotalsPlan } from "../pool/plan.js";

/** A stage that only reads the dice. */
export type ReadingStage = Exclude<Stage, Chain>;

/** Dice that are independent of all others. One that stands in two places is the same roll in both. */
export type Source =
  | { readonly is: "known"; readonly values: readonly Exact[] }
  | { readonly is: "dice"; readonly plan: Plan }
  /** So many of these values, all different, with each choice as likely. */
  | { readonly is: "different"; readonly values: readonly number[]; readonly count: number };

export type Shape =
  | Source
  | { readonly is: "join"; readonly parts: readonly Shape[]; readonly stages: readonly ReadingStage[] }
  | { readonly is: "function"; readonly name: HandFunctionName; readonly parts: readonly Shape[] };

/** What each die is `worth`, added up. `scoring` says the same, where the methods for one term know how. */
export interface Total {
  readonly is: "total";
  readonly pool: Shape;
  readonly worth: (value: Exact) => Exact;
  readonly scoring?: Pick<Rules, "success" | "failure">;
}

export type Question =
  | Total
  | { readonly is: "hand"; readonly pool: Shape }
  | { readonly is: "beats"; readonly pool: Shape; readonly other: Shape };

/** The same dice as one term, if they can be: with no function, and no roll that is read twice. */
export function planOf(whole: Shape, budget: Budget): Plan | undefined {
  const seen = new Set<Shape>();
  function plan(shape: Shape): Plan | undefined {
    budget.step();
    if (shape.is === "known") return knownPlan(shape.values, budget);
    if (seen.has(shape) || shape.is === "function" || shape.is === "different") return undefined;
    seen.add(shape);
    if (shape.is === "dice") return shape.plan;
    const parts = shape.parts.map(plan);
    if (!parts.every((part) => part !== undefined)) return undefined;
    const [only, other] = parts;
    return only && !other
      ? { ...only, stages: [...only.stages, ...shape.stages] }
      : joinedPlan(parts, shape.stages);
  }
  return plan(whole);
}

export function knownPlan(values: readonly Exact[], budget: Budget): Plan {
  budget.addCase(values.length);
  const parts = matchingSets(values).map(({ value, size }) => subtotalsPlan(certain(value), size));
  return parts.length > 1 ? joinedPlan(parts) : (parts[0] ?? subtotalsPlan(certain(0), 0));
}

export function poolsOf(question: Question): Shape[] {
  return question.is === "beats" ? [question.pool, question.other] : [question.pool];
}

/** Some pools and all that they are made of, each once. */
export function shapesIn(pools: readonly Shape[]): Shape[] {
  const shapes = new Set(pools);
  for (const shape of shapes) if ("parts" in shape) for (const part of shape.parts) shapes.add(part);
  return [...shapes];
}

export function sourcesIn(pools: readonly Shape[]): Source[] {
  return shapesIn(pools).filter((shape): shape is Source => !("parts" in shape));
}
