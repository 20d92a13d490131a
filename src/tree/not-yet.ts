// For readers of the tree that do not take every construct yet. Delete this file with its last use.
import { DiceError, type Span } from "../core/errors.js";
import type { Node, Repeat } from "./nodes.js";

export function notYet({ span }: { readonly span: Span }): DiceError {
  return new DiceError("UNSUPPORTED", "This is not supported yet.", span);
}

export function untilOf(repeat: Repeat): Node {
  if (repeat.rounds.is !== "until") throw notYet(repeat);
  return repeat.rounds.condition;
}
