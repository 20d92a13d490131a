// Lists, sources and the keys of tables in plain words.
import { toDecimal } from "../../core/exact.js";
import type { Node, RowKey, Run, Source, Taking } from "../../tree/nodes.js";
import { isWrittenList } from "../../tree/traverse.js";
import { countInWords, type Voice } from "./words.js";

export function faceInWords(word: string): string {
  return word ? `"${word}"` : "blank";
}

/** `4 of 2..14 "spades"` is `four of each number from 2 to 14 with "spades"`. */
export function runInWords({ copies, from, to, word }: Run, { noun }: Voice): string {
  const numbers = from && (to ? `each number from ${noun(from)} to ${noun(to)}` : noun(from));
  const faces =
    numbers === undefined ? faceInWords(word ?? "") : word ? `${numbers} with "${word}"` : numbers;
  if (!copies) return faces;
  return copies.type === "number"
    ? `${countInWords(copies.value)} of ${faces}`
    : `${faces} (as many times as ${noun(copies)})`;
}

export function keyInWords(key: RowKey): string {
  if (key === "else") return "anything else";
  if ("word" in key) return faceInWords(key.word);
  const [from, to] = [key.from, key.to].map((end) => (end === undefined ? undefined : toDecimal(end)));
  if (from === undefined) return to === undefined ? "any number" : `${to} or less`;
  return to === undefined ? `${from} or more` : from === to ? from : `${from} to ${to}`;
}

/** "each matching set "s" in "p", from the highest, where ..." */
export function eachThingInWords({ name, source, filter }: Taking, voice: Voice): string {
  const written = source.takes === "dice" && isWrittenList(source.pool);
  const order = written
    ? "in that order"
    : source.takes === "any"
      ? "from the largest and highest"
      : "from the highest";
  return `each ${thingInWords(source, voice)} (${order}, and called "${name.text}")${whereInWords(filter, voice)}`;
}

export function whereInWords(filter: Node | undefined, { clause }: Voice): string {
  return filter ? ` for which ${clause(filter)}` : "";
}

/** One of a source's things, to follow "each" or "one". */
export function thingInWords({ takes, fewest, most, pool }: Source, { noun }: Voice): string {
  switch (takes) {
    case "dice":
      return `item of ${noun(pool)}`;
    case "sets":
      return `matching set in ${noun(pool)}`;
    case "runs":
      return `unbroken run in ${noun(pool)}`;
    case "any": {
      const size = !fewest
        ? "any number of items, or none,"
        : most
          ? `${noun(fewest)} to ${noun(most)} items`
          : `${noun(fewest)} of the items`;
      return `way to pick ${size} from ${noun(pool)}`;
    }
  }
}
