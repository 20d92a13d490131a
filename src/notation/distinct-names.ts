// Renames names that clash, in a rule that was put together from several texts.
import { copied } from "../tree/copy.js";
import type { Result, Rule, Step } from "../tree/nodes.js";
import { keyOf, SOFT_KEYWORDS } from "./names.js";

type Comments = ReadonlyMap<Step | Result, string>;

/** The first name of each spelling keeps it, unless that is a keyword's or a result's. */
export function withDistinctNames(rule: Rule, comments: Comments): { rule: Rule; comments: Comments } {
  const taken = new Set(SOFT_KEYWORDS);
  for (const step of rule) if (step.type === "result" && step.name !== undefined) taken.add(keyOf(step.name));
  const lastNumber = new Map<string, number>();
  const spelling = (text: string): string => {
    let [free, number] = [text, lastNumber.get(text) ?? 1];
    while (taken.has(keyOf(free))) free = `${text}_${++number}`;
    lastNumber.set(text, number);
    taken.add(keyOf(free));
    return free;
  };
  const copies = new Map<object, object>();
  const renamed = copied(rule, { spelling }, copies);
  const moved = [...comments].map(([step, text]) => [copies.get(step) as Step | Result, text] as const);
  return { rule: renamed, comments: new Map(moved) };
}
