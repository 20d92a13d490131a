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

/** A key that is equal for the same faces in any order, where commas part them. */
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

/** A face as far as it was typed: its number if faces have one, and the start of its symbols. */
interface Typed {
  readonly number: string | undefined;
  readonly start: string;
}

function facesIn(words: string, numbered: boolean): Typed[] {
  if (!numbered) return words.split(" ").map((start) => ({ number: undefined, start }));
  return words.split(/ (?=-?\d)/).map((face) => {
    const number = /^-?\d+/.exec(face)?.[0] ?? "";
    return { number, start: face.slice(number.length).trim() };
  });
}

/** The fullest spellings take their faces first, so that a shorter one cannot use those up. */
function fitsFaces(typed: readonly Typed[], faces: Held["faces"]): boolean {
  if (typed.length !== faces.length) return false;
  const left = [...faces];
  return typed
    .toSorted((a, b) => b.start.length - a.start.length)
    .every(({ number, start }) => {
      const index = left.findIndex(
        (face) =>
          face.number === number &&
          wordsIn(face.word ?? "")
            .join(" ")
            .startsWith(start),
      );
      return index >= 0 && left.splice(index, 1).length > 0;
    });
}

/**
 * The indexes of the options that the text could mean. Dice go by their values in any order, as `6 6 2` or `662`,
 * or as `all` or `none`. A word goes by its first letters, and a card by its number, as `10` or `10h`.
 */
export function optionsTyped(typed: string, { options }: Choice): number[] {
  const words = byWords(typed);
  const whole = wordsIn(typed).join(" ");
  const digits = /^\d+$/.test(words) ? [...words].sort().join(" ") : undefined;
  const parts = facesIn(
    whole,
    options.some(({ faces }) => faces[0]?.number !== undefined),
  );
  const most = options.reduce((largest, { faces }) => Math.max(largest, faces.length), 0);
  const tests: ((option: Held) => boolean)[] = [
    ({ text }) => text === typed,
    ({ text }) => byFaces(text) === byFaces(typed),
    ({ text }) => byWords(text) === words,
    ({ text }) => byWords(text) === digits,
    ({ faces }) => words === "all" && most > 1 && faces.length === most,
    ({ text }) => /^\p{L}/u.test(whole) && wordsIn(text).join(" ").startsWith(whole),
    ({ faces }) => whole !== "" && fitsFaces(parts, faces),
    () => typed === "" && options.length === 1,
  ];
  for (const test of tests) {
    const found = options.flatMap((option, index) => (test(option) ? index : []));
    if (found.length > 0) return found;
  }
  return [];
}
