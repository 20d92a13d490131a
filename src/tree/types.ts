// What a part of a rule gives, as is known before any roll.

/** Whether a total is a sum, a count of successes, 1 or 0 for a pass or a fail, or a word's number in written order. */
export type Kind = "sum" | "count" | "check" | "word";

/** Each word, with the first offset in the text where it is written. */
export type Words = ReadonlyMap<string, number>;

/** `rolled` says whether any die has a part in it. `cards` has the words of any faces with both a number and symbols. */
export type Type =
  | {
      readonly is: "number";
      readonly kind: Exclude<Kind, "word">;
      readonly rolled: boolean;
      readonly value?: number;
      /** One branch may give a card where another gives a number. */
      readonly cards?: Words;
    }
  /** Faces with numbers. `single` says that it is surely no more than one. */
  | { readonly is: "pool"; readonly single: boolean; readonly rolled: boolean; readonly cards?: Words }
  | { readonly is: "word"; readonly words: Words }
  /** Faces with only symbols. `single` says that it is exactly one, which is a word too. */
  | { readonly is: "symbols"; readonly words: Words; readonly single: boolean }
  /** A variable before its value is given, or an argument before the call. */
  | { readonly is: "unknown" };

export const FIXED = { is: "number", kind: "sum", rolled: false } as const;
export const SUM = { is: "number", kind: "sum", rolled: true } as const;
export const COUNT: Type = { is: "number", kind: "count", rolled: true };
export const CHECK: Type = { is: "number", kind: "check", rolled: true };
export const POOL = { is: "pool", single: false, rolled: true } as const;
const ONE_DIE = { is: "pool", single: true, rolled: true } as const;
export const UNKNOWN: Type = { is: "unknown" };

const NO_WORDS: Words = /* @__PURE__ */ new Map();

export function isWord(type: Type): type is Extract<Type, { words: Words }> {
  return type.is === "word" || (type.is === "symbols" && type.single);
}

export function isRolled(type: Type): boolean {
  return "rolled" in type ? type.rolled : type.is !== "unknown";
}

export function kindOf(type: Type): Kind {
  return type.is === "number" ? type.kind : isWord(type) ? "word" : "sum";
}

/** In written order. */
export function wordsOf(type: Type): string[] {
  return "words" in type ? [...type.words].sort(([, a], [, b]) => a - b).map(([word]) => word) : [];
}

/** Every word that it can be or hold, with a number or without. */
export function wordsOn(type: Type): Words {
  return "words" in type ? type.words : type.is === "unknown" ? NO_WORDS : (type.cards ?? NO_WORDS);
}

export function allWords(types: readonly Type[]): Words {
  const [first = NO_WORDS, ...rest] = new Set(types.map(wordsOn));
  let all: Map<string, number> | undefined;
  for (const words of rest) {
    for (const [word, offset] of words) {
      if (offset >= ((all ?? first).get(word) ?? Infinity)) continue;
      all ??= new Map(first);
      all.set(word, offset);
    }
  }
  return all ?? first;
}

export function poolOf(single: boolean, cards: Words = NO_WORDS): Type {
  const pool = single ? ONE_DIE : POOL;
  return cards.size > 0 ? { ...pool, cards } : pool;
}

/** The same faces, as one or as any number of them. */
export function withSingle(type: Type, single: boolean): Type {
  if ("words" in type) return { is: "symbols", words: type.words, single };
  return type.is === "unknown" ? type : poolOf(single, type.cards);
}

/** What several branches give between them, or undefined if they do not mix. */
export function anyOf(types: readonly Type[]): Type | undefined {
  const [first = UNKNOWN] = types;
  if (types.every((type) => type === first)) return first;
  const known = types.filter(({ is }) => is !== "unknown");
  const open = known.length < types.length;
  const words = allWords(known);
  const single = known.every((type) => "single" in type && type.single);
  if (known.some((type) => "words" in type)) {
    if (known.every(({ is }) => is === "symbols") && !(open && single))
      return open ? UNKNOWN : { is: "symbols", words, single };
    return known.every(isWord) ? { is: "word", words } : undefined;
  }
  if (known.every(({ is }) => is === "pool")) return open ? UNKNOWN : poolOf(single, words);
  if (words.size > 0) return { ...SUM, cards: words };
  const kind = kindOf(first);
  return kind !== "sum" && types.every((type) => kindOf(type) === kind) ? first : SUM;
}

/** Equal for equal types. */
export function keyOf(type: Type): string {
  return JSON.stringify([type, ...wordsOn(type)]);
}
