// A pool whose numbers are all known, but not its dice. Dice are the same roll exactly where they are the same object.
import type { Span } from "../../core/errors.js";
import type { Exact } from "../../core/exact.js";
import type { Faces } from "../../rules/faces.js";
import type { Item } from "../../rules/items.js";
import type { Chain, Keep, Stage } from "../../rules/stages.js";
import type { FaceRun, HandFunctionName } from "../../tree/nodes.js";
import type { Budget } from "../distribution/budget.js";
import type { Share } from "../distribution/distribution.js";

export type Pool = Rolled | Joined | Applied | Each;

/** Where items come from. */
export type Rolled = Known | Handful | Drawn;

/** Dice that are thrown together, and stand nowhere else. */
export type Handful = Dice | Mixed;

export interface Known {
  readonly is: "known";
  /** Highest first. */
  readonly items: readonly Item[];
}

/** Like dice: plain ones, whose faces are not listed until a method needs them, or subtotals. */
export type Dice<Stages = Stage> = {
  readonly is: "dice";
  readonly count: number;
  readonly stages: readonly Stages[];
} & (
  | { readonly faces: Faces; readonly allDiffer: boolean }
  | { readonly faces: undefined; readonly die: Share<Item> }
);

export interface Mixed {
  readonly is: "mixed";
  readonly parts: readonly Handful[];
  readonly stages: readonly Stage[];
}

/** So many cards of a deck, of those that the earlier draws left. */
export interface Drawn {
  readonly is: "drawn";
  readonly deck: readonly FaceRun[];
  readonly earlier: readonly Drawn[];
  /** How many cards there are to draw from. */
  readonly available: number;
  /** For dice that all differ: drawing a face takes all its copies out of the deck. */
  readonly takesCopies?: true;
  readonly count: number;
}

export interface Joined {
  readonly is: "joined";
  readonly parts: readonly Pool[];
  readonly stages: readonly ReadingStage[];
}

export interface Applied {
  readonly is: "function";
  readonly name: HandFunctionName;
  readonly parts: readonly Pool[];
}

export interface Each {
  readonly is: "each";
  readonly from: Pool;
  readonly takes: "dice" | "sets" | "runs";
  /** Undefined skips the thing. */
  readonly give: (thing: readonly Item[]) => Item | undefined;
}

/** A stage that treats each die alone, whatever the dice beside it show. */
export type DieStage = Exclude<Stage, Keep>;

/** A stage that rolls nothing. */
export type ReadingStage = Exclude<Stage, Chain>;

/** How faces that no question tells apart are made one face. */
export interface Merging {
  /** The first number of each range of like numbers, ascending. Undefined where all are told apart. */
  readonly starts: readonly number[] | undefined;
  /** The face that stands for this one. */
  readonly faceFor: (item: Item) => Item;
}

/** What the odds of a pool are worked out under. */
export interface Setting {
  readonly budget: Budget;
  /** The chance that one cut of an endless chain may leave out. */
  readonly slack: number;
  readonly span: Span;
  /** For a lone sum: all the numbers that it is compared with, if nothing else is asked of it. */
  readonly edges?: readonly Exact[] | undefined;
  /** Within the methods: what each item adds to the total, if that is not its number. */
  readonly score?: ((item: Item) => Exact) | undefined;
  readonly merging?: Merging | undefined;
}

export function isRolled(pool: Pool): pool is Rolled {
  return pool.is !== "joined" && pool.is !== "function" && pool.is !== "each";
}

/** A handful counts as one pool. */
export function partsOf(pool: Pool): readonly Pool[] {
  if (isRolled(pool)) return [];
  return pool.is === "each" ? [pool.from] : pool.parts;
}

/** Some pools and all that they are made of, each once. */
export function poolsIn(pools: readonly Pool[]): Pool[] {
  const all = new Set(pools);
  for (const pool of all) for (const part of partsOf(pool)) all.add(part);
  return [...all];
}

/** Before any explosion. */
export function diceIn(handful: Handful): number {
  return handful.is === "dice"
    ? handful.count
    : handful.parts.reduce((count, part) => count + diceIn(part), 0);
}

export function isKeep(stage: Stage): stage is Keep {
  return stage.type === "keep";
}

/** What every method takes for granted about a stage. `DieStage` and `ReadingStage` must say the same. */
const STAGES: Record<Stage["type"], { readonly treatsDiceAlone: boolean; readonly onlyReads: boolean }> = {
  keep: { treatsDiceAlone: false, onlyReads: true },
  filter: { treatsDiceAlone: true, onlyReads: true },
  bound: { treatsDiceAlone: true, onlyReads: true },
  chain: { treatsDiceAlone: true, onlyReads: false },
};

export function isDieStage(stage: Stage): stage is DieStage {
  return STAGES[stage.type].treatsDiceAlone;
}

export function isReading(stage: Stage): stage is ReadingStage {
  return STAGES[stage.type].onlyReads;
}

export function addsDice(stage: Stage): boolean {
  return stage.type === "chain" && stage.explode.length > 0 && stage.style !== "compound";
}

export function isEndlessChain(stage: Stage): boolean {
  return stage.type === "chain" && stage.explode.length > 0 && stage.style !== "once";
}

export function withStages(handful: Handful, more: readonly Stage[]): Handful {
  return more.length === 0 ? handful : { ...handful, stages: [...handful.stages, ...more] };
}

/** The handful up to its last keep, and the stages after that. */
export function atLastKeep(whole: Handful): { handful: Handful; later: readonly DieStage[] } {
  const end = whole.stages.findLastIndex(isKeep) + 1;
  return {
    handful: { ...whole, stages: whole.stages.slice(0, end) },
    later: whole.stages.slice(end).filter(isDieStage),
  };
}

/** Each kind of dice, with every stage that acts on it. Undefined unless every die is independent of the rest. */
export function leavesOf(handful: Handful): Dice<DieStage>[] | undefined {
  const { stages } = handful;
  if (!stages.every(isDieStage)) return undefined;
  if (handful.is === "dice") {
    if (handful.faces && handful.allDiffer) return undefined;
    return handful.count === 0 ? [] : [{ ...handful, stages }];
  }
  const parts = handful.parts.map((part) => leavesOf(withStages(part, stages)));
  return parts.every((leaves) => leaves !== undefined) ? parts.flat() : undefined;
}

/** Shares the slack among a handful's dice. */
export function perDie(setting: Setting, handful: Handful): Setting {
  return { ...setting, slack: setting.slack / Math.max(diceIn(handful), 1) };
}
