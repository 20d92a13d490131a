// For writing generators of text.
import fc from "fast-check";

export const pick = (...choices) => fc.constantFrom(...choices);
export const weighted = (...pairs) =>
  fc.oneof(...pairs.map(([weight, arbitrary]) => ({ weight, arbitrary })));
export const text = (strings, ...parts) =>
  fc.tuple(...parts).map((values) => strings.reduce((so, string, index) => so + values[index - 1] + string));
export const several = (part, between, minLength, maxLength) =>
  fc.array(part, { minLength, maxLength, size: "max" }).map((parts) => parts.join(between));
