import type { RollData, RolledDie } from "../../roll/result.js";

/** What became of a die, in words; none for one that simply counts. */
export function fateOf({ face, value, kept, marks, compounded }: RolledDie): string[] {
  const out = compounded ? "added" : kept || marks.includes("rerolled") ? undefined : "dropped";
  return [...(value === face ? [] : [`as ${value}`]), ...marks, ...(out ? [out] : [])];
}

/** Whether a die's faces are surely 1 to its sides, so that pips suit it: a Fate die's +1 is no pip. */
export function isNumbered({ sides }: RolledDie, { formula }: RollData): boolean {
  return !formula.includes("d{") && !(sides === 3 && formula.includes("dF"));
}
