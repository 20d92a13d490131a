import { DiceError } from "./errors.js";
import { quote } from "./quote.js";

/**
 * Refuses a bare value where an object of options belongs, and names the option that it was likely meant for.
 * A whole number passes, as `texts.map(roll)` hands over each text's index.
 */
export function checkOptions(options: unknown, ofText = "dialect"): void {
  if (options === undefined || options === null || Number.isInteger(options)) return;
  const random = typeof options === "function" || typeof (options as { face?: unknown }).face === "function";
  if (typeof options === "object" && !random && !Array.isArray(options)) return;
  const option = random
    ? "random"
    : typeof options === "string"
      ? ofText
      : Array.isArray(options)
        ? "faces"
        : "";
  throw bareOption(options, option);
}

/** For a function with a number among its options. `list` is the argument after them, which `map` gives. */
export function checkNoBareNumber(options: unknown, list: unknown, option: string): void {
  if (typeof options === "number" && !Array.isArray(list)) throw bareOption(options, option);
}

function bareOption(given: unknown, option: string): DiceError {
  const example = option && ` Write { ${option}: ${Object(given) === given ? "..." : quote(given)} }.`;
  return new DiceError("INVALID", `Options go in an object, each under its name.${example}`);
}
