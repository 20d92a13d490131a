// The figures and positions of a game, in words.
import { chanceInFull, decimal, meanInFull, percent } from "../../core/figures.js";
import type { Fraction } from "../../core/fraction.js";
import { grouped, printable } from "../../core/quote.js";
import type { Slip } from "../../games/play.js";
import { resultsOf } from "../../notation/reading.js";
import type { Ready } from "../../notation/variables.js";
import { type Choice, type Held, heldOf, itemsHeld } from "../../rules/choice.js";
import { thingsOf } from "../../rules/things.js";
import { kindOf, type Type } from "../../tree/types.js";
import { loopNames } from "./strategy.js";

const MOST_FACES = 13;

/** Whether the game is won or lost, so that the mean of its aim is a chance. */
export function aimsAtCheck({ reading, types }: Ready): boolean {
  const results = resultsOf(reading);
  if (results[0]?.isAim) return kindOf(types[0] as Type) === "check";
  return reading.rule.some(
    (step) => step.type === "aim" && ["compare", "and", "or", "not"].includes(step.value.type),
  );
}

/** As `a mean of 8.14` or `a chance of 7.14%`. */
export function worthInWords(mean: Fraction, ofCheck: boolean): string {
  return ofCheck
    ? `a chance of ${percent(mean.numerator, mean.denominator)}`
    : `a mean of ${decimal(mean.toNumber())}`;
}

/** The same, with the fraction. */
export function worthInFull(mean: Fraction, ofCheck: boolean): string {
  return ofCheck
    ? `a chance of ${chanceInFull(mean.numerator, mean.denominator)}`
    : `a mean of ${meanInFull(mean)}`;
}

/** The names that matter, as `hero = 4; foe = 9`. */
export function positionInWords(choice: Choice): string {
  return printable(
    [...choice.names, ...loopNames(choice)].map((held) => `${held.name} = ${briefly(held)}`).join("; "),
  );
}

/** A deck is told by its copies, as `17 of land, 23 of spell`, or if those are many by its size. */
function briefly(held: Held): string {
  if (held.faces.length <= MOST_FACES) return held.text;
  const kinds = [...thingsOf("dice", itemsHeld(held))];
  if (kinds.length > MOST_FACES) return `${grouped(held.faces.length)} items`;
  return kinds.map(({ items, copies }) => `${copies} of ${heldOf(items).text}`).join(", ");
}

export function slipInWords({ choice, picked, best, cost }: Slip, ofCheck: boolean): string {
  const [taken, better] = [picked, best].map((option) => printable(choice.options[option]?.text ?? ""));
  const lost = ofCheck
    ? `${decimal(100 * cost.toNumber())} percentage points`
    : `${decimal(cost.toNumber())} on average`;
  return `You picked ${taken}; best was ${better}. That cost ${lost}.`;
}
