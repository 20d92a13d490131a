// A term whose numbers are all known: what every method in this folder works on.
import type { Span } from "../../core/errors.js";
import type { Faces } from "../../rules/faces.js";
import type { Keep, Rules, Stage } from "../../rules/stages.js";
import type { Budget } from "../distribution/budget.js";
import { certain, type Distribution, fairDie, rangedDie } from "../distribution/distribution.js";

/** Like, independent dice: plain ones, whose faces are not listed until a method needs them, or subtotals. */
export type Leaf<Stages = Stage> = { readonly count: number; readonly stages: readonly Stages[] } & (
  | { readonly faces: Faces }
  | { readonly faces: undefined; readonly die: Distribution }
);

/** Like dice, or several plans taken together, and the stages that then act on them. */
export type Plan = Leaf | { readonly parts: readonly Plan[]; readonly stages: readonly Stage[] };

/** A stage that treats each die alone, whatever the dice beside it show. */
export type DieStage = Exclude<Stage, Keep>;

/** What the odds of one term are worked out under. */
export interface Setting {
  readonly budget: Budget;
  /** The chance that one cut of an endless chain may leave out. */
  readonly slack: number;
  readonly scoring: Pick<Rules, "success" | "failure">;
  readonly span: Span;
  /** Where faces are taken by ranges, the first face of each. `termOdds` sets it. */
  readonly rangeStarts?: readonly number[];
}

export function dicePlan(faces: Faces, count: number, stages: readonly Stage[] = []): Plan {
  return { faces, count, stages };
}

/** `count` independent subtotals. They have no faces, so they cannot be rerolled and do not explode. */
export function subtotalsPlan(die: Distribution, count = 1, stages: readonly Stage[] = []): Plan {
  return { faces: undefined, die, count, stages };
}

export function joinedPlan(parts: readonly Plan[], stages: readonly Stage[] = []): Plan {
  return { parts, stages };
}

/** Before any explosion. */
export function diceIn(plan: Plan): number {
  return "parts" in plan ? plan.parts.reduce((count, part) => count + diceIn(part), 0) : plan.count;
}

/** Each leaf that has dice, with every stage that acts on it. Undefined if one of those is a keep. */
export function leavesOf(plan: Plan, after: readonly Stage[]): Leaf<DieStage>[] | undefined {
  const stages = [...plan.stages, ...after];
  if (!stages.every((stage) => stage.type !== "keep")) return undefined;
  if (!("parts" in plan)) return plan.count === 0 ? [] : [{ ...plan, stages }];
  const parts = plan.parts.map((part) => leavesOf(part, stages));
  return parts.every((leaves) => leaves !== undefined) ? parts.flat() : undefined;
}

export function freshDie(faces: Faces, { rangeStarts, budget }: Setting): Distribution {
  return rangeStarts && !faces.list ? rangedDie(faces.sides, rangeStarts, budget) : fairDie(faces, budget);
}

/** Lists the values of one of a leaf's dice. */
export function dieOf(leaf: Leaf, setting: Setting): Distribution {
  if (leaf.count === 0) return certain(0);
  return leaf.faces ? freshDie(leaf.faces, setting) : leaf.die;
}

/** Shares the slack among a plan's dice. */
export function perDie(setting: Setting, plan: Plan): Setting {
  return { ...setting, slack: setting.slack / Math.max(diceIn(plan), 1) };
}
