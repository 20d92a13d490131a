// A Roll20 prompt takes the variable of its name. Beside an attribute of that name, it takes `?name` instead.
import { toDecimal } from "../core/exact.js";
import type { Variable } from "../tree/nodes.js";
import type { Prompt } from "./dialect.js";
import type { Use } from "./pasting.js";

/** `attributes` are the names that must be left to attributes. */
export function variableFor(
  name: string,
  { fallback }: Prompt,
  attributes: ReadonlySet<string> | undefined,
): Pick<Variable, "name" | "fallback"> {
  // The default of `?{Step|@{Step}}` is the variable that it takes anyway.
  if (!attributes?.has(name)) return { name, fallback: fallback === `@{${name}}` ? undefined : fallback };
  // A default that is text is printed in place of its prompt, so what is printed needs no `?name`.
  return {
    name: `?${name}`,
    fallback: fallback === undefined || typeof fallback === "string" ? fallback : toDecimal(fallback),
  };
}

/** The names that both a prompt and an attribute have in these texts, with those that were known. Undefined if none is new. */
export function clashingPrompts(
  texts: readonly { readonly uses: readonly Use[] }[],
  known: ReadonlySet<string> | undefined,
): ReadonlySet<string> | undefined {
  if (!texts.some(({ uses }) => uses.some(({ prompt }) => prompt))) return undefined;
  const all = texts.flatMap(({ uses }) => uses);
  const attributes = new Set(all.filter(({ prompt }) => !prompt).map(({ variable }) => variable.name));
  const clashing = all
    .filter(({ prompt, variable: { name } }) => prompt && attributes.has(name) && !known?.has(name))
    .map(({ variable }) => variable.name);
  return clashing.length > 0 ? new Set([...(known ?? []), ...clashing]) : undefined;
}
