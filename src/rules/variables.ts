import { DiceError } from "../core/errors.js";
import { type Exact, fromDecimal } from "../core/exact.js";
import { excerpt, quote } from "../core/quote.js";
import type { Variable } from "../tree/nodes.js";

/** Numbers by name, nested or not: `@a.b` is `{ a: { b: 1 } }` or `{ "a.b": 1 }`. */
export type Variables = object;

function own(holder: unknown, key: string): unknown {
  const holds = typeof holder === "object" && holder !== null && Object.hasOwn(holder, key);
  return holds ? (holder as Record<string, unknown>)[key] : undefined;
}

export function lookUp({ name, fallback, span }: Variable, variables: Variables | undefined): Exact {
  const value = own(variables, name) ?? name.split(".").reduce<unknown>(own, variables);
  if (Number.isSafeInteger(value)) return (value as number) + 0;
  if (Number.isFinite(value)) return fromDecimal(String(value), span);
  if (value === undefined && fallback !== undefined) return fallback;
  const cause = value === undefined ? "has no value" : `must be a finite number, not ${quote(value)}`;
  throw new DiceError("INVALID", `The variable @${excerpt(name)} ${cause}.`, span);
}
