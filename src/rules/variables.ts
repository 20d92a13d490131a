import { DiceError } from "../core/errors.js";
import type { Exact } from "../core/exact.js";
import { excerpt } from "../core/quote.js";
import type { Node, Variable } from "../tree/nodes.js";

/** What each variable stands for in one call: a number, or dice to roll anew at each use. */
export type VariableValue = (variable: Variable) => Exact | Node;

export function isDice(value: Exact | Node): value is Node {
  return typeof value !== "number" && "type" in value;
}

/** A fault in a variable's own text is shown at its use, as its spans are in another text. */
export function withinVariable<Value>({ name, span }: Variable, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof DiceError) || !error.span) throw error;
    const message = error.message.startsWith("In @")
      ? error.message
      : `In @${excerpt(name)}: ${error.message}`;
    throw new DiceError(error.code === "SYNTAX" ? "INVALID" : error.code, message, span);
  }
}
