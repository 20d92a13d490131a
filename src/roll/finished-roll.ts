import type { Reading } from "../notation/reading.js";
import { symbolsIn } from "../rules/faces.js";
import { isWord, type Kind, kindOf, wordsOf } from "../tree/types.js";
import { membersOf } from "./drawn.js";
import { rollLine } from "./line.js";
import type { Check, Part, Roll, RollData, RolledDie, Subtotal } from "./result.js";
import type { RolledResult } from "./results.js";
import { type RolledDice, rolledDice } from "./rolled-dice.js";
import { subtotalsOf } from "./subtotals.js";
import { checkOf, workingOf } from "./working.js";

/** Builds all but the total on first use, as many callers want no more. */
export class FinishedRoll implements Roll {
  readonly formula: string;
  readonly kind: Kind;
  readonly total: number;
  declare readonly name?: string;
  declare readonly word?: string;
  declare readonly tally?: Readonly<Record<string, number>>;
  declare readonly comment?: string;
  readonly #result: RolledResult;
  #dice: RolledDice | undefined;
  #working: Part | undefined;
  #subtotals: readonly Subtotal[] | undefined;

  constructor({ canonical, comments }: Reading, result: RolledResult) {
    const { step, type } = result;
    this.formula = canonical;
    this.kind = kindOf(type);
    this.total = result.total;
    if (step.name !== undefined) this.name = step.name;
    if (isWord(type)) this.word = result.working.word as string;
    else if (result.type.is === "symbols") this.tally = tallyOf(result);
    const comment = comments?.get(step);
    if (comment !== undefined) this.comment = comment;
    this.#result = result;
  }

  get dice(): readonly RolledDie[] {
    return this.#rolledDice().dice;
  }

  get working(): Part {
    const { working, type } = this.#result;
    this.#working ??= workingOf(working, this.#rolledDice(), this.kind === "word" ? wordsOf(type) : []);
    return this.#working;
  }

  get check(): Check | undefined {
    return this.kind === "check" ? checkOf(this.#result.working) : undefined;
  }

  get subtotals(): readonly Subtotal[] {
    this.#subtotals ??= subtotalsOf(this.#result.working, this.total);
    return this.#subtotals;
  }

  #rolledDice(): RolledDice {
    this.#dice ??= rolledDice(this.#result.drawn);
    return this.#dice;
  }

  toString(): string {
    return rollLine(this);
  }

  toJSON(): RollData {
    const { dice, working, check, subtotals } = this;
    return { ...this, dice, working, ...(check && { check }), subtotals };
  }
}

/** Has every symbol of the dice, those that did not come up too. */
function tallyOf({ type, working }: RolledResult): Record<string, number> {
  const tally = new Map(
    wordsOf(type)
      .flatMap(symbolsIn)
      .map((symbol) => [symbol, 0]),
  );
  for (const { word = "" } of membersOf(working))
    for (const symbol of symbolsIn(word)) tally.set(symbol, (tally.get(symbol) ?? 0) + 1);
  return Object.fromEntries(tally);
}
