import type { Exact } from "../../core/exact.js";
import type { Budget } from "../distribution/budget.js";
import type { Open } from "../distribution/conditioned.js";
import type { Setting } from "../pool/pool.js";
import type { Catalogue } from "./catalogue.js";
import type { Expression, Slot } from "./expression.js";
import type { Pools } from "./pools.js";

/** What a method for one kind of expression needs of the evaluator. */
export interface Evaluation {
  readonly budget: Budget;
  readonly slack: number;
  readonly pools: Pools;
  readonly lists: Catalogue<readonly Exact[]>;
  odds(expression: Expression): Open;
  all(parts: readonly Expression[]): Open[];
  name(slots: readonly Slot[], values: readonly Exact[]): void;
  listOf(values: readonly Exact[]): number;
  setting(expression: Expression): Setting;
}
