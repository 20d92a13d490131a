// What a part of a rule gives, as is known before any roll.

/** Whether a total is a sum, a count of successes, 1 or 0 for a pass or a fail, or a word's place. */
export type Kind = "sum" | "count" | "check" | "word";

/** Each word, with the first place where it is written. */
export type Words = ReadonlyMap<string, number>;

/** `rolled` says whether any die has a part in it, and `single` that it is surely no more than one. */
export type Type =
  | {
      readonly is: "number";
      readonly kind: Exclude<Kind, "word">;
      readonly rolled: boolean;
      readonly value?: number;
    }
  | { readonly is: "pool"; readonly single: boolean; readonly rolled: boolean }
  | { readonly is: "word"; readonly words: Words }
  /** Dice whose faces are these words. A single one is a word too. */
  | { readonly is: "symbols"; readonly words: Words; readonly single: boolean }
  /** A variable before its value is given, or an argument before the call. */
  | { readonly is: "unknown" };

export const FIXED = { is: "number", kind: "sum", rolled: false } as const;
export const SUM: Type = { is: "number", kind: "sum", rolled: true };
export const COUNT: Type = { is: "number", kind: "count", rolled: true };
export const CHECK: Type = { is: "number", kind: "check", rolled: true };
export const POOL: Type = { is: "pool", single: false, rolled: true };
export const ONE_DIE: Type = { is: "pool", single: true, rolled: true };
export const UNKNOWN: Type = { is: "unknown" };

export function isWord(type: Type): type is Extract<Type, { words: Words }> {
  return type.is === "word" || (type.is === "symbols" && type.single);
}

export function kindOf(type: Type): Kind {
  return type.is === "number" ? type.kind : isWord(type) ? "word" : "sum";
}

/** In written order. */
export function wordsOf(type: Type): string[] {
  return "words" in type ? [...type.words].sort(([, a], [, b]) => a - b).map(([word]) => word) : [];
}

export function allWords(a: Words, b: Words): Words {
  const all = new Map(a);
  for (const [word, place] of b) all.set(word, Math.min(place, all.get(word) ?? place));
  return all;
}

/** What two branches give between them, or undefined if they do not mix. */
export function either(a: Type, b: Type): Type | undefined {
  if (a === b) return a;
  if (a.is === "unknown" || b.is === "unknown") {
    const known = a.is === "unknown" ? b : a;
    return known.is === "number" ? SUM : isWord(known) ? { is: "word", words: known.words } : UNKNOWN;
  }
  if ("words" in a && "words" in b) {
    const words = allWords(a.words, b.words);
    if (a.is === "symbols" && b.is === "symbols")
      return { is: "symbols", words, single: a.single && b.single };
    return isWord(a) && isWord(b) ? { is: "word", words } : undefined;
  }
  if ("words" in a || "words" in b) return undefined;
  if (a.is === "pool" && b.is === "pool") return a.single && b.single ? ONE_DIE : POOL;
  return a.is === "number" && b.is === "number" && a.kind === b.kind && a.kind !== "sum" ? a : SUM;
}

/** Equal for equal types. */
export function keyOf(type: Type): string {
  return JSON.stringify("words" in type ? { ...type, words: [...type.words] } : type);
}
