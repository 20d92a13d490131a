import { DiceError, type Span } from "./errors.js";
import { grouped } from "./quote.js";

export const MAX_LENGTH = 100_000;
export const MAX_NESTING = 100;
export const MAX_DICE = 100_000;

export function tooLong(span: Span): DiceError {
  return new DiceError("LIMIT", `A formula can have at most ${grouped(MAX_LENGTH)} characters.`, span);
}

export function tooDeep(span: Span): DiceError {
  const message = `A formula can nest at most ${MAX_NESTING} brackets, signs, powers and recipes.`;
  return new DiceError("LIMIT", message, span);
}

export function tooManyDice(maxDice: number, span: Span): DiceError {
  const message = `One roll can have at most ${grouped(maxDice)} dice, extras included.`;
  return new DiceError("LIMIT", message, span);
}

export function tooManyModifiers(span: Span): DiceError {
  return new DiceError("LIMIT", "This has too many modifiers for one roll.", span);
}
