// What passes between the page and the worker that works out its odds.

import type { Refusal } from "./findings.js";
import type { Heat, Pair } from "./heat.js";
import type { Panel } from "./panels.js";
import type { Parcel } from "./parcel.js";
import type { Subject } from "./subject.js";

/** Only formulas that parse, each with its index among the fields, and what a long job found for it. */
export type Question = readonly {
  readonly index: number;
  readonly subject: Subject;
  readonly parcel: Parcel | undefined;
  /** Two of its results to show together, in place of each alone. */
  readonly pair: Pair | undefined;
}[];

export interface Answer {
  readonly panels: readonly Panel[];
  /** How many more there are than the page shows. */
  readonly unshown: number;
  /** By the key of the subject. */
  readonly refusals: ReadonlyMap<string, Refusal>;
  readonly warnings: ReadonlyMap<string, readonly string[]>;
  /** What the odds rest on: a condition, with its chance, or best play. */
  readonly premises: readonly string[];
  /** The names of the results that can be seen together. Only a lone rule with exact odds has any. */
  readonly pairable?: readonly string[];
  /** For a pair: its heat map, or why there is none. */
  readonly heat?: Heat | string | undefined;
}

/** A format asks for the last answer as a file. */
export type Request = Question | "csv" | "svg";
export type Reply = Answer | Blob;
