import type { Reading } from "../notation/reading.js";
import type { Result } from "../tree/nodes.js";
import { type Kind, kindOf, wordsOf } from "../tree/types.js";
import { membersOf } from "./drawn.js";
import { rollLine } from "./line/line.js";
import type { Check, Part, Roll, RollData, RolledDie, StoredRoll, Subtotal } from "./result.js";
import type { RolledResult } from "./results.js";
import { rolledDice } from "./rolled-dice.js";
import { subtotalsOf } from "./subtotals.js";
import { checkOf, lazyWorkingOf, workingOf } from "./working.js";

interface Details {
  readonly result: RolledResult;
  dice: readonly RolledDie[] | undefined;
  working: Part | undefined;
  subtotals: readonly Subtotal[] | undefined;
}

/** Builds all but the total on first use, as many callers want no more. */
export abstract class FinishedRoll implements Roll {
  readonly formula: string;
  readonly kind: Kind;
  readonly total: number;
  declare readonly name?: string;
  declare readonly call?: string;
  declare readonly comment?: string;
  #made: Details | undefined;

  constructor({ canonical, comments }: Reading, step: Result, kind: Kind, total: number) {
    this.formula = canonical;
    this.kind = kind;
    this.total = total;
    if (step.name !== undefined) this.name = step.name;
    if (step.call !== undefined) this.call = step.call;
    const comment = comments?.get(step);
    if (comment !== undefined) this.comment = comment;
  }

  /** What the roller left. It is asked for at most once. */
  protected abstract rolled(): RolledResult;

  get #details(): Details {
    this.#made ??= { result: this.rolled(), dice: undefined, working: undefined, subtotals: undefined };
    return this.#made;
  }

  get dice(): readonly RolledDie[] {
    const details = this.#details;
    details.dice ??= rolledDice(details.result.drawn);
    return details.dice;
  }

  get working(): Part {
    const details = this.#details;
    details.working ??= workingOf(details.result);
    return details.working;
  }

  get check(): Check | undefined {
    return this.kind === "check" ? checkOf(this.#details.result.working) : undefined;
  }

  get subtotals(): readonly Subtotal[] {
    const details = this.#details;
    details.subtotals ??= subtotalsOf(details.result.working, this.total);
    return details.subtotals;
  }

  /** For a line that may leave most of the roll out. */
  static abridgeable(roll: FinishedRoll): StoredRoll {
    const { result, working } = roll.#details;
    return working ? roll : { ...roll, dice: roll.dice, working: lazyWorkingOf(result) };
  }

  toString(): string {
    return rollLine(this);
  }

  toJSON(): RollData {
    const { dice, working, check, subtotals } = this;
    return { ...this, dice, working, ...(check && { check }), subtotals };
  }
}

/** A result of the roller. */
export class ResultRoll extends FinishedRoll {
  declare readonly word?: string;
  declare readonly tally?: Readonly<Record<string, number>>;
  readonly #result: RolledResult;

  constructor(reading: Reading, result: RolledResult) {
    super(reading, result.step, kindOf(result.type), result.total);
    if (this.kind === "word") this.word = result.working.word as string;
    else if (result.type.is === "symbols") this.tally = tallyOf(result);
    this.#result = result;
  }

  protected override rolled(): RolledResult {
    return this.#result;
  }
}

/** Has every symbol of the dice, those that did not come up too. */
function tallyOf({ type, working, memo }: RolledResult): Record<string, number> {
  const shown = new Map(wordsOf(type).map((word) => [word, 0]));
  for (const { word = "" } of membersOf(working)) shown.set(word, (shown.get(word) ?? 0) + 1);
  const tally = new Map<string, number>();
  for (const [word, dice] of shown)
    for (const [symbol, count] of memo.symbolsOf(word).counts)
      tally.set(symbol, (tally.get(symbol) ?? 0) + dice * count);
  return Object.fromEntries(tally);
}
