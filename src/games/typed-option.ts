// Finds the option that a player typed.
import type { Choice, Held } from "../rules/choice.js";

function wordsIn(text: string): string[] {
  return (
    text
      .normalize("NFKC")
      .toLowerCase()
      .replaceAll("−", "-")
      .match(/[^\s,;+"“”{}[\]]+/g) ?? []
  );
}

/** The same for the same faces in any order, if commas part them. */
function byFaces(text: string): string {
  return text
    .split(/[,，]/)
    .map((face) => wordsIn(face).join(" "))
    .sort()
    .join();
}

function byWords(text: string): string {
  return wordsIn(text).sort().join(" ");
}

/**
 * The indexes of the options that the text could mean. Dice go by their values in any order, as `6 6 2` or `662`,
 * or as `all` or `none`. A word goes by its first letters.
 */
export function optionsTyped(typed: string, { options }: Choice): number[] {
  const words = byWords(typed);
  const whole = wordsIn(typed).join(" ");
  const digits = /^\d+$/.test(words) ? [...words].sort().join(" ") : undefined;
  const most = options.reduce((largest, { faces }) => Math.max(largest, faces.length), 0);
  const tests: ((option: Held) => boolean)[] = [
    ({ text }) => text === typed,
    ({ text }) => byFaces(text) === byFaces(typed),
    ({ text }) => byWords(text) === words,
    ({ text }) => byWords(text) === digits,
    ({ faces }) => words === "all" && most > 1 && faces.length === most,
    ({ text }) => /^\p{L}/u.test(whole) && wordsIn(text).join(" ").startsWith(whole),
    () => typed === "" && options.length === 1,
  ];
  for (const test of tests) {
    const found = options.flatMap((option, index) => (test(option) ? index : []));
    if (found.length > 0) return found;
  }
  return [];
}
