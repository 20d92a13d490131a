// What a worker finds for one formula, as plain data.
import type { Span, Suggestion } from "../../../src/index.js";
import type { ResultHeading, Series, SweepCell } from "../../../src/internal.js";

export type Point = Pick<SweepCell, "text" | "value">;

export interface Curve {
  readonly word: string | undefined;
  /** One for each value of the range. */
  readonly points: readonly Point[];
}

/** The odds of one result: of each outcome or, with a range, across it. */
export type Finding = { readonly heading: ResultHeading } & (
  | { readonly series: Series; readonly curves?: never }
  | { readonly curves: readonly Curve[]; readonly series?: never }
);

export interface Findings {
  readonly results: readonly Finding[];
  /** Of an AnyDice program. */
  readonly warnings?: readonly string[] | undefined;
}

export type Method = "effort" | "simulation";

export interface Refusal {
  readonly message: string;
  readonly span?: Span | undefined;
  readonly suggestions?: readonly Suggestion[];
  /** For a formula that is sound but too large: what may give its odds after all. */
  readonly methods?: readonly Method[];
}
