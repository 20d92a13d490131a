import { IllegalArgumentException } from "../core/errors.js";
import { quote } from "../core/quote.js";
import { isWholeIn } from "../core/whole.js";
import { MAX_SIDES, type Random } from "../random/random.js";

export const DEFAULT_SIDES = 6;

const COMPUTER_NAME = /^[A-Za-z]{3}-[0-9]{4}$/;
// Fillers, joiners and the empty braille cell look as blank as a space does.
const VISIBLE = /[^\p{White_Space}\p{Default_Ignorable_Code_Point}\p{Cc}\u2800]/u;

export function areSides(sides: unknown): sides is number {
  return isWholeIn(sides, 2, MAX_SIDES);
}

export function checkSides(sides: unknown): number {
  if (areSides(sides)) return sides;
  throw new IllegalArgumentException(
    `Sides must be a whole number from 2 to ${MAX_SIDES}, not ${quote(sides)}.`,
  );
}

export function checkValue(value: unknown, sides: number): number {
  if (isWholeIn(value, 1, sides)) return value;
  throw new IllegalArgumentException(
    `The value must be a whole number from 1 to ${sides}, not ${quote(value)}.`,
  );
}

/** Refuses options that are not an object. Ignoring them would make a die other than the one asked for. */
export function checkOptions<Options>(options: Options): Options {
  // `seed && { random }` may leave any falsy value.
  if (!options) return options;
  if (typeof options !== "object" || Array.isArray(options)) {
    const given = Array.isArray(options)
      ? "a list"
      : typeof options === "function"
        ? "a function"
        : quote(options);
    throw new IllegalArgumentException(`A die's options are an object, such as { random }, not ${given}.`);
  }
  if ("face" in options && typeof options.face === "function" && !("random" in options)) {
    throw new IllegalArgumentException("A random source goes in the options, as { random: source }.");
  }
  return options;
}

export function checkRandom(random: Random): Random {
  if (typeof random.face === "function") return random;
  throw new IllegalArgumentException("The option random needs a source with a face(sides) function.");
}

export function checkComputerName(name: unknown): string {
  if (typeof name === "string" && COMPUTER_NAME.test(name)) return name;
  throw new IllegalArgumentException(
    `A computer name must be three letters, a dash and four digits, like abc-1234, not ${quote(name)}.`,
  );
}

export function checkUsername(name: unknown): string {
  if (typeof name === "string" && VISIBLE.test(name)) return name;
  throw new IllegalArgumentException(
    `A username must be text that is not empty or blank, not ${quote(name)}.`,
  );
}
