// The fast path, for what is rolled most: plain dice and whole numbers joined by + and -. It keeps only the
// faces. Anything more that a caller asks for comes from giving those faces to the one roller.
import { MAX_DICE } from "../core/limits.js";
import type { Reading } from "../notation/reading.js";
import { withVariables } from "../notation/variables.js";
import type { Dice, Literal, Node, Operation, Result } from "../tree/nodes.js";
import { FinishedRoll } from "./finished-roll.js";
import { isBare, plainList, signOf } from "./quick-line.js";
import { type RolledResult, rollResults } from "./results.js";
import type { Draw } from "./throws.js";

// With these, no total on the way is past 2^53, and no roll is past a limit.
const LARGEST_NUMBER = 2 ** 32;
const NO_MORE: readonly Operation[] = [];

/** How many dice a term has, or NaN if it is not plain. */
function diceIn(term: Node): number {
  if (term.type === "number")
    return typeof term.value === "number" && Math.abs(term.value) <= LARGEST_NUMBER ? 0 : Number.NaN;
  const plain = term.type === "dice" && term.modifiers.length === 0 && term.sides.type === "number";
  return plain && term.count.type === "number" && typeof term.count.value === "number"
    ? term.count.value
    : Number.NaN;
}

/** Undefined, with nothing drawn, unless the text is such a sum and has dice. */
export function rollPlainSum(reading: Reading, draw: Draw, maxDice: number): FinishedRoll | undefined {
  if (!reading.plain) return undefined;
  const step = reading.rule[0] as Result;
  const { value } = step;
  const first = value.type === "arithmetic" ? value.first : value;
  const rest = value.type === "arithmetic" ? value.rest : NO_MORE;
  let dice = diceIn(first);
  for (const { operator, operand } of rest)
    dice += operator === "+" || operator === "-" ? diceIn(operand) : Number.NaN;
  if (!(dice > 0 && dice <= Math.min(maxDice, MAX_DICE))) return undefined;

  const faces = Array<number>(dice);
  let [total, drawn] = [0, 0];
  for (let place = -1; place < rest.length; place++) {
    const term = place < 0 ? first : (rest[place] as Operation).operand;
    let sum = term.type === "number" ? (term.value as number) : 0;
    if (term.type === "dice") {
      const sides = numberIn(term.sides);
      const die = { sides, list: undefined, lowest: 1, highest: sides };
      for (let left = numberIn(term.count); left > 0; left--) {
        const face = draw(die, left, "roll", undefined);
        faces[drawn++] = face;
        sum += face;
      }
    }
    total += place >= 0 && rest[place]?.operator === "-" ? -sum : sum;
  }
  return new PlainSum(reading, step, total, faces);
}

function numberIn(node: Dice["sides"]): number {
  return (node as Literal).value as number;
}

class PlainSum extends FinishedRoll {
  readonly #reading: Reading;
  readonly #faces: readonly number[];

  constructor(reading: Reading, step: Result, total: number, faces: readonly number[]) {
    super(reading, step, "sum", total);
    this.#reading = reading;
    this.#faces = faces;
  }

  protected override rolled(): RolledResult {
    let drawn = 0;
    return rollResults(
      withVariables(this.#reading, undefined),
      () => this.#faces[drawn++] as number,
      MAX_DICE,
    )[0] as RolledResult;
  }

  override toString(): string {
    if (!isBare(this.#reading)) return super.toString();
    const { value } = this.#reading.rule[0] as Result;
    let drawn = 0;
    const show = (term: Node): string => {
      if (term.type !== "dice") return `${numberIn(term)}`;
      const count = numberIn(term.count);
      drawn += count;
      return count === 0 ? "[]" : plainList(this.#faces, drawn - count, count);
    };
    let line = show(value.type === "arithmetic" ? value.first : value);
    for (const each of value.type === "arithmetic" ? value.rest : NO_MORE)
      line += signOf(each) + show(each.operand);
    return `${this.formula}: ${line} = ${this.total}`;
  }
}
