// The table of functions. Nothing else tests a function's name.
import type { Span } from "../../core/errors.js";
import type { Exact } from "../../core/exact.js";
import type { FunctionName, HandFunctionName, NumberFunctionName } from "../../tree/nodes.js";
import { alike } from "./alike.js";
import { beats } from "./beats.js";
import { cancel, without } from "./cancel.js";
import { NUMBER_FUNCTIONS } from "./numbers.js";
import type { HandFunction, NumberFunction } from "./row.js";
import { runs } from "./runs.js";
import { sets, size, unique } from "./sets.js";

export const FUNCTIONS: Record<NumberFunctionName, NumberFunction> & Record<HandFunctionName, HandFunction> =
  { ...NUMBER_FUNCTIONS, size, unique, sets, runs, alike, cancel, without, beats };

export function isFunction(word: string): word is FunctionName {
  return Object.hasOwn(FUNCTIONS, word);
}

export function takesPools(name: FunctionName): name is HandFunctionName {
  return FUNCTIONS[name].takes === "pool";
}

export function applyToNumbers(name: NumberFunctionName, values: readonly Exact[], span: Span): Exact {
  const { apply } = FUNCTIONS[name];
  return values.length === 1
    ? apply(values[0] as Exact, 0, span)
    : values.reduce((a, b) => apply(a, b, span));
}
