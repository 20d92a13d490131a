import type { StoredRoll } from "../../../src/index.js";
import { shortTotal, wordLabel } from "../../../src/internal.js";

/** A result as a player would say it. */
export function totalOf({ kind, total, word }: StoredRoll): string {
  if (word !== undefined) return wordLabel(word);
  return kind === "check" ? (total ? "pass" : "fail") : shortTotal(total);
}
