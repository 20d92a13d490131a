// A term whose numbers are all known: what every method in this folder works on.
import type { Span } from "../../core/errors.js";
import type { Faces } from "../../rules/faces.js";
import type { Keep, Rules, Stage } from "../../rules/stages.js";
import type { Budget } from "../distribution/budget.js";
import { certain, type Distribution, fairDie } from "../distribution/distribution.js";

/** Like, independent dice: plain ones, whose faces are not listed until a method needs them, or subtotals. */
export type Leaf = { readonly count: number; readonly stages: readonly Stage[] } & (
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

/** Lists the values of one of a leaf's dice. */
export function dieOf(leaf: Leaf, budget: Budget): Distribution {
  if (leaf.count === 0) return certain(0);
  return leaf.faces ? fairDie(leaf.faces, budget) : leaf.die;
}

/** Shares the slack among a plan's dice. */
export function perDie(setting: Setting, plan: Plan): Setting {
  return { ...setting, slack: setting.slack / Math.max(diceIn(plan), 1) };
}
