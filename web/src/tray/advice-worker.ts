import { type Advice, DiceError } from "../../../src/index.js";
import { chanceInFull, choicesFor, meanInFull, type ShownDie } from "../../../src/internal.js";
import { attempt } from "../attempt.js";

export interface Position {
  readonly dice: readonly ShownDie[];
  readonly rule: string;
  readonly throwsLeft: number;
}

/** The indexes of the dice to freeze and what that is worth, or why there is no advice. */
export type Counsel =
  | { readonly freeze: readonly number[]; readonly worth: string; readonly message?: never }
  | { readonly freeze?: never; readonly message: string };

addEventListener("message", ({ data }: MessageEvent<Position>) => postMessage(counselFor(data)));

function counselFor({ dice, rule, throwsLeft }: Position): Counsel {
  const found = attempt(() => choicesFor(dice, rule, { throwsLeft }, 1));
  if (found instanceof DiceError) return { message: found.message };
  const { freeze, mean } = found.choices[0] as Advice;
  const worth =
    found.kind === "check"
      ? `Chance to pass ${chanceInFull(mean.numerator, mean.denominator)}`
      : `Mean score ${meanInFull(mean)}`;
  return { freeze, worth };
}
