// What passes between the page and the worker that solves games.
import type { RollData } from "../../../src/index.js";
import type { StrategyTable } from "../../../src/internal.js";
import { type NoAnswer, useWorker } from "../use-worker.js";
import type { Rules, Story } from "./story.js";

export interface Hint {
  /** The best first. */
  readonly options: readonly { readonly option: number; readonly worth: string; readonly best: boolean }[];
}

export interface Review {
  /** Of the whole game under best play. */
  readonly worth: string;
  readonly slips: readonly { readonly turn: number; readonly position: string; readonly words: string }[];
  readonly computer: Story;
  readonly winner: "player" | "computer" | "tie";
}

export interface Strategy {
  readonly worth: string;
  readonly tables: readonly (StrategyTable & { readonly unshown: number })[];
  readonly csv: Blob;
}

export interface Replies {
  readonly hint: Hint;
  readonly review: Review;
  readonly strategy: Strategy;
  readonly roll: { readonly rolls: readonly RollData[] };
}

export interface Request<Want extends keyof Replies = keyof Replies> {
  readonly want: Want;
  readonly rules: Rules;
  /** Whether to use the largest budget. */
  readonly mostEffort: boolean;
  readonly seed: string;
  readonly picks: readonly number[];
}

export interface Unsolved extends NoAnswer {
  readonly effortMayDo?: boolean;
}

const start = (): Worker => new Worker(new URL("./solver-worker.ts", import.meta.url), { type: "module" });

export function useSolver<Want extends keyof Replies>(
  request: Request<Want> | undefined,
): Replies[Want] | Unsolved | undefined {
  return useWorker<Request, Replies[Want] | Unsolved>(start, request);
}
