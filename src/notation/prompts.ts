// A Roll20 prompt takes the variable of its name. Beside an attribute of that name, it takes `?name` instead.
import { toDecimal } from "../core/exact.js";
import { copied } from "../tree/copy.js";
import type { Node, Result, Step, Variable } from "../tree/nodes.js";
import type { ReadText, Use } from "./pasting.js";

/** The names that both a prompt and an attribute have in these texts, if there are any. */
export function clashingPrompts(
  texts: readonly { readonly uses: readonly Use[] }[],
): Set<string> | undefined {
  if (!texts.some(({ uses }) => uses.some(({ prompt }) => prompt))) return undefined;
  const all = texts.flatMap(({ uses }) => uses);
  const attributes = new Set(all.filter(({ prompt }) => !prompt).map(({ variable }) => variable.name));
  const clashing = all.filter(({ prompt, variable }) => prompt && attributes.has(variable.name));
  return clashing.length > 0 ? new Set(clashing.map(({ variable }) => variable.name)) : undefined;
}

/** A copy in which each prompt with one of these names is the variable `?name`. */
export function withPromptsRenamed(read: ReadText, names: ReadonlySet<string>): ReadText {
  const copies = new Map<object, object>();
  const rule = copied(read.rule, {}, copies);
  const defaults = new Map<string, string | undefined>();
  const uses = read.uses.map((use): Use => {
    const { name, fallback } = use.variable;
    const variable = (copies.get(use.variable) ?? { ...use.variable }) as Variable;
    if (use.prompt && names.has(name)) {
      // A default that is text is printed in place of its prompt, so what is printed needs no `?name`.
      const given = fallback ?? use.prompt.fallback;
      const text = given === undefined || typeof given === "string" ? given : toDecimal(given);
      defaults.set(name, defaults.get(name) ?? text);
      Object.assign(variable, { name: `?${name}`, fallback: defaults.get(name) });
    }
    return { ...use, variable };
  });
  const originals = new Map([...copies].map(([original, copy]) => [copy, original as Node]));
  const comments = [...(read.comments ?? [])].map(
    ([step, text]) => [copies.get(step) as Step | Result, text] as const,
  );
  return {
    text: read.text,
    rule,
    uses,
    comments: read.comments && new Map(comments),
    isBracketed: (node) => read.isBracketed(originals.get(node) ?? node),
  };
}
