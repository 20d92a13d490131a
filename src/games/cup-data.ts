// A saved cup. Every version must open in every later release.
import { DiceError } from "../core/errors.js";
import { quote } from "../core/quote.js";
import { isWholeIn } from "../core/whole.js";
import { areSides } from "../die/rules.js";
import { MAX_SIDES } from "../random/random.js";
import { MOST_IN_CUP } from "./cup-dice.js";

export const CUP_VERSION = 1;

/** A cup as plain data, as `JSON.stringify` writes it. */
export interface CupData {
  readonly version: number;
  readonly dice: readonly { readonly sides: number; readonly value: number; readonly frozen: boolean }[];
  readonly throws: number;
}

export function checkCupData(data: unknown): CupData {
  if (typeof data !== "object" || data === null) {
    throw new DiceError("INVALID", `A saved cup is an object, as JSON.parse gives it, not ${quote(data)}.`);
  }
  const { version, dice, throws } = data as Record<string, unknown>;
  if (!isWholeIn(version, 1, Infinity)) throw damaged("its version must be a whole number from 1", version);
  if (version > CUP_VERSION) {
    throw new DiceError(
      "INVALID",
      `This cup was saved by a later release, as version ${version}. This one reads version ${CUP_VERSION}.`,
    );
  }
  if (!Array.isArray(dice)) throw damaged("its dice must be a list", dice);
  if (!isWholeIn(dice.length, 1, MOST_IN_CUP)) {
    throw damaged(`it must hold 1 to ${MOST_IN_CUP} dice`, dice.length);
  }
  if (!isWholeIn(throws, 0, Number.MAX_SAFE_INTEGER)) {
    throw damaged("its throws must be a whole number from 0", throws);
  }
  return { version, dice: Array.from(dice, checkDie), throws };
}

function checkDie(die: unknown, index: number): CupData["dice"][number] {
  const { sides, value, frozen }: Record<string, unknown> = Object(die);
  const name = `die ${index + 1}`;
  if (!areSides(sides)) throw damaged(`${name} must have 2 to ${MAX_SIDES} sides`, sides);
  if (!isWholeIn(value, 1, sides)) throw damaged(`${name} must show 1 to ${sides}`, value);
  if (typeof frozen !== "boolean") throw damaged(`"frozen" of ${name} must be true or false`, frozen);
  return { sides, value, frozen };
}

function damaged(rule: string, given: unknown): DiceError {
  return new DiceError("INVALID", `This saved cup is damaged: ${rule}, not ${quote(given)}.`);
}
