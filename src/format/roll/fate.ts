import type { RolledDie } from "../../roll/result.js";

/** What became of a die, in words; none for one that simply counts. */
export function fateOf({ face, value, kept, marks, compounded, word }: RolledDie): string[] {
  const out = compounded ? "added" : kept || marks.includes("rerolled") ? undefined : "dropped";
  return [...(value === face || word !== undefined ? [] : [`as ${value}`]), ...marks, ...(out ? [out] : [])];
}
