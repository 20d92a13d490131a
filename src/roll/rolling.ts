import type { Memo } from "../notation/memo.js";
import type { Ready } from "../notation/variables.js";
import type { Choice } from "../rules/choice.js";
import type { Define, Name, Node, Repeat, Rule, Step } from "../tree/nodes.js";
import type { Allowance } from "./allowance.js";
import type { Worked } from "./drawn.js";
import type { Member } from "./members.js";
import type { Throws } from "./throws.js";

/** Gives the index of the option to take. */
export type Chooser = (choice: Choice) => number;

/** A `repeat N times` or a `repeat for` that is under way. */
export interface Loop {
  /** How many rounds come after this one. */
  left: number;
  readonly things?: readonly (readonly Member[])[];
}

/** What the code for each construct needs of the roller. */
export interface Rolling {
  readonly ready: Ready;
  readonly rule: Rule;
  readonly throws: Throws;
  readonly allowance: Allowance;
  readonly memo: Memo;
  readonly choose: Chooser | undefined;
  /** No recipe calls itself, so a name has one value at a time. */
  readonly names: Map<Name, Worked>;
  /** Outermost first. */
  readonly loops: Loop[];
  evaluate(node: Node): Worked;
  step(step: Exclude<Step, Define>): Worked;
  /** The steps of one round. */
  round(repeat: Repeat): Worked;
}
