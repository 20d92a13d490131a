import type { DiceError } from "../../core/errors.js";
import type { Variable } from "../../tree/nodes.js";
import { isMisspelling, nearest } from "../nearest.js";
import type { Reading } from "../reading.js";
import { advisedLater } from "./suggest.js";

// A whole character sheet may be given.
const MOST_COMPARED = 500;

/** For a variable with no value, which may be one of those given, misspelt. */
export function advisedOfName(
  error: DiceError,
  { name }: Variable,
  variables: unknown,
  reading: Reading,
): DiceError {
  return advisedLater(error, reading, () => {
    const meant = nearestPath(name.split("."), variables)?.join(".");
    if (meant === undefined || meant === name) return [];
    const changes = reading.uses
      .filter(({ variable }) => variable.name === name)
      .map(({ variable: { span } }) => ({
        ...span,
        text: reading.text.slice(span.start, span.end).replace(name, () => meant),
      }));
    return [{ changes }];
  });
}

function nearestPath(path: readonly string[], holder: unknown): string[] | undefined {
  if (path.length === 0) return typeof holder === "number" || typeof holder === "string" ? [] : undefined;
  if (typeof holder !== "object" || holder === null) return undefined;
  const keys = Object.keys(holder).slice(0, MOST_COMPARED);
  // A key may be a whole path, or its first part.
  for (const parts of new Set([1, path.length])) {
    const typed = path.slice(0, parts).join(".");
    const key = keys.includes(typed) ? { word: typed, slips: 0 } : nearest(typed, keys);
    const rest =
      key && isMisspelling(typed, key) && nearestPath(path.slice(parts), Reflect.get(holder, key.word));
    if (rest) return [key.word, ...rest];
  }
  return undefined;
}
